# Seoh et al., Table 3: aspect categories, from models trained on aspect terms.
notebook: sentiment
all:
  domain: restaurants
  n: [16, full]
  prompt: [i_felt, made_me_feel, is]
  seed: [589, 682, 683, 685, 696]
runs:
  - {method: [bert_nsp, bert_lm], pretraining: domain}
  - {method: bert_nli}
cpu: {n: 16}
smoke: {n: 16, seed: 589, prompt: is}
