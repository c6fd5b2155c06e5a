"""Numbered rows of text cells: what every format is read into."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd

from absa_utils.reviews import Review

Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells


class Grid(NamedTuple):
    format: str
    rows: Callable[[], Iterable[Row]]  # starts from the top at each call
    columns: list[str] | None = None  # None where the header is one of the rows
    labelled: list[Review] | None = None  # in a research format, whose labels have no columns


def from_frame(frame: pd.DataFrame) -> Grid:
    rows = [[as_cell(value) for value in row] for row in frame.itertuples(index=False, name=None)]
    return Grid("frame", lambda: enumerate(rows), [str(name) for name in frame.columns])


def as_cell(value: Any) -> str:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    return re.sub("[\ud800-\udfff]", "\ufffd", str(value))  # half an emoji, as a cut-off export leaves


def reach(cells: list[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """Enough rows to tell a table's layout from. Empty ones are left out."""
    filled = ((number, cells) for number, cells in rows if reach(cells))
    return list(islice(filled, 50))


def values_in(rows: list[Row], position: int) -> list[str]:
    """The filled cells of one column."""
    return [cells[position] for _, cells in rows if position < len(cells) and cells[position].strip()]
