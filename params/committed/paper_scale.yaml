# PATE and its tagger at the paper's own settings. Run it with SCALE=paper.
notebook: extraction
runs:
  - {n: [16, 8, 64], domain: [laptops, restaurants], method: [pate, baseline], seed: &seeds [12, 27, 6]}
  - {n: 16, domain: devices, method: [pate, baseline], seed: *seeds}
  - {n: 16, domain: [laptops, restaurants], method: pate, pretraining: original, seed: *seeds}
smoke: {n: 16, domain: laptops, seed: 12}
