# On development data only: how many steps, at which rate, each stage of the `cpu` scale needs.
# A stage whose steps are given here has the paper's rate, unless its rate is given too.
# These runs had no warm-up and no clipping.
notebook: extraction
all: {warmup: 0, clip: 0, domain: laptops, split: dev}
runs:
  - {method: baseline, n: 16, seed: 12, steps: [50, 100]}
  - {method: baseline, n: 16, seed: 12, steps: 50, learning_rate: 1.0e-4, batch_size: [8, 16]}
  - {method: baseline, n: 64, seed: 6, steps: [50, 100], learning_rate: 1.0e-4}
  - {method: baseline, domain: devices, n: 16, seed: 12, steps: [50, 150], learning_rate: 1.0e-4}
  - {method: pate, n: 16, seed: 12, steps: 50, tagger_steps: 50}
  - {method: pate, n: 16, seed: 12, steps: 100, tagger_steps: 100}
  - {method: pate, n: 16, seed: 12, steps: 300}
  # A higher rate for the prompt stage, against the paper's length of pre-training.
  - {method: pate, n: 16, seed: [12, 27], steps: 100, learning_rate: [2.0e-5, 5.0e-5]}
  - {method: pate, n: 16, seed: [12, 27], steps: 100, pretraining_steps: 1000}
  - {method: pate, n: 64, seed: 6, steps: 100, tagger_steps: 50, tagger_learning_rate: 1.0e-4, pretraining_steps: [null, 1000]}
  - {method: pate, n: 64, seed: 6, steps: [100, 300], learning_rate: 5.0e-5}
  # Does the short prompt stage explain PATE's low recall on devices?
  - {method: pate, domain: devices, n: 16, seed: 12, steps: 100, learning_rate: [2.0e-5, 5.0e-5]}
  - {method: pate, domain: devices, n: 16, seed: [12, 27, 6], steps: 300, learning_rate: [5.0e-5, 1.0e-4]}
  - {method: pate, domain: devices, n: 16, seed: [12, 27, 6], steps: 600, learning_rate: 5.0e-5}
  - {method: pate, domain: devices, n: 16, seed: [12, 27, 6], steps: 1000}
  - {method: pate, domain: devices, n: 16, seed: [12, 27, 6], pretraining_steps: 2000}
smoke: {n: 16, seed: 12, steps: null, tagger_steps: null, pretraining_steps: null}
