"""Score a model's answers against a user's labels, never on a text that it was trained on."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from absa_utils.app.model.words import sentences
from absa_utils.app.validation import note
from absa_utils.reviews import SENTIMENTS, Aspect, Review, Span, normalise

MEASURES = ("extraction_f1", "sentiment_accuracy", "joint_f1")
CHUNK = 1024  # texts read at a time
DRAWS = 2000  # samples of the texts behind an interval
INSIDE = "in:"  # marks the hash of a sentence, as against that of a whole text


@dataclass(frozen=True)
class Outcome:
    """What one model made of one labelled text."""

    review: Review
    found: list[Aspect]
    candidates: list[Span]
    judged: list[tuple[str, str]]  # the label and the answer, for each aspect that has a sentiment
    trained_on: bool


def marked(reviews: Sequence[Review]) -> list[Review]:
    """A text whose only aspects are implied was labelled for sentiment, and says nothing about spans."""
    return [review for review in reviews if review.spans or not review.aspects]


def fingerprints(texts: Iterable[str]) -> frozenset[str]:
    """What `overlaps` needs to know of some texts. A saved model stores this of its training texts."""
    hashes = set()
    for text in texts:
        hashes.add(_hash(text))
        hashes.update(INSIDE + each for each in _sentence_hashes(text))
    return frozenset(hashes)


def overlaps(text: str, known: Set[str]) -> bool:
    """Whether `text` is one of the known texts, is a sentence of one, or has one as a sentence."""
    if not known:
        return False
    whole = _hash(text)
    return whole in known or INSIDE + whole in known or not known.isdisjoint(_sentence_hashes(text))


def outcomes(model: Any, reviews: Sequence[Review]) -> list[Outcome]:
    results = []
    for first in range(0, len(reviews), CHUNK):
        chunk = reviews[first : first + CHUNK]
        found = model.found([review.text for review in chunk])
        readings = zip(chunk, found, model.judge(chunk), model.candidates(chunk), strict=True)
        for review, rows, verdicts, candidates in readings:
            placed = [row for row in rows if "start" in row]
            aspects = [Aspect(row["aspect"], (row["start"], row["end"]), row["sentiment"]) for row in placed]
            labels = [aspect.sentiment for aspect in review.aspects if aspect.sentiment in SENTIMENTS]
            answers = [row.get("sentiment", "neutral") for row in verdicts]
            judged = list(zip(labels, answers, strict=True))
            trained_on = overlaps(review.text, model.trained_on)
            results.append(Outcome(review, aspects, candidates, judged, trained_on))
    return results


def scores(results: Sequence[Outcome]) -> dict[str, float]:
    """Every score that these labels allow, in percentage points."""
    # Imported here, as scikit-learn takes seconds to load and analysing reviews has no use for it.
    from absa_utils.metrics import joint_scores, match_scores, sentiment_scores

    results = [results[i] for i in _held_out([results])]
    found: dict[str, float] = {}

    tagged = [each for each in results if marked([each.review])]
    gold = [each.review.spans for each in tagged]
    if any(gold):
        spans = [[aspect.span for aspect in each.found] for each in tagged]
        found |= {f"extraction_{name}": value for name, value in match_scores(gold, spans).items()}
        possible = [{*row, *each.candidates} for row, each in zip(spans, tagged, strict=True)]
        found["candidate_recall"] = match_scores(gold, possible)["recall"]
        if any(each.judged for each in tagged):
            joint = joint_scores([each.review for each in tagged], [each.found for each in tagged])
            found |= {f"joint_{name}": value for name, value in joint.items()}

    labels = [label for each in results for label, _ in each.judged]
    answers = [answer for each in results for _, answer in each.judged]
    if labels:
        sentiment = sentiment_scores(labels, answers)
        found["sentiment_accuracy"] = sentiment["accuracy"]
        # Unlike the papers' metric, this leaves out a class that is in neither the labels nor the answers.
        present = sorted({*labels, *answers})
        found["sentiment_macro_f1"] = sum(sentiment[f"f1_{label}"] for label in present) / len(present)
    return found


def with_intervals(results: Mapping[str, Sequence[Outcome]]) -> pd.DataFrame:
    """Each model's MEASURES on the same texts, and its `gain` over the first model.

    An interval holds 95% of the values that come from drawing the texts again, with replacement. All models
    are scored on the same draws, so the luck of getting easy or hard texts cancels out of a gain.
    """
    places = _held_out(list(results.values()))
    counts = {"texts": len(places), "left_out": len(next(iter(results.values()))) - len(places)}
    baseline: dict[str, tuple[float, np.ndarray]] = {}
    rows = []
    for model, everything in results.items():
        kept = [everything[i] for i in places]
        exact = scores(kept)
        for measure, drawn in _drawn_again(kept).items():
            if measure not in exact:
                continue
            row = {"model": model, "measure": measure, "score": exact[measure]}
            row["low"], row["high"] = _interval(drawn)
            if measure in baseline:
                base_score, base_drawn = baseline[measure]
                row["gain"] = exact[measure] - base_score
                row["gain_low"], row["gain_high"] = _interval(drawn - base_drawn)
            else:
                baseline[measure] = exact[measure], drawn
            rows.append(row | counts)
    columns = ["model", "measure", "score", "low", "high", "gain", "gain_low", "gain_high", *counts]
    return pd.DataFrame(rows, columns=columns).round(1)


def _held_out(results: Sequence[Sequence[Outcome]]) -> list[int]:
    """The positions of the texts that none of the models was trained on."""
    total = len(results[0])
    places = [i for i in range(total) if not any(each[i].trained_on for each in results)]
    if total and not places:
        raise ValueError(
            f"The model was trained on all {total:,} of these texts, so none is left to score on. "
            "Label others: `absa suggest --check FILE` writes a sheet for that."
        )
    if len(places) < total:
        seen = total - len(places)
        note(f"The model was trained on {seen:,} of these {total:,} texts. They are left out of the scores.")
    if not any(results[0][i].judged or results[0][i].review.spans for i in places):
        raise ValueError(f"None of the {len(places):,} texts to score on has a labelled aspect.")
    return places


def _drawn_again(results: Sequence[Outcome]) -> dict[str, np.ndarray]:
    """The DRAWS values of each measure. The draws depend on the number of texts alone."""
    shares = np.array([_shares(each) for each in results])  # (texts, measures, 2)
    dice = np.random.default_rng(0)
    totals = np.array([shares[dice.choice(len(shares), len(shares))].sum(axis=0) for _ in range(DRAWS)])
    with np.errstate(invalid="ignore"):  # a draw with nothing to score gives NaN
        values = 100 * totals[:, :, 0] / totals[:, :, 1]
    return dict(zip(MEASURES, values.T, strict=True))


def _shares(outcome: Outcome) -> list[tuple[int, int]]:
    """Each of MEASURES is a fraction. This is what one text adds above the line and below it."""
    right = sum(label == answer for label, answer in outcome.judged)
    sentiment = (right, len(outcome.judged))
    if not marked([outcome.review]):
        return [(0, 0), sentiment, (0, 0)]

    labelled = [aspect for aspect in outcome.review.aspects if aspect.span]
    extraction = _f1_share([each.span for each in labelled], [each.span for each in outcome.found])
    undecided = {each.span for each in labelled if each.sentiment not in SENTIMENTS}
    gold = [(each.span, each.sentiment) for each in labelled if each.span not in undecided]
    found = [(each.span, each.sentiment) for each in outcome.found if each.span not in undecided]
    return [extraction, sentiment, _f1_share(gold, found)]


def _f1_share(gold: Sequence[Any], found: Sequence[Any]) -> tuple[int, int]:
    hits = len(set(gold) & set(found))
    return 2 * hits, len(gold) + len(found)


def _interval(drawn: np.ndarray) -> tuple[float, float]:
    low, high = np.nanpercentile(drawn, [2.5, 97.5])
    return float(low), float(high)


def _hash(text: str) -> str:
    return hashlib.sha256(normalise(text).encode()).hexdigest()[:12]


def _sentence_hashes(text: str) -> list[str]:
    parts = [text[start:end] for start, end in sentences(text)]
    return [_hash(part) for part in parts if normalise(part)]
