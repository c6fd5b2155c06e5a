# Seoh et al., Table 10: F1 for each class, with 16 labels.
notebook: sentiment
all:
  domain: [laptops, restaurants]
  n: 16
  prompt: [i_felt, made_me_feel, is]
  seed: [589, 682, 683, 685, 696]
runs:
  - {method: [bert_nsp, bert_lm, gpt2_lm], pretraining: domain}
  - {method: bert_nli}
smoke: {domain: laptops, seed: 589, prompt: is}
