"""Work out everything that the report says, before any of it is put in a page."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from absa_utils.app.files.table import Source
from absa_utils.app.model.languages import is_foreign
from absa_utils.app.report import counts, rows
from absa_utils.app.report.periods import Timeline
from absa_utils.app.report.ratings import Ratings, read_ratings
from absa_utils.app.report.segments import Divisions, divide
from absa_utils.app.report.trends import Trends, find_trends
from absa_utils.app.themes import assign_themes
from absa_utils.app.validation import note


@dataclass(frozen=True)
class Tally:
    """The reviews that are counted, and what they say."""

    rows: pd.DataFrame  # what became of each row of the reviews file
    reviews: pd.DataFrame  # indexed by review: its text, its verdict and whether it is foreign
    counted: pd.DataFrame  # the rows of `analyze`'s table that belong to those reviews
    mentions: pd.DataFrame  # those that have a theme
    left_out: int  # mentions whose theme the user has emptied
    table: pd.DataFrame  # from `counts.by_theme`
    divisions: Divisions
    ratings: Ratings | None


@dataclass(frozen=True)
class Comparisons:
    opinions: pd.DataFrame  # from `counts.opinions`
    segments: dict[str, pd.DataFrame]  # for each column, from `counts.compare`
    spikes: pd.DataFrame | None  # likewise: the periods that stand out, in themes that have no trend
    trends: Trends | None
    stars: pd.DataFrame | None  # from `counts.by_rating`


def tally(
    frame: pd.DataFrame,
    themes: Source | None,
    by: Sequence[str],
    rating: str | None,
    keep_duplicates: bool,
    day_first: bool | None,
) -> Tally:
    """The columns are read first, so that a refusal comes before the slow search for themes."""
    given = rows.own_columns(frame)
    fates = rows.account_for(given, keep_duplicates)
    review_of_row = fates.loc[~fates["empty"], "review"]
    first_rows = pd.Index(review_of_row.unique(), name="review")

    columns = {}
    for name in by:
        cells = rows.column(given, name)
        if cells.name == "text":
            raise ValueError("--by needs a column that reviews share, such as a product, and not their text.")
        columns[str(cells.name).removeprefix("input_")] = cells.loc[review_of_row.index]
    divisions = divide(review_of_row, columns, day_first)
    ratings = read_ratings(rows.column(given, rating)).of(first_rows) if rating else None
    _note_what_is_left_out(len(first_rows), divisions.timeline, ratings)

    frame = frame.reindex(columns=frame.columns.union(["start", "end", "overall_verdict"], sort=False))
    verdicts = frame["overall_verdict"].astype("string").groupby(frame["review_index"]).first().fillna("")
    reviews = pd.DataFrame({"text": given["text"], "verdict": verdicts}).loc[first_rows]
    foreign_texts = [text for text in reviews["text"].unique() if is_foreign(text)]
    reviews["foreign"] = reviews["text"].isin(foreign_texts)

    counted = frame[frame["review_index"].isin(first_rows)]
    found = assign_themes(frame, themes)
    found = found[found["review_index"].isin(first_rows)]
    mentions = found.loc[found["theme"] != "", found.columns.intersection([*rows.OURS, "text", "theme"])]
    mentions = mentions.assign(review=mentions["review_index"])
    left_out = len(found) - len(mentions)
    return Tally(fates, reviews, counted, mentions, left_out, counts.by_theme(mentions), divisions, ratings)


def compare(tally: Tally, themes: list[str]) -> Comparisons:
    """Segments, periods and stars are compared on `themes`. Every theme is tested for a trend."""
    divisions = tally.divisions
    opinions = counts.opinions(tally.mentions)
    compared = opinions[opinions["theme"].isin(themes)]

    segments = {}
    for column in divisions.columns:
        its_own = divisions.segments.index[divisions.segments["column"] == column]
        members = divisions.members[divisions.members["segment"].isin(its_own)]
        segments[column] = counts.compare(compared, members, "segment")

    spikes, trends, stars = None, None, None
    if divisions.timeline:
        dated = divisions.timeline.dated
        trends = find_trends(opinions.merge(dated), divisions.members)
        periods = counts.compare(compared, dated, "period")
        changing = periods["theme"].isin([trend.theme for trend in trends.overall])
        spikes = periods[periods["differs"] & ~changing]
    if tally.ratings:
        stars = counts.by_rating(tally.mentions[tally.mentions["theme"].isin(themes)], tally.ratings.stars)
    return Comparisons(opinions, segments, spikes, trends, stars)


def _note_what_is_left_out(reviews: int, timeline: Timeline | None, ratings: Ratings | None) -> None:
    if timeline and len(timeline.dated) < reviews:
        undated = reviews - len(timeline.dated)
        note(f"No date in {timeline.column!r} for {undated:,} of {reviews:,} reviews. The periods lack them.")
    if ratings and ratings.outside.any():
        note(
            f"A rating outside the scale of {ratings.bottom} to {ratings.top} in {ratings.outside.sum():,} "
            f"of {reviews:,} reviews. The means leave them out."
        )
