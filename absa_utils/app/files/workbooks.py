"""Read the visible sheet of an Excel workbook that holds the reviews, with each cell as it is shown."""

import re
import warnings
from io import BytesIO
from itertools import chain
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, SheetVisibleEnum, load_workbook

from absa_utils.app.files.grid import Grid, Row, first_rows
from absa_utils.app.files.headers import find_header
from absa_utils.app.validation import note

Cells = dict[int, dict[int, str]]  # by row and column, from 1: a stray cell may lie far away

# calamine is fast, but drops the zeros of an id such as 007, and a review that Excel took for a formula
# because it starts with "=" or "-". A workbook with a sign of either is read by openpyxl as well.
_SIGNS = [rb'formatCode="00+"', rb"#NAME\?", rb"</f>(<v ?/>|<v></v>|</c>)"]


def from_excel(content: bytes, name: str, column: str | None) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _visible_sheets(content)
    except Exception as error:  # the libraries pass on whatever their zip and XML readers raise
        advice = "Save it as CSV, or as .xlsx without a password"
        raise ValueError(f"{name} cannot be read as an Excel workbook: {error}. {advice}.") from error
    if not sheets:
        raise ValueError(f"{name} is empty.")

    with_text = [title for title, rows in sheets.items() if find_header(first_rows(rows), column)]
    titles = with_text or list(sheets)
    if len(titles) > 1:
        raise ValueError(f"{name} has several sheets that could be meant: {titles}. Save one on its own.")
    if len(sheets) > 1:
        note(f"Of the sheets of {name}, only {titles[0]!r} is read.")
    rows = sheets[titles[0]]
    return Grid("excel", lambda: rows)


def check_unpacked_size(archive: ZipFile, packed: int) -> None:
    limit = min(max(100 * packed, 50_000_000), 1_000_000_000)
    size = sum(part.file_size for part in archive.infolist())
    if size > limit:
        raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {limit:,}")


def _visible_sheets(content: bytes) -> dict[str, list[Row]]:
    """The rows of each, by title. Empty sheets are left out."""
    with ZipFile(BytesIO(content)) as archive:
        check_unpacked_size(archive, len(content))
        parts = map(archive.read, archive.namelist())
        has_signs = any(re.search(sign, xml) for xml in parts for sign in _SIGNS)
    as_typed = {}
    if has_signs:
        import openpyxl  # slow to import, and rarely needed

        as_typed = {sheet.title: sheet for sheet in openpyxl.load_workbook(BytesIO(content), read_only=True)}

    book = load_workbook(BytesIO(content))
    sheets = {}
    for each in book.sheets_metadata:
        if each.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(each.name)
        cells = _filled_cells(sheet)
        if each.name in as_typed:
            _restore_as_typed(cells, as_typed[each.name])
        _spread_merged(cells, sheet)
        if cells:
            sheets[each.name] = _rows(cells)
    return sheets


def _filled_cells(sheet: CalamineSheet) -> Cells:
    if sheet.start is None:
        return {}
    first_column = sheet.start[1] + 1
    cells = {}
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            cells[number] = {i: _shown(value) for i, value in enumerate(row, first_column) if value != ""}
    return cells


def _shown(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _restore_as_typed(cells: Cells, sheet: Any) -> None:
    sheet.reset_dimensions()  # some programs state them wrongly, which would hide rows
    for cell in chain.from_iterable(sheet.rows):
        if cell.data_type == "f":
            row = cells.setdefault(cell.row, {})
            row.setdefault(cell.column, str(cell.value))  # a formula that has a value keeps it
        elif isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):
            cells[cell.row][cell.column] = str(cell.value).zfill(len(cell.number_format))


def _spread_merged(cells: Cells, sheet: CalamineSheet) -> None:
    """A merged cell holds for each of its rows."""
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:  # these count from 0
        value = cells.get(top + 1, {}).get(left + 1, "")
        for number in range(top + 2, bottom + 2):
            if number in cells:
                cells[number][left + 1] = value


def _rows(cells: Cells) -> list[Row]:
    used = sorted({column for row in cells.values() for column in row})
    return [(number, [row.get(column, "") for column in used]) for number, row in sorted(cells.items())]
