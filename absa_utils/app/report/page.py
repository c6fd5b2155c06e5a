"""Write the report: one HTML page that needs no other file and no network."""

import json
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import vl_convert

from absa_utils.app.files.output import check_output
from absa_utils.app.files.table import Source
from absa_utils.app.report import figures
from absa_utils.app.report.rows import list_reviews
from absa_utils.app.themes import assign_themes, checked, pointed_at, read_columns
from absa_utils.app.validation import note
from absa_utils.plots import SENTIMENT_COLOURS
from absa_utils.support.storage import atomic

TOP = 25  # the themes that are charted and compared
SCORES = ["measure", "model", "score", "low", "high", "texts", "trained_on"]
_vega = cache(vl_convert.javascript_bundle)


def write_report(
    frame: pd.DataFrame,
    path: str | PathLike[str],
    limit: int | None = None,
    *,
    themes: Source | None = None,
    by: str | None = None,
    rating: str | None = None,
    scores: Source | None = None,
    keep_duplicates: bool = False,
) -> None:
    """Report on what `analyze` found. docs/report.md explains the page and these arguments.

    Counts cover all reviews. With `limit`, only the first so many can be read in the page.
    """
    path = Path(path).expanduser()
    check_output(path, suffixes=(".html", ".htm"))
    frame = checked(frame)
    rows = list_reviews(frame, by, rating, keep_duplicates)
    listed = rows[~rows["empty"]]
    reviews = listed.drop_duplicates("review")
    models = frame.reindex(columns=["model"])["model"].dropna().astype(str).drop_duplicates()
    models = list(models[models.str.fullmatch(r"(shipped|saved)-\w+")])  # or the column is the user's own
    scored = _scores(scores, models)
    found = assign_themes(frame, themes).rename(columns={"review_index": "review"})
    found = found[found["review"].isin(reviews["review"])]
    mentions = found[found["theme"] != ""].reindex(
        columns=["review", "theme", "sentiment", "aspect", "start", "end", "confidence", "text"]
    )
    opinions = mentions[["review", "theme", "sentiment"]].drop_duplicates()
    table = figures.by_theme(opinions)
    top = opinions[opinions["theme"].isin(table["theme"][:TOP])]
    segments = listed.drop_duplicates(["review", "segment"]).groupby("review")["segment"].agg(list)
    quoted = reviews[:limit].assign(segment=segments)
    data = {
        "themes": _plain(table[:TOP]),
        "segments": _plain(figures.by_segment(top, listed)) if by else [],
        "sizes": listed.groupby("segment")["review"].nunique().to_dict(),
        "ratings": _plain(figures.by_rating(top, reviews)) if rating else [],
        "reviews": _plain(quoted[["review", "text", "verdict", "foreign", "stars", "segment"]], "values"),
        "mentions": _plain(mentions[mentions["review"].isin(quoted["review"])].iloc[:, :6], "values"),
        "colours": SENTIMENT_COLOURS,
    }
    loader, strict = jinja2.PackageLoader(__package__, ""), jinja2.StrictUndefined
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=strict)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.get_template("page.html").render(
        {"data": data, "rows": rows, "reviews": reviews, "mentions": mentions, "table": table},
        **{"by": by, "rating": rating, "models": models, "scores": scored, "few": figures.FEW},
        wholes=table["theme"][table["theme"].isin(pointed_at(reviews["text"]))],
        examples=figures.examples(mentions),
        left_out=len(found) - len(mentions),
        has_verdicts="overall_verdict" in frame,
        keep_duplicates=keep_duplicates,
        vega=_vega(),
    )
    with atomic(path) as scratch:
        scratch.write_text(page, encoding="utf-8", errors="replace")


def _scores(source: Source | None, models: list[str]) -> list[Any]:
    """The rows that `absa score` wrote about the model that gave these answers."""
    if source is None:
        return []
    table = read_columns(source, SCORES)
    if len(models) != 1 or models[0] not in set(table["model"]):
        ours = " and ".join(models) or "a model that the file does not name"
        note(f"The scores are left out: they are not of the model that gave these answers, {ours}.")
        return []
    return _plain(table[table["model"] == models[0]])


def _plain(table: pd.DataFrame, orient: str = "records") -> list[Any]:
    return json.loads(table.to_json(orient=orient, double_precision=4))
