"""Find the span that a label means, from its words, its offsets or both."""

import re
import unicodedata

from absa_utils.app.validation import note
from absa_utils.reviews import Span


def locate(text: str, aspect: str, given: list[Span]) -> Span:
    """The match that is `given`, or else the only one. Whole words come first, then the same letter case."""
    forms = {_pattern(unicodedata.normalize(form, aspect)) for form in ("NFC", "NFD")} | {_pattern(aspect)}
    matches = [m.span(1) for m in re.finditer(f"(?=({'|'.join(sorted(forms))}))", text, re.IGNORECASE)]
    if placed := [span for span in given if span in matches]:
        return placed[0]
    best = [s for s in matches if _cuts(text, s) == 0] or [s for s in matches if _cuts(text, s) == 1]
    if not best:
        raise ValueError(f"{aspect!r} is not in its text; correct it, or put true in a column 'implied'")
    exact = [span for span in best if text[span[0] : span[1]] == aspect]
    chosen = [span for start, _ in given for span in best if span[0] == start][:1] or exact or best
    if len(chosen) > 1:
        starts = " or ".join(str(span[0]) for span in best)
        raise ValueError(f"{aspect!r} is in its text {len(best)} times; set its start to {starts}")
    return chosen[0]


def marked(text: str, given: list[Span]) -> str:
    """The words of a label that has offsets alone: the reading that fits the text's words best."""
    misfit = {text[a:b]: _cuts(text, (a, b)) + len(re.findall(r"^\W|\W$", text[a:b])) for a, b in given}
    if len(best := [words for words in misfit if misfit[words] == min(misfit.values())]) != 1:
        raise ValueError(f"its offsets mark {' or '.join(map(repr, best)) or 'nothing'}; correct them")
    if all(_cuts(text, span) for span in given):
        note(f"Offsets mark {best[0]!r}, which cuts a word of {text[:60]!r}. Was the text edited?")
    return best[0]


def readings(text: str, start: str, end: str, aspect: str) -> list[Span]:
    """What offsets may mean, less the spaces at the edges. Python counts an emoji once, a browser twice."""
    try:
        first, last = int(float(start)), int(float(end or "0"))  # spreadsheets and pandas write 12 as 12.0
    except (ValueError, OverflowError):
        return []
    in_browser = [i for i, letter in enumerate(text + " ") for _ in range(1 + (letter > "\uffff"))]
    words = re.compile(r"\s*(\S(.*\S)?)" if end else rf"\s*(.{{{len(aspect)}}})", re.DOTALL)
    counts = [c for c in (range(len(text) + 1), in_browser) if 0 <= first < len(c) and 0 <= last < len(c)]
    found = (words.match(text, count[first], count[last if end else -1]) for count in counts)
    return [match.span(1) for match in found if match and match[1]]


def carry(span: Span, text: str, other: str) -> Span:
    """The same span in another text that differs in white space alone."""
    here, there = ([i for i, letter in enumerate(each) if not letter.isspace()] for each in (text, other))
    return there[here.index(span[0])], there[here.index(span[1] - 1)] + 1


def _cuts(text: str, span: Span) -> int:
    """How many of its two ends are inside a word."""
    return sum(i > 0 and bool(re.fullmatch(r"[a-zA-Z\xc0-\u024f]{2}", text[i - 1 : i + 1])) for i in span)


def _pattern(aspect: str) -> str:
    """Match however the spaces, apostrophes and hyphens were typed."""
    pattern = r"\s+".join(map(re.escape, aspect.split()))
    return re.sub(r"\\-|[‐‑–]", "[-‐‑–]", re.sub("['‘’]", "['‘’]", pattern))
