# One cell at the paper's numbers of steps, to show what the short schedule costs.
# These runs had no warm-up and no clipping.
notebook: extraction
all: {warmup: 0, clip: 0, domain: laptops, n: 16, seed: 12}
runs:
  - {method: baseline, steps: 600}
  - {method: pate, steps: 700, tagger_steps: 500, pretraining_steps: 1000}
smoke: {steps: null, tagger_steps: null, pretraining_steps: null}
