"""Find the themes whose share of critics rises or falls over time."""

from dataclasses import dataclass

import pandas as pd
from scipy import stats

from absa_utils.app.report.counts import FEW, LEVEL, tally

ENOUGH = 2 * FEW  # opinions, for a test and for each end of a trend
EACH_SIDE = 5  # with fewer critics or admirers than this, the test's p-value is not to be trusted


@dataclass(frozen=True)
class Stretch:
    """The opinions of some periods in a row."""

    first: int
    last: int
    critics: int
    total: int

    @property
    def share(self) -> float:
        return self.critics / self.total


@dataclass(frozen=True)
class Trend:
    theme: str
    segment: int | None  # None for all the reviews
    worse: bool
    early: Stretch
    late: Stretch


@dataclass(frozen=True)
class Trends:
    overall: list[Trend]  # clearest first
    in_segments: list[Trend]
    themes_tested: int
    segments_tested: int  # pairs of a theme and a segment


def find_trends(opinions: pd.DataFrame, members: pd.DataFrame) -> Trends:
    """`opinions` has a row per theme and review, with its `period` and whether it is `critical`.

    The many small tests within segments are corrected apart, or they would drown the few large ones.
    Each of the two families then gets half of the level, so that the report as a whole keeps to it.
    """
    overall = _tests(opinions, ["theme"])
    in_segments = _tests(opinions.merge(members), ["theme", "segment"])
    level = LEVEL / 2 if in_segments else LEVEL
    return Trends(_clear(overall, level), _clear(in_segments, level), len(overall), len(in_segments))


@dataclass(frozen=True)
class _Test:
    theme: str
    segment: int | None
    worse: bool
    p: float
    opinions: pd.DataFrame


def _tests(opinions: pd.DataFrame, by: list[str]) -> list[_Test]:
    """Mann and Whitney's test: do the critics write in later periods than the admirers, or in earlier?"""
    large = opinions.groupby(by)["review"].transform("size") >= ENOUGH
    tests = []
    for names, group in opinions[large].groupby(by):
        critics = group.loc[group["critical"], "period"]
        admirers = group.loc[~group["critical"], "period"]
        if min(len(critics), len(admirers)) < EACH_SIDE or group["period"].nunique() < 2:
            continue
        result = stats.mannwhitneyu(critics, admirers, method="asymptotic")
        worse = bool(result.statistic > len(critics) * len(admirers) / 2)
        segment = int(names[1]) if "segment" in by else None
        tests.append(_Test(names[0], segment, worse, float(result.pvalue), group))
    return tests


def _clear(tests: list[_Test], level: float) -> list[Trend]:
    """The trends that survive Benjamini and Hochberg's correction."""
    tests = sorted(tests, key=lambda test: test.p)
    corrected = stats.false_discovery_control([test.p for test in tests])
    trends = []
    for test, p in zip(tests, corrected, strict=True):
        if p < level:
            early, late = _ends(tally(test.opinions, ["period"]), test.worse)
            trends.append(Trend(test.theme, test.segment, test.worse, early, late))
    return trends


def _ends(periods: pd.DataFrame, worse: bool) -> tuple[Stretch, Stretch]:
    """The first and the last periods, with as many of their neighbours as it takes to have enough."""
    sign = 1 if worse else -1
    opening = (periods["total"].cumsum() < ENOUGH).sum() + 1
    closing = (periods["total"][::-1].cumsum() < ENOUGH).sum() + 1
    if opening + closing <= len(periods):
        early, late = _stretch(periods.head(opening)), _stretch(periods.tail(closing))
        if sign * (late.share - early.share) > 0:
            return early, late

    # The ends overlap, or go against the trend. Cut all the periods in two, where the change is clearest.
    expected = periods["total"] * _stretch(periods).share
    shortfall = sign * (expected - periods["critics"]).cumsum()
    cut = shortfall.iloc[:-1].argmax() + 1
    return _stretch(periods.iloc[:cut]), _stretch(periods.iloc[cut:])


def _stretch(periods: pd.DataFrame) -> Stretch:
    first, last = int(periods.index[0]), int(periods.index[-1])
    return Stretch(first, last, int(periods["critics"].sum()), int(periods["total"].sum()))
