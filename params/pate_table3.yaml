# Korat et al., Table 3, and its panel of Figure 2: PATE and the baseline on restaurants.
notebook: extraction
all:
  method: [baseline, pate]
  domain: restaurants
  n: [8, 16, 32, 48, 64, 80, 100, 200, 1000]
  seed: [12, 27, 6]
cpu: {n: [8, 16, 64]}
smoke: {n: 16, seed: 12}
