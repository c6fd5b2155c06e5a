# Korat et al., Table 1: the four patterns on laptops.
notebook: extraction
all:
  method: pate
  domain: laptops
  prompt: [P0, P1, P2, P3]
  n: [8, 16, 32, 64, 100, 200, 1000]
  seed: [12, 27, 6]
cpu: {n: [8, 16, 64]}
smoke: {n: 16, seed: 12}
