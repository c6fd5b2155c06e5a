"""Say why a theme is criticised or praised: group its clauses by meaning, and quote the typical one."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from absa_utils.app.model.encoders import encoder_for, load_encoder
from absa_utils.app.report.clauses import Clause, clause_around, clause_spans
from absa_utils.app.report.complaints import are_complaints
from absa_utils.app.report.gist import gist, product_words
from absa_utils.app.report.grouping import LIKENESS, Group, group_by_meaning, most_telling
from absa_utils.reviews import SENTIMENTS, Span
from absa_utils.support.checkpoints import MINILM

__all__ = ["Clause", "Reason", "find_reasons", "unnamed_complaints"]

MOST_REASONS = 5
MANY = 50  # Among fewer clauses, two reviews make a reason. Among more, two are often alike by chance.
USUAL = 0.02  # A term in this share of the clauses names the theme. A rarer one is a detail in itself.
LONGEST = 16  # words in a clause with no aspect. Longer ones are slow to read, and seldom like any other.
FINALISTS = 12  # clauses that are read in full, to choose a reason's typical one
READABLE, READABLE_BONUS = range(3, 11), 0.05  # among near equals, a clause of so many words is chosen


@dataclass(frozen=True)
class Reason:
    typical: Clause
    clauses: list[Clause]  # one for each review, the most typical first


@dataclass(frozen=True)
class _Opinion:
    """A quote, and the words of it that count: those before its aspect, the aspect, and those after."""

    quote: Clause
    before: str
    aspect: str = ""
    after: str = ""


def find_reasons(mentions: pd.DataFrame) -> list[Reason]:
    """The reasons in `analyze`'s rows of one theme and one sentiment, the largest first."""
    if mentions["review_index"].nunique() < 2:
        return []
    encoder = encoder_for(mentions["text"])
    placed = _has_span(mentions)
    opinions = []
    for row in mentions[placed].itertuples():
        start, end = int(row.start), int(row.end)
        (first, last), quoted = clause_around(row.text, (start, end))
        quote = _clause(row.review_index, row.text, quoted)
        opinions.append(_Opinion(quote, row.text[first:start], row.text[start:end], row.text[end:last]))
    if not placed.all():
        opinions += [_Opinion(clause, clause.text) for clause in _implying(mentions[~placed], encoder)]
    return _reasons(opinions, product_words(mentions["text"]), encoder)


def unnamed_complaints(rows: pd.DataFrame) -> list[Reason]:
    """The complaints that name no aspect, such as "It hangs all the time", in all the rows of a table."""
    rows = rows[rows["text"].notna()]
    clauses = _without_aspect(_not_content(rows))
    clauses = [clause for clause in clauses if len(clause.text.split()) <= LONGEST]
    if len({clause.review_index for clause in clauses}) < 2:
        return []
    encoder = encoder_for(rows["text"])
    complains = are_complaints([clause.text for clause in clauses], encoder)
    opinions = [_Opinion(clauses[i], clauses[i].text) for i in np.flatnonzero(complains)]
    return _reasons(opinions, product_words(rows["text"]), encoder)


def _reasons(opinions: list[_Opinion], product: set[str], encoder: str) -> list[Reason]:
    quotes, gists, verdicts = [], [], []
    for opinion in opinions:
        if encoder == MINILM:
            words, only_verdict = gist(opinion.before, opinion.aspect, opinion.after, product)
        else:  # the fillers are English words
            words, only_verdict = opinion.before + opinion.aspect + opinion.after, False
        if words:
            quotes.append(opinion.quote)
            gists.append(words)
            verdicts.append(only_verdict)
    vectors = load_encoder(encoder)(gists)
    uses = Counter(gists)
    usual = np.array([uses[words] >= USUAL * len(gists) for words in gists], dtype=bool)
    bare = np.array(verdicts, dtype=bool)

    fewest = 2 if len(quotes) < MANY else 3
    groups = group_by_meaning(vectors, bare & usual, LIKENESS[encoder])
    groups = [_one_per_review(group, quotes) for group in groups]
    groups = [group for group in groups if len(group) >= fewest]

    reasons = []
    for group in most_telling(groups, vectors, LIKENESS[encoder], MOST_REASONS):
        # If most of the group say why, then so should the quote that stands for it.
        candidates = group
        if bare[group].mean() < 0.5:
            candidates = group[~bare[group]]
        typical = _typical([quotes[i] for i in candidates], encoder)
        others = [quotes[i] for i in group if quotes[i] is not typical]
        reasons.append(Reason(typical, [typical, *others]))
    return reasons


def _one_per_review(group: Group, quotes: list[Clause]) -> Group:
    reviews = pd.Series([quotes[i].review_index for i in group])
    return group[~reviews.duplicated()]


def _typical(clauses: list[Clause], encoder: str) -> Clause:
    """Many clauses share one gist. Of the commonest wordings, take the one that is nearest to the others."""
    core = clauses[: max(FINALISTS, len(clauses) // 2)]
    wordings = Counter(clause.text.lower() for clause in core)
    finalists = [wording for wording, _ in wordings.most_common(FINALISTS)]
    vectors = load_encoder(encoder)(finalists)
    counts = np.array([wordings[wording] for wording in finalists])
    likeness = vectors @ np.average(vectors, axis=0, weights=np.sqrt(counts))
    readable = np.array([len(wording.split()) in READABLE for wording in finalists])
    best = finalists[np.argmax(likeness + READABLE_BONUS * readable)]
    spellings = [clause for clause in core if clause.text.lower() == best]
    return max(spellings, key=lambda clause: clause.text == best.capitalize())


def _implying(mentions: pd.DataFrame, encoder: str) -> list[Clause]:
    """Where a review discusses an aspect in other words, its clause that is nearest to the aspect."""
    embed = load_encoder(encoder)
    nearest = []
    for aspect, rows in mentions.groupby("aspect"):
        clauses = _all_clauses(rows)
        likeness = pd.Series(embed([clause.text for clause in clauses]) @ embed([str(aspect)])[0])
        best = likeness.groupby([clause.review_index for clause in clauses]).idxmax()
        nearest += [clauses[i] for i in best]
    return nearest


def _not_content(rows: pd.DataFrame) -> pd.DataFrame:
    """Leave out the reviews that praise the whole and criticise nothing. They are most of a shop's text."""
    if "overall_verdict" not in rows:
        return rows
    content = rows["overall_verdict"].isin(["positive"]) & ~rows["sentiment"].isin(["negative"])
    return rows[~content.groupby(rows["review_index"]).transform("all")]


def _without_aspect(rows: pd.DataFrame) -> list[Clause]:
    """The clauses that no theme counts."""
    aspects: dict[int, list[Span]] = defaultdict(list)
    for row in rows[_has_span(rows) & rows["sentiment"].isin(SENTIMENTS)].itertuples():
        aspects[row.review_index].append((row.start, row.end))
    return [
        clause
        for clause in _all_clauses(rows)
        if not any(start < clause.end and clause.start < end for start, end in aspects[clause.review_index])
    ]


def _all_clauses(rows: pd.DataFrame) -> list[Clause]:
    clauses = []
    for row in rows.drop_duplicates("review_index").itertuples():
        clauses += [_clause(row.review_index, row.text, span) for span in clause_spans(row.text)]
    return clauses


def _has_span(rows: pd.DataFrame) -> pd.Series:
    return rows.reindex(columns=["start", "end"]).notna().all(axis=1)


def _clause(review_index: int, text: str, span: Span) -> Clause:
    start, end = span
    return Clause(int(review_index), start, end, text[start:end])
