"""Read the visible sheet of an Excel workbook that holds the reviews, with each cell as it is shown."""

import re
import warnings
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
from python_calamine import CalamineSheet, SheetVisibleEnum, load_workbook

from absa_utils.app.files.headers import Grid, Row, find_header, first_rows
from absa_utils.app.validation import note

# calamine is fast, but drops the zeros of an id such as 007, and a review that Excel took for a formula
# because it starts with "=" or "-". A workbook with a sign of either is read by openpyxl as well.
_SIGNS = [rb'formatCode="00+"', rb"#NAME\?", rb"</f>(<v ?/>|<v></v>|</c>)"]


def from_excel(path: Path, column: str | None) -> Grid:
    limit = min(max(100 * path.stat().st_size, 50_000_000), 1_000_000_000)
    try:
        with path.open("rb") as file, ZipFile(file) as parts, warnings.catch_warnings(action="ignore"):
            if (size := sum(part.file_size for part in parts.infolist())) > limit:
                raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {limit:,}")
            signs = any(re.search(sign, xml) for xml in map(parts.read, parts.namelist()) for sign in _SIGNS)
            typed = {s.title: s for s in openpyxl.load_workbook(file, read_only=True)} if signs else {}
            file.seek(0)
            book = load_workbook(file)
            titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            sheets = {t: rows for t in titles if (rows := _rows(book.get_sheet_by_name(t), typed.get(t)))}
    except Exception as error:  # the libraries pass on whatever their zip and XML readers raise
        advice = "Save it as CSV, or as .xlsx without a password"
        raise ValueError(f"{path} cannot be read as an Excel workbook: {error}. {advice}.") from error
    tables = [title for title, rows in sheets.items() if find_header(first_rows(rows), column)] or [*sheets]
    if len(tables) > 1:
        raise ValueError(f"{path} has several sheets that could be meant: {tables}. Save one on its own.")
    if len(sheets) > 1:
        note(f"Of the sheets of {path}, only {tables[0]!r} is read.")
    return Grid("excel", lambda: sheets[tables[0]] if tables else [])


def _rows(sheet: CalamineSheet, typed: Any) -> list[Row]:
    cells: dict[int, dict[int, str]] = {}  # by row and column, from 1: a stray cell may lie far away
    for number, row in enumerate(sheet.iter_rows() if sheet.start else [], 1):
        if sheet.start and row.count("") < len(row):
            cells[number] = {i: _shown(v) for i, v in enumerate(row, sheet.start[1] + 1) if v != ""}
    if typed:
        typed.reset_dimensions()  # some programs state them wrongly, which would hide rows
        for cell in chain.from_iterable(typed.rows):
            if cell.data_type == "f":
                cells.setdefault(cell.row, {}).setdefault(cell.column, str(cell.value))
            elif isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):
                cells[cell.row][cell.column] = str(cell.value).zfill(len(cell.number_format))
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:  # it holds for each of its rows
        for number in filter(cells.__contains__, range(top + 2, bottom + 2)):
            cells[number][left + 1] = cells.get(top + 1, {}).get(left + 1, "")
    used = sorted(set(chain.from_iterable(cells.values())))
    return [(number, [row.get(i, "") for i in used]) for number, row in sorted(cells.items())]


def _shown(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
