# Devices at the scale's present defaults, which are longer than those of the other two corpora.
notebook: extraction
all:
  domain: devices
  n: [16, 8, 64]
  method: [pate, baseline]
  seed: [12, 27, 6]
smoke: {n: 16, seed: 12}
