"""Score a model's answers against a user's labels."""

import hashlib
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from absa_utils.app.validation import InputWarning
from absa_utils.metrics import joint_scores, match_scores
from absa_utils.reviews import SENTIMENTS, Aspect, Review, Span, normalise

MEASURES = ("extraction_f1", "sentiment_accuracy", "joint_f1")
CHUNK = 1024  # texts read at a time


@dataclass(frozen=True)
class Outcome:
    review: Review
    found: list[Aspect]
    candidates: list[Span]
    judged: list[tuple[str, str]]  # the label and the answer, for each aspect that has a sentiment
    trained_on: bool


def marked(reviews: Sequence[Review]) -> list[Review]:
    """A text whose only aspects are implied was labelled for sentiment, and says nothing about spans."""
    return [review for review in reviews if review.spans or not review.aspects]


def text_hash(review: Review) -> str:
    return hashlib.sha256(normalise(review.text).encode()).hexdigest()[:12]


def outcomes(model: Any, reviews: Sequence[Review]) -> list[Outcome]:
    results = []
    for first in range(0, len(reviews), CHUNK):
        chunk = reviews[first : first + CHUNK]
        found = model.found([review.text for review in chunk])
        for review, rows, answers, candidates in zip(
            chunk, found, model.judge(chunk), model.candidates(chunk), strict=True
        ):
            aspects = [
                Aspect(r["aspect"], (r["start"], r["end"]), r["sentiment"]) for r in rows if "start" in r
            ]
            labels = [each.sentiment for each in review.aspects if each.sentiment in SENTIMENTS]
            judged = list(zip(labels, [row.get("sentiment", "neutral") for row in answers], strict=True))
            results.append(
                Outcome(review, aspects, candidates, judged, text_hash(review) in model.trained_on)
            )
    if seen := sum(each.trained_on for each in results):
        message = (
            f"The model was trained on {seen} of these {len(results)} texts, so its scores are too high."
        )
        warnings.warn(message, InputWarning, stacklevel=4)
    if not any(each.judged or each.review.spans for each in results):
        raise ValueError("None of these labelled texts has an aspect, so there is nothing to score.")
    return results


def scores(results: Sequence[Outcome]) -> dict[str, float]:
    found: dict[str, float] = {}
    tagged = [each for each in results if marked([each.review])]
    if any(gold := [each.review.spans for each in tagged]):
        spans = [[aspect.span for aspect in each.found] for each in tagged]
        found |= {f"extraction_{name}": value for name, value in match_scores(gold, spans).items()}
        possible = [{*row, *each.candidates} for row, each in zip(spans, tagged, strict=True)]
        found["candidate_recall"] = match_scores(gold, possible)["recall"]
        if any(each.judged for each in tagged):
            joint = joint_scores([each.review for each in tagged], [each.found for each in tagged])
            found |= {f"joint_{name}": value for name, value in joint.items()}
    if pairs := [pair for each in results for pair in each.judged]:
        found["sentiment_accuracy"] = 100 * sum(label == answer for label, answer in pairs) / len(pairs)
        # Unlike the papers' metric, this leaves out a class that is in neither the labels nor the answers.
        found["sentiment_macro_f1"] = 100 * f1_score(*zip(*pairs, strict=True), average="macro")
    return found


def with_intervals(results: Sequence[Outcome], draws: int = 300) -> pd.DataFrame:
    """Each of MEASURES, with the range that holds 95% of its values when the texts are drawn again."""
    dice = np.random.default_rng(0)
    again = pd.DataFrame(
        scores([results[i] for i in dice.choice(len(results), len(results))]) for _ in range(draws)
    )
    table = pd.DataFrame(
        {"score": scores(results), "low": again.quantile(0.025), "high": again.quantile(0.975)}
    )
    table = table.filter(MEASURES, axis=0).round(1).rename_axis("measure").reset_index()
    return table.assign(texts=len(results), trained_on=sum(each.trained_on for each in results))
