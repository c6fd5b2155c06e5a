"""How long and how fast to train, and in which order the examples come."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Schedule:
    """The defaults are PATE's: AdamW, linear decay to zero, no warm-up, no clipping, a fixed order."""

    steps: int
    learning_rate: float = 2e-5
    batch_size: int = 8
    warmup: float = 0.0  # as a share of the steps
    decay: Literal["linear", "cosine_restarts"] = "linear"
    horizon: int | None = None  # the step at which the rate would reach zero, if not the last
    weight_decay: float = 0.0
    decay_norms: bool = False  # whether LayerNorm weights decay too
    decay_biases: bool = False
    epsilon: float = 1e-8
    early_epsilon: bool = False  # add it before Adam's bias correction, as PATE's released code does
    clip: float | None = None
    reshuffle: bool = False
    keep_best_every: int | None = None  # keep the weights with the lowest loss among every k-th step

    def __post_init__(self) -> None:
        if self.steps < 0 or self.batch_size < 1 or self.learning_rate <= 0:
            raise ValueError("A schedule needs steps >= 0, batch_size >= 1 and learning_rate > 0.")


def as_released(schedule: Schedule) -> Schedule:
    """The schedule with Adam's epsilon as PATE's released code has it. The paper prints 1e-8."""
    return replace(schedule, epsilon=1e-6, early_epsilon=True)


def sentiment_schedule(
    method: str, n: int, epochs: int = 20, learning_rate: float = 2e-5, batch_size: int | None = None
) -> Schedule:
    """Seoh et al.'s fine-tuning on `n` examples.

    There is no validation set: they keep the epoch whose last batch had the lowest training loss.
    """
    nli, gpt2 = method == "bert_nli", method == "gpt2_lm"
    batch_size = batch_size or {"bert_nli": 8, "gpt2_lm": 15}.get(method, 16)
    steps_per_epoch = math.ceil(n / batch_size)
    return Schedule(
        steps=epochs * steps_per_epoch,
        learning_rate=learning_rate,
        batch_size=batch_size,
        warmup=0.1 if nli else 0.15,
        decay="linear" if nli or gpt2 else "cosine_restarts",
        horizon=epochs * n if nli else None,  # counted in examples, so NLI's rate ends near its peak
        weight_decay=0.01,
        decay_norms=nli or gpt2,
        decay_biases=nli,
        epsilon=1e-6,
        clip=None if nli else 1.0,
        reshuffle=True,
        keep_best_every=steps_per_epoch,
    )


def batches(items: Sequence[T], schedule: Schedule, seed: int) -> Iterator[list[T]]:
    """Go through the items epoch after epoch, without end."""
    if not items:
        raise ValueError("There is nothing to train on.")
    order, shuffler = list(items), random.Random(seed)
    while True:
        if schedule.reshuffle:
            shuffler.shuffle(order)
        for first in range(0, len(order), schedule.batch_size):
            yield order[first : first + schedule.batch_size]
