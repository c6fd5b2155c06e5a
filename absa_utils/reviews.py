"""The records everything else passes around. An aspect is a character span of the untouched text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

SENTIMENTS = ("positive", "negative", "neutral")
Span = tuple[int, int]  # text[start:end]


@dataclass(frozen=True)
class Aspect:
    term: str
    span: Span | None = None  # None for an aspect that is only implied
    sentiment: str | None = None  # one of SENTIMENTS, "conflict", or None if not labelled


@dataclass(frozen=True)
class Review:
    """A sentence or a whole review, with its labels."""

    id: str
    text: str
    aspects: tuple[Aspect, ...] = ()
    categories: tuple[Aspect, ...] = ()
    words: tuple[Span, ...] = ()  # the corpus's own tokenisation, where it has one

    @property
    def spans(self) -> list[Span]:
        return sorted({aspect.span for aspect in self.aspects if aspect.span})


@dataclass(frozen=True)
class Example:
    """One question for a model: a text, an aspect to ask about, and the answer if it is known."""

    text: str
    aspect: str
    label: str | None = None
    span: Span | None = None
    id: str = ""


ReadLabels = Callable[[str], list[Review]]  # reads a labels file, given its path


def sentiment_examples(reviews: Iterable[Review], categories: bool = False) -> list[Example]:
    """One example per aspect occurrence (or per category). Conflict labels are left out."""
    return [
        Example(review.text, aspect.term, aspect.sentiment, aspect.span, review.id)
        for review in reviews
        for aspect in (review.categories if categories else review.aspects)
        if aspect.sentiment in SENTIMENTS
    ]


def as_example(question: Example | tuple[str, str | Span]) -> Example:
    """An example as it is, or one from a pair of a text and an aspect: its words, or its span."""
    if isinstance(question, Example):
        return question
    if isinstance(question, str):
        raise TypeError(f"Ask with a list of (text, aspect) pairs, not with the text {question[:40]!r}.")
    text, aspect = question
    if not isinstance(aspect, str):
        return Example(text, text[slice(*aspect)], span=aspect)
    start = text.find(aspect)
    return Example(text, aspect, span=None if start < 0 else (start, start + len(aspect)))


def as_reviews(texts: Iterable[Review | str]) -> list[Review]:
    if isinstance(texts, str):
        raise TypeError("Give a list of texts, even if there is only one.")
    return [text if isinstance(text, Review) else Review("", text) for text in texts]


def overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def spans_to_tags(words: Sequence[Span], spans: Iterable[Span]) -> list[str]:
    """B for the first word of a span, I for its other words, O for the rest."""
    tags = ["O"] * len(words)
    for span in spans:
        inside = [i for i, word in enumerate(words) if overlap(word, span)]
        for i in inside:
            tags[i] = "B" if i == inside[0] else "I"
    return tags


def tags_to_spans(words: Sequence[Span], tags: Sequence[str], candidates: bool = False) -> list[Span]:
    """Read spans off BIO tags.

    By default as seqeval does: B always opens a span, and so does a stray I. PATE reads its neural
    `candidates` differently: a span runs on through B and I alike, and a stray I is ignored.
    """
    spans: list[Span] = []
    is_open = False
    for (start, end), tag in zip(words, tags, strict=True):
        if is_open and (tag == "I" or (tag == "B" and candidates)):
            spans[-1] = (spans[-1][0], end)
            continue
        is_open = tag == "B" or (tag == "I" and not candidates)
        if is_open:
            spans.append((start, end))
    return spans


def normalise(text: str) -> str:
    """Letters and digits only, in lower case: the form in which two sentences count as the same."""
    return re.sub(r"[\W_]+", "", text.casefold())
