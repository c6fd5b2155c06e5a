"""Choose the sentence encoder that can read a set of texts, and load it once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from absa_utils.app.model.languages import foreign_share
from absa_utils.support.checkpoints import MINILM, MULTILINGUAL_MINILM

Encoder = Callable[[Sequence[str]], np.ndarray]  # one unit vector for each text
FAIR_SHARE = 0.1  # of foreign texts. Above it, the English encoder would group them by language.


def encoder_for(texts: Iterable[str]) -> str:
    """The name of the English encoder, or of the multilingual one, which is larger and slower."""
    distinct = list(dict.fromkeys(texts))
    if foreign_share(distinct) > FAIR_SHARE:
        return MULTILINGUAL_MINILM
    return MINILM


@cache
def load_encoder(name: str) -> Encoder:
    # torch is slow to import, and reading a themes file needs none
    from absa_utils.app.model.embeddings import Embedder

    return Embedder(name)
