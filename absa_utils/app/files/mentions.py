"""One labelled mention as a file spells it, and the `Aspect` that it stands for."""

import re
from dataclasses import replace
from typing import NamedTuple

from absa_utils.app.files.headers import key
from absa_utils.app.files.spans import Counting, locate, marked, occurrence, readings
from absa_utils.app.validation import MAX_ASPECT
from absa_utils.reviews import SENTIMENTS, Aspect

NOT_MENTIONED = "not mentioned"
ACCEPTED = (*SENTIMENTS, "conflict", NOT_MENTIONED)
_LABELS = {key(label): label for label in ACCEPTED} | {label[:3]: label for label in SENTIMENTS}
_YES = {"true", "yes", "y", "x", "1", "1.0", "wahr", "vrai", "verdadero"}  # spreadsheets translate TRUE
_NO = {"", "false", "no", "n", "0", "0.0", "falsch", "faux", "falso"}
_NOTHING = re.compile(r"[-–—/?.]*|#?n[/.]?a\.?|nan|none|null|no aspects?", re.IGNORECASE)


class Mention(NamedTuple):
    """Its cells, as they were typed. A text with no aspects has one mention, whose cells are empty."""

    row: int
    text: str
    aspect: str | None = None  # None where the file has offsets alone
    sentiment: str = ""
    start: str = ""
    end: str = ""
    implied: str = ""
    ordinal: str = ""
    aspect_confidence: str = ""

    @property
    def label(self) -> str | None:
        return as_label(self.sentiment)


def as_label(cell: str) -> str | None:
    """One of ACCEPTED, however it was spelt."""
    return _LABELS.get(key(cell))


def as_aspect(mention: Mention, countings: list[Counting]) -> Aspect | None:
    """None where the row says that its text has no aspects. `countings` are the file's likeliest."""
    text, term, label = mention.text, mention.aspect or "", mention.label
    if mention.aspect is None and (mention.start or mention.end):
        start, end = marked(text, mention.start, mention.end, countings)
        term, given = text[start:end], [(start, end)]
    else:
        given = readings(text, mention.start, mention.end, term)

    # A word for "no aspect" is an aspect where offsets mark it, or where it is judged: "The nan was soft."
    if _NOTHING.fullmatch(term):
        words = [text[start:end] for start, end in given]
        if label:
            words += re.findall(r"\w+", text)
        if term.lower() not in map(str.lower, words):
            return None

    if mention.sentiment and not label:
        accepted = ", ".join(ACCEPTED)
        raise ValueError(f"unknown sentiment {mention.sentiment!r}; the accepted labels are {accepted}")
    if len(term) > MAX_ASPECT:
        raise ValueError(f"the aspect has {len(term):,} characters, and the limit is {MAX_ASPECT}")
    if mention.implied.lower() not in _YES | _NO:
        raise ValueError(f"implied is {mention.implied!r}, and should be true, false or empty")
    if mention.implied.lower() in _YES or label == NOT_MENTIONED:
        return Aspect(term, None, label)
    if not text.strip():
        raise ValueError(f"there is no text for the aspect {term!r}; repeat the text in each of its rows")

    if mention.ordinal and not given:
        start, end = occurrence(text, term, mention.ordinal)
    else:
        start, end = locate(text, term, given)
    return Aspect(text[start:end], (start, end), label)


def add_aspect(aspects: dict[object, Aspect], new: Aspect) -> bool:
    """Keep each mention once. If its sentiments disagree it becomes "conflict", and the answer is False."""
    place = new.span or new.term
    old = aspects.get(place, new)
    agree = None in (old.sentiment, new.sentiment) or old.sentiment == new.sentiment
    sentiment = old.sentiment or new.sentiment
    aspects[place] = replace(old, sentiment=sentiment if agree else "conflict")
    return agree
