"""Find a table's header among its first rows, and the columns that could hold the text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice, pairwise, product
from statistics import mode
from typing import NamedTuple

from absa_utils.reviews import Review, normalise

Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells

_OWNERS = ("", "review", "reviews", "comment", "feedback", "customer", "user", "full", "data")
_NOUNS = ("text", "review", "sentence", "comment", "feedback", "opinion", "body", "content", "message")
TEXT_NAMES = {"".join(parts) for parts in product(_OWNERS, _NOUNS, ("", "s"))} | {"rawwords"}
_NUMBER = re.compile(r"\W*\d[\W\d]*")  # or a date
_NOT_TEXT = re.compile(rf'{_NUMBER.pattern}|[\[{{](["{{].*)?[\]}}]')  # a number, or a list of JSON values
_NOT_A_NAME = re.compile(rf"(?!(19|20)\d\d$){_NUMBER.pattern}|\S+ \S+ .*[.!]")  # a number, or a sentence
_NOTE = re.compile(r"#|```|sep=|[^\t]*:\t.*[^:]$")  # a comment, or a pair such as "Shop:", "Acme"


class Grid(NamedTuple):
    format: str
    rows: Callable[[], Iterable[Row]]  # starts from the top at each call
    columns: list[str] | None = None  # None where the header is one of the rows
    labelled: list[Review] | None = None  # in a research format, whose labels need no columns


@lru_cache(1024)
def key(name: str) -> str:
    """What "Review text", "review_text" and "reviewText " have in common."""
    return normalise(unicodedata.normalize("NFKC", name)) or name.strip()


def names_text(name: str, column: str | None) -> bool:
    return key(name) in TEXT_NAMES if column is None else key(name) == key(column)


def reach(cells: list[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def first_rows(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if reach(row[1])), 50))


def text_columns(header: list[str], below: list[Row], column: str | None) -> list[int]:
    """The columns with a fitting name. Unless asked for, "reviews" is not one if it holds a count."""

    def holds_text(i: int) -> bool:
        values = [cells[i] for _, cells in below if i < len(cells) and cells[i].strip()]
        return bool(column) or header[i] == "text" or not (values and all(map(_NOT_TEXT.fullmatch, values)))

    return [i for i, name in enumerate(header) if names_text(name, column) and holds_text(i)]


def find_header(head: list[Row], column: str | None) -> Row | None:
    """The row that names a text column, unless another row is as likely to be the header."""
    rows = [cells for _, cells in head]
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    note = [bool(_NOTE.match("\t".join(cells).strip())) for cells in rows]
    pairs = [zip(cells, below, strict=False) for cells, below in pairwise([*rows, []])]
    counted = [[a for a, b in pair if _NUMBER.fullmatch(b) and not _NUMBER.fullmatch(a)] for pair in pairs]
    sure = [any(a and not names_text(a, column) for a in names) for names in counted]  # "id" above 1

    def could_be(i: int) -> bool:
        """It is no row of data, and comes first or after a title."""
        if not (column or sure[i]) and any(map(_NOT_A_NAME.fullmatch, rows[i])):
            return False
        set_apart = head[i - 1][0] < head[i][0] - 1 or note[i - 1]
        wider = filled[i] > max(filled[:i], default=0) and not any(cell.startswith(" ") for cell in rows[i])
        alike = [len(cells) == len(rows[i]) for cells in rows[i + 1 :]]
        return i == 0 or ((set_apart or wider) and sum(alike) >= len(alike) / 2)

    starts = list(filter(could_be, range(len(rows))))
    named = [i for i in starts if text_columns(rows[i], head[i + 1 :], column)]
    # A title such as "Reviews" holds a name too, but has the header below it or is narrower than the table.
    if not (named := [i for i in named if filled[i] > 1 or i + 1 not in named]):
        return None
    best = max(named, key=lambda i: (reach(rows[i]) >= mode(map(reach, rows)), sure[i], not note[i]))
    rivals = [i for i in starts if filled[i] >= max(filled[best], 2) and not note[i]]
    doubtful = any(rows[i] != rows[best] and (i < best or i in named or sure[i]) for i in rivals)
    return None if doubtful and not (column or sure[best]) else head[best]
