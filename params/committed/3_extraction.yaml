# PATE and its baseline on the short schedule.
notebook: extraction
all:
  method: [baseline, pate]
  domain: [laptops, restaurants, devices]
  n: [16, 8, 64]
  seed: [12, 27, 6]
smoke: {n: 16, seed: 12}
