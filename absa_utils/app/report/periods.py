"""Put dated reviews in weeks, months, quarters or years."""

from dataclasses import dataclass

import pandas as pd

ENOUGH = 20  # reviews in a typical period
MOST = {"week": 26, "month": 36, "quarter": 40}  # more periods than this are hard to read in a chart
_PANDAS_NAMES = {"week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_FORMATS = {"month": "%Y-%m", "quarter": "%Y Q%q", "year": "%Y"}


@dataclass(frozen=True)
class Timeline:
    column: str
    unit: str
    names: list[str]  # of the periods that have reviews, in order
    ordinals: list[int]  # their places in the calendar, which show the gaps between them
    dated: pd.DataFrame  # a row per `review` that has a date. Its `period` is a position in `names`.


def timeline(column: str, days: pd.Series, finest: str) -> Timeline:
    """`days` has the day of each review that has one. `finest` is the shortest period that they allow."""
    unit = _choose_unit(days, finest)
    positions, periods = pd.factorize(days.dt.to_period(_PANDAS_NAMES[unit]), sort=True)
    names = [_name(period, unit) for period in periods]
    ordinals = [period.ordinal for period in periods]
    dated = pd.DataFrame({"review": days.index, "period": positions})
    return Timeline(column, unit, names, ordinals, dated)


def _choose_unit(days: pd.Series, finest: str) -> str:
    """The shortest period with enough reviews. Failing that, the longest that leaves some to compare."""
    units = list(MOST)[list(MOST).index(finest) :]
    # A few stray dates, years away from the rest, do not decide.
    first, last = days.quantile([0.01, 0.99], interpolation="nearest")
    sizes = {}
    for unit in units:
        span = pd.period_range(first, last, freq=_PANDAS_NAMES[unit])
        sizes[unit] = days.dt.to_period(span.freq).value_counts().reindex(span, fill_value=0)

    if len(sizes["quarter"]) > MOST["quarter"]:
        return "year"
    for unit in units:
        if len(sizes[unit]) <= MOST[unit] and sizes[unit].median() >= ENOUGH and sizes[unit].gt(0).sum() > 1:
            return unit
    if len(sizes["quarter"]) > 2:
        return "quarter"
    if "month" in sizes and len(sizes["month"]) > 1:
        return "month"
    return finest


def _name(period: pd.Period, unit: str) -> str:
    if unit == "week":
        return f"week of {period.start_time:%Y-%m-%d}"
    return period.strftime(_FORMATS[unit])
