"""The labelling loop: which texts to label, and what the labels were worth."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from absa_utils.app.evaluation import fingerprints, overlaps, with_intervals
from absa_utils.app.model.words import sentences
from absa_utils.app.validation import as_texts, has_words
from absa_utils.reviews import normalise

if TYPE_CHECKING:
    from absa_utils.app.analyzer import Analyzer, Labels

POOL = 1000  # texts to choose from
LONGEST = 60  # words in a text that is quick to label
LEAST_DOUBT = 0.05  # gives every text some chance
FEWEST = 10  # with fewer texts, an interval from drawing them again cannot be trusted
SHEET = ["text", "aspect", "sentiment", "start"]
MEASURE_NAMES = {
    "joint_f1": "joint F1",
    "extraction_f1": "extraction F1",
    "sentiment_accuracy": "sentiment accuracy",
}


def check_sheet(texts: Any, n: int = 100, seed: int = 0, spare: int = 32) -> pd.DataFrame:
    """A blank labels table of `n` whole reviews, drawn at random, to score on.

    If the reviews are few, it leaves `spare` of them to fit on, or half if that is less.
    """
    _check_size(n)
    distinct = _distinct(texts)
    spare = min(spare, len(distinct) // 2)
    n = min(n, len(distinct) - spare)
    order = np.random.default_rng(seed).permutation(len(distinct))
    return pd.DataFrame({"text": [distinct[i] for i in order[:n]]}, columns=SHEET)


def suggest(
    texts: Any,
    analyzer: Analyzer,
    n: int = 32,
    seed: int = 0,
    avoid: Iterable[str] = (),
    lead_in: str = "",
    progress: bool = False,
) -> pd.DataFrame:
    """A labels table of `n` reviews to correct, or fewer if that is all. A long one offers its sentences.

    They are drawn at random, each with a chance that grows with the analyzer's doubt about its aspects.
    None overlaps a text in `avoid`, which is for the texts that you will score on.
    """
    _check_size(n)
    dice = np.random.default_rng(seed)
    distinct = _distinct(texts)
    shuffled = [distinct[i] for i in dice.permutation(len(distinct))]
    pool = _pool(shuffled, max(POOL, n), fingerprints(avoid))
    if not pool:
        raise ValueError("These reviews are too few for two sheets: none is left to fit on.")

    found = analyzer.analyze(pool, progress=progress, lead_in=lead_in)
    row_doubts = 1 - found["confidence"] * found["aspect_confidence"]
    doubts = row_doubts.groupby(found["review_index"]).sum() + LEAST_DOUBT
    chosen = dice.choice(doubts.index, min(n, len(doubts)), replace=False, p=doubts / doubts.sum())
    return found.loc[found["review_index"].isin(chosen), SHEET].reset_index(drop=True)


def with_lead_in(sheet: pd.DataFrame, lead_in: str) -> pd.DataFrame:
    """Write the lead-in before each text, so that people, `fit` and `score` read what the analyzer reads."""
    if not lead_in:
        return sheet
    prefix = f"{lead_in} "
    return sheet.assign(text=prefix + sheet["text"], start=sheet["start"] + len(prefix))


def compare(labels: Labels, analyzers: Mapping[str, Analyzer]) -> pd.DataFrame:
    """Each named analyzer's main scores on the labels, and its gain over the first, with 95% intervals.

    A text that any of them was trained on is left out for all.
    """
    return with_intervals({name: analyzer._outcomes(labels) for name, analyzer in analyzers.items()})


def verdict(scores: pd.DataFrame) -> str:
    """In words, whether the last analyzer in a table from `compare` was shown to beat the first."""
    gains = {row["measure"]: row for row in scores.dropna(subset="gain").to_dict("records")}
    if not gains:
        raise ValueError("A verdict needs the scores of two analyzers.")
    measure = next(name for name in MEASURE_NAMES if name in gains)
    row = gains[measure]
    change = f"{MEASURE_NAMES[measure]} changed by {row['gain']:+.1f} points"
    if row["texts"] < FEWEST:
        return f"The labels were not shown to help: {change}, but under {FEWEST} texts are too few to tell."

    change += f" (95% interval {row['gain_low']:+.1f} to {row['gain_high']:+.1f})"
    if row["gain_low"] > 0:
        return f"The labels helped: {change}."
    if row["gain_high"] < 0:
        return f"The labels did harm: {change}."
    return f"The labels were not shown to help: {change}."


def _check_size(n: int) -> None:
    if n < 1:
        raise ValueError(f"Ask for at least one review to label, not {n}.")


def _distinct(texts: Any) -> list[str]:
    """One of each text that has words, whatever its case and punctuation."""
    distinct = {normalise(text): text for text in as_texts(texts) if has_words(text)}
    if not distinct:
        raise ValueError("None of these reviews has any words, so there is nothing to label.")
    return list(distinct.values())


def _pool(texts: list[str], size: int, avoided: frozenset[str]) -> list[str]:
    """The first `size` distinct short texts and sentences of long ones, clear of the avoided texts."""
    pool: dict[str, str] = {}
    for text in texts:
        parts = [text]
        if len(text.split()) > LONGEST:
            parts = [text[start:end] for start, end in sentences(text)]
        for part in parts:
            if has_words(part) and not overlaps(part, avoided):
                pool[normalise(part)] = part
        if len(pool) >= size:
            break
    return list(pool.values())[:size]
