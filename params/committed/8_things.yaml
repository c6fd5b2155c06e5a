# Seoh et al.'s Table 6, "things", with all labels and the first of the paper's seeds.
notebook: sentiment
all: {method: bert_nli, n: full, seed: 589}
runs:
  - {domain: laptops, prompt: i_felt}
  - {domain: restaurants, prompt: is}
smoke: {domain: laptops}
