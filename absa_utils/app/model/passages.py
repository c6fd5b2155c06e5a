"""Put a review's words into passages, each short enough for the network to read at once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from absa_utils.app.model.cleaning import EDITION
from absa_utils.app.model.words import NEW_LINE, Word, ends_sentence

USUAL = 60  # words in a passage
LONGEST = 100  # words in a passage that is one long sentence
MARGIN = 12  # words that are read beyond a cut inside a sentence
FULL_STOPS = re.compile(r"\.|!+|[。！।]")
ANNOUNCING = ":：?？؟"


@dataclass(frozen=True)
class Passage:
    text: str  # as the model reads it
    starts: tuple[int, ...]  # where each of its words starts in that text


def passages(words: list[Word], edition: int = EDITION, apart: bool = False) -> Iterator[Passage]:
    """Whole sentences, a few at a time, in lower case. Each word belongs to exactly one passage, in order.

    With `apart`, each plain sentence is a passage of its own, so that its neighbours cannot sway it.
    """
    first, before = 0, 0
    while first < len(words):
        last, after = _cut(words, first, edition)
        if apart and (end := _end_of_plain_sentence(words, first, last)):
            last, after = end, 0
        text, starts = "", []
        for word in words[first - before : last + after]:
            if text:
                text += word.lead
            starts.append(len(text))
            text += word.form if edition == 1 else word.form.lower()
        yield Passage(text, tuple(starts[before : before + last - first]))
        first, before = last, after


def _cut(words: list[Word], first: int, edition: int) -> tuple[int, int]:
    """Where the passage that starts at word `first` ends, and how many words are read beyond that."""
    if len(words) - first <= USUAL:
        return len(words), 0
    reach = min(first + LONGEST, len(words))
    ends = [i for i in range(first + 1, reach + 1) if ends_sentence(words, i)]
    if not ends:
        return first + USUAL, MARGIN
    if edition > 1:  # a bare line break may stand inside a list, so a full stop is the better place
        ends = [i for i in ends if i == len(words) or words[i].lead != NEW_LINE] or ends
    near = [i for i in ends if i - first <= USUAL]
    return max(near, default=ends[0]), 0


def _end_of_plain_sentence(words: list[Word], first: int, last: int) -> int | None:
    """A heading, a list or a question is not plain: it may say how to take the sentences after it."""
    for i in range(first + 1, last):
        before = words[i - 1].form
        if before in ANNOUNCING or words[i].lead == NEW_LINE:
            return None
        if FULL_STOPS.fullmatch(before) and ends_sentence(words, i):
            return i
    return None
