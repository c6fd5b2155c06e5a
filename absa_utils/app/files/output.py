"""Write a table of aspects: whole or not at all, and with nothing in it that a spreadsheet would run."""

import csv
import json
import math
import tempfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from io import BytesIO
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import xlsxwriter

from absa_utils.app.files.headers import key
from absa_utils.app.files.table import FORMULA, Table
from absa_utils.reviews import SENTIMENTS
from absa_utils.support.storage import replacing

SUFFIXES = (".csv", ".tsv", ".jsonl", ".xlsx")
EXCEL_CELL, EXCEL_ROWS = 32_767, 1_048_576
_WIDTHS = {"text": 80, "aspect": 26}


def check_output(path: Path, others: Iterable[Path] = (), suffixes: tuple[str, ...] = SUFFIXES) -> None:
    """Refuse a path that cannot be written, or that is one of the `others` that the work needs."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Name a file, such as {path / f'aspects{suffixes[0]}'}.")
    for other in others:
        if path.resolve() == other.resolve() or (path.exists() and other.exists() and path.samefile(other)):
            raise ValueError(f"Writing {path} would overwrite the input {other}. Choose another name.")
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"Cannot write {path}: its name should end in {' or '.join(suffixes)}.")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    try:
        tempfile.NamedTemporaryFile(dir=folder).close()
        if path.exists():
            path.open("r+b").close()  # read-only, or open in Excel
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from error


def join_columns(aspects: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """Add the input's other columns by `review_index`. A name that is taken gets the prefix "input_"."""
    ours = {key(name) for name in aspects.columns}
    positions = aspects["review_index"].to_numpy(int)
    joined = aspects.copy()
    for column in others.columns:
        name = str(column)
        while key(name) in ours or name in joined or (name != str(column) and name in others):
            name = f"input_{name}"
        joined[name] = others[column].iloc[positions].array
    return joined


def as_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """Plain Python values, with None for what is missing."""
    return frame.astype(object).where(frame.notna(), None).to_dict("split")["data"]


def write_aspects(aspects: pd.DataFrame | Iterable[pd.DataFrame], path: str | PathLike[str]) -> None:
    """Write one table, or its chunks, as CSV, TSV, JSON Lines or Excel: the path's suffix says which."""
    path = Path(path).expanduser()
    check_output(path)

    chunks = [aspects] if isinstance(aspects, pd.DataFrame) else aspects
    rows = _header_and_rows(chunks)
    suffix = path.suffix.lower()
    with replacing(path) as scratch:
        if suffix == ".xlsx":
            _excel(rows, scratch)
        elif suffix == ".jsonl":
            _json_lines(rows, scratch)
        else:
            _delimited(rows, scratch, "\t" if suffix == ".tsv" else ",")


def _header_and_rows(chunks: Iterable[pd.DataFrame]) -> Iterator[list[Any]]:
    for position, chunk in enumerate(chunks):
        if position == 0:
            yield [str(name) for name in chunk.columns]
        yield from as_rows(chunk)


def read_aspects(path: str | PathLike[str], encoding: str | None = None) -> pd.DataFrame:
    """A written table again. The input's own columns stay text."""
    chunks = list(Table(path, "text", encoding).chunks())
    if not chunks:
        raise ValueError(f"There are no rows in {path}, only a header.")
    frame = pd.concat(chunks, ignore_index=True)
    for name in frame.columns.intersection(["review_index", "start", "end"]):
        frame[name] = pd.to_numeric(frame[name]).astype("Int64")
    for name in frame.columns.intersection(["confidence", "aspect_confidence"]):
        frame[name] = pd.to_numeric(frame[name])
    for name in frame.columns.intersection(["aspect", "sentiment", "overall_verdict", "model"]):
        frame[name] = frame[name].mask(frame[name] == "")
    if "implied" in frame:
        frame["implied"] = frame["implied"].str.lower().map({"true": True, "false": False}).astype("boolean")
    return frame


def _delimited(rows: Iterator[list[Any]], path: Path, separator: str) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark
        # Quoting all text keeps a cell whole in a spreadsheet that also splits at semicolons or tabs.
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        for row in rows:
            writer.writerow(map(_never_a_formula, row))


def _never_a_formula(value: Any) -> Any:
    if isinstance(value, str) and FORMULA.match(value):
        return f"'{value}"
    return value


def _json_lines(rows: Iterator[list[Any]], path: Path) -> None:
    header = next(rows)
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            record = dict(zip(header, row, strict=True))
            print(json.dumps(record, ensure_ascii=False, default=str), file=file)


def _excel(rows: Iterator[list[Any]], path: Path) -> None:
    """Laid out for correcting: wrapped reviews, a header that stays in view, and a list of sentiments."""
    # In memory, because a killed job would leave the reviews behind in the system's temporary folder.
    content = BytesIO()
    options = {"in_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    book = xlsxwriter.Workbook(content, options)
    book.set_properties({"created": datetime(2000, 1, 1)})  # so that equal tables give equal files
    sheet = book.add_worksheet("aspects")
    sheet.freeze_panes(1, 0)

    # The format "@" keeps a cell as text when someone edits it, even if it begins with "-" or "=".
    as_text = book.add_format({"num_format": "@"})
    wrapped = book.add_format({"num_format": "@", "text_wrap": True})
    header = next(rows)
    for column, name in enumerate(header):
        sheet.set_column_pixels(column, column, 7 * _WIDTHS.get(name, 16))
        if name == "sentiment":
            choices = {"validate": "list", "source": list(SENTIMENTS), "show_error": False}
            sheet.data_validation(1, column, EXCEL_ROWS - 1, column, choices)

    for number, row in enumerate(chain([header], rows)):
        if number >= EXCEL_ROWS:
            raise ValueError(f"Excel holds {EXCEL_ROWS:,} rows at most. Write a .csv file instead.")
        for column, (name, value) in enumerate(zip(header, row, strict=True)):
            _write_cell(sheet, number, column, value, wrapped if name == "text" else as_text)
    book.close()
    path.write_bytes(content.getvalue())


def _write_cell(sheet: Any, row: int, column: int, value: Any, text_format: Any) -> None:
    if value is None:
        return
    is_number = isinstance(value, int | float) and math.isfinite(value)
    if is_number or isinstance(value, date):
        sheet.write(row, column, value)
        return
    sheet.write_string(row, column, excel_text(str(value)), text_format)


def excel_text(text: str) -> str:
    """The text itself. One that Excel would cut is refused."""
    if len(text) > EXCEL_CELL:
        raise ValueError(f"Excel holds {EXCEL_CELL:,} characters in a cell. Write a .csv file instead.")
    return text
