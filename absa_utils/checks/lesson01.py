"""Lesson 01: spans to tags and back, and span F1."""

from collections.abc import Iterator
from typing import Any

from absa_utils import metrics, reviews
from absa_utils.checks.core import exercise
from absa_utils.checks.layouts import labelled_words
from absa_utils.reviews import Span

WORDS = [(0, 4), (5, 12), (13, 17), (18, 22)]  # "Good battery life here"


def _span_cases() -> Iterator[tuple[Any, ...]]:
    for spans in ([], [(5, 12)], [(5, 17)], [(0, 4), (13, 22)], [(0, 12), (13, 17)], [(5, 22)]):
        yield list(WORDS), spans
    yield [(0, 3), (3, 4), (4, 5), (5, 6)], [(0, 5)]  # "USB-C.", whose words touch
    yield [(0, 1), (1, 4), (4, 5)], [(1, 4)]  # "(fan)", whose aspect touches a word on each side
    yield [(0, 5), (6, 9)], [(2, 5)]  # "16RAM too", whose aspect starts inside a word
    for words, tags in labelled_words("BIO"):
        yield words, reviews.tags_to_spans(words, tags)


def _b_for_every_word(words: list[Span], spans: list[Span]) -> list[str]:
    """You tag every word of a span B. Only its first word is B."""
    return ["B" if any(reviews.overlap(word, span) for span in spans) else "O" for word in words]


def _includes_the_end(words: list[Span], spans: list[Span]) -> list[str]:
    """You tag a word that starts just where a span ends. As in a slice, the end is not part of the span."""
    return reviews.spans_to_tags(words, [(start, end + 1) for start, end in spans])


def _wants_whole_words(words: list[Span], spans: list[Span]) -> list[str]:
    """You tag a word only if the span covers all of it. Covering any part of the word is enough."""
    whole = []
    for a, b in spans:
        if any(a <= start and end <= b for start, end in words):
            whole.append((a, b))
    return reviews.spans_to_tags(words, whole)


@exercise(
    minutes=8,
    hints=[
        "Start with an O for every word. Then take the spans one at a time, and change the tags of the words "
        "that belong to each.",
        "The word `(start, end)` and the span `(a, b)` share a character if each starts before the other "
        "ends: `start < b and a < end`.",
        "For one span, list the positions of its words, using `enumerate(words)`. The first of those "
        "positions gets B, and the others get I.",
    ],
    cases=_span_cases,
    mistakes=[_b_for_every_word, _includes_the_end, _wants_whole_words],
)
def spans_to_tags(words: list[Span], spans: list[Span]) -> list[str]:
    return reviews.spans_to_tags(words, spans)


def _tag_cases() -> Iterator[tuple[Any, ...]]:
    for tags in ("OOOO", "OBOO", "OBIO", "BOBI", "BIOO", "BIBO", "OBII", "OIIO", "BOIO", "IOOB"):
        yield list(WORDS), list(tags)
    yield from labelled_words("BIO")


def _joins_neighbours(words: list[Span], tags: list[str]) -> list[Span]:
    """You let a B extend the span before it. A B always opens a new span."""
    return reviews.tags_to_spans(words, ["I" if tag == "B" else tag for tag in tags])


def _forgets_the_last_span(words: list[Span], tags: list[str]) -> list[Span]:
    """You lose a span that is still open when the sentence ends."""
    return [span for span in reviews.tags_to_spans(words, tags) if span[1] != words[-1][1]]


def _skips_a_stray_i(words: list[Span], tags: list[str]) -> list[Span]:
    """You skip an I that has no span to extend. It should open one."""
    return reviews.tags_to_spans(words, tags, candidates=True)


@exercise(
    minutes=10,
    hints=[
        "Go through `zip(words, tags)`, and remember the previous tag. A word either opens a span, extends "
        "the last one, or is skipped.",
        "A word extends the last span if its tag is I and the previous tag is not O. Start with O as the "
        "previous tag. Any other B or I opens a span.",
        "Append `(start, end)` as soon as a span opens, so that none is left over at the end. A tuple cannot "
        "be changed, so to extend it, replace it: `spans[-1] = (spans[-1][0], end)`.",
    ],
    cases=_tag_cases,
    mistakes=[_joins_neighbours, _forgets_the_last_span, _skips_a_stray_i],
)
def tags_to_spans(words: list[Span], tags: list[str]) -> list[Span]:
    return reviews.tags_to_spans(words, tags)


def _score_cases() -> Iterator[tuple[Any, ...]]:
    yield [[(4, 10), (31, 43)]], [[(4, 10), (14, 22), (31, 38)]]
    yield [[(0, 5)], [(0, 3), (8, 12), (20, 26)]], [[(0, 5)], [(8, 12)]]
    yield [[(0, 5)], []], [[], [(0, 5)]]
    yield [[(0, 5)], []], [[(0, 5)], [(2, 7)]]
    yield [[(0, 5), (8, 12)]], [[(0, 5)]]
    yield [[(0, 5)]], [[]]
    yield [[]], [[]]


def _averages_sentences(gold: list[list[Span]], predicted: list[list[Span]]) -> dict[str, float]:
    """You score each sentence and average the scores. Add up the counts first, and divide once."""
    each = [metrics.match_scores([a], [b]) for a, b in zip(gold, predicted, strict=True)]
    return {name: sum(scores[name] for scores in each) / len(each) for name in each[0]}


def _pools_sentences(gold: list[list[Span]], predicted: list[list[Span]]) -> dict[str, float]:
    """You let a prediction in one sentence hit a gold span at the same place in another."""
    return metrics.match_scores([sum(gold, [])], [sum(predicted, [])])


def _swaps_the_two(gold: list[list[Span]], predicted: list[list[Span]]) -> dict[str, float]:
    """You swap precision and recall. Precision divides by the predicted spans, and recall by the gold."""
    return metrics.match_scores(predicted, gold)


def _gives_fractions(gold: list[list[Span]], predicted: list[list[Span]]) -> dict[str, float]:
    """Your scores run from 0 to 1. Multiply them by 100."""
    return {name: score / 100 for name, score in metrics.match_scores(gold, predicted).items()}


@exercise(
    minutes=10,
    hints=[
        "You need three totals over all the sentences: hits, predicted spans and gold spans. Divide only "
        "once, at the end.",
        "Pair the sentences with `zip(gold, predicted)`. One sentence's hits are the spans in both of its "
        "lists, which `set(a) & set(b)` gives.",
        "Where a total is 0 there are no hits either, so dividing by `max(total, 1)` gives the 0 that we "
        "want. Remember the factor of 100.",
    ],
    cases=_score_cases,
    mistakes=[_averages_sentences, _pools_sentences, _swaps_the_two, _gives_fractions],
)
def span_scores(gold: list[list[Span]], predicted: list[list[Span]]) -> dict[str, float]:
    return metrics.match_scores(gold, predicted)
