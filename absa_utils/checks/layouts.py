"""Random layouts of words, for the slips that no hand-picked case foresees."""

import random
from collections.abc import Iterator, Sequence

from absa_utils.reviews import Span


def labelled_words(labels: Sequence[str], sentences: int = 30) -> Iterator[tuple[list[Span], list[str]]]:
    """Each sentence's words, with a label for each. They are the same on every call."""
    dice = random.Random(0)
    for _ in range(sentences):
        words, start = [], 0
        for _ in range(dice.randint(1, 8)):
            end = start + dice.randint(1, 6)
            words.append((start, end))
            start = end + dice.choice([0, 1, 1, 2])  # words may touch, or have two spaces between them
        yield words, dice.choices(labels, k=len(words))
