"""The analyzer's insides, in the order that a review meets them.

Answering: `routing` by `languages`, `cleaning`, `words`, `passages`, `network`, `decoding`, `answering`.
Learning: `loss`, `fitting` on a user's labels, and `corpus_training` on the corpus's `marked_lines`.
`adapters` reads and writes weights, and `plurals` finds a named aspect in either number.
`embeddings`, `encoders` and `terms` compare texts by meaning, for themes and reasons.
"""
