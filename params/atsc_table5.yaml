# Seoh et al., Table 5: each prompt on its own, with 16 labels.
notebook: sentiment
all:
  method: [bert_nsp, bert_lm]
  pretraining: domain
  domain: [laptops, restaurants]
  n: 16
  prompt: [i_felt, made_me_feel, is]
  seed: [589, 682, 683, 685, 696]
smoke: {domain: laptops, seed: 589}
