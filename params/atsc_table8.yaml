# Seoh et al., Table 8: the original weights against those adapted to reviews.
notebook: sentiment
all:
  pretraining: [original, domain]
  domain: [laptops, restaurants]
  prompt: [i_felt, made_me_feel, is]
  seed: [589, 682, 683, 685, 696]
runs:
  - {method: bert_nsp, n: [16, 64, 256, 1024, full]}
  - {method: bert_lm, n: [0, 16, 64, 256, 1024, full]}
cpu: {n: [0, 16, 64]}
smoke: {domain: laptops, n: 16, seed: 589, prompt: is}
