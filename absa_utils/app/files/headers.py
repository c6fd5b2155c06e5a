"""Find a table's header among its first rows, and the columns that could hold the text."""

import re
import unicodedata
from functools import lru_cache
from itertools import product
from statistics import mode

from absa_utils.app.files.grid import Row, reach, values_in
from absa_utils.reviews import normalise

_OWNERS = ("", "review", "reviews", "comment", "feedback", "customer", "user", "full", "data")
_NOUNS = ("text", "review", "sentence", "comment", "feedback", "opinion", "body", "content", "message")
TEXT_NAMES = {"".join(parts) for parts in product(_OWNERS, _NOUNS, ("", "s"))} | {"rawwords"}

_NUMBER = re.compile(r"\W*\d[\W\d]*")  # or a date
_YEAR = re.compile(r"(19|20)\d\d")
_JSON_VALUE = re.compile(r'[\[{](["{].*)?[\]}]')
_SENTENCE = re.compile(r"\S+ \S+ .*[.!]")
_ADDRESS = re.compile(r"https?://\S+|\S+@\S+\.\w+")
_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d]).*")  # has both a digit and a letter, as B07X and 3 May do
_REMARK = re.compile(r"#|```|sep=|[^\t]*:\t.*[^:]$")  # a comment, or a pair such as "Shop:", "Acme"


@lru_cache(1024)
def key(name: str) -> str:
    """What "Review text", "review_text" and "reviewText " have in common."""
    return normalise(unicodedata.normalize("NFKC", name)) or name.strip()


def names_text(name: str, column: str | None) -> bool:
    """Whether `name` is the `column` that was asked for or, if none was, a usual name for the text."""
    if column is None:
        return key(name) in TEXT_NAMES
    return key(name) == key(column)


def text_columns(header: list[str], below: list[Row], column: str | None) -> list[int]:
    """The columns with a fitting name. Unless asked for, "reviews" is not one if it holds a count."""
    named = [i for i, name in enumerate(header) if names_text(name, column)]
    if column:
        return named
    return [i for i in named if header[i] == "text" or _could_be_text(values_in(below, i))]


def _could_be_text(values: list[str]) -> bool:
    return not values or any(not (_NUMBER.fullmatch(v) or _JSON_VALUE.fullmatch(v)) for v in values)


def find_header(head: list[Row], column: str | None) -> Row | None:
    """The row that names a text column, unless another row is as likely to be the header."""
    rows = [cells for _, cells in head]
    sure = [_stands_above_a_number(rows, i, column) for i in range(len(rows))]
    starts = [i for i in range(len(rows)) if _could_start_the_table(head, i)]
    if not column:
        starts = [i for i in starts if sure[i] or not _looks_like_data(rows[i], head[i + 1 :])]

    named = [i for i in starts if text_columns(rows[i], head[i + 1 :], column)]
    # A title such as "Reviews" holds a name too, but has the header below it or is narrower than the table.
    named = [i for i in named if _filled(rows[i]) > 1 or i + 1 not in named]
    if not named:
        return None
    usual_width = mode(map(reach, rows))
    best = max(named, key=lambda i: (reach(rows[i]) >= usual_width, sure[i], not _is_remark(rows[i])))
    if column or sure[best]:
        return head[best]

    for i in starts:
        as_wide = _filled(rows[i]) >= max(_filled(rows[best]), 2)
        as_likely = i < best or i in named or sure[i]
        if as_wide and as_likely and rows[i] != rows[best] and not _is_remark(rows[i]):
            return None
    return head[best]


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _is_remark(cells: list[str]) -> bool:
    return bool(_REMARK.match("\t".join(cells).strip()))


def _stands_above_a_number(rows: list[list[str]], i: int, column: str | None) -> bool:
    """As "id" does above 1. Only a header does that."""
    below = rows[i + 1] if i + 1 < len(rows) else []
    for name, value in zip(rows[i], below, strict=False):
        if name and _NUMBER.fullmatch(value) and not _NUMBER.fullmatch(name) and not names_text(name, column):
            return True
    return False


def _could_start_the_table(head: list[Row], i: int) -> bool:
    """The row comes first or after a title, and most rows below are as wide."""
    if i == 0:
        return True
    (number_above, above), (number, cells) = head[i - 1], head[i]
    set_apart = number_above < number - 1 or _is_remark(above)
    widest_so_far = all(_filled(cells) > _filled(other) for _, other in head[:i])
    split_prose = any(cell.startswith(" ") for cell in cells)
    alike = [len(other) == len(cells) for _, other in head[i + 1 :]]
    return (set_apart or (widest_so_far and not split_prose)) and sum(alike) >= len(alike) / 2


def _looks_like_data(cells: list[str], below: list[Row]) -> bool:
    """In a file with no header, a review's title may be "Comment". The row's other cells give that away."""
    if "aspect" in map(key, cells):  # a labels file, whose aspects may be any word
        return False
    below = [(number, other) for number, other in below if other != cells]
    for position, cell in enumerate(cells):
        is_number = _NUMBER.fullmatch(cell) and not _YEAR.fullmatch(cell)
        if is_number or _SENTENCE.fullmatch(cell) or _ADDRESS.fullmatch(cell):
            return True
        if not names_text(cell, None) and _is_one_of(cell, values_in(below, position)):
            return True

    titles = [value for i in text_columns(cells, below, None) for value in values_in(below, i)]
    if len(titles) < 2 or any(" " in title.strip() for title in titles):
        return False
    # The "reviews" would be single words, beside a column of phrases whose "name" is a phrase too.
    columns = [[cell, *values_in(below, position)] for position, cell in enumerate(cells)]
    return any(len(values) > 2 and all(" " in value.strip() for value in values) for values in columns)


def _is_one_of(cell: str, values: list[str]) -> bool:
    """The cell recurs among the values below it, or is a code as they all are."""
    if cell in values:
        return True
    if not values or not _CODE.fullmatch(cell[:100]):
        return False
    return all(_CODE.fullmatch(value[:100]) and len(value.split()) == len(cell.split()) for value in values)
