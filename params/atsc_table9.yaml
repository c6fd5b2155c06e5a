# Seoh et al., Table 9: five restaurant sentences. The paper names no prompt, seed or size, so these are ours.
notebook: sentiment
all:
  domain: restaurants
  n: 16
  prompt: is
  seed: 589
runs:
  - {method: [bert_nsp, bert_lm, gpt2_lm], pretraining: domain}
  - {method: bert_nli}
smoke: {seed: 589}
