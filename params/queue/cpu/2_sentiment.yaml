# Seoh et al.'s Table 6, "things", with all labels and the paper's five seeds.
notebook: sentiment
runs:
  - {method: bert_nli, n: full, domain: laptops, prompt: i_felt, seed: &seeds [589, 682, 683, 685, 696]}
  - {method: bert_nli, n: full, domain: restaurants, prompt: is, seed: *seeds}
smoke: {domain: laptops, seed: 589}
