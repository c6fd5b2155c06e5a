# PATE and its baseline on the short schedule. Devices were also run with the steps of the other two corpora.
# These runs had no warm-up and no clipping.
notebook: extraction
all: {warmup: 0, clip: 0, seed: [12, 27, 6]}
runs:
  - {domain: [laptops, restaurants, devices], method: [baseline, pate], n: [16, 8, 64]}
  - {domain: devices, method: baseline, n: [16, 8], steps: 50, learning_rate: 1.0e-4}
  - {domain: devices, method: baseline, n: 64, steps: 100, learning_rate: 1.0e-4}
  - {domain: devices, method: pate, n: [16, 8], steps: 100, learning_rate: 5.0e-5}
smoke: {n: 16, seed: 12, steps: null}
