# No labels, stock weights. Each run scores both domains and the categories.
notebook: sentiment
all:
  method: [bert_lm, gpt2_lm, bert_nli]
  prompt: [i_felt, made_me_feel, is]
  n: 0
smoke: {prompt: is}
