"""Choose settings with few labels and no development set: FewNLU's multi-split (Zheng et al. 2022)."""

from collections.abc import Sequence
from typing import TypeVar

from absa_utils.data import few_shot

T = TypeVar("T")


def multi_splits(labelled: Sequence[T], k: int = 5) -> list[tuple[list[T], list[T]]]:
    """Cut the same few labels into a training half and a development half, in `k` random ways.

    Every setting is trained and scored on all `k`, and the best mean wins.
    """
    half = len(labelled) // 2
    shuffles = (few_shot(labelled, len(labelled), seed) for seed in range(k))
    return [(shuffled[:half], shuffled[half:]) for shuffled in shuffles]
