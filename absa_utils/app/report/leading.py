"""The themes that open the report, each with its reasons."""

from dataclasses import dataclass, field

import pandas as pd

from absa_utils.app.report import counts
from absa_utils.app.report.reasons import Reason, find_reasons, unnamed_complaints
from absa_utils.app.validation import note

LEADERS = 5  # themes on each side


@dataclass
class Leader:
    theme: str
    side: str
    reviews: int
    reasons: list[Reason] = field(default_factory=list)

    @property
    def explained(self) -> int:
        """How many of its reviews give one of the reasons."""
        return len({clause.review_index for reason in self.reasons for clause in reason.clauses})


@dataclass
class Opening:
    leaders: list[Leader]  # the criticised first
    unnamed: list[Reason] = field(default_factory=list)  # complaints that are in no theme
    bare: list[int] = field(default_factory=list)  # the reviews that only give a negative verdict
    has_reasons: bool = False  # whether they were looked for

    def on(self, side: str) -> list[Leader]:
        return [leader for leader in self.leaders if leader.side == side]


def bare_verdicts(reviews: pd.DataFrame, mentions: pd.DataFrame, unnamed: list[Reason]) -> list[int]:
    """The reviews with a negative verdict that criticise no theme, and make none of these complaints."""
    explained = set(mentions.loc[mentions["sentiment"] == "negative", "review"])
    explained.update(clause.review_index for reason in unnamed for clause in reason.clauses)
    return [
        int(review) for review in reviews.index[reviews["verdict"] == "negative"] if review not in explained
    ]


def opening(table: pd.DataFrame) -> Opening:
    """The most criticised and the most praised themes of `counts.by_theme`, with no reasons yet."""
    leaders = []
    for side in ("negative", "positive"):
        best = counts.most(table, side, LEADERS)
        leaders += [Leader(theme, side, size) for theme, size in zip(best["theme"], best[side], strict=True)]
    return Opening(leaders)


def add_reasons(opening: Opening, mentions: pd.DataFrame, counted: pd.DataFrame) -> None:
    """`counted` has all the rows of the reviews that are counted, with an aspect or without."""
    try:
        for leader in opening.leaders:
            its_own = (mentions["theme"] == leader.theme) & (mentions["sentiment"] == leader.side)
            leader.reasons = find_reasons(mentions[its_own])
        opening.unnamed = unnamed_complaints(counted)
        opening.has_reasons = True
    except OSError:  # a saved analyzer works offline, and so must its report
        note("Could not load the sentence encoder, so the report gives no reasons. Try `absa prefetch`.")
