"""Scores, in percentage points."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from absa_utils.reviews import SENTIMENTS, Aspect, Review

Scores = dict[str, float]


def match_scores(gold: Iterable[Iterable[Hashable]], predicted: Iterable[Iterable[Hashable]]) -> Scores:
    """Micro precision, recall and F1 over each sentence's items: spans, terms, (span, sentiment) pairs.

    A gold item can be hit once, and a prediction in a sentence without aspects is a false positive.
    """
    hits = wanted = offered = 0
    for truth, guesses in zip(map(Counter, gold), map(Counter, predicted), strict=True):
        hits += (truth & guesses).total()
        wanted += truth.total()
        offered += guesses.total()
    return {
        "precision": 100 * hits / max(offered, 1),
        "recall": 100 * hits / max(wanted, 1),
        "f1": 200 * hits / max(wanted + offered, 1),
    }


def sentiment_scores(gold: Sequence[str | None], predicted: Sequence[str]) -> Scores:
    """Accuracy, macro F1 and each class's F1. All three classes count, even one that never occurs."""
    hits = Counter(label for label, guess in zip(gold, predicted, strict=True) if label == guess)
    wanted, offered = Counter(gold), Counter(predicted)
    f1 = {f"f1_{each}": 200 * hits[each] / max(wanted[each] + offered[each], 1) for each in SENTIMENTS}
    return {"accuracy": 100 * hits.total() / max(len(gold), 1), "macro_f1": sum(f1.values()) / len(f1), **f1}


def joint_scores(reviews: Sequence[Review], predicted: Sequence[Sequence[Aspect]]) -> Scores:
    """Aspect and sentiment must both be right: by exact span (`f1`), and by term (`term_f1`).

    Gold aspects labelled conflict (or not at all) are left out, and so are predictions on their spans.
    """
    gold, guesses = [], []
    for review, found in zip(reviews, predicted, strict=True):
        skipped = {aspect.span for aspect in review.aspects if aspect.sentiment not in SENTIMENTS}
        gold.append([aspect for aspect in review.aspects if aspect.span and aspect.span not in skipped])
        guesses.append([aspect for aspect in found if aspect.span and aspect.span not in skipped])

    def by_span(aspects: list[Aspect]) -> list[Hashable]:
        return [(aspect.span, aspect.sentiment) for aspect in aspects]

    def by_term(aspects: list[Aspect]) -> list[Hashable]:
        return [(aspect.term.lower(), aspect.sentiment) for aspect in aspects]

    term_f1 = match_scores(map(by_term, gold), map(by_term, guesses))["f1"]
    return {**match_scores(map(by_span, gold), map(by_span, guesses)), "term_f1": term_f1}


def calibration_error(confidence: Sequence[float], correct: Sequence[bool], bins: int = 10) -> float:
    """Expected calibration error: the gap between confidence and accuracy, averaged over equal-width bins."""
    sure = np.asarray(confidence)
    gaps = np.bincount(np.minimum(sure * bins, bins - 1).astype(int), weights=sure - np.asarray(correct))
    return float(100 * np.abs(gaps).sum() / len(sure))


def z_test(a: Sequence[float], b: Sequence[float]) -> tuple[float, float]:
    """Seoh et al.'s test of two sets of runs: z = (m1 - m2) / sqrt(s1²/n1 + s2²/n2), and its two-sided p."""
    if min(len(a), len(b)) < 2:
        raise ValueError("The z-test needs at least two runs on each side.")
    with np.errstate(divide="ignore", invalid="ignore"):
        z = (np.mean(a) - np.mean(b)) / np.sqrt(np.var(a, ddof=1) / len(a) + np.var(b, ddof=1) / len(b))
    return float(z), math.erfc(abs(z) / math.sqrt(2))
