"""Divide the reviews by the columns that `--by` names: into segments, and into periods."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from absa_utils.app.report.dates import read_dates
from absa_utils.app.report.periods import Timeline, timeline

BLANK = "(blank)"


@dataclass(frozen=True)
class Divisions:
    columns: list[str]  # those that hold no dates
    segments: pd.DataFrame  # a row per segment, indexed by its number: its column, name and reviews
    members: pd.DataFrame  # a row per review and segment. A review and its copies may be in several.
    timeline: Timeline | None


def divide(review: pd.Series, columns: dict[str, pd.Series], day_first: bool | None) -> Divisions:
    """`review` says which review each row is counted under, and `columns` has the rows' cells."""
    names: dict[str, pd.Series] = {}
    time = None
    for column, cells in columns.items():
        dates = read_dates(cells, day_first)
        if dates is None:
            names[column] = _spelled_alike(cells)
        elif time is None:
            # A review with copies has its first row's date. The earliest date would make up a trend,
            # by moving the reviews that have copies ahead of those that have none.
            days = dates.days.groupby(review).first().dropna()
            time = timeline(column, days, dates.finest)
        else:
            raise ValueError(f"Both {time.column!r} and {column!r} hold dates. Pass one of them to --by.")

    rows = []
    for column, cells in names.items():
        rows += [(column, name, each) for name, each in zip(cells, review, strict=True)]
    table = pd.DataFrame(rows, columns=["column", "name", "review"]).astype({"review": int}).drop_duplicates()
    groups = table.groupby(["column", "name"], sort=False)
    segments = groups.size().rename("reviews").reset_index()
    members = table.assign(segment=groups.ngroup())[["review", "segment"]]
    return Divisions(list(names), segments, members.reset_index(drop=True), time)


def as_list(by: str | Sequence[str] | None) -> list[str]:
    if not by:
        return []
    return [by] if isinstance(by, str) else list(by)


def _spelled_alike(cells: pd.Series) -> pd.Series:
    """Cells that differ only in letter case or spacing get their commonest spelling."""
    commonest: dict[str, str] = {}
    names = {}
    for cell in cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index:
        spelling = " ".join(cell.split()) or BLANK
        names[cell] = commonest.setdefault(unicodedata.normalize("NFKC", spelling).casefold(), spelling)
    return cells.map(names)
