"""The labelling loop: which texts to label, and what the labels were worth."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from absa_utils.app.analyzer import Analyzer, Labels
from absa_utils.app.evaluation import with_intervals
from absa_utils.app.validation import as_texts, has_words
from absa_utils.reviews import normalise

POOL, LONGEST = 1000, 60  # texts to choose from, and the words in one that is quick to label
SHEET = ["text", "aspect", "sentiment", "start"]


def suggest(texts: Any, analyzer: Analyzer, n: int = 32, seed: int = 0) -> pd.DataFrame:
    """A labels table of `n` reviews to correct, or fewer if that is all. A long one offers its sentences.

    They are drawn at random, each with a chance that grows with the analyzer's doubt about its aspects.
    """
    if n < 1:
        raise ValueError(f"Ask for at least one review to label, not {n}.")
    long = re.compile(r"(?<=[.!?])\s+|[\r\n]+")
    parts = (part for t in as_texts(texts) for part in (long.split(t) if len(t.split()) > LONGEST else [t]))
    pool = list({normalise(part): part for part in parts if has_words(part)}.values())
    if not pool:
        raise ValueError("None of these reviews has any words, so there is nothing to label.")
    dice = np.random.default_rng(seed)
    found = analyzer.analyze([pool[i] for i in dice.permutation(len(pool))[: max(POOL, n)]])
    doubts = (1 - found["confidence"] * found["aspect_confidence"]).groupby(found["review_index"]).sum()
    chances = (doubts + 0.05) / (doubts + 0.05).sum()
    chosen = dice.choice(doubts.index, min(n, len(doubts)), replace=False, p=chances)
    return found.loc[found["review_index"].isin(chosen), SHEET].reset_index(drop=True)


def compare(labels: Labels, analyzers: Mapping[str, Analyzer]) -> pd.DataFrame:
    """Each named analyzer's main scores on the labels, with 95% intervals."""
    tables = {name: with_intervals(analyzer._outcomes(labels)) for name, analyzer in analyzers.items()}
    return pd.concat(tables, names=["model", None]).reset_index("model").reset_index(drop=True)
