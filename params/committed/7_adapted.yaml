# BERT LM after pre-training on the small review corpora. Grids 1 and 2 have the original weights.
notebook: sentiment
all:
  method: bert_lm
  pretraining: domain
  domain: [laptops, restaurants]
  n: [0, 16]
runs:
  - {seed: 589, prompt: is}
  - {seed: 682, prompt: i_felt}
  - {seed: 683, prompt: made_me_feel}
  - {seed: 685, prompt: is}
  - {seed: 696, prompt: i_felt}
smoke: {domain: laptops, seed: 589}
