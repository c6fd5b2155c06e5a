"""Lesson 15: a sentiment method that only counts the words near an aspect.

The lesson copies the source of both functions into a module, so they use nothing but `re` and `Counter`.
"""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from absa_utils.checks.core import exercise

Span = tuple[int, int]
Labelled = list[tuple[list[str], str]]


def _texts() -> Iterator[tuple[Any, ...]]:
    yield "very good snow all week", (10, 14), 1
    yield "The screen is gorgeous but the battery dies by noon.", (31, 38), 3
    yield "Slow, OLD lifts!", (10, 15), 4
    yield "Ski school: Superb, and cheap too.", (0, 10), 2
    yield "fast lift here but a slow lift there", (26, 30), 2


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _first_words(text: str, span: Span, width: int) -> list[str]:
    """You took the first words of the text. Before the aspect, the nearest words are the last ones."""
    return _words(text[: span[0]])[:width] + _words(text[span[1] :])[:width]


def _splits_at_spaces(text: str, span: Span, width: int) -> list[str]:
    """You split at spaces, so punctuation sticks to the words. Use `re.findall`."""
    return text[: span[0]].lower().split()[-width:] + text[span[1] :].lower().split()[:width]


def _keeps_capitals(text: str, span: Span, width: int) -> list[str]:
    """You kept the capitals. Put the words in lower case."""
    return re.findall(r"\w+", text[: span[0]])[-width:] + re.findall(r"\w+", text[span[1] :])[:width]


@exercise(
    minutes=6,
    hints=[
        "With `start, end = span`, the text before the aspect is `text[:start]`, and the text after it is "
        "`text[end:]`.",
        '`re.findall(r"\\w+", part.lower())` gives the words of one part.',
        "`words[-width:]` is the last `width` words of a list, and `words[:width]` is the first.",
    ],
    cases=_texts,
    mistakes=[_first_words, _splits_at_spaces, _keeps_capitals],
)
def nearby_words(text: str, span: tuple[int, int], width: int) -> list[str]:
    start, end = span
    before = re.findall(r"\w+", text[:start].lower())
    after = re.findall(r"\w+", text[end:].lower())
    return before[-width:] + after[:width]


def _ballots() -> Iterator[tuple[Any, ...]]:
    good, bad = "positive", "negative"
    yield [(["so", "slow"], bad), (["so", "good"], good), (["fine"], good)], ["too", "slow"]
    yield [(["slow"], bad), (["good"], good), (["fine"], good)], ["purple"]
    yield [(["icy", "slow", "dear"], bad), (["icy"], good), (["slow"], good)], ["icy", "slow", "dear"]
    yield [(["so", "so", "so"], bad), (["good", "snow"], good)], ["so", "so", "so", "good", "snow"]
    yield [(["icy"], good), (["slow"], good), (["icy"], bad), ([], bad), ([], bad)], ["icy", "slow"]
    yield [(["slow"], bad), (["icy"], bad), (["good"], good)], ["purple"]
    yield [(["open"], "neutral"), (["good"], good), (["slow"], bad)], ["open"]


def _winner(labelled: Labelled, counts: list[int]) -> str:
    votes: Counter[str] = Counter()
    for (_, label), count in zip(labelled, counts, strict=True):
        votes[label] += count
    sizes = Counter(label for _, label in labelled)
    return max(sizes, key=lambda label: (votes[label], sizes[label]))


def _one_vote_each(labelled: Labelled, words: list[str]) -> str:
    """Each labelled aspect got one vote at most. It has a vote for every word that it shares."""
    return _winner(labelled, [min(len(set(seen) & set(words)), 1) for seen, _ in labelled])


def _counts_repeats(labelled: Labelled, words: list[str]) -> str:
    """You count a repeated word every time. Make sets of both lists, so that it counts once."""
    return _winner(labelled, [sum(word in seen for word in words) for seen, _ in labelled])


def _first_label_wins(labelled: Labelled, words: list[str]) -> str:
    """You give a tie to the first label. Give it to the one that is more common in `labelled`."""
    votes: Counter[str] = Counter()
    for seen, label in labelled:
        votes[label] += len(set(seen) & set(words))
    return votes.most_common(1)[0][0]


@exercise(
    minutes=10,
    hints=[
        "Keep a `Counter` of votes by label, and go through `labelled` once.",
        "The number of distinct words that two lists share is `len(set(a) & set(b))`.",
        "Count each label's aspects in a second `Counter`. Python compares pairs from left to right, so "
        "`max` with the key `(its votes, its aspects)` settles a tie.",
    ],
    cases=_ballots,
    mistakes=[_one_vote_each, _counts_repeats, _first_label_wins],
)
def vote(labelled: list[tuple[list[str], str]], words: list[str]) -> str:
    votes: Counter[str] = Counter()
    for seen, label in labelled:
        votes[label] += len(set(seen) & set(words))
    sizes = Counter(label for _, label in labelled)
    return max(sizes, key=lambda label: (votes[label], sizes[label]))


def source(function: Any) -> str:
    """A function's definition without its decorator, whether the student wrote it or it is one of these."""
    lines = inspect.getsource(function).splitlines(keepends=True)
    first = next(number for number, line in enumerate(lines) if line.startswith("def "))
    return "".join(lines[first:])
