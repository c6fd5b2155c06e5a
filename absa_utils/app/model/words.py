"""From a review to its words and sentences. Offsets refer to the untouched text."""

import html
import unicodedata
from dataclasses import dataclass

import regex

from absa_utils.app.model.cleaning import EDITION, clean
from absa_utils.reviews import Span

# In these scripts no space shows where a term ends, so each character counts as a word.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_ENTITY = r"&[a-zA-Z](?:acute|grave|uml|circ|tilde|cedil);"
_LETTER = rf"(?:(?!{UNSPACED})[\p{{L}}\p{{N}}][\p{{M}}\u200c\u200d]*|{_ENTITY})"
_LETTER_1 = rf"(?:[\p{{L}}\p{{N}}\u0300-\u036f]|{_ENTITY})"
_FUSED = r"(?<=[a-z]{3})[A-Z][a-z]{2}"  # "lidHandle" is two words
_OTHER = r"&#?\w{2,8};|\.+|!+|\S"
_TOKEN = regex.compile(rf"\n|{UNSPACED}\p{{M}}*|{_LETTER}(?:(?!{_FUSED}){_LETTER})*|{_OTHER}")
_TOKEN_1 = regex.compile(rf"\n|{_LETTER_1}(?:(?!{_FUSED}){_LETTER_1})*|{_OTHER}")
_UNSPACED = regex.compile(UNSPACED)

STOPS = ".!?。！？।؟"
PAUSES = STOPS + ":,;，："
NEW_LINE = "; "  # what the model reads for a line break
LONGEST_WORD = 30  # characters


@dataclass(frozen=True)
class Word:
    span: Span  # in the review
    lead: str  # what the model reads before it: nothing, a space, or NEW_LINE
    form: str  # as the model reads it


def words_in(text: str, edition: int = EDITION) -> list[Word]:
    """The words and punctuation of the cleaned review."""
    cleaned = clean(text, edition)
    tokens = _TOKEN_1 if edition == 1 else _TOKEN
    words: list[Word] = []
    before, before_end = ".", -1  # the form of the word before, and where it ended
    new_line = False
    for token in tokens.finditer(cleaned.text):
        if token[0] == "\n":
            new_line = True
            continue
        form = _form(token[0])
        if not form:
            continue

        if new_line and before[-1] not in PAUSES:
            lead = NEW_LINE
        elif before_end < token.start() or _lacks_space(before, form):
            lead = " "
        else:
            lead = ""
        span = (cleaned.origin[token.start()], cleaned.origin[token.end()])
        words.append(Word(span, lead, form))
        before, before_end, new_line = form, token.end(), False
    return words


def _lacks_space(before: str, form: str) -> bool:
    """Whether a careful writer would have put a space between these two."""
    if form[0] == "(":
        return True
    if _UNSPACED.match(form):
        return False
    return form[0].isalpha() and (before[-1].isalnum() or before[-1] in ".!?:,;)")


def _form(word: str) -> str:
    """Spell a word as the encoder knows it best: no entities, no shouting, and an emoji by its name."""
    word = html.unescape(word).strip().replace("’", "'")[:LONGEST_WORD]
    word = word.encode(errors="replace").decode()  # half of an emoji would stop the tokenizer
    if len(word) == 1 and word >= "\u2600" and unicodedata.category(word) == "So":
        return f"({unicodedata.name(word, 'sign').lower()})"
    if word.isupper() and len(word) > 3:
        return word.lower()
    return word


def ends_sentence(words: list[Word], i: int) -> bool:
    """Whether a sentence or a line ends just before word `i`."""
    if i == len(words) or words[i].lead == NEW_LINE:
        return True
    opens = words[i].form[0].isalpha() or words[i].form in "¡¿"
    return words[i - 1].form[-1] in STOPS and opens


def sentences(text: str) -> list[Span]:
    """Where each sentence stands in the review."""
    words = words_in(text)
    spans = []
    first = 0
    for i in range(1, len(words) + 1):
        if ends_sentence(words, i):
            spans.append((words[first].span[0], words[i - 1].span[1]))
            first = i
    return spans
