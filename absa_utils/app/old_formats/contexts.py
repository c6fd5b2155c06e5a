"""Cut a review into the stretches that these models read.

Their answers depend on these very cuts, so this file does not share the analyzer's own in `app/model/`.
"""

import re
from collections.abc import Sequence

from absa_utils.candidates import with_words
from absa_utils.reviews import Example, Review, Span

# Reviews are typed in haste, so a line break, ".." and a full stop with no space after it end a sentence.
_END = re.compile(
    r"[\r\n]+|[.!?…]{2,}|[!?…。]|\.[\"'”’)]*(?=\s)"
    r"|(?:(?<=[a-z]{3})|(?<=[a-z] ))\.(?=[A-Za-z]{3})(?!(?i:com|org|net|exe)\b)"
)
_ABBREVIATION = re.compile(r"\b(?:mr|mrs|ms|dr|st|vs|approx|rs|e\.g|i\.e|\w\.\w)$", re.IGNORECASE)
_CLAUSE = re.compile(r"[;,]|\b(?:but|whereas|while|although|though|yet)\b", re.IGNORECASE)
LONGEST = 1000  # characters given to the extractor at once
REACH = 200  # characters read on each side of an aspect, in a sentence that goes on further


def sentences(text: str, keep: Sequence[Span] = ()) -> list[Span]:
    """The sentences that hold any word. No span in `keep` is cut in two."""
    ends = [
        end.end()
        for end in _END.finditer(text)
        if not (end[0] == "." and _ABBREVIATION.search(text, max(end.start() - 8, 0), end.start()))
        and not any(start < end.end() < stop for start, stop in keep)
    ]
    spans = (_strip(text, span) for span in zip([0, *ends], [*ends, len(text)], strict=True))
    return [(start, end) for start, end in spans if any(character.isalnum() for character in text[start:end])]


def pieces(text: str) -> list[Span]:
    """The sentences, with any endless one cut between words."""
    found = []
    for start, end in sentences(text):
        while end - start > LONGEST:
            cut = text.rfind(" ", start + 1, start + LONGEST)
            cut = cut if cut > 0 else start + LONGEST
            found.append((start, cut))
            start = cut
        found.append((start, end))
    return found


def mentions(text: str, term: str) -> list[Span]:
    """Where a term stands as whole words, in any letter case, singular or plural."""
    words = r"\s+".join(map(re.escape, term.split()))
    exact = [match.span() for match in re.finditer(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE)]
    stem = re.sub(r"(?:ies|y|s)$", "", words)
    endings = "(?:y|ys|ies)" if term.endswith(("y", "ies")) else "(?:e?s)?"
    loose = re.finditer(rf"(?<!\w){stem}{endings}(?!\w)", text, re.IGNORECASE)
    return exact or ([match.span() for match in loose] if len(term) > 2 else [])


def context(text: str, span: Span, bounds: Sequence[Span]) -> Span:
    """What to read in order to judge the aspect at `span`, given the text's sentences."""
    touched = [i for i, (start, end) in enumerate(bounds) if start < span[1] and span[0] < end]
    start, end = (bounds[touched[0]][0], bounds[touched[-1]][1]) if touched else span
    start, end = min(start, span[0]), max(end, span[1])
    if touched and (end - start) - (span[1] - span[0]) < 4 and touched[-1] + 1 < len(bounds):
        end = bounds[touched[-1] + 1][1]  # "Battery? Terrible."
    if span[0] - start > REACH:
        start = max(text.find(" ", span[0] - REACH, span[0]), span[0] - REACH)
    if end - span[1] > REACH:
        end = max(text.rfind(" ", span[1], span[1] + REACH), span[1])

    # A question names the aspect and not its place, so stop at the clause before another mention of it.
    offset = start
    for other_start, other_end in mentions(text[start:end], text[span[0] : span[1]]):
        if offset + other_end <= span[0] and (
            breaks := list(_CLAUSE.finditer(text, offset + other_end, span[0]))
        ):
            start = max(start, breaks[-1].end())
        if offset + other_start >= span[1] and (
            breaks := list(_CLAUSE.finditer(text, span[1], offset + other_start))
        ):
            end = min(end, breaks[-1].start())
    return _strip(text, (start, end))


def split(text: str) -> list[tuple[int, Review]]:
    """A review's sentences, each with its offset."""
    return [(start, with_words(Review("", text[start:end]))) for start, end in pieces(text)]


def questions(text: str, spans: Sequence[Span]) -> list[Example]:
    """Ask about the aspect at each span, in the part of the review that speaks of it."""
    bounds = sentences(text, spans) if spans else []
    parts = (context(text, span, bounds) for span in spans)
    return [
        Example(text[start:end], text[a:b], span=(a - start, b - start))
        for (a, b), (start, end) in zip(spans, parts, strict=True)
    ]


def _strip(text: str, span: Span) -> Span:
    part = text[span[0] : span[1]]
    start = span[0] + len(part) - len(part.lstrip())
    return start, start + len(part.strip())
