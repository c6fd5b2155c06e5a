# Run this one with SCALE=paper: the laptop cell where the `cpu` scale is furthest from the published F1.
notebook: extraction
all:
  method: [pate, baseline]
  domain: laptops
  n: 8
  seed: [12, 27, 6]
smoke: {seed: 12}
