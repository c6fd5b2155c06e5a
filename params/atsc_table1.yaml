# Seoh et al., Table 1: all five methods, from no labels to all of them.
notebook: sentiment
all:
  domain: [laptops, restaurants]
  prompt: [i_felt, made_me_feel, is]
  seed: [589, 682, 683, 685, 696]
runs:
  - {method: [bert_cls, bert_nsp], pretraining: domain, n: [16, 64, 256, 1024, full]}
  - {method: [bert_lm, gpt2_lm], pretraining: domain, n: [0, 16, 64, 256, 1024, full]}
  - {method: bert_nli, n: [0, 16, 64, 256, 1024, full]}
cpu: {n: [0, 16, 64]}
smoke: {domain: laptops, n: [0, 16], seed: 589, prompt: is}
