"""Write a table of aspects: whole or not at all, and with nothing in it that a spreadsheet would run."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from absa_utils.app.files.headers import key
from absa_utils.app.files.table import FORMULA, Table
from absa_utils.support.storage import atomic

SUFFIXES = (".csv", ".tsv", ".jsonl", ".xlsx")
EXCEL_CELL, EXCEL_ROWS = 32_767, 1_048_576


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
    ours, joined = {key(name) for name in aspects.columns}, aspects.copy()
    for column in others.columns:
        name = str(column)
        while key(name) in ours or name in joined or (name != str(column) and name in others):
            name = f"input_{name}"
        joined[name] = others[column].iloc[aspects["review_index"].to_numpy(int)].array
    return joined


def as_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """Plain Python values, with None for what is missing."""
    return frame.astype(object).where(frame.notna(), None).to_dict("split")["data"]


def write_aspects(aspects: pd.DataFrame | Iterable[pd.DataFrame], path: str | PathLike[str]) -> None:
    """Write one table, or its chunks, as CSV, TSV, JSON Lines or Excel: the path's suffix says which."""
    path = Path(path).expanduser()
    check_output(path)

    def rows() -> Iterator[list[Any]]:
        for position, chunk in enumerate([aspects] if isinstance(aspects, pd.DataFrame) else aspects):
            if position == 0:
                yield [str(name) for name in chunk.columns]
            yield from as_rows(chunk)

    with atomic(path) as scratch:
        {".xlsx": _excel, ".jsonl": _json_lines}.get(path.suffix.lower(), _delimited)(rows(), scratch)


def read_aspects(path: str | PathLike[str], encoding: str | None = None) -> pd.DataFrame:
    """A written table again. The input's own columns stay text."""
    frame = pd.concat(Table(path, "text", encoding).chunks(), ignore_index=True)
    for name in frame.columns.intersection(["review_index", "start", "end"]):
        frame[name] = pd.to_numeric(frame[name]).astype("Int64")
    for name in frame.columns.intersection(["confidence", "aspect_confidence"]):
        frame[name] = pd.to_numeric(frame[name])
    for name in frame.columns.intersection(["aspect", "sentiment", "overall_verdict", "model"]):
        frame[name] = frame[name].mask(frame[name] == "")
    if "implied" in frame:
        frame["implied"] = frame["implied"].str.lower().map({"true": True, "false": False}).astype("boolean")
    return frame


def _delimited(rows: Iterator[list[Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark
        # Quoting all text keeps a cell whole in a spreadsheet that also splits at semicolons or tabs.
        mark = "\t" if path.suffix.lower() == ".tsv" else ","
        writer = csv.writer(file, delimiter=mark, quoting=csv.QUOTE_NONNUMERIC)
        for row in rows:
            writer.writerow(f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row)


def _json_lines(rows: Iterator[list[Any]], path: Path) -> None:
    header = next(rows)
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            print(json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False, default=str), file=file)


def _excel(rows: Iterator[list[Any]], path: Path) -> None:
    """Laid out for correcting: wrapped reviews, a header that stays in view, and a list of sentiments."""
    book, header = openpyxl.Workbook(write_only=True), next(rows)
    sheet, wrapped = book.create_sheet("aspects"), Alignment(wrap_text=True)
    sheet.freeze_panes = "A2"
    for position, name in enumerate(header, 1):
        letter = get_column_letter(position)
        sheet.column_dimensions[letter].width = {"text": 80, "aspect": 26}.get(name, 16)
        if name == "sentiment":
            choices = DataValidation(type="list", formula1='"positive,negative,neutral"')
            choices.add(f"{letter}2:{letter}{EXCEL_ROWS}")
            sheet.data_validations.append(choices)

    def cell(value: str, name: str) -> Any:
        text = WriteOnlyCell(sheet, excel_text(value))
        text.data_type = "s"  # never a formula
        if name == "text":
            text.alignment = wrapped
        return text

    try:
        for number, row in enumerate(chain([header], rows), 1):
            if number > EXCEL_ROWS:
                raise ValueError(f"Excel holds {EXCEL_ROWS:,} rows at most. Write a .csv file instead.")
            sheet.append([cell(v, n) if isinstance(v, str) else v for v, n in zip(row, header, strict=True)])
    finally:
        book.save(path)  # also after an error, to release the workbook's temporary file


def excel_text(text: str) -> str:
    """Excel's own spelling of control characters and of a lone space. Refuses a text that it would cut."""
    odd = r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})|\A\s(?=\s*\Z)"
    text = re.sub(odd, lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(text) > EXCEL_CELL:
        raise ValueError(f"Excel holds {EXCEL_CELL:,} characters in a cell. Write a .csv file instead.")
    return text
