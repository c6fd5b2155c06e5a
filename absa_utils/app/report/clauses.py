"""Cut a review into clauses: the stretches of text that say one thing each."""

from dataclasses import dataclass

import regex

from absa_utils.app.model.words import sentences
from absa_utils.reviews import Span

# A sentence turns to another opinion at "but", a semicolon, a row of dots, an emoji or an item of a list.
_TURN = regex.compile(
    r"\b(?:but|however|although|though|whereas|except|otherwise|overall"
    r"|pero|aunque|mais|aber|jedoch|però|maar|porém)\b"
    r"|但是|可是|不过|[;；|•…\n]|\.{2,}|\p{Extended_Pictographic}+|(?<!\S)\(?\d[.)](?=\s*\p{L})|[.!?]\s",
    regex.IGNORECASE,
)
# It pauses at a comma or at "and", unless what follows goes on about the same thing: ", it dies by noon".
_PAUSE = regex.compile(
    r"(?:(?<!\d),|,(?!\d)|[，、]|\s&\s|\b(?:and|also|y|et|und)\b(?!-)|而且)(?!\s*(?:it|its|they|which)\b)",
    regex.IGNORECASE,
)
_CONTENT = regex.compile(r"[\p{L}\p{N}¡¿$€£₹(\"“].*[\p{L}\p{M}\p{N}%)\"”]|[\p{L}\p{N}]", regex.DOTALL)
_WORD = regex.compile(r"\w+")
_ARTICLES = {
    "the",
    "a",
    "an",
    "its",
    "my",
    "this",
    "el",
    "la",
    "los",
    "las",
    "le",
    "les",
    "der",
    "die",
    "das",
}
REACH = 10  # words that a clause keeps on each side of its aspect, where the writer used no punctuation


@dataclass(frozen=True)
class Clause:
    review_index: int
    start: int
    end: int
    text: str  # review[start:end]


def clause_spans(text: str) -> list[Span]:
    """Where each clause of the review stands."""
    turns = [turn for sentence in sentences(text) for turn in _cut(text, sentence, _TURN)]
    return [clause for turn in turns for clause in _cut(text, turn, _PAUSE)]


def clause_around(text: str, aspect: Span) -> tuple[Span, Span]:
    """The aspect's own clause, and the shortest stretch round it that makes sense as a quote.

    The two are nearly always the same. In "The keys and the fan are loud", the clause "The keys" says
    nothing, so its quote is the whole sentence.
    """
    sentence = _holding(sentences(text), aspect)
    turn = _holding(_cut(text, sentence, _TURN), aspect)
    clause = _holding(_cut(text, turn, _PAUSE), aspect)
    own = _within_reach(text, clause, aspect)
    for span in (clause, turn, sentence):
        if _says_more(text, span, aspect):
            return own, _within_reach(text, span, aspect)
    return own, own


def _cut(text: str, span: Span, separator: regex.Pattern[str]) -> list[Span]:
    """The pieces between separators, without the punctuation at their ends."""
    separators = list(separator.finditer(text, *span))
    starts = [span[0], *(found.end() for found in separators)]
    ends = [*(found.start() for found in separators), span[1]]
    contents = [_CONTENT.search(text, start, end) for start, end in zip(starts, ends, strict=True)]
    return [content.span() for content in contents if content]


def _holding(pieces: list[Span], aspect: Span) -> Span:
    """The aspect, with every piece that it touches."""
    start, end = aspect
    for piece_start, piece_end in pieces:
        if piece_start < aspect[1] and aspect[0] < piece_end:
            start = min(start, piece_start)
            end = max(end, piece_end)
    return start, end


def _says_more(text: str, span: Span, aspect: Span) -> bool:
    beside = text[span[0] : aspect[0]] + " " + text[aspect[1] : span[1]]
    return any(word not in _ARTICLES for word in _WORD.findall(beside.lower()))


def _within_reach(text: str, span: Span, aspect: Span) -> Span:
    start, end = span
    before = list(regex.finditer(r"\S+", text, pos=start, endpos=aspect[0]))
    after = list(regex.finditer(r"\S+", text, pos=aspect[1], endpos=end))
    if len(before) > REACH:
        start = before[-REACH].start()
    if len(after) > REACH:
        end = after[REACH - 1].end()
    content = _CONTENT.search(text, start, end)
    return _holding([content.span()] if content else [], aspect)
