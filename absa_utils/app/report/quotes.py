"""Choose the reviews whose text goes into the page. Whatever the page quotes comes from these alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import zip_longest

import pandas as pd

from absa_utils.app.report.leading import Opening
from absa_utils.app.report.reasons import Clause, Reason

TYPICAL = 10  # so many of a reason's first clauses can stand for it
READABLE = (35, 200)  # characters in a review that says something, and is soon read


@dataclass(frozen=True)
class Quoted:
    reviews: frozenset[int]

    def clauses(self, reason: Reason) -> list[Clause]:
        """Those of a reason's clauses that the page may show, most typical first."""
        return [clause for clause in reason.clauses if clause.review_index in self.reviews]

    def typical(self, reason: Reason) -> Clause | None:
        if reason.typical.review_index in self.reviews:
            return reason.typical
        return next(iter(self.clauses(reason)), None)

    def example(self, mentions: pd.DataFrame, theme: str, side: str) -> str | None:
        """For a theme without reasons, a short review that speaks of as few other themes as possible."""
        shown = mentions[mentions["review"].isin(self.reviews)]
        shown = shown.assign(others=shown.groupby("review")["theme"].transform("nunique"))
        its_own = shown[(shown["theme"] == theme) & (shown["sentiment"] == side)]
        texts = its_own.sort_values("others", kind="stable")["text"]
        return next((text for text in texts if len(text) <= READABLE[1]), None)


def ration(mentions: pd.DataFrame, opening: Opening, themes: Collection[str], most: int) -> set[int]:
    """Reviews that praise or criticise `themes`, of which no theme and side has more than `most`.

    A review is quoted whole, so it uses up a quote of every theme that it speaks of.
    """
    topics: dict[int, set[tuple[str, str]]] = defaultdict(set)
    for review, theme, side in mentions[["review", "theme", "sentiment"]].itertuples(index=False):
        topics[review].add((theme, side))
    used: Counter[tuple[str, str]] = Counter()
    chosen: set[int] = set()

    def take_one(reviews: Iterable[int]) -> None:
        for review in reviews:
            if review in chosen:
                return
            if review in topics and all(used[topic] < most for topic in topics[review]):
                chosen.add(review)
                used.update(topics[review])
                return

    def breadth(review: int) -> int:
        return len(topics.get(review, ()))

    # Every theme's largest reason comes before any theme's second.
    for reasons in zip_longest(*(leader.reasons for leader in opening.leaders)):
        for reason in filter(None, reasons):
            reviews = [clause.review_index for clause in reason.clauses]
            take_one(sorted(reviews[:TYPICAL], key=breadth) + reviews[TYPICAL:])

    wanted = mentions[mentions["theme"].isin(themes) & (mentions["sentiment"] != "neutral")]
    readable = wanted["text"].str.len().between(*READABLE)
    candidates = [*wanted.loc[readable, "review"], *wanted.loc[~readable, "review"]]
    for review in sorted(candidates, key=breadth):
        take_one([review])
    return chosen
