"""Lesson 09: a check for leakage, a bootstrap interval, and a paired test."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from absa_utils.checks.core import Function, exercise
from absa_utils.checks.differences import plain
from absa_utils.reviews import normalise


def _leak_cases() -> Iterator[tuple[Any, ...]]:
    yield ["Great screen.", "Loud fan."], ["Loud fan.", "It died.", "Nice keys."]
    yield ["LOUD Fan.", "Loud fans."], ["Loud fan."]
    yield ["It does n't boot !", "It does boot."], ["It doesn't boot."]
    yield ["It lasts 2 hours.", "It lasts 9 hours."], ["It lasts 9 hours."]
    yield ["Loud fan.", "Loud fan."], ["Loud fan, but fast."]
    yield ["Loud fan."], []
    yield ["Καλό.", "Κακό."], ["Κακό!"]


def _in(test: list[str], train: list[str], form: Callable[[str], str]) -> list[bool]:
    known = set(map(form, train))
    return [form(text) in known for text in test]


def _exact_text(test: list[str], train: list[str]) -> list[bool]:
    """You compare the texts as they are. Reduce both sides to their lower-case letters and digits."""
    return _in(test, train, str)


def _keeps_spaces(test: list[str], train: list[str]) -> list[bool]:
    """You keep spaces or punctuation, which change when a corpus is tokenised. Drop them."""
    return _in(test, train, str.lower)


def _minds_capitals(test: list[str], train: list[str]) -> list[bool]:
    """You tell capitals from small letters. Put both sides in lower case."""
    return _in(test, train, lambda text: "".join(filter(str.isalnum, text)))


def _knows_one_alphabet(test: list[str], train: list[str]) -> list[bool]:
    """You keep only the letters a to z. Letters of any alphabet count, and str.isalnum knows them all."""
    return _in(test, train, lambda text: re.sub("[^a-z0-9]", "", text.lower()))


def _drops_digits(test: list[str], train: list[str]) -> list[bool]:
    """You drop the digits, and so take two different sentences for one. Keep them."""
    return _in(test, train, lambda text: "".join(filter(str.isalpha, text.lower())))


@exercise(
    minutes=7,
    hints=[
        "Write a small inner function that reduces one text to its letters and digits, in lower case. Apply "
        "it to both sides.",
        '`"".join(c for c in text.lower() if c.isalnum())` is that reduced form.',
        "Put the reduced training texts in a `set`, once, before you go through `test`. Looking through a "
        "list for every test sentence would be slow on a real corpus.",
    ],
    cases=_leak_cases,
    also_accepts=(tuple, np.ndarray),
    mistakes=[_keeps_spaces, _exact_text, _minds_capitals, _knows_one_alphabet, _drops_digits],
)
def leaked(test: list[str], train: list[str]) -> list[bool]:
    return _in(test, train, normalise)


def _interval_cases() -> Iterator[tuple[Any, ...]]:
    """These sets allow only a few different scores, so the ends do not depend on how the rows are drawn."""
    yield np.array([[1, 1, 1], [0, 1, 1]]), 1000
    yield np.array([[2, 2, 3], [0, 1, 0]] * 4), 8000
    yield np.zeros((5, 3), dtype=int), 100


def _seeded(function: Function, counts: np.ndarray, repeats: int) -> Any:
    """We give your function a seeded generator as `rng`."""
    return function(counts, repeats, np.random.default_rng(0))


def _close(expected: tuple, found: Any) -> bool:
    """Looser than usual, for whoever rounds the ends."""
    ends = np.array(plain(found), dtype=float)
    return ends.shape == (2,) and np.allclose(ends, expected, rtol=0.01)


def _resampled(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> np.ndarray:
    rows = rng.integers(len(counts), size=(repeats, len(counts)))
    hits, predicted, gold = counts[rows].sum(axis=1).T
    return 200 * hits / np.maximum(predicted + gold, 1)


def _without_replacement(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> tuple:
    """Both of your ends are the F1 of the whole test set. Draw the sentences with replacement."""
    hits, predicted, gold = counts.sum(axis=0)
    score = 200 * hits / max(predicted + gold, 1)
    return score, score


def _ninety_percent(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> tuple:
    """You cut 5% off each end, which leaves 90%. Cut off 2.5%."""
    return tuple(np.percentile(_resampled(counts, repeats, rng), [5, 95]))


def _averages_sentences(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> tuple:
    """You average the sentences' own scores. Add up the drawn rows first, and work out one F1."""
    hits, predicted, gold = counts.T
    scores = 200 * hits / np.maximum(predicted + gold, 1)
    means = rng.choice(scores, (repeats, len(scores))).mean(axis=1)
    return tuple(np.percentile(means, [2.5, 97.5]))


def _percentiles_as_fractions(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> tuple:
    """np.percentile counts from 0 to 100. It takes 2.5 and 97.5, not 0.025 and 0.975."""
    return tuple(np.percentile(_resampled(counts, repeats, rng), [0.025, 0.975]))


def _as_fractions(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> tuple:
    """Your scores run from 0 to 1. Give them in percent."""
    return tuple(np.percentile(_resampled(counts, repeats, rng), [2.5, 97.5]) / 100)


@exercise(
    minutes=12,
    hints=[
        "Write a loop that runs `repeats` times. Each time, draw as many rows as `counts` has, add up their "
        "three columns, and work out one F1 from the three totals.",
        "`rng.choice(counts, len(counts))` draws rows with replacement, and `.sum(axis=0)` adds them up. "
        "Divide by `max(predicted + gold, 1)`.",
        "`np.percentile(scores, [2.5, 97.5])` gives the two ends.",
    ],
    cases=_interval_cases,
    observe=_seeded,
    same=_close,
    also_accepts=(list, np.ndarray),
    mistakes=[
        _without_replacement,
        _ninety_percent,
        _averages_sentences,
        _percentiles_as_fractions,
        _as_fractions,
    ],
)
def bootstrap_interval(counts: np.ndarray, repeats: int, rng: np.random.Generator) -> tuple[float, float]:
    low, high = np.percentile(_resampled(counts, repeats, rng), [2.5, 97.5]).tolist()
    return low, high


def _pair_cases() -> Iterator[tuple[Any, ...]]:
    yield np.array([23.0, 32.0, 11.0]), np.array([20.0, 30.0, 10.0])
    yield np.array([23.0, 32.0, 9.0]), np.array([20.0, 30.0, 10.0])
    yield np.array([10.0, 40.0, 25.0, 31.0, 18.0]), np.array([14.0, 41.0, 30.0, 29.0, 21.0])
    yield np.array([5.0, 7.0]), np.array([5.0, 7.0])
    yield np.array([20.1, 30.2, 10.0, 15.5]), np.array([20.0, 30.0, 10.3, 15.0])  # ties, but for rounding
    yield np.array([12.3, 13.3, 24.9, 23.9]), np.array([13.1, 14.6, 24.1, 24.7])  # rounding loses ties


def _flipped_means(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    signs = np.array(list(product([1, -1], repeat=len(a))))  # (patterns, runs)
    return (signs * (a - b)).mean(axis=1)


def _one_sided(a: np.ndarray, b: np.ndarray) -> float:
    """You count the means on one side of zero only. Compare absolute values, to count both sides."""
    return float(np.mean(_flipped_means(a, b) >= np.mean(a - b) - 1e-9))


def _signed_observed_mean(a: np.ndarray, b: np.ndarray) -> float:
    """The observed mean can be negative. Take its absolute value too."""
    return float(np.mean(np.abs(_flipped_means(a, b)) >= np.mean(a - b) - 1e-9))


def _strictly_further(a: np.ndarray, b: np.ndarray) -> float:
    """You leave out the means that are exactly as far from zero as the observed one. They count too."""
    return float(np.mean(np.abs(_flipped_means(a, b)) > abs(np.mean(a - b)) + 1e-9))


def _no_allowance(a: np.ndarray, b: np.ndarray) -> float:
    """Rounding has made some equal gaps come out too small. Subtract 1e-9 from the observed gap."""
    return float(np.mean(np.abs(_flipped_means(a, b)) >= abs(np.mean(a - b))))


@exercise(
    minutes=12,
    hints=[
        "Start from the differences, `a - b`. Multiply them by one pattern of signs. Take the mean, and then "
        "its absolute value. Do that for every pattern.",
        "`itertools.product([1, -1], repeat=k)` goes through all the patterns of k signs. A NumPy array "
        "times a tuple multiplies item by item.",
        "The p-value is the mean of a list of True and False, one for each pattern: "
        "`abs(flipped_mean) >= abs(observed_mean) - 1e-9`.",
    ],
    cases=_pair_cases,
    mistakes=[_one_sided, _signed_observed_mean, _strictly_further, _no_allowance],
)
def paired_test(a: np.ndarray, b: np.ndarray) -> float:
    observed = abs(np.mean(a - b))
    as_far = np.abs(_flipped_means(a, b)) >= observed - 1e-9
    return float(as_far.mean())
