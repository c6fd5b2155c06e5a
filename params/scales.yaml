# What a run uses where its parameters say nothing. `cpu` and `smoke` list only what they change.

paper:
  models:
    bert_lm: google-bert/bert-base-uncased
    bert_cls: google-bert/bert-base-uncased
    bert_nsp: google-bert/bert-base-uncased
    gpt2_lm: openai-community/gpt2
    bert_nli: textattack/bert-base-uncased-MNLI
    pate: FacebookAI/roberta-base
    baseline: FacebookAI/roberta-base
  sentiment: {epochs: 20, learning_rate: 2.0e-5}
  review_corpora: {laptops: amazon, restaurants: yelp}
  spacy_model: en_core_web_lg
  short: {}
  released_code: {pretraining_learning_rate: 2.0e-5}  # with `follow: code`, on every corpus

  # Korat et al., Table 6. A domain of your own gets the settings of laptops.
  baseline:
    laptops: {steps: 600, learning_rate: 3.0e-5, batch_size: 16}
    restaurants: {steps: 800, learning_rate: 3.0e-5, batch_size: 16}
    devices: {steps: 1000, learning_rate: 3.0e-5, batch_size: 16}
  pate:
    laptops: {steps: 700, learning_rate: 2.0e-5, batch_size: 8, tagger_steps: 500, tagger_learning_rate: 2.0e-5}
    restaurants: {steps: 1000, learning_rate: 3.0e-5, batch_size: 8, tagger_steps: 1000, tagger_learning_rate: 2.0e-5}
    devices: {steps: 1000, learning_rate: 2.0e-5, batch_size: 8, tagger_steps: 500, tagger_learning_rate: 2.0e-5}

  pretraining:
    pate_laptops: {steps: 1000, learning_rate: 2.0e-5, batch_size: 8, max_length: 128}
    pate_restaurants: {steps: 2000, learning_rate: 3.0e-5, batch_size: 8, max_length: 128}
    pate_devices: {steps: 2000, learning_rate: 2.0e-5, batch_size: 8, max_length: 128}
    amazon: {epochs: 1, learning_rate: 1.0e-5, batch_size: 16, max_length: 256}
    # Today's dump has about twice as many restaurant reviews as the one that Seoh et al. read.
    yelp: {epochs: 20, learning_rate: 1.0e-5, batch_size: 16, max_length: 256, max_reviews: 2152007}
    other: {steps: 1000, learning_rate: 2.0e-5, batch_size: 8, max_length: 128}

# Real benchmarks and full test sets, with substitutes for what a laptop cannot do.
cpu:
  models: {bert_nli: cross-encoder/nli-deberta-v3-xsmall}
  review_corpora: {laptops: subjqa_electronics, restaurants: subjqa_restaurants}
  spacy_model: en_core_web_sm
  # Chosen on development data (docs/results.md). At the paper's rates a model learns too little in so few steps.
  short:
    baseline: {steps: 50, steps_above_16: 100, steps_on_devices: 150, learning_rate: 1.0e-4}
    pate: {steps: 100, steps_above_16: 300, steps_on_devices: 300, learning_rate: 5.0e-5}
    tagger: {steps: 50, steps_above_16: 100, learning_rate: 1.0e-4}
    pretraining: 200
    safeguards: {warmup: 0.1, clip: 1.0}  # at these rates, the first steps can wreck a model

# The bundled sample and the smallest models. It tests the plumbing; its scores mean nothing.
smoke:
  models:
    bert_lm: google/bert_uncased_L-2_H-128_A-2
    bert_cls: google/bert_uncased_L-2_H-128_A-2
    bert_nsp: google/bert_uncased_L-2_H-128_A-2
    gpt2_lm: distilbert/distilgpt2
    bert_nli: cross-encoder/nli-deberta-v3-xsmall
    pate: google/bert_uncased_L-2_H-128_A-2
    baseline: google/bert_uncased_L-2_H-128_A-2
  sentiment: {epochs: 1, learning_rate: 2.0e-5}
  review_corpora: {laptops: sample_laptops, restaurants: sample_restaurants}
  spacy_model: en_core_web_sm
  short: {baseline: &few {steps: 3, steps_above_16: 3}, pate: *few, tagger: *few, pretraining: 3}
