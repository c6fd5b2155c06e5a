"""Write the report: one HTML page that needs no other file and no network."""

from collections.abc import Sequence
from functools import cache
from os import PathLike
from pathlib import Path

import jinja2
import pandas as pd

from absa_utils.app.files.output import check_output
from absa_utils.app.files.table import Source
from absa_utils.app.report import counts, findings, leading, trust
from absa_utils.app.report.payload import payload
from absa_utils.app.report.quotes import Quoted, ration
from absa_utils.app.report.segments import as_list
from absa_utils.app.themes import checked
from absa_utils.plots import SENTIMENT_COLOURS
from absa_utils.support.storage import replacing

CHARTED = 25  # the most discussed themes are charted and compared
TERMS = 6  # of a theme's terms, the table shows the commonest


def write_report(
    frame: pd.DataFrame,
    path: str | PathLike[str],
    limit: int | None = None,
    *,
    themes: Source | None = None,
    by: str | Sequence[str] | None = None,
    rating: str | None = None,
    scores: Source | None = None,
    keep_duplicates: bool = False,
    quotes: int | None = None,
    day_first: bool | None = None,
) -> None:
    """Report on what `analyze` found. docs/report.md explains the page and these arguments.

    Counts cover all reviews. The page holds the text of the first `limit` reviews at most, and of no more
    than `quotes` reviews for each theme and side.
    """
    path = Path(path).expanduser()
    check_output(path, suffixes=(".html", ".htm"))
    for name, value in {"limit": limit, "quotes": quotes}.items():
        if value is not None and value < 0:
            raise ValueError(f"{name} must be 0 or more, not {value}.")
    frame = checked(frame)
    models = trust.models_in(frame)
    scored = trust.scores_of(scores, models)

    tally = findings.tally(frame, themes, as_list(by), rating, keep_duplicates, day_first)
    opening = leading.opening(tally.table)
    if quotes != 0 and limit != 0:  # a reason is a quote
        leading.add_reasons(opening, tally.mentions, tally.counted)
    opening.bare = leading.bare_verdicts(tally.reviews, tally.mentions, opening.unnamed)
    charted = _charted(tally.table, opening)
    compared = findings.compare(tally, charted)
    followed = _followed(charted, compared)

    allowed = set(tally.reviews.index[:limit])
    if quotes is not None:
        allowed = ration(tally.mentions[tally.mentions["review"].isin(allowed)], opening, followed, quotes)
    quoted = Quoted(frozenset(allowed))
    # A rare theme or term is one reviewer's words, so a page that withholds reviews names none.
    withholds = quotes is not None or len(allowed) < len(tally.reviews)

    page = _template().render(
        tally=tally,
        opening=opening,
        compared=compared,
        charted=charted,
        followed=followed,
        quoted=quoted,
        withholds=withholds,
        terms={} if withholds else _terms(tally.mentions),
        data=payload(tally, compared, opening, quoted, followed),
        rating=rating,
        models=models,
        scores=scored,
        has_verdicts="overall_verdict" in frame,
        keep_duplicates=keep_duplicates,
    )
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8", errors="replace")


def _charted(table: pd.DataFrame, opening: leading.Opening) -> list[str]:
    """The most discussed themes, and any smaller one that is in the opening lists."""
    leaders = [leader.theme for leader in opening.leaders]
    return list(table.loc[(table.index < CHARTED) | table["theme"].isin(leaders), "theme"])


def _followed(charted: list[str], compared: findings.Comparisons) -> list[str]:
    """The charted themes, and any smaller one that has a trend."""
    if compared.trends is None:
        return charted
    changing = [trend.theme for trend in compared.trends.overall + compared.trends.in_segments]
    return list(dict.fromkeys(charted + changing))


def _terms(mentions: pd.DataFrame) -> dict[str, list[str]]:
    """Each theme's commonest terms."""
    terms: dict[str, list[str]] = {}
    uses = mentions.assign(term=[aspect.lower() for aspect in mentions["aspect"]])
    for theme, term in uses.value_counts(["theme", "term"]).index:
        terms.setdefault(theme, []).append(term)
    return {theme: its_own[:TERMS] for theme, its_own in terms.items()}


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters["percent"] = counts.percent
    environment.filters["number"] = lambda value: f"{int(value):,}"
    environment.filters["rows"] = lambda table: table.to_dict("records")
    environment.globals.update(counts=counts, colours=SENTIMENT_COLOURS)
    return environment.get_template("page.html")
