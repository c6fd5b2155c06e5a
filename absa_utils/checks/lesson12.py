"""Lesson 12: a low-rank layer, and the loss of the two heads."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch.nn.functional import cross_entropy

from absa_utils.checks.core import exercise

Aspects = Sequence[tuple[list[int], int]]


def _layers() -> Iterator[tuple[Any, ...]]:
    weight = torch.tensor([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    a = torch.tensor([[1.0, 1.0, 1.0]], requires_grad=True)
    b = torch.tensor([[0.0], [1.0]], requires_grad=True)
    yield torch.tensor([[1.0, 2.0, 3.0]]), weight, torch.tensor([10.0, 10.0]), a, b, 0.5

    dice = torch.Generator().manual_seed(0)
    shapes = [(2, 2, 3), (3, 3), (3,), (2, 3), (3, 2)]
    x, weight, bias, a, b = (torch.randn(shape, generator=dice) for shape in shapes)
    # The gradient passes through x on its way to the layers below.
    yield x.requires_grad_(), weight, bias, a.requires_grad_(), b.requires_grad_(), 2.0


def _scale_on_everything(x: Any, weight: Any, bias: Any, a: Any, b: Any, scale: float) -> Any:
    """You scaled the frozen layer's output too. The scale is for the correction alone."""
    return scale * (x @ weight.T + bias + x @ a.T @ b.T)


def _no_scale(x: Any, weight: Any, bias: Any, a: Any, b: Any, scale: float) -> Any:
    """You left out the scale. Multiply the correction by it."""
    return x @ weight.T + bias + x @ a.T @ b.T


def _no_bias(x: Any, weight: Any, bias: Any, a: Any, b: Any, scale: float) -> Any:
    """You left out the frozen layer's bias."""
    return x @ weight.T + scale * (x @ a.T @ b.T)


@exercise(
    minutes=7,
    hints=[
        "Start with the frozen layer alone. As in `torch.nn.Linear`, `weight` has a row for each output.",
        "`x @ weight.T` takes the last dimension from inputs to outputs. `a` and `b` are laid out alike.",
        "Pass `x` through `a` and then through `b`, multiply that by `scale`, and add the frozen output.",
    ],
    cases=_layers,
    mistakes=[_scale_on_everything, _no_scale, _no_bias],
)
def low_rank(x: Any, weight: Any, bias: Any, a: Any, b: Any, scale: float) -> torch.Tensor:
    return torch.nn.functional.linear(x, weight + scale * b @ a, bias)


def _sentences() -> Iterator[tuple[Any, ...]]:
    yield torch.zeros(2, 6, requires_grad=True), [0, 1], [([1], 0)]
    logits = torch.randn(4, 6, generator=torch.Generator().manual_seed(0)).round(decimals=1)
    yield logits.clone().requires_grad_(), [0, 0, 0, 0], []
    yield logits.clone().requires_grad_(), [1, 2, 0, 1], [([0, 1], 1), ([3], 2)]


def _loss(logits: Any, tags: list[int], aspects: Aspects, reduction: str = "sum") -> torch.Tensor:
    total = 0.3 * cross_entropy(logits[:, :3], logits.new_tensor(tags).long(), reduction=reduction)
    for words, label in aspects:
        total = total - logits[words, 3:].mean(dim=0).log_softmax(dim=0)[label]
    return total


def _mean_over_words(logits: Any, tags: list[int], aspects: Aspects) -> torch.Tensor:
    """You take the mean of the words' losses. Ask `cross_entropy` for their sum, with reduction="sum"."""
    return _loss(logits, tags, aspects, "mean")


def _first_word_only(logits: Any, tags: list[int], aspects: Aspects) -> torch.Tensor:
    """You read each aspect's sentiment at its first word. Average the logits of all its words."""
    return _loss(logits, tags, [(words[:1], label) for words, label in aspects])


@exercise(
    minutes=12,
    hints=[
        "Do the tags first: their logits are `logits[:, :3]`, and the loss wants its labels as a tensor.",
        'For the tags, `cross_entropy(..., reduction="sum")`. Then add to that in a loop over the aspects.',
        "`logits[words, 3:]` has a row for each of an aspect's words. The rows' mean is three logits, "
        "which `cross_entropy` takes with `torch.tensor(label, device=logits.device)`.",
    ],
    cases=_sentences,
    mistakes=[_mean_over_words, _first_word_only],
)
def two_heads_loss(logits: Any, tags: list[int], aspects: Aspects) -> torch.Tensor:
    return _loss(logits, tags, aspects)
