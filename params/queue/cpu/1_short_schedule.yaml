# On development data only: the short schedule with its warm-up and clipping, and without them.
notebook: extraction
all: {split: dev, n: 16, method: [baseline, pate]}
runs:
  - {domain: laptops, seed: 12}
  - {domain: laptops, seed: 12, warmup: 0, clip: 0}
  - {domain: laptops, seed: 20}
  - {domain: laptops, seed: 20, warmup: 0, clip: 0}
  - {domain: restaurants, seed: 12}
  - {domain: restaurants, seed: 12, warmup: 0, clip: 0}
smoke: {domain: laptops, seed: 12}
