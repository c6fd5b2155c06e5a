"""Say why a theme is criticised or praised: group its clauses by meaning, and quote the typical one."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from absa_utils.app.model.encoders import Encoder, encoder_for, load_encoder
from absa_utils.app.report.clauses import Clause, clause_around, clause_spans
from absa_utils.app.report.complaints import chance_of_complaint
from absa_utils.app.report.grouping import group_by_meaning
from absa_utils.reviews import SENTIMENTS, Span

MOST_REASONS = 5
FEWEST_REVIEWS = 2  # one review is a quote, and not yet a reason


@dataclass(frozen=True)
class Reason:
    typical: Clause
    clauses: list[Clause]  # one for each review, the most typical first


def find_reasons(mentions: pd.DataFrame) -> list[Reason]:
    """The reasons in the rows of one theme and one sentiment, the largest first."""
    if mentions["review_index"].nunique() < FEWEST_REVIEWS:
        return []
    embed = load_encoder(encoder_for(mentions["text"]))
    placed = _has_span(mentions)
    clauses = [
        _clause(row.review_index, row.text, clause_around(row.text, (int(row.start), int(row.end))))
        for row in mentions[placed].itertuples()
    ]
    clauses += _implying_clauses(mentions[~placed], embed)
    clauses = list(dict.fromkeys(clauses))
    return _reasons(clauses, embed([clause.text for clause in clauses]))


def unnamed_complaints(rows: pd.DataFrame) -> list[Reason]:
    """The complaints that name no aspect, such as "It hangs all the time", from all rows of a table."""
    clauses = _clauses_without_aspect(rows)
    if len({clause.review_index for clause in clauses}) < FEWEST_REVIEWS:
        return []
    encoder = encoder_for(rows["text"].dropna())
    vectors = load_encoder(encoder)([clause.text for clause in clauses])
    complaints = np.flatnonzero(chance_of_complaint(vectors, encoder) > 0.5)
    return _reasons([clauses[i] for i in complaints], vectors[complaints])


def _reasons(clauses: list[Clause], vectors: np.ndarray) -> list[Reason]:
    reasons = []
    for group in group_by_meaning(vectors):
        of_review: dict[int, Clause] = {}
        for i in group:
            of_review.setdefault(clauses[i].review_index, clauses[i])
        if len(of_review) >= FEWEST_REVIEWS:
            reasons.append(Reason(clauses[group[0]], list(of_review.values())))
    reasons.sort(key=lambda reason: len(reason.clauses), reverse=True)
    return reasons[:MOST_REASONS]


def _implying_clauses(mentions: pd.DataFrame, embed: Encoder) -> list[Clause]:
    """Where a review discusses an aspect in other words, take its clause that is nearest to the aspect."""
    nearest = []
    for aspect, rows in mentions.groupby("aspect") if len(mentions) else []:
        clauses = [
            _clause(row.review_index, row.text, span)
            for row in rows.itertuples()
            for span in clause_spans(row.text)
        ]
        likeness = pd.Series(embed([clause.text for clause in clauses]) @ embed([str(aspect)])[0])
        best = likeness.groupby([clause.review_index for clause in clauses]).idxmax()
        nearest += [clauses[i] for i in best]
    return nearest


def _clauses_without_aspect(rows: pd.DataFrame) -> list[Clause]:
    rows = rows[rows["text"].notna()]
    aspects: dict[int, list[Span]] = defaultdict(list)
    for row in rows[_has_span(rows) & rows["sentiment"].isin(SENTIMENTS)].itertuples():
        aspects[row.review_index].append((row.start, row.end))

    verdicts = rows.reindex(columns=["overall_verdict"])["overall_verdict"].astype("string").fillna("")
    content = (verdicts == "positive") & (rows["sentiment"] != "negative")
    content = content.groupby(rows["review_index"]).transform("all")

    clauses = []
    for row in rows[~content].drop_duplicates("review_index").itertuples():
        for start, end in clause_spans(row.text):
            if not any(start < last and first < end for first, last in aspects[row.review_index]):
                clauses.append(_clause(row.review_index, row.text, (start, end)))
    return clauses


def _has_span(rows: pd.DataFrame) -> pd.Series:
    return rows.reindex(columns=["start", "end"]).notna().all(axis=1)


def _clause(review_index: int, text: str, span: Span) -> Clause:
    start, end = span
    return Clause(int(review_index), start, end, text[start:end])
