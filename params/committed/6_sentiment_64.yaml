# Three runs a cell, one for each prompt.
notebook: sentiment
all:
  method: [bert_lm, bert_nli, bert_nsp]
  domain: [laptops, restaurants]
  n: 64
runs:
  - {seed: 589, prompt: is}
  - {seed: 682, prompt: i_felt}
  - {seed: 683, prompt: made_me_feel}
smoke: {method: bert_lm, domain: laptops, seed: 589}
