"""Lesson 04: the loss, the training loop, and prediction."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import SGD, Optimizer

from absa_utils.checks.attempts import Unusable
from absa_utils.checks.core import Function, exercise

Batches = list[tuple[Any, Tensor]]


def _loss_cases() -> Iterator[tuple[Any, ...]]:
    yield torch.tensor([[2.0, 1.0, 0.0]], requires_grad=True), torch.tensor([1])
    yield torch.tensor([[2.0, 1.0, 0.0], [0.0, 0.0, 3.0]], requires_grad=True), torch.tensor([1, 2])
    yield torch.tensor([[200.0, 0.0, 0.0]], requires_grad=True), torch.tensor([1])


def _adds_up(logits: Tensor, targets: Tensor) -> Tensor:
    """You add up the examples' losses. Take their mean."""
    return nn.functional.cross_entropy(logits, targets, reduction="sum")


def _mixes_the_rows(logits: Tensor, targets: Tensor) -> Tensor:
    """[:, targets] reads every row at every target. Put the row numbers in place of the colon."""
    return -logits.log_softmax(dim=1)[:, targets].mean()


def _rounds_to_zero(logits: Tensor, targets: Tensor) -> Tensor:
    """A tiny probability was rounded to 0, and the logarithm of 0 is minus infinity. Use log_softmax."""
    return nn.functional.nll_loss(logits.softmax(dim=1).log(), targets)


def _loses_the_gradient(logits: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.cross_entropy(logits, targets).detach()


@exercise(
    minutes=8,
    hints=[
        "There are three steps: the logarithms of the probabilities, then the one at each row's target, then "
        "minus their mean. `logits.log_softmax(dim=1)` is the first.",
        "Two lists of indices are paired item by item: `table[[0, 1], [1, 2]]` is row 0 at column 1, and "
        "row 1 at column 2.",
        "The first list is the row numbers, `torch.arange(len(targets))`, and the second is `targets`. "
        "Finish with `.mean()` and a minus sign.",
    ],
    cases=_loss_cases,
    mistakes=[_adds_up, _mixes_the_rows, _rounds_to_zero, _loses_the_gradient],
)
def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return nn.functional.cross_entropy(logits, targets)


class _Toy(nn.Module):
    """Three weights, which turn a number into three logits. It notes the mode in which it is called."""

    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.tensor([1.0, 0.0, -1.0]))
        self.modes: set[str] = set()

    def forward(self, inputs: list[float]) -> Tensor:
        self.modes.add("train" if self.training else "eval")
        return torch.tensor(inputs)[:, None] * self.weight


class _Progress(list):
    """Like the progress bar in which the lesson wraps its batches, this list has no indexing."""

    def __getitem__(self, position: Any) -> Any:
        raise Unusable(
            "The lesson's `batches` is a progress bar, which has no index. Loop over it with `for`."
        )


def _training_cases() -> Iterator[tuple[Any, ...]]:
    steps = [([1.0], torch.tensor([1])), ([2.0, -1.0], torch.tensor([2, 0])), ([0.5], torch.tensor([0]))]
    yield (steps[:1],)
    yield (steps,)


def _train_the_toy(function: Function, batches: Batches) -> dict[str, Any]:
    """Your function trains a toy model, which starts with the weights [1, 0, -1] and in eval mode."""
    model = _Toy().eval()
    losses = function(model, _Progress(batches), SGD(model.parameters(), lr=0.5))
    weights = [round(weight, 5) for weight in model.weight.tolist()]
    return {"returned": losses, "weights afterwards": weights, "mode while training": sorted(model.modes)}


def _loop(model: nn.Module, batches: Batches, optimizer: Optimizer, without: str = "") -> list[Any]:
    """The loop, or the loop without one of its parts."""
    model.train(without != "train")
    losses = []
    for inputs, targets in batches:
        loss = nn.functional.cross_entropy(model(inputs), targets)
        if without != "zero_grad":
            optimizer.zero_grad()
        loss.backward()
        if without != "step":
            optimizer.step()
        losses.append(loss if without == "item" else loss.item())
    return losses


def _never_clears(model: nn.Module, batches: Batches, optimizer: Optimizer) -> list[float]:
    """Each step's gradient is added to the last one's. Clear them with optimizer.zero_grad()."""
    return _loop(model, batches, optimizer, without="zero_grad")


def _never_moves(model: nn.Module, batches: Batches, optimizer: Optimizer) -> list[float]:
    """The weights have not moved. Call loss.backward(), then optimizer.step(), with no zero_grad between."""
    return _loop(model, batches, optimizer, without="step")


def _stays_in_eval_mode(model: nn.Module, batches: Batches, optimizer: Optimizer) -> list[float]:
    """The model is in eval mode, so dropout is off. Call model.train() first."""
    return _loop(model, batches, optimizer, without="train")


def _returns_tensors(model: nn.Module, batches: Batches, optimizer: Optimizer) -> list[float]:
    """You keep the losses as tensors. loss.item() gives the plain number."""
    return _loop(model, batches, optimizer, without="item")


@exercise(
    minutes=15,
    hints=[
        "Before the loop, set the mode and make an empty list. The loop is `for inputs, targets in "
        "batches:`. After it, return the list.",
        "In the loop, `model(inputs)` gives the logits, and your `cross_entropy` turns them and the targets "
        "into `loss`. Three calls then change the weights, and one line records the loss.",
        "The three calls are `optimizer.zero_grad()`, `loss.backward()` and `optimizer.step()`, in that "
        "order. What you append is `loss.item()`.",
    ],
    cases=_training_cases,
    observe=_train_the_toy,
    mistakes=[_never_clears, _never_moves, _stays_in_eval_mode, _returns_tensors],
)
def train(model: nn.Module, batches: Batches, optimizer: Optimizer) -> list[float]:
    return _loop(model, batches, optimizer)


def _prediction_cases() -> Iterator[tuple[Any, ...]]:
    yield ([[1.0]],)
    yield ([[1.0, 2.0], [-3.0]],)


def _ask_the_toy(function: Function, batches: list[list[float]]) -> dict[str, Any]:
    """Your function asks a toy model, which starts in train mode and gives x the logits [x, 0, -x]."""
    model = _Toy().train()
    logits = function(model, _Progress(batches))
    return {"returned": logits, "mode while predicting": sorted(model.modes)}


def _leaves_dropout_on(model: nn.Module, batches: list[Any]) -> Tensor:
    """The model is in train mode, so dropout would change its answers at random. Call model.eval()."""
    return torch.cat([model(inputs) for inputs in batches]).detach()


def _keeps_gradients(model: nn.Module, batches: list[Any]) -> Tensor:
    return torch.cat([model.eval()(inputs) for inputs in batches])


@exercise(
    minutes=5,
    hints=[
        "Two switches are needed, and neither does the other's job: `model.eval()` turns dropout off, and "
        "`with torch.no_grad():` turns the bookkeeping off.",
        "Make a list with `model(inputs)` for each batch. `torch.cat` joins a list of tensors end to end.",
    ],
    cases=_prediction_cases,
    observe=_ask_the_toy,
    mistakes=[_leaves_dropout_on, _keeps_gradients],
)
def predict(model: nn.Module, batches: list[Any]) -> Tensor:
    model.eval()
    with torch.no_grad():
        return torch.cat([model(inputs) for inputs in batches])
