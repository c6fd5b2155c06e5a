"""Find the span that a label means, from its words, its offsets or both."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from absa_utils.app.validation import note
from absa_utils.reviews import Span


class Counting(NamedTuple):
    """How many positions a program counts for an emoji, and for a Windows line break."""

    emoji: int
    crlf: int


# Python's comes first. Browsers count an emoji twice, and doccano counts a line break once.
COUNTINGS = (Counting(1, 2), Counting(2, 2), Counting(1, 1), Counting(2, 1))
_COUNTED_DIFFERENTLY = re.compile("\r\n|[\U00010000-\U0010ffff]")
_TWO_LETTERS = re.compile(r"[a-zA-Z\xc0-\u024f\u0370-\u052f]{2}")  # in scripts that put spaces between words


def locate(text: str, aspect: str, given: list[Span]) -> Span:
    """The match that is `given`, or else the only one. Whole words come first, then the same letter case."""
    matches = _matches(text, aspect)
    for span in given:
        if span in matches:
            return span
    best = _most_whole(text, matches)
    if not best:
        raise ValueError(f"{aspect!r} is not in its text; correct it, or put true in a column 'implied'")
    for start, _ in given:
        for span in best:
            if span[0] == start:
                return span
    chosen = [(start, end) for start, end in best if text[start:end] == aspect] or best
    if len(chosen) > 1:
        starts = " or ".join(str(start) for start, _ in best)
        raise ValueError(f"{aspect!r} is in its text {len(best)} times; set its start to {starts}")
    return chosen[0]


def occurrence(text: str, aspect: str, ordinal: str) -> Span:
    """The match that SetFitABSA's `ordinal` picks. It counts from 0, and counts the "tea" in "steak" too."""
    matches = _matches(text, aspect)
    whole = _most_whole(text, matches)
    if not whole:
        return locate(text, aspect, [])  # which says that there is none
    index = _whole_number(ordinal)
    exact = [(start, end) for start, end in matches if text[start:end] == aspect]
    for spans in (exact, [span for span in exact if span in whole], whole):
        if index is not None and index < len(spans) and spans[index] in whole:
            return spans[index]
    raise ValueError(f"its ordinal is {ordinal!r}, and should be from 0 to {len(whole) - 1} for {aspect!r}")


def readings(
    text: str, start: str, end: str, aspect: str, countings: Sequence[Counting] = COUNTINGS
) -> list[Span]:
    """What offsets may mean, less the spaces at the edges. With no `end`, a span is as long as the aspect."""
    first, last = _whole_number(start), _whole_number(end or "0")
    if first is None or last is None:
        return []
    if not _COUNTED_DIFFERENTLY.search(text):
        countings = countings[:1]
    spans = []
    for counting in countings:
        positions = _positions(text, counting)
        if max(first, last) >= len(positions):
            continue
        words = text[positions[first] : positions[last] if end else len(text)]
        left = positions[first] + len(words) - len(words.lstrip())
        length = len(words.strip()) if end else len(aspect)
        if length and left + length <= len(text):
            spans.append((left, left + length))
    return list(dict.fromkeys(spans))


def likeliest_countings(marks: Iterable[tuple[str, str, str]]) -> list[Counting]:
    """Those that fit a whole file's offsets best. Each mark is a text, a start and an end."""
    misfits = dict.fromkeys(COUNTINGS, 0)
    for text, start, end in marks:
        if not _COUNTED_DIFFERENTLY.search(text):
            continue
        for counting in COUNTINGS:
            spans = readings(text, start, end, "", [counting])
            misfits[counting] += _misfit(text, spans[0]) if spans else 2
    return [counting for counting in COUNTINGS if misfits[counting] == min(misfits.values())]


def marked(text: str, start: str, end: str, likeliest: list[Counting]) -> Span:
    """The span of a label that has offsets alone: the reading that fits the text's words best."""
    spans = readings(text, start, end, "")
    if not spans:
        raise ValueError("its offsets mark nothing; correct them")
    least = min(_misfit(text, span) for span in spans)
    best = [span for span in spans if _misfit(text, span) == least]
    best = [span for span in readings(text, start, end, "", likeliest) if span in best] or best
    words = list(dict.fromkeys(text[left:right] for left, right in best))
    if len(words) > 1:
        raise ValueError(f"its offsets mark {' or '.join(map(repr, words))}; correct them")
    if _cuts(text, best[0]) == 2:
        raise ValueError(f"its offsets mark {words[0]!r}, which begins and ends inside a word; correct them")
    if _cuts(text, best[0]):
        note(f"Offsets mark {words[0]!r}, which cuts a word of {text[:60]!r}. Was the text edited?")
    return best[0]


def carry(span: Span, text: str, other: str) -> Span:
    """The same span in another text that differs in white space alone."""
    here = [i for i, letter in enumerate(text) if not letter.isspace()]
    there = [i for i, letter in enumerate(other) if not letter.isspace()]
    first, last = here.index(span[0]), here.index(span[1] - 1)
    return there[first], there[last] + 1


def _whole_number(cell: str) -> int | None:
    try:
        number = int(float(cell))  # spreadsheets and pandas write 12 as 12.0
    except (ValueError, OverflowError):
        return None
    return number if number >= 0 else None


def _positions(text: str, counting: Counting) -> Sequence[int]:
    """For each offset that the counting could give, our own position in the text."""
    if counting == COUNTINGS[0]:
        return range(len(text) + 1)
    positions = []
    for i, letter in enumerate(text):
        if counting.crlf == 1 and letter == "\n" and text[i - 1 : i] == "\r":
            continue
        positions.append(i)
        if counting.emoji == 2 and letter > "\uffff":
            positions.append(i)
    return [*positions, len(text)]


def _matches(text: str, aspect: str) -> list[Span]:
    """Every match, however its letter case, accents, spaces, apostrophes and hyphens were typed."""
    patterns = set()
    for form in {aspect, unicodedata.normalize("NFC", aspect), unicodedata.normalize("NFD", aspect)}:
        pattern = r"\s+".join(map(re.escape, form.split()))
        pattern = re.sub("['‘’]", "['‘’]", pattern)
        patterns.add(re.sub(r"\\-|[‐‑–]", "[-‐‑–]", pattern))
    overlapping = f"(?=({'|'.join(sorted(patterns))}))"
    return [match.span(1) for match in re.finditer(overlapping, text, re.IGNORECASE)]


def _most_whole(text: str, spans: list[Span]) -> list[Span]:
    """The whole words among the spans or, failing those, the ones that begin or end a word."""
    whole = [span for span in spans if _cuts(text, span) == 0]
    return whole or [span for span in spans if _cuts(text, span) == 1]


def _cuts(text: str, span: Span) -> int:
    """How many of its two ends are inside a word."""
    return sum(1 for i in span if i > 0 and _TWO_LETTERS.fullmatch(text[i - 1 : i + 1]))


def _misfit(text: str, span: Span) -> int:
    """How many of its two ends are inside a word, or on punctuation."""
    return _cuts(text, span) + len(re.findall(r"^\W|\W$", text[span[0] : span[1]]))
