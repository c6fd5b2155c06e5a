# Seoh et al., Table 2: labels from one domain, tested on the other.
# Adapted weights match the test domain, so they train once for each. An NLI run scores both.
notebook: sentiment
all:
  domain: [laptops, restaurants]
  n: [16, full]
  prompt: [i_felt, made_me_feel, is]
  seed: [589, 682, 683, 685, 696]
runs:
  - {method: [bert_nsp, bert_lm], pretraining: domain, test_domain: [laptops, restaurants]}
  - {method: bert_nli}
cpu: {n: 16}
smoke: {domain: laptops, n: 16, seed: 589, prompt: is}
