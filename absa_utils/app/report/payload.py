"""The data that the page's scripts read: the reviews to quote, and the points of two charts."""

from collections import defaultdict
from typing import Any

import pandas as pd

from absa_utils.app.files.output import as_rows
from absa_utils.app.report import counts
from absa_utils.app.report.findings import Comparisons, Tally
from absa_utils.app.report.leading import Opening
from absa_utils.app.report.quotes import Quoted

Point = dict[str, Any]
ALL = "all"  # in place of a segment's number


def payload(
    tally: Tally, compared: Comparisons, opening: Opening, quoted: Quoted, followed: list[str]
) -> dict[str, Any]:
    """`followed` are the themes that the chart over time offers."""
    divisions, timeline = tally.divisions, tally.divisions.timeline
    return {
        "reviews": _reviews(tally, quoted),
        "reasons": _reasons(opening, quoted),
        "bare": [review for review in opening.bare if review in quoted.reviews],
        "segments": divisions.segments.to_dict("records"),
        "shares": {column: _shares(table) for column, table in compared.segments.items()},
        "periods": timeline.names if timeline else [],
        "ordinals": timeline.ordinals if timeline else [],
        "series": _series(tally, compared, followed),
    }


def point(group: int, critics: int, total: int) -> Point:
    """A group's share of critics. It is rounded here, so that a chart and a table cannot disagree."""
    found: Point = {"id": int(group), "total": int(total)}
    if total >= counts.FEW:
        low, high = counts.interval(int(critics), int(total))
        found["at"] = [round(value, 4) for value in (low, critics / total, high)]
        found["share"] = counts.percent(critics / total)
        found["range"] = f"{counts.percent(low)} to {counts.percent(high)}"
    return found


def _reviews(tally: Tally, quoted: Quoted) -> list[list[Any]]:
    """A list for each review, in the order that quotes.js unpacks. Names for the fields would double it."""
    mentions = defaultdict(list)
    fields = tally.mentions[["review", "theme", "sentiment", "aspect", "start", "end"]]
    for review, *mention in as_rows(fields):
        mentions[review].append(mention)
    segments = defaultdict(list)
    for review, segment in as_rows(tally.divisions.members):
        segments[review].append(segment)

    table = tally.reviews[tally.reviews.index.isin(quoted.reviews)]
    table = table.assign(review=table.index, stars=None, period=None)
    if tally.ratings:
        table["stars"] = tally.ratings.stars.reindex(table.index)
    if tally.divisions.timeline:
        periods = tally.divisions.timeline.dated.set_index("review")["period"]
        table["period"] = periods.astype("Int64").reindex(table.index)
    rows = as_rows(table[["review", "text", "verdict", "foreign", "stars", "period"]])
    return [[*row, segments[row[0]], mentions[row[0]]] for row in rows]


def _reasons(opening: Opening, quoted: Quoted) -> dict[str, list[list[int]]]:
    """Each reason's clauses, under the name that why.html gives its button."""
    lists = {"unnamed": opening.unnamed}
    for side in ("negative", "positive"):
        for rank, leader in enumerate(opening.on(side)):
            lists[f"{side}{rank}"] = leader.reasons
    found = {}
    for name, reasons in lists.items():
        for number, reason in enumerate(reasons):
            clauses = quoted.clauses(reason)
            found[f"{name}-{number}"] = [[int(c.review_index), int(c.start), int(c.end)] for c in clauses]
    return found


def _shares(table: pd.DataFrame) -> list[dict[str, Any]]:
    """For each theme, its share of critics in all the segments together, and in each."""
    found = []
    for theme, rows in table.groupby("theme"):
        points = []
        for row in rows.itertuples():
            points.append(point(row.segment, row.critics, row.total))
            if row.differs:
                points[-1]["differs"] = "more" if row.share > row.rest else "less"
        everyone = point(0, rows["all_critics"].iloc[0], rows["all_total"].iloc[0])
        found.append({"theme": theme, "everyone": everyone, "points": points})
    return found


def _series(tally: Tally, compared: Comparisons, themes: list[str]) -> list[dict[str, Any]]:
    """Each theme's share of critics in each period: in all the reviews, and in each segment with enough."""
    timeline = tally.divisions.timeline
    if timeline is None:
        return []
    opinions = compared.opinions[compared.opinions["theme"].isin(themes)]
    opinions = opinions.merge(timeline.dated)
    in_segments = opinions.merge(tally.divisions.members)
    enough = in_segments.groupby(["theme", "segment"])["review"].transform("size") >= counts.FEW

    points = defaultdict(list)
    for part in (opinions.assign(segment=ALL), in_segments[enough]):
        table = counts.tally(part, ["theme", "segment", "period"])
        for (theme, segment, period), total, critics in table.itertuples():
            points[theme, str(segment)].append(point(period, critics, total))
    return [{"theme": theme, "segment": segment, "points": each} for (theme, segment), each in points.items()]
