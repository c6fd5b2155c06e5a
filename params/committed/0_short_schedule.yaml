# On development data only: how many steps a stage the `cpu` scale needs.
notebook: extraction
all: {domain: laptops, split: dev, n: 16, seed: 12}
runs:
  - {method: baseline, steps: [50, 100]}
  - {method: pate, steps: 50, tagger_steps: 50}
  - {method: pate, steps: 100, tagger_steps: 100}
smoke: {steps: null, tagger_steps: null}
