# No continued pre-training, and the other three patterns.
# These runs had no warm-up and no clipping.
notebook: extraction
all: {warmup: 0, clip: 0, method: pate, domain: laptops, n: 16, seed: [12, 27, 6]}
runs:
  - {pretraining: original}
  - {prompt: [P1, P2, P3]}
smoke: {seed: 12}
