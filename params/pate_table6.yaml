# Korat et al., Table 6: the multi-split search. Each job is one trial, on five splits of 32 sentences.
# The search is too long for a CPU, so that scale tries two learning rates on its own short schedule.
notebook: tuning
all:
  domain: [laptops, restaurants, devices]
runs:
  - method: baseline
    steps: [400, 600, 800, 1000]
    learning_rate: [1.0e-5, 3.0e-5, 1.0e-4]
    batch_size: [8, 16]
  - method: pate
    steps: [700, 1000]
    learning_rate: [2.0e-5, 3.0e-5]
    tagger_steps: [500, 1000]
    tagger_learning_rate: [2.0e-5, 3.0e-5]
    pretraining_steps: [1000, 2000]
    pretraining_learning_rate: [1.0e-5, 2.0e-5, 3.0e-5]
paper: {learning_rate: [1.0e-5, 2.0e-5, 3.0e-5]}
cpu: &short
  learning_rate: [2.0e-5, 3.0e-5, 1.0e-4]
  steps: null
  batch_size: null
  tagger_steps: null
  tagger_learning_rate: null
  pretraining_steps: null
  pretraining_learning_rate: null
smoke: {<<: *short, domain: laptops, learning_rate: 3.0e-5}
