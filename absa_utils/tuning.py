"""Choose settings with few labels and no development set: FewNLU's multi-split (Zheng et al. 2022)."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from sklearn.model_selection import ParameterGrid

from absa_utils.data import few_shot

T = TypeVar("T")


def multi_splits(labelled: Sequence[T], k: int = 5) -> list[tuple[list[T], list[T]]]:
    """Cut the same few labels into a training half and a development half, in `k` random ways."""
    half = len(labelled) // 2
    shuffles = (few_shot(labelled, len(labelled), seed) for seed in range(k))
    return [(shuffled[:half], shuffled[half:]) for shuffled in shuffles]


def trials(space: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Every combination of the values in a search space."""
    return list(ParameterGrid(space))


def best_trial(scores: Iterable[Sequence[float]]) -> int:
    """The position of the trial with the best mean over its splits. The first wins a tie."""
    means = [sum(splits) / len(splits) for splits in scores]
    return means.index(max(means))
