# No continued pre-training, and the other three patterns.
notebook: extraction
all: {method: pate, domain: laptops, n: 16, seed: [12, 27, 6]}
runs:
  - {pretraining: original}
  - {prompt: [P1, P2, P3]}
smoke: {seed: 12}
