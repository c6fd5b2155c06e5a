# The large end of Seoh et al.'s Table 8: stock BERT on laptops, with one prompt and with none.
notebook: sentiment
all:
  n: [256, 1024]
  seed: [589, 682, 683]
  method: [bert_lm, bert_nsp]
  prompt: is
  domain: laptops
  test_domain: laptops
smoke: {n: 256, seed: 589}
