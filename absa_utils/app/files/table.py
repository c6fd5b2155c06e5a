"""Read people's tables: every cell as the text that was typed, and no row dropped or shifted unnoticed."""

import re
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from statistics import mode
from typing import TypeAlias

import pandas as pd

from absa_utils.app.files.formats import from_file
from absa_utils.app.files.headers import Row, find_header, first_rows, names_text, reach, text_columns
from absa_utils.app.files.records import from_frame
from absa_utils.app.validation import check_length, note

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
MAX_COLUMNS = 16_384  # as in Excel

# What a spreadsheet could run as a formula. Our CSV files put an apostrophe before such a cell, and
# before one that has apostrophes there already, so that reading can always take one away.
FORMULA = re.compile(r"'*(?![+-]\d+(\.\d+)?\Z)(\s*[=+\-@]|[\t\r])")


class Table:
    """A file or a DataFrame, with its column names (`columns`) and the one that holds the `text`."""

    def __init__(self, source: Source, column: str | None = None, encoding: str | None = None) -> None:
        column = None if column is None else str(column)
        if isinstance(source, pd.DataFrame):
            self.name, self.grid = "the DataFrame", from_frame(source)
        elif isinstance(source, str | PathLike):
            self.name, self.grid = str(source), from_file(Path(source).expanduser(), column, encoding)
        else:
            raise TypeError(f"Expected a path or a DataFrame, not a {type(source).__name__}.")
        if not (head := first_rows(self.grid.rows())) and self.grid.format != "frame":
            raise ValueError(f"{self.name} is empty.")
        if any(len(cells) > MAX_COLUMNS for _, cells in head):
            raise ValueError(f"{self.name} is over the limit of {MAX_COLUMNS:,} columns.")
        found = find_header(head, column) if self.grid.columns is None else (-1, self.grid.columns)
        if not (found or column or names_text(head[0][1][0], None)) and all(len(c) == 1 for _, c in head):
            note(f"{self.name} has no known header. Its first row is read as a review; see --column.")
            found = (-1, ["text"])
        self._header_row, header = found or max(head[:5], key=lambda row: reach(row[1]))
        self._widest = max(len(header), mode([len(cells) for _, cells in head] or [0]))
        self._escaped = self.grid.format == "csv" and "aspect" in header
        names = [self._restore(name).strip() or f"column {i}" for i, name in enumerate(header, 1)]
        text = self._text_column(names, head, column, sure=bool(found or column))
        self.columns: list[str] = []
        for name in names[: reach(header)] if self.grid.format == "csv" else names:
            while name in self.columns:
                name += "_"
            self.columns.append(name)
        self.text = self.columns[text]
        if head and self._header_row > head[0][0]:
            note(f"The header of {self.name} is in row {self._header_row}. The rows above are skipped.")

    def _text_column(self, names: list[str], head: list[Row], column: str | None, sure: bool) -> int:
        if column in names or (column is None and {"text", "aspect"} <= set(names)):
            return names.index(column or "text")  # the second is our own output, whatever else it holds
        found = text_columns(names, [row for row in head if row[0] > self._header_row], column)
        if sure and (len(found) == 1 or (len(names) == 1 and not (column or names_text(names[0], None)))):
            return found[0] if found else 0
        listed = ", ".join(repr(name[:60]) for name in names[:100])
        if column is not None:
            raise ValueError(f"{self.name} has no column {column!r}. Its columns are {listed}.")
        raise ValueError(
            f"Cannot tell which column of {self.name} holds the text: {listed}.\nCall it 'text' (if the file "
            "has no header, add one), or choose a column of reviews with --column (column= in Python)."
        )

    def _restore(self, cell: str) -> str:
        return cell[1:] if self._escaped and cell.startswith("'") and FORMULA.match(cell) else cell

    def rows(self) -> Iterator[Row]:
        """The data rows. Line-based files are never held in memory whole."""
        width, text, short = len(self.columns), self.columns.index(self.text), []
        for number, cells in self.grid.rows():
            blank = self.grid.columns is None and not reach(cells) and not (cells == [""] and width == 1)
            if number <= self._header_row or blank:
                continue
            if reach(cells) > width or len(cells) > self._widest or len(cells) <= text:
                raise ValueError(
                    f"Row {number} of {self.name} has {len(cells)} cells where the header has {width}. "
                    "A cell that holds a separator or a line break needs quotation marks around it."
                )
            if len(cells) < width:
                short.append(number)
            cells = [self._restore(cell) for cell in cells[:width]] + [""] * (width - len(cells))
            check_length(cells[text], f"Row {number} of {self.name}")
            yield number, cells
        if short:
            note(f"Some rows have fewer cells than the header: {short[:20]}. Look for a stray line break.")

    def chunks(self, size: int = 10_000) -> Iterator[pd.DataFrame]:
        """The data rows as DataFrames, indexed by row number."""
        rows = self.rows()
        while chunk := list(islice(rows, size)):
            yield pd.DataFrame([c for _, c in chunk], [n for n, _ in chunk], self.columns, dtype=object)


def read_reviews(source: Source, column: str | None = None, encoding: str | None = None) -> list[str]:
    """The reviews in a file or a DataFrame, one per data row and untouched. An empty cell gives "".

    Files are CSV, TSV, Excel, JSON, JSON Lines, plain text or SemEval XML. `column` names the text
    column, where its name does not give it away.
    """
    table = Table(source, column, encoding)
    if not (texts := [text for chunk in table.chunks() for text in chunk[table.text]]):
        raise ValueError(f"There are no reviews in {table.name}, only a header.")
    return texts
