"""The primer: from logits to probabilities."""

from collections.abc import Iterator
from typing import Any

import torch

from absa_utils.checks.core import exercise


def _cases() -> Iterator[tuple[Any, ...]]:
    for logits in ([2.0, 1.0, 0.0], [0.0, 0.0], [-1.0, 3.0, -4.0, 0.5]):
        yield (torch.tensor(logits, requires_grad=True),)  # the primer trains through this function


def _divides_the_logits(logits: torch.Tensor) -> torch.Tensor:
    """You divide the logits themselves by their total. Take the exponential of each first."""
    return logits / logits.sum()


def _forgets_to_divide(logits: torch.Tensor) -> torch.Tensor:
    """Your numbers are positive, but they do not add up to 1 yet."""
    return logits.exp()


def _divides_by_the_wrong_total(logits: torch.Tensor) -> torch.Tensor:
    """You divide by the total of the logits. Divide by the total of their exponentials."""
    return logits.exp() / logits.sum()


def _sums_too_early(logits: torch.Tensor) -> torch.Tensor:
    """You add the logits up before you take the exponential. Take the exponentials first, then their sum."""
    return logits.exp() / logits.sum().exp()


@exercise(
    minutes=3,
    hints=[
        "There are two steps, and neither needs a loop: make every number positive, then scale them all.",
        "`logits.exp()` takes the exponential of each number. Give the result a name, and divide it by its "
        "own `.sum()`.",
    ],
    cases=_cases,
    mistakes=[_divides_the_logits, _forgets_to_divide, _divides_by_the_wrong_total, _sums_too_early],
)
def softmax(logits: torch.Tensor) -> torch.Tensor:
    return logits.softmax(dim=0)
