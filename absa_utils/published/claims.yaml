# Each claim of the two papers, in our words, as comparisons between cells of their tables.
#   over:    one comparison for every combination of these values
#   a, b:    the two sides. Of several methods, the best counts. `b: published` is the paper's own figure for `a`.
#   within:  the sides are claimed to be this close, in points (the margin is ours). Otherwise `a` is ahead.
#   main:    the README shows the claim `always`, or `once tested`
#   grid:    the grids that run it
# A side is in-domain and on the paper's weights, with P0 or the mean of the three prompts, unless it says
# otherwise. `stock: true` asks for weights without pre-training on reviews.

usual:
  pate: {task: ate, split: pate, metric: f1, prompt: [none, P0], variant: default}
  atsc: {task: atsc, split: official, metric: accuracy, prompt: [none, mean_of_3], variant: default}

pate:
  - claim: PATE beats a tagger with 8, 16 and 64 sentences, on laptops and restaurants
    main: always
    grid: &tables [params/pate_table3.yaml, params/pate_table4.yaml]
    over: {test_domain: &both [laptops, restaurants], n: [8, 16, 64]}
    a: {method: pate}
    b: {method: baseline}
  - claim: PATE beats a tagger with 16 sentences, on devices
    grid: [params/pate_table5.yaml]
    over: {test_domain: devices, n: 16}
    a: {method: pate}
    b: {method: baseline}
  - claim: PATE beats a tagger with 8 sentences, on devices
    grid: [params/pate_table5.yaml]
    over: {test_domain: devices, n: 8}
    a: {method: pate}
    b: {method: baseline}
  - claim: PATE stays ahead with 80 to 200 sentences, on laptops and restaurants
    grid: *tables
    over: {test_domain: *both, n: [80, 100, 200]}
    a: {method: pate}
    b: {method: baseline}
  - claim: PATE stays ahead with 1,000 sentences, on restaurants
    grid: [params/pate_table3.yaml]
    over: {test_domain: restaurants, n: 1000}
    a: {method: pate}
    b: {method: baseline}
  - claim: Adding the tagger's candidates to the nouns helps, with 16 and 64 sentences
    main: always
    grid: [params/pate_table2.yaml]
    over: {test_domain: *both, n: [16, 64]}
    a: {method: pate}
    b: {method: pate_no_neural_ace}
  - claim: Continued pre-training helps on both laptops and restaurants, with 16 sentences
    main: always
    grid: [params/pate_table2.yaml]
    over: {test_domain: *both, n: 16}
    a: {method: pate}
    b: {method: pate_no_cpt}
  - claim: The prompt's wording hardly matters, with 16 sentences (within 4 F1)
    main: always
    grid: [params/pate_table1.yaml]
    over: {test_domain: laptops, n: 16, prompt: [P1, P2, P3]}
    a: {method: pate}
    b: {method: pate, prompt: P0}
    within: 4
  - claim: PATE scores as published with 16 and 64 sentences, on laptops and restaurants (within 3 F1)
    main: always
    grid: *tables
    over: {test_domain: *both, n: [16, 64]}
    a: {method: pate}
    b: published
    within: 3
  - claim: PATE scores as published with 8 sentences, on laptops and restaurants (within 3 F1)
    main: always
    grid: *tables
    over: {test_domain: *both, n: 8}
    a: {method: pate}
    b: published
    within: 3
  - claim: PATE scores as published with 16 sentences, on devices (within 5 F1)
    grid: [params/pate_table5.yaml]
    over: {test_domain: devices, n: 16}
    a: {method: pate}
    b: published
    within: 5
  - claim: The tagger scores as published with 8, 16 and 64 sentences, on laptops and restaurants (within 3 F1)
    grid: *tables
    over: {test_domain: *both, n: [8, 16, 64]}
    a: {method: baseline}
    b: published
    within: 3
  - claim: The tagger scores as published with 16 sentences, on devices (within 5 F1)
    main: always
    grid: [params/pate_table5.yaml]
    over: {test_domain: devices, n: 16}
    a: {method: baseline}
    b: published
    within: 5
  - claim: Run as the released code behaves, the tagger scores as published with 16 sentences, on devices (within 5 F1)
    main: once tested
    grid: [params/queue/paper/1_devices_tagger.yaml]
    over: {test_domain: devices, n: 16, variant: released_code}
    a: {method: baseline}
    b: published
    within: 5
  - claim: Run as the released code behaves, continued pre-training helps on laptops, with 16 sentences
    main: once tested
    grid: [params/queue/paper/2_pretraining_gain.yaml]
    over: {test_domain: laptops, n: 16, variant: released_code}
    a: {method: pate}
    b: {method: pate_no_cpt}
  - claim: Run as the released code behaves, PATE scores as published with 8 sentences, on laptops (within 3 F1)
    main: once tested
    grid: [params/queue/paper/3_eight_sentences.yaml]
    over: {test_domain: laptops, n: 8, variant: released_code}
    a: {method: pate}
    b: published
    within: 3

atsc:
  - claim: On stock BERT, a prompt beats a new classifier head with 16 and 64 labels
    main: always
    grid: &table8 [params/atsc_table8.yaml]
    over: {test_domain: *both, n: [16, 64], metric: &metrics [accuracy, macro_f1], stock: true}
    a: {method: bert_lm}
    b: {method: bert_nsp}
  - claim: On stock BERT, the prompt is still ahead with 256 labels, on laptops
    main: always
    grid: &many [params/queue/paper/4_many_labels.yaml]
    over: {test_domain: laptops, n: 256, metric: *metrics, stock: true}
    a: {method: bert_lm}
    b: {method: bert_nsp}
  - claim: On stock BERT, the head has caught up with 1,024 labels, on laptops (within 3 points)
    main: once tested
    grid: *many
    over: {test_domain: laptops, n: 1024, metric: *metrics, stock: true}
    a: {method: bert_lm}
    b: {method: bert_nsp}
    within: 3
  - claim: On stock BERT, a prompt with no labels beats the head with 16
    grid: *table8
    over: {test_domain: *both, metric: *metrics, stock: true}
    a: {method: bert_lm, n: 0}
    b: {method: bert_nsp, n: 16}
  - claim: Stock BERT with a prompt scores as published with 0, 16 and 64 labels (within 3 points)
    main: always
    grid: *table8
    over: {test_domain: *both, n: [0, 16, 64], metric: *metrics, stock: true}
    a: {method: bert_lm}
    b: published
    within: 3
  - claim: Stock BERT with a head scores as published with 16 and 64 labels (within 3 points)
    grid: *table8
    over: {test_domain: *both, n: [16, 64], metric: *metrics, stock: true}
    a: {method: bert_nsp}
    b: published
    within: 3
  - claim: Both score as published with 256 and 1,024 labels, on laptops (within 3 points)
    grid: *many
    over: {test_domain: laptops, n: [256, 1024], method: [bert_lm, bert_nsp], metric: *metrics, stock: true}
    a: {}
    b: published
    within: 3
  - claim: Pre-training on reviews helps the prompt, with 0 and 16 labels
    main: always
    grid: *table8
    over: {test_domain: *both, n: [0, 16], method: bert_lm}
    a: {stock: false}
    b: {stock: true}
  - claim: With 16 labels, stock BERT with a prompt beats a head that was pre-trained on reviews
    grid: *table8
    over: {test_domain: *both, n: 16}
    a: {method: bert_lm, stock: true}
    b: {method: bert_nsp, stock: false}
  - claim: With 16 labels, all three prompt methods beat the better baseline
    grid: &table1 [params/atsc_table1.yaml]
    over: &prompted {test_domain: *both, n: 16, method: [bert_lm, gpt2_lm, bert_nli], metric: *metrics}
    a: {}
    b: &baselines {method: [bert_cls, bert_nsp]}
  - claim: Prompted BERT beats the better baseline at every size
    grid: *table1
    over: {<<: *prompted, n: [16, 64, 256, 1024, full], method: [bert_lm, bert_nli]}
    a: {}
    b: *baselines
  - claim: With 16 labels on laptops, entailment (NLI) is the best prompt method
    main: always
    grid: *table1
    over: {test_domain: laptops, n: 16, metric: *metrics}
    a: {method: bert_nli}
    b: {method: [bert_lm, gpt2_lm]}
  - claim: With 16 labels, NLI is the best at the neutral class
    grid: [params/atsc_table10.yaml]
    over: {test_domain: *both, n: 16, metric: f1_neutral}
    a: {method: bert_nli}
    b: {method: [bert_lm, gpt2_lm, bert_nsp]}
  - claim: With all labels, BERT LM beats NLI
    grid: *table1
    over: {test_domain: *both, n: full}
    a: {method: bert_lm}
    b: {method: bert_nli}
  - claim: Prompts with 16 labels from the other domain beat NSP with 16 from the same domain
    grid: [params/atsc_table2.yaml]
    over: {test_domain: *both, n: 16, method: [bert_lm, bert_nli]}
    a: {cross: true}
    b: {method: bert_nsp}
  - claim: With 16 labels for terms, BERT LM beats NSP on categories
    grid: [params/atsc_table3.yaml]
    over: {task: acsc, test_domain: restaurants, n: 16, metric: *metrics}
    a: {method: bert_lm}
    b: {method: bert_nsp}
  - claim: The three prompts score alike (within 5 points of accuracy)
    grid: [params/atsc_table5.yaml]
    over: {test_domain: *both, n: 16, method: bert_lm, prompt: [i_felt, made_me_feel]}
    a: {}
    b: {prompt: is}
    within: 5
  - claim: Asking about "things" in place of the aspect costs accuracy on laptops
    grid: [params/atsc_table6.yaml]
    over: {test_domain: laptops, n: full, method: bert_nli}
    a: {prompt: i_felt}
    b: {prompt: i_felt_things}
  - claim: Asking about "things" in place of the aspect costs accuracy on restaurants
    grid: [params/atsc_table6.yaml]
    over: {test_domain: restaurants, n: full, method: bert_nli}
    a: {prompt: is}
    b: {prompt: is_things}
