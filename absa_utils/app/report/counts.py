"""Count reviews by theme, and compare the counts. A review counts once, however often it repeats itself.

`mentions` has a row per mention, with its `review`, `theme` and `sentiment`.
"""

import math
from functools import cache

import numpy as np
import pandas as pd
from scipy import stats

from absa_utils.reviews import SENTIMENTS

FEW = 10  # with fewer reviews than this, no share or mean is shown, and nothing is compared
LEVEL = 0.05  # of the differences that are marked, this share at most is expected to be chance


def percent(share: float) -> str:
    """The one rounding of every share in the report. Only none is 0%, and only all is 100%."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{math.floor(round(100 * share, 6) + 0.5)}%"


@cache
def interval(critics: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    low, high = stats.binomtest(critics, total).proportion_ci(method="wilson")
    return float(low), float(high)


def by_theme(mentions: pd.DataFrame) -> pd.DataFrame:
    """The reviews that praise each theme, criticise it or only name it, most discussed first."""
    counts = mentions.groupby(["theme", "sentiment"])["review"].nunique()
    table = counts.unstack(fill_value=0).reindex(columns=SENTIMENTS, fill_value=0)
    table["reviews"] = mentions.groupby("theme")["review"].nunique()
    table = table.sort_values("reviews", ascending=False, kind="stable")
    return table.rename_axis(columns=None).reset_index()


def most(table: pd.DataFrame, side: str, count: int) -> pd.DataFrame:
    """The rows of `by_theme`'s table that have the most reviews on one side."""
    return table[table[side] > 0].sort_values(side, ascending=False, kind="stable").head(count)


def opinions(mentions: pd.DataFrame) -> pd.DataFrame:
    """A row per theme and review that praises or criticises it. A review that does both is `critical`."""
    sides = mentions[mentions["sentiment"] != "neutral"]
    sides = sides.assign(critical=sides["sentiment"] == "negative")
    return sides.groupby(["theme", "review"])["critical"].any().reset_index()


def tally(opinions: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """For each group, the `total` of its opinions, and how many of them are from `critics`."""
    return opinions.groupby(by)["critical"].agg(total="size", critics="sum").astype(int)


def compare(opinions: pd.DataFrame, members: pd.DataFrame, group: str) -> pd.DataFrame:
    """Each theme's `share` of critics in each group, beside that in the `rest` of the reviews.

    `members` has a row per review and group. `p` is from Fisher's exact test, and is missing where either
    side is too small. `differs` marks what survives Benjamini and Hochberg's correction.
    """
    table = tally(opinions.merge(members), ["theme", group]).reset_index()
    everyone = tally(opinions[opinions["review"].isin(members["review"])], ["theme"])
    table = table.join(everyone.add_prefix("all_"), on="theme")
    others = table["all_total"] - table["total"]
    table["share"] = table["critics"] / table["total"]
    table["rest"] = (table["all_critics"] - table["critics"]) / others

    tested = table[(table["total"] >= FEW) & (others >= FEW)]
    urn = (tested["all_total"], tested["all_critics"], tested["total"])
    so_few = stats.hypergeom.cdf(tested["critics"], *urn)
    so_many = stats.hypergeom.sf(tested["critics"] - 1, *urn)
    p = np.clip(2 * np.minimum(so_few, so_many), 0, 1)
    table["p"] = pd.Series(p, tested.index, dtype=float)
    table["differs"] = table.index.isin(tested.index[stats.false_discovery_control(p) < LEVEL])
    return table.sort_values(["p", "total"], ascending=[True, False])


def worst(table: pd.DataFrame, theme: str, count: int) -> pd.DataFrame:
    """The rows of `compare`'s table where a theme is clearly worse, or else those with most critics."""
    its_own = table[(table["theme"] == theme) & (table["critics"] > 0)]
    worse = its_own[its_own["differs"] & (its_own["share"] > its_own["rest"])]
    if worse.empty:
        return its_own.nlargest(count, "critics").assign(differs=False)
    return worse.nlargest(count, "critics")


def by_rating(mentions: pd.DataFrame, stars: pd.Series) -> pd.DataFrame:
    """The mean stars of the reviews on each side of each theme, give or take a 95% `margin`."""
    sides = mentions.loc[mentions["sentiment"] != "neutral", ["review", "theme", "sentiment"]]
    rated = sides.drop_duplicates().join(stars.rename("stars"), on="review")
    table = rated.groupby(["theme", "sentiment"])["stars"].agg(reviews="count", mean="mean", error="sem")
    table = table[table["reviews"] >= FEW]
    margin = table["error"] * stats.t.ppf(0.975, table["reviews"] - 1)
    return table.assign(margin=margin).drop(columns="error").reset_index()
