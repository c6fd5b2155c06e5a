"""Tell whether a column holds dates, and read them."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime

import pandas as pd
from dateutil import parser

YEARS = range(1980, 2100)  # 1900, 1970 and 9999 stand for "no date", and 1001-02-03 is a code
STRAY = 0.05  # up to this share of a column may be slips

_DATE_NAME = re.compile(r"date|datum|fecha|time|created|submitted|posted|month|week", re.IGNORECASE)
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?")
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")
# Three numbers that could be in either order. "3.1.12" is a version, so dots need a long year or padding.
_THREE_NUMBERS = re.compile(
    r"(?:[A-Za-z]+,? )?(?!\d\.\d\d?\.\d\d\b|\d\d\.\d\.\d\d\b)"
    r"(\d\d?)[/.-] ?(\d\d?)[/.-] ?(\d{4}|\d\d)(?:[ ,T].*)?"
)
_YEAR_AND_MONTH = re.compile(r"\d{4}[/-]\d|\d{4}\. ?\d\d?\. ?\d|\d\d?/\d{4}$|\d\d[.-]\d{4}$|\d{8}$")
_QUARTER = re.compile(r"(\d{4})[ -]?Q([1-4])|Q([1-4])[ /-](\d{4})", re.IGNORECASE)


@dataclass(frozen=True)
class Dates:
    days: pd.Series  # missing where a cell is no date
    finest: str  # the shortest period that the cells can be put in: "week", "month" or "quarter"


def read_dates(cells: pd.Series, day_first: bool | None = None) -> Dates | None:
    """The day in each cell, as written, whatever its time zone. None if this is no column of dates."""
    name = str(cells.name)
    named_so = bool(_DATE_NAME.search(name))
    tidy = cells.map({cell: _tidy(cell, named_so) for cell in cells.unique()})
    distinct = [cell for cell in tidy.unique() if cell]

    orders = [day_first] if day_first is not None else [True, False]
    readings = [_read_all(distinct, order) for order in orders]
    found = max(readings, key=len)
    is_dates = bool(found) and len(found) >= len(distinct) / 2

    unread = [cell for cell in distinct if cell not in found and _has_foreign_month(cell)]
    meant_as_dates = is_dates or (named_so and all(cell[0].isdigit() for cell in unread))
    if meant_as_dates and len(unread) > max(1, len(distinct) / 5):
        example = cells[tidy == unread[0]].iloc[0]
        raise ValueError(f"Cannot read the date {example!r} in {name!r}. Write the dates as 2025-08-24.")
    if not is_dates:
        return None
    if day_first is None:
        _check_order(cells, tidy, *readings)

    days = pd.to_datetime(tidy.map({cell: day for cell, (day, _) in found.items()}))
    units = {unit for _, unit in found.values()}
    finest = next(unit for unit in ("quarter", "month", "week") if unit in units)
    return Dates(days, finest)


Reading = dict[str, tuple[date, str]]  # the cells that are dates: each one's day, and its shortest period


def _check_order(cells: pd.Series, tidy: pd.Series, day_first: Reading, month_first: Reading) -> None:
    """Refuse a column that does not show whether 03/04 is in March or in April."""
    name = cells.name
    only_day_first = cells[tidy.isin(day_first.keys() - month_first.keys())]
    only_month_first = cells[tidy.isin(month_first.keys() - day_first.keys())]
    fewer, more = sorted([len(only_day_first), len(only_month_first)])
    if fewer > STRAY * more:
        raise ValueError(
            f"The dates in {name!r} have the day first in {only_day_first.iloc[0]!r}, and the month first in "
            f"{only_month_first.iloc[0]!r}. Write them all one way. Or pass --day-first or --month-first, "
            "which leaves out the dates that do not fit."
        )
    if more == 0 and day_first != month_first:
        doubtful = next(cell for cell in day_first if day_first[cell] != month_first[cell])
        raise ValueError(
            f"The dates in {name!r} do not show whether the day or the month comes first, as in "
            f"{cells[tidy == doubtful].iloc[0]!r}. Pass --day-first or --month-first "
            "(in Python, day_first=True or False)."
        )


def _tidy(cell: str, named_so: bool) -> str:
    """Respell what the parser would not take. One time for all cells leaves few distinct ones to parse."""
    cell = " ".join(cell.split())
    if named_so and re.fullmatch(r"[34]\d{4}(\.\d+)?", cell):  # Excel counts days
        return str((pd.Timestamp("1899-12-30") + pd.Timedelta(days=float(cell))).date())
    if named_so and re.fullmatch(r"1\d{9}(\d{3})?(\.\d+)?", cell):  # Unix counts seconds, or milliseconds
        return str(datetime.fromtimestamp(int(cell[:10]), UTC).date())
    cell = re.sub(r"^\D* on ", "", cell)  # "Reviewed in India on 24 August 2025"
    cell = re.sub(r" \(.*\)$", "", cell)  # "GMT+0100 (Central European Time)"
    cell = re.sub(r"^([A-Za-z]{3})-(\d\d)$", r"\1 20\2", cell)  # Excel's "Aug-25"
    cell = re.sub(r"^(\d{4})[年년] ?(\d\d?)[月월] ?(\d\d?)[日일].*", r"\1-\2-\3", cell)
    return _CLOCK.sub("01:00", cell)


def _read_all(cells: list[str], day_first: bool) -> Reading:
    year_first = _year_comes_first(cells)
    found = {}
    for cell in cells:
        try:
            day, unit = _read(cell, day_first, year_first)
        except (ValueError, OverflowError):
            continue
        if day.year in YEARS:
            found[cell] = (day, unit)
    return found


def _year_comes_first(cells: list[str]) -> bool:
    """In a column of 25/08/24 and the like, a year is not the number that takes dozens of values."""
    matches = filter(None, map(_THREE_NUMBERS.fullmatch, cells))
    short = [match for match in matches if len(match[3]) == 2]
    firsts = {match[1] for match in short}
    lasts = {match[3] for match in short}
    return len(lasts) > max(12, len(firsts))


def _read(cell: str, day_first: bool, year_first: bool) -> tuple[date, str]:
    """Raises ValueError for a cell that does not give a year and a part of it."""
    if numbers := _THREE_NUMBERS.fullmatch(cell):
        # The parser would swap a day and a month that do not fit. Here the whole column has one order.
        day, month, year = map(int, numbers.groups())
        if year_first:
            day, year = year, day
        elif not day_first:
            day, month = month, day
        if len(numbers[3]) == 2:
            year = datetime.strptime(f"{year:02}", "%y").year
        return date(year, month, day), "week"
    if quarter := _QUARTER.fullmatch(cell):
        year, number = int(quarter[1] or quarter[4]), int(quarter[2] or quarter[3])
        return date(year, 3 * number, 1), "quarter"
    if re.fullmatch(r"\d{4}-W\d\d", cell):
        return date.fromisoformat(cell), "week"
    if not (_YEAR_AND_MONTH.match(cell) or re.search("[A-Za-z]{3}", cell)):
        raise ValueError(cell)

    # The parser fills in what a cell lacks. Two different defaults show what that was.
    one = parser.parse(cell, default=datetime(2001, 1, 1), ignoretz=True)
    other = parser.parse(cell, default=datetime(2002, 3, 2), ignoretz=True)
    if (one.year, one.month) != (other.year, other.month):
        raise ValueError(cell)
    return one.date(), "week" if one.day == other.day else "month"


def _has_foreign_month(cell: str) -> bool:
    """Whether a cell that could not be read has a year and a word, as "24 août 2025" has."""
    return bool(_YEAR.search(cell) and re.search(r"[^\W\d_]{3}", cell))
