"""Choose the sentence encoder that can read a set of texts, and load it once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from absa_utils.app.model.languages import is_foreign
from absa_utils.support.checkpoints import MINILM, MULTILINGUAL_MINILM

Encoder = Callable[[Sequence[str]], np.ndarray]  # one unit vector for each text
FAIR_SHARE = 0.1  # of foreign texts. Above it, the English encoder would group them by language.
SAMPLE = 200  # texts that are enough to judge the share by


def encoder_for(texts: Iterable[str]) -> str:
    """The name of the English encoder, or of the multilingual one, which is larger and slower."""
    distinct = list(dict.fromkeys(texts))
    sample = distinct[:: len(distinct) // SAMPLE + 1]
    foreign = sum(is_foreign(text) for text in sample)
    if foreign > FAIR_SHARE * len(sample):
        return MULTILINGUAL_MINILM
    return MINILM


@cache
def load_encoder(name: str) -> Encoder:
    # torch is slow to import, and reading a themes file needs none
    from absa_utils.app.model.embeddings import Embedder

    return Embedder(name)
