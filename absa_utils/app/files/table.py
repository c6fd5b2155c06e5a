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
from absa_utils.app.files.grid import Row, first_rows, from_frame, reach
from absa_utils.app.files.headers import find_header, names_text, text_columns
from absa_utils.app.files.surveys import Survey, find_survey, lead_in
from absa_utils.app.validation import check_length, note

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
MAX_COLUMNS = 16_384  # as in Excel
_NO_ROW = -1  # the number of a header that is not one of the rows

# What a spreadsheet could run as a formula. Our CSV files put an apostrophe before such a cell, and
# before one that has apostrophes there already, so that reading can always take one away.
FORMULA = re.compile(r"'*(?![+-]\d+(\.\d+)?\Z)(\s*[=+\-@]|[\t\r])")


class Table:
    """A file or a DataFrame, with its column names (`columns`) and the one that holds the `text`.

    `lead_in` is "Disliked:" or "Liked:" where the text's header or survey question asks for that, or else "".
    """

    def __init__(self, source: Source, column: str | None = None, encoding: str | None = None) -> None:
        if column is not None:
            column = str(column)
        if isinstance(source, pd.DataFrame):
            self.name, self.grid = "the DataFrame", from_frame(source)
        elif isinstance(source, str | PathLike):
            self.name, self.grid = str(source), from_file(Path(source).expanduser(), column, encoding)
        else:
            raise TypeError(f"Expected a path or a DataFrame, not a {type(source).__name__}.")

        head = self._head()
        survey = self._survey(head)
        if survey:
            self._header_row, self._header, sure = survey.last_row, survey.names, True
        else:
            self._header_row, self._header, sure = self._find_header(head, column)
        self._widest = max(len(self._header), mode([len(cells) for _, cells in head] or [0]))
        self._escaped = self.grid.format == "csv" and "aspect" in self._header

        names = [self._restore(name).strip() or f"column {i}" for i, name in enumerate(self._header, 1)]
        questions = dict(enumerate(survey.questions)) if survey else {}
        below = [(number, cells) for number, cells in head if number > self._header_row]
        found = _text_columns(names, below, column, survey) if sure else []
        if len(found) != 1:
            raise self._no_text_column(names, questions, column)
        position = found[0]

        if self.grid.format == "csv":
            names = names[: max(reach(self._header), position + 1)]
        self.columns = _distinct(names)
        self.text = self.columns[position]
        self.lead_in = lead_in(questions.get(position, "")) or lead_in(names[position])
        if head and not survey and self._header_row > head[0][0]:
            note(f"The header of {self.name} is in row {self._header_row}. The rows above are skipped.")

    def _head(self) -> list[Row]:
        head = first_rows(self.grid.rows())
        if not head and self.grid.format != "frame":
            raise ValueError(f"{self.name} is empty.")
        if any(len(cells) > MAX_COLUMNS for _, cells in head):
            raise ValueError(f"{self.name} is over the limit of {MAX_COLUMNS:,} columns.")
        return head

    def _survey(self, head: list[Row]) -> Survey | None:
        if self.grid.columns is None:
            return find_survey(head)
        survey = find_survey([(_NO_ROW, self.grid.columns), *head])
        if survey:
            note(f"The first rows of {self.name} are a survey's further headers, and are skipped.")
        return survey

    def _find_header(self, head: list[Row], column: str | None) -> tuple[int, list[str], bool]:
        """Its row number, its cells, and whether we are sure enough of it to read on."""
        if self.grid.columns is not None:
            return _NO_ROW, self.grid.columns, True
        found = find_header(head, column)
        if found:
            return *found, True

        number, first = head[0]
        one_column = all(len(cells) == 1 for _, cells in head)
        if one_column and not column and not names_text(first[0], None):
            if lead_in(first[0]) and (first[0].rstrip().endswith("?") or len(first[0].split()) <= 2):
                note(f"{first[0]!r} is read as the header of {self.name}.")
                return number, first, True
            note(f"{self.name} has no known header. Its first row is read as a review; see --column.")
            return _NO_ROW, ["text"], True
        number, widest = max(head[:5], key=lambda row: reach(row[1]))
        return number, widest, bool(column)

    def _no_text_column(self, names: list[str], questions: dict[int, str], column: str | None) -> ValueError:
        shown = []
        for position, name in enumerate(names[:100]):
            question = questions.get(position, name)
            shown.append(
                repr(name[:60]) if names_text(name, question) else f"{name[:60]!r} ({question[:60]})"
            )
        listed = ", ".join(shown)
        if column is not None:
            return ValueError(f"{self.name} has no column {column!r}. Its columns are {listed}.")
        return ValueError(
            f"Cannot tell which column of {self.name} holds the text: {listed}.\nCall it 'text' (if the file "
            "has no header, add one), or choose a column of reviews with --column (column= in Python)."
        )

    def _restore(self, cell: str) -> str:
        if self._escaped and cell.startswith("'") and FORMULA.match(cell):
            return cell[1:]
        return cell

    def rows(self) -> Iterator[Row]:
        """The data rows. Line-based files are never held in memory whole."""
        width, position = len(self.columns), self.columns.index(self.text)
        short, repeats = [], []
        for number, cells in self.grid.rows():
            if number <= self._header_row or self._is_blank(cells):
                continue
            if self._repeats_the_header(cells):
                repeats.append(number)
                continue
            if reach(cells) > width or len(cells) > self._widest or len(cells) <= position:
                raise ValueError(
                    f"Row {number} of {self.name} has {len(cells)} cells where the header has {width}. "
                    "A cell that holds a separator or a line break needs quotation marks around it."
                )
            if len(cells) < width:
                short.append(number)
            cells = [self._restore(cell) for cell in cells[:width]] + [""] * (width - len(cells))
            check_length(cells[position], f"Row {number} of {self.name}")
            yield number, cells
        if short:
            note(f"Some rows have fewer cells than the header: {short[:20]}. Look for a stray line break.")
        if repeats:
            note(f"Rows that repeat the header are skipped: {repeats[:20]}.")

    def _is_blank(self, cells: list[str]) -> bool:
        """An empty line or spreadsheet row. A record, or a lone "" in one column, is an empty review."""
        if self.grid.columns is not None or (cells == [""] and len(self.columns) == 1):
            return False
        return not reach(cells)

    def _repeats_the_header(self, cells: list[str]) -> bool:
        """As where two exports were joined. The second may begin with a byte-order mark."""
        if self.grid.columns is not None or len(self.columns) < 2 or cells[1:] != self._header[1:]:
            return False
        return names_text(cells[0], self._header[0])

    def chunks(self, size: int = 10_000) -> Iterator[pd.DataFrame]:
        """The data rows as DataFrames, indexed by row number."""
        rows = self.rows()
        while chunk := list(islice(rows, size)):
            numbers = [number for number, _ in chunk]
            yield pd.DataFrame([cells for _, cells in chunk], numbers, self.columns, dtype=object)


def _text_columns(names: list[str], below: list[Row], column: str | None, survey: Survey | None) -> list[int]:
    """The positions of the columns that could be meant."""
    if column is not None and column in names:
        return [names.index(column)]
    if column is None and {"text", "aspect"} <= set(names):  # our own output, whatever else it holds
        return [names.index("text")]
    found = text_columns(names, below, column)
    if not found and survey:
        found = text_columns(survey.questions, below, column)
    if found or column:
        return found
    if len(names) == 1 and not names_text(names[0], None):
        return [0]
    if survey:
        return [position for position, free in enumerate(survey.free_text) if free]
    return []


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for name in names:
        while name in distinct:
            name += "_"
        distinct[name] = None
    return list(distinct)


def read_reviews(source: Source, column: str | None = None, encoding: str | None = None) -> list[str]:
    """The reviews in a file or a DataFrame, one per data row and untouched. An empty cell gives "".

    Files are CSV, TSV, Excel, JSON, JSON Lines, plain text or SemEval XML. `column` names the text
    column, where its name does not give it away. `encoding` names a text file's encoding.
    """
    table = Table(source, column, encoding)
    position = table.columns.index(table.text)
    texts = [cells[position] for _, cells in table.rows()]
    if not texts:
        raise ValueError(f"There are no reviews in {table.name}, only a header.")
    return texts
