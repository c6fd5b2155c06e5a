"""Read the formats that research data comes in: triplets, a token a line, and quadruples.

Each marks an aspect by the positions of its words. Here those become character spans of the text.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from absa_utils.app.files.mentions import add_aspect
from absa_utils.app.files.spans import locate
from absa_utils.app.validation import note
from absa_utils.reviews import SENTIMENTS, Aspect, Review, Span

_SENTIMENTS = {short: name for name in (*SENTIMENTS, "conflict") for short in (name, name[:3])}
_TRIPLETS = re.compile(r"####\s*\[\s*[(\[\]]")
_TAG = re.compile(r"O|[BIEST]([-_]\S+)?")
_ASPECT_KINDS = {"", "a", "as", "asp", "aspect", "at", "t", "target", "term"}
_OPINION_KINDS = {"op", "opn", "opinion"}
_NOT_A_TOKEN = re.compile(r"-DOCSTART-|#\s*\w+\s*=")
_MOST = 0.7  # of the lines. A file with a few bad ones is still recognised, so that they can be named


def is_triplets(start: str) -> bool:
    first_line = start.lstrip().partition("\n")[0]
    return bool(_TRIPLETS.search(first_line))


def read_triplets(lines: Iterable[str], name: str) -> Iterator[Review]:
    """Lines of `text####[(aspect, opinion, sentiment), ...]`. What follows a second #### is not read."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            yield _triplet_line(line, str(number))
        except ValueError as error:
            raise ValueError(f"Line {number} of {name} cannot be used: {error}.") from None


def _triplet_line(line: str, id: str) -> Review:
    marks = list(_TRIPLETS.finditer(line))
    if not marks:
        raise ValueError("it should be a text, then ####, then a list of triplets")
    cut = marks[-1].start()
    text = line[:cut]
    listed = line[cut + len("####") :].partition("####")[0].strip()
    try:
        triplets = ast.literal_eval(listed)  # reads literals, and runs nothing
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise ValueError(f"{listed[:60]!r} is not a list of triplets") from None

    aspects = []
    for triplet in triplets:
        match triplet:
            case [[-1] | [-1, -1] | -1 | [] | "NULL", _, _, *_]:
                continue
            case [[*positions], _, sentiment, *_]:
                span = _span(text, positions)
            case [str(term), _, sentiment, *_]:  # spelt out, as in (aspect, category, sentiment, opinion)
                span = locate(text, term, [])
            case _:
                raise ValueError(f"{triplet!r:.60} should be (aspect, opinion, sentiment)")
        aspects.append(_aspect(text, span, sentiment))
    return _review(id, text, aspects)


def read_quadruples(records: Iterable[tuple[int, str, str]], name: str) -> Iterator[Review]:
    """Each record is its number, its `raw_words`, and its `quadruples` as JSON."""
    for number, text, quadruples in records:
        try:
            aspects = [_quadruple(text, each) for each in json.loads(quadruples or "[]")]
        except (ValueError, TypeError) as error:
            raise ValueError(f"Record {number} of {name} cannot be used: {error}.") from None
        yield _review(str(number), text, [aspect for aspect in aspects if aspect])


def _quadruple(text: str, quadruple: Any) -> Aspect | None:
    match quadruple:
        case {"aspect": {"from": -1}}:
            return None
        case {"aspect": {"from": int(first), "to": int(end)} as aspect}:
            sentiment = quadruple.get("sentiment", quadruple.get("polarity"))
        case _:
            raise ValueError("each quadruple needs an 'aspect' with the word positions 'from' and 'to'")
    term = aspect.get("term") or []
    term = term.split() if isinstance(term, str) else term
    if not term:
        return _aspect(text, _span(text, [first, end - 1]), sentiment)
    # Files differ on whether `to` is the last word or the one after it. The term's length settles that.
    start, stop = _span(text, [first, first + len(term) - 1])
    if text[start:stop].casefold().split() != " ".join(term).casefold().split():
        raise ValueError(f"the term is {' '.join(term)!r}, but its positions mark {text[start:stop]!r}")
    return _aspect(text, (start, stop), sentiment)


class Layout(NamedTuple):
    """Where the token and its tag stand in each line."""

    token: int
    tag: int


def token_layout(start: str) -> Layout | None:
    """None unless most of the first lines hold a token and a tag."""
    lines = [line for line in start.splitlines()[:500] if line.strip() and not _NOT_A_TOKEN.match(line)]
    rows = [line.split() for line in lines]
    if not rows:
        return None
    numbered = all(row[0].isdigit() and len(row) > 2 for row in rows)
    token = 1 if numbered else 0
    for column in range(token + 1, min(len(rows[0]), 10)):
        cells = [row[column] for row in rows if column < len(row)]
        tags = [cell for cell in cells if _TAG.fullmatch(cell)]
        has_header = not _TAG.fullmatch(cells[0])
        only_words = not any(tag == "O" or tag[2:].lower() in _SENTIMENTS for tag in tags)  # "I", "T-shirt"
        if len(tags) >= _MOST * len(rows) and not has_header and not only_words:
            return Layout(token, column)
    return None


class Token(NamedTuple):
    word: str
    place: str  # the tag's first letter: B, I, E, S, T or O
    kind: str  # what follows it, in lower case: "pos" in T-POS


def read_tokens(lines: Iterable[str], layout: Layout, name: str) -> Iterator[Review]:
    """A token a line, and an empty line after each sentence. The text is the tokens, joined by spaces."""
    numbered = ((i, line) for i, line in enumerate(lines, 1) if not _NOT_A_TOKEN.match(line))
    unknown: set[str] = set()
    for filled, group in groupby(numbered, key=lambda each: bool(each[1].strip())):
        if not filled:
            continue
        sentence = list(group)
        tokens = [_token(line, layout, f"Line {number} of {name}") for number, line in sentence]
        unknown |= {token.kind for token in tokens} - _ASPECT_KINDS - set(_SENTIMENTS)
        yield _tagged(str(sentence[0][0]), tokens)
    if unknown:
        note(f"The tags {sorted(unknown)[:10]} of {name} name no sentiment, and train extraction only.")


def _token(line: str, layout: Layout, where: str) -> Token:
    cells = line.strip("\r\n").split("\t")
    if len(cells) <= layout.tag:
        cells = line.split()
    cells = [cell.strip() for cell in cells]
    if len(cells) <= layout.tag or not cells[layout.token] or not _TAG.fullmatch(cells[layout.tag]):
        raise ValueError(f"{where} should hold a token and a tag such as O, B, I or T-POS: {line[:60]!r}.")
    word, tag = cells[layout.token], cells[layout.tag]
    kind = tag[2:].lower()
    if tag == "O" or kind in _OPINION_KINDS:
        return Token(word, "O", "")
    further = [cell.lower() for cell in cells[layout.tag + 1 :] if cell.lower() in _SENTIMENTS]
    if further and kind not in _SENTIMENTS:
        kind = further[0]
    return Token(word, tag[0], kind)


def _tagged(id: str, tokens: list[Token]) -> Review:
    text = " ".join(token.word for token in tokens)
    marked: list[tuple[int, int, str]] = []
    previous, start = Token("", "O", ""), 0
    for token in tokens:
        end = start + len(token.word)
        same_kind = token.kind == previous.kind or (token.place != "T" and token.kind in _ASPECT_KINDS)
        if previous.place in "BIT" and token.place in "IET" and same_kind:
            first, _, kind = marked.pop()
            marked.append((first, end, kind))
        elif token.place != "O":
            marked.append((start, end, token.kind))
        previous, start = token, end + 1
    return _review(id, text, [Aspect(text[a:b], (a, b), _SENTIMENTS.get(kind)) for a, b, kind in marked])


def _words(text: str) -> list[Span]:
    return [word.span() for word in re.finditer(r"\S+", text)]


def _span(text: str, positions: list[Any]) -> Span:
    """`positions` lists each of the aspect's words, or its first and last."""
    words = _words(text)
    if not all(type(position) is int and 0 <= position < len(words) for position in positions):
        raise ValueError(f"the word positions {positions!r:.60} should lie between 0 and {len(words) - 1}")
    if positions != sorted(positions):
        raise ValueError(f"the word positions {positions!r:.60} run backwards")
    return words[positions[0]][0], words[positions[-1]][1]


def _aspect(text: str, span: Span, sentiment: Any) -> Aspect:
    label = _SENTIMENTS.get(str(sentiment).lower())
    if label is None:
        raise ValueError(f"unknown sentiment {sentiment!r:.60}; the accepted labels are POS, NEG and NEU")
    return Aspect(text[span[0] : span[1]], span, label)


def _review(id: str, text: str, aspects: list[Aspect]) -> Review:
    """An aspect with several opinions is listed once for each, and is kept once."""
    distinct: dict[object, Aspect] = {}
    for aspect in sorted(aspects, key=lambda aspect: aspect.span or (0, 0)):
        add_aspect(distinct, aspect)
    return Review(id, text, tuple(distinct.values()), words=tuple(_words(text)))
