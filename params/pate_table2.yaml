# Korat et al., Table 2: the ablations. Every PATE run also yields the row without neural candidates.
notebook: extraction
all:
  domain: [laptops, restaurants]
  n: [16, 64, 128]
  seed: [12, 27, 6]
runs:
  - {method: baseline}
  - {method: pate, pretraining: [domain, original]}
cpu: {n: [16, 64]}
smoke: {domain: laptops, n: 16, seed: 12}
