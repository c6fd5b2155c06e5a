"""Tell whether a review is English."""

from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from absa_utils.app.model.cleaning import clean

CLEARLY = 25  # how many times likelier than English another language must be
# Two words of English, such as "Hidden gem", often fit some small language. So two count only for these.
WIDESPREAD = {"es", "pt", "fr", "de"}
CLEARLY_IN_TWO_WORDS = 15
NO_LANGUAGE = "zxx"
SAMPLE = 1000  # texts that are enough to judge a file by


def is_foreign(text: str) -> bool:
    """Whether the text is clearly not English."""
    own = clean(text).text.lower()
    plain_letters = "".join(filter(str.isalpha, own)).isascii()
    if plain_letters and _word_count(own) < 2:
        return False
    chances = dict(_identifier().rank(own))
    if plain_letters and _word_count(own) == 2:
        return max(chances[language] for language in WIDESPREAD) > CLEARLY_IN_TWO_WORDS * chances["en"]
    best = max(chances, key=chances.__getitem__)
    return best != NO_LANGUAGE and chances[best] > CLEARLY * chances["en"]


def foreign_share(texts: Sequence[str]) -> float:
    """The share that is not English, among the texts that are long enough to tell."""
    sample = texts[:: len(texts) // SAMPLE + 1]
    verdicts = []
    for text in sample:
        foreign = is_foreign(text)
        if foreign or _word_count(text) >= 3:
            verdicts.append(foreign)
    return sum(verdicts) / max(len(verdicts), 1)


def mostly_foreign(texts: Sequence[str]) -> bool:
    return foreign_share(texts) > 0.5


def _word_count(text: str) -> int:
    """A word that is repeated is no further evidence."""
    return len({word for word in text.split() if any(map(str.isalpha, word))})


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
