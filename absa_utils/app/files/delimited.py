"""Read CSV, TSV and plain text.

`pandas.read_csv` would cut a cell at a NUL, take a surplus cell for an index, and pad a short row.
"""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from absa_utils.app.files.grid import Grid, Row, first_rows
from absa_utils.app.files.headers import find_header
from absa_utils.app.files.text_file import MAX_LINE

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\ud800"  # a separator that no decoded text holds
Lines = Callable[[], Iterable[str]]
csv.field_size_limit(MAX_LINE)


def from_delimited(name: str, start: str, lines: Lines, column: str | None, plain: bool) -> Grid:
    """A `plain` file, such as .txt, holds one review a line unless it is clearly a table."""
    heads = {mark: _head(start, mark) for mark in _SEPARATORS}
    headers = {mark: _header(head, column) for mark, head in heads.items()}
    separator = max(headers, key=lambda mark: len(headers[mark]))
    header = headers[separator]
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    if len(header) < 2:
        separator = _separator_of_rows(heads, plain)
    if plain and (spaced or separator == _ONE_COLUMN):
        return Grid("text", partial(_prose, lines), ["text"])

    quoted = partial(_rows, name, lines, separator, spaced, '"')
    unquoted = partial(_rows, name, lines, separator, spaced, None)
    if separator == "\t" and _quotes_are_text(quoted, unquoted, start):
        return Grid("csv", unquoted)
    return Grid("csv", quoted)


def _head(start: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(start, newline=""), delimiter=separator)
    return first_rows(enumerate(reader, 1))


def _header(head: list[Row], column: str | None) -> list[str]:
    found = find_header(head, column)
    return found[1] if found else []


def _separator_of_rows(heads: dict[str, list[Row]], plain: bool) -> str:
    """For a file with unknown names or one column. In prose, a space follows each comma."""
    splits = {}
    for mark, head in heads.items():
        splits[mark] = sum(len(cells) > 1 and not cells[1].startswith(" ") for _, cells in head)
    separator = max(splits, key=lambda mark: splits[mark])
    rows = len(heads[separator])
    too_few = max(rows - 1, 1) if plain else rows / 2
    return separator if splits[separator] > too_few else _ONE_COLUMN


def _prose(lines: Lines) -> Iterator[Row]:
    for number, line in enumerate(lines(), 1):
        if line.strip():
            yield number, [line.rstrip("\r\n")]


def _rows(name: str, lines: Lines, separator: str, spaced: bool, quote: str | None) -> Iterator[Row]:
    reader = csv.reader(lines(), delimiter=separator, quotechar=quote, skipinitialspace=spaced, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells != ["```"]:  # the end of a table that was copied with its code fence
                yield number, cells
    except csv.Error as error:
        raise ValueError(
            f"Row {number + 1} of {name} has a quotation mark that is not closed, or text after the "
            f'closing one, or a cell over the limit of {MAX_LINE:,} characters. In quotes, write " as "".'
        ) from error


def _quotes_are_text(
    quoted: Callable[[], Iterator[Row]], unquoted: Callable[[], Iterator[Row]], start: str
) -> bool:
    """Many programs write tabs with no quoting. Then each line is a whole row, which quotes must not join."""
    widths = [len(cells) for _, cells in unquoted()]
    if len(set(widths) - {0}) != 1:
        return False
    try:
        rows = sum(1 for _ in quoted())
    except ValueError:
        return True
    return rows != len(widths) and not start.startswith('"')
