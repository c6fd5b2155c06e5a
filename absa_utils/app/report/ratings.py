"""Read a column of ratings, and tell which scale they are on."""

import re
from dataclasses import dataclass

import pandas as pd

USUAL_TOPS = (5, 10, 100)
NO_ANSWER = (9, 97, 98, 99)  # surveys' codes for "don't know", which are no sign of a larger scale
STRAY = 0.05  # up to this share of a column may be slips

_STAR = "[★⭐*]"
_DRAWN = re.compile(rf"(?P<full>{_STAR}+)(?P<half>½?)(?P<hollow>☆*)")
_WRITTEN = re.compile(
    rf"(?:rated |rating:? ?|{_STAR}+☆* ?\(?|[^\d(]+\()?"  # "Rated 4", "★ 4", "Satisfied (4)"
    r"(?P<number>-?\d+(?:[.,]\d+)?)"
    r"(?: ?(?:stars? )?(?:/|of|out of|von|sur|de|su|van) ?(?P<top>\d+)(?:[.,]0)?)?"
    rf"(?:(?:[ %)=:]|{_STAR}|-?stars?)\D*)?"  # "4 stars", "4★", "4 - Satisfied"
)


@dataclass(frozen=True)
class Ratings:
    stars: pd.Series  # missing where a cell holds no rating, or one outside the scale
    outside: pd.Series  # whether a cell holds a number outside the scale
    bottom: int
    top: int

    def of(self, rows: pd.Index) -> "Ratings":
        """The ratings of some rows, on the scale of the whole column."""
        return Ratings(self.stars.loc[rows], self.outside.loc[rows], self.bottom, self.top)


def read_ratings(cells: pd.Series) -> Ratings:
    """The ratings on the column's one scale. A column that mixes scales is refused."""
    read = {cell: _read(cell) for cell in cells.unique()}
    table = pd.DataFrame([read[cell] for cell in cells], cells.index, ["number", "top"], dtype=float)
    numbers = table["number"]
    if numbers.isna().all():
        raise ValueError(f"The column {cells.name!r} holds no ratings, such as 4, 4/5 or ★★★★.")

    top = _one_top(cells, table)
    bottom = _bottom(table, top)
    inside = numbers.between(bottom, top)
    inside |= (numbers > 0) & (numbers < 1)  # half a star
    if not inside.any():
        raise ValueError(f"The column {cells.name!r} holds no ratings between {bottom} and {top}.")
    return Ratings(numbers.where(inside), numbers.notna() & ~inside, bottom, top)


def _read(cell: str) -> tuple[float | None, int | None]:
    """The number in a cell, and the top of its scale if the cell states it."""
    cell = " ".join(cell.lower().replace("\ufe0f", "").replace("−", "-").split())
    if drawn := _DRAWN.fullmatch(cell.replace(" ", "")):
        number = len(drawn["full"]) + len(drawn["half"]) / 2
        return number, len(drawn[0]) if drawn["hollow"] else None
    written = _WRITTEN.fullmatch(cell)
    if not written:
        return None, None
    number = float(written["number"].replace(",", "."))
    if written["top"]:
        return number, int(written["top"])
    return number, 100 if "%" in cell else None


def _one_top(cells: pd.Series, table: pd.DataFrame) -> int:
    """The top of the scale: the one that cells state, as in 4/5, or else the one that the numbers fill."""
    stated = table["top"].dropna().drop_duplicates()
    bare = table.loc[table["top"].isna(), "number"].dropna()
    if len(stated) > 1:
        raise _mixed(cells, stated.index[0], stated.index[1])

    if len(stated) == 1:
        top = int(stated.iloc[0])
        telling = bare[(bare >= 0) & ~bare.isin(NO_ANSWER)]
        usual = next((each for each in USUAL_TOPS if each >= top), top)
        if _many(len(telling), table["number"].count()) and _filled_top(telling) != usual:
            raise _mixed(cells, stated.index[0], telling.idxmax())
        return top

    top = _filled_top(bare)
    small = bare[bare.between(1, 10)]
    if top == 100 and len(small) > len(bare) / 4:
        raise _mixed(cells, small.index[0], bare[bare <= top].idxmax())
    return top


def _filled_top(numbers: pd.Series) -> int:
    """The largest usual scale that more than a few stray numbers need."""
    for smaller, top in ((10, 100), (5, 10)):
        beyond = numbers[(numbers > smaller) & (numbers <= top)]
        telling = beyond[~beyond.isin(NO_ANSWER)]
        if _many(len(telling), len(numbers)) or len(beyond) > len(numbers) / 2:
            return top
    return 5


def _bottom(table: pd.DataFrame, top: int) -> int:
    numbers = table["number"].dropna()
    usable = numbers[numbers.abs() <= top]
    if top <= 5 and usable.min() == -usable.max():  # such as -2 to 2
        return int(usable.min())
    zeros = table[table["number"] == 0]
    if top >= 10 or zeros["top"].notna().any():
        return 0
    if _many(len(zeros), len(numbers)) and usable.max() < top:  # five steps, from 0 to 4
        return 0
    return 1  # beside one to five stars, 0 stands for "not rated"


def _many(count: int, total: int) -> bool:
    return count > max(1, STRAY * total)


def _mixed(cells: pd.Series, one: int, other: int) -> ValueError:
    return ValueError(
        f"The column {cells.name!r} mixes scales, as in {cells[one]!r} and {cells[other]!r}. "
        "Put its ratings on one scale, or leave out --rating."
    )
