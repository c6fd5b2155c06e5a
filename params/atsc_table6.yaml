# Seoh et al., Table 6: the aspect replaced by "things" at test time. Every trained NLI run scores both.
notebook: sentiment
all:
  method: bert_nli
  n: full
  seed: [589, 682, 683, 685, 696]
runs:
  - {domain: laptops, prompt: i_felt}
  - {domain: restaurants, prompt: is}
smoke: {seed: 589}
