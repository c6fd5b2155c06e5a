"""The analyzer's insides, in the order that a review meets them.

Answering: `cleaning`, `languages` and `routing`, `words`, `passages`, `network`, `decoding`, `answering`.
Learning: `loss`, `fitting` on a user's labels, and `corpus_training` on the corpus's `marked_lines`.
Beside them: `adapters` reads and writes weights, `mentions` finds a named aspect, and `embeddings` compares
texts by meaning for the report.
"""
