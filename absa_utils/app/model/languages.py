"""Tell whether a review is English."""

from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from absa_utils.app.model.cleaning import clean

CLEARLY = 25  # how many times likelier than English another language must be
NO_LANGUAGE = "zxx"
SAMPLE = 1000  # texts that are enough to judge a file by


def is_foreign(text: str) -> bool:
    """Whether the text is clearly not English. A word or two of English fit many languages."""
    own = clean(text).text.lower()
    letters = "".join(filter(str.isalpha, own))
    if letters.isascii() and _word_count(own) < 2:
        return False
    ranked = _identifier().rank(own)
    best, chance = ranked[0]
    return best != NO_LANGUAGE and chance > CLEARLY * dict(ranked)["en"]


def mostly_foreign(texts: Sequence[str]) -> bool:
    """Whether most of the texts that are long enough to tell are not English."""
    sample = texts[:: len(texts) // SAMPLE + 1]
    verdicts = []
    for text in sample:
        foreign = is_foreign(text)
        if foreign or _word_count(text) >= 3:
            verdicts.append(foreign)
    return sum(verdicts) > len(verdicts) / 2


def _word_count(text: str) -> int:
    """A word that is repeated is no further evidence."""
    return len({word for word in text.split() if any(map(str.isalpha, word))})


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
