# On development data only: how many steps, at which rate, each stage of the `cpu` scale needs.
notebook: extraction
all: {domain: laptops, split: dev, n: 16, seed: 12}
runs:
  - {method: baseline, steps: [50, 100]}
  - {method: baseline, steps: 50, learning_rate: 1.0e-4, batch_size: [8, 16]}
  - {method: pate, steps: 50, tagger_steps: 50}
  - {method: pate, steps: 100, tagger_steps: 100}
  - {method: pate, steps: 100, tagger_steps: 50, tagger_learning_rate: 1.0e-4}
  # Would a longer prompt stage, or the paper's length of pre-training, do better?
  - {method: pate, steps: 300}
  - {method: pate, pretraining_steps: 1000}
smoke: {steps: null, tagger_steps: null, pretraining_steps: null}
