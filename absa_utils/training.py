"""The one training loop. Every method brings its own batches and its own loss."""

import math
import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers

from absa_utils.models import Model, mixed_precision, progress
from absa_utils.schedules import Schedule
from absa_utils.support.speedups import skip_padding
from absa_utils.support.storage import atomic

T = TypeVar("T")
CHECKPOINT_SECONDS = 600


def train(
    model: Model,
    batches: Iterable[T],
    loss_of: Callable[[T], torch.Tensor],
    schedule: Schedule,
    seed: int,
    checkpoint: Path | None = None,
) -> list[float]:
    """Train in place and return each step's loss. With a `checkpoint` file, a killed run goes on from it."""
    optimizer = _optimizer(model, schedule)
    rate = _learning_rate(optimizer, schedule)
    parts = {"model": model, "optimizer": optimizer, "rate": rate}
    losses: list[float] = []
    if checkpoint and checkpoint.exists():
        losses = _restore(parts, checkpoint)
    lowest, best_weights, saved_at = math.inf, None, time.monotonic()

    model.train()
    remaining = islice(batches, len(losses), schedule.steps)
    for batch in progress(remaining, "Training", initial=len(losses), total=schedule.steps, unit="step"):
        torch.manual_seed(hash((seed, len(losses))))  # so a resumed run draws the same dropout and masks
        with mixed_precision(model.device), skip_padding(model):
            loss = loss_of(batch)
        losses.append(loss.item())
        if not math.isfinite(losses[-1]):
            raise FloatingPointError(f"The loss is {losses[-1]} at step {len(losses)}. Try a lower rate.")

        loss.backward()
        if schedule.clip:
            torch.nn.utils.clip_grad_norm_(model.parameters(), schedule.clip)
        if schedule.early_epsilon:  # PyTorch adds it after the correction, so scale it to match
            for group in optimizer.param_groups:
                group["eps"] = schedule.epsilon / math.sqrt(1 - group["betas"][1] ** len(losses))
        optimizer.step()
        rate.step()
        optimizer.zero_grad()

        if schedule.keep_best_every and len(losses) % schedule.keep_best_every == 0 and losses[-1] < lowest:
            lowest, best_weights = losses[-1], None  # free the old copy before making the new one
            best_weights = {name: weight.clone() for name, weight in model.state_dict().items()}
        if checkpoint and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            _save(parts, losses, checkpoint)
            saved_at = time.monotonic()

    if best_weights:
        model.load_state_dict(best_weights)
    model.eval()
    return losses


def _optimizer(model: Model, schedule: Schedule) -> torch.optim.AdamW:
    decaying, exempt = [], []
    for name, weight in model.named_parameters():
        decays = weight.ndim > 1 or schedule.decay_norms
        if name.endswith("bias"):
            decays = schedule.decay_biases
        if decays:
            decaying.append(weight)
        else:
            exempt.append(weight)
    groups: list[dict[str, Any]] = [{"params": decaying}, {"params": exempt, "weight_decay": 0.0}]
    return torch.optim.AdamW(
        groups, schedule.learning_rate, eps=schedule.epsilon, weight_decay=schedule.weight_decay, fused=True
    )


def _learning_rate(optimizer: torch.optim.Optimizer, schedule: Schedule) -> Any:
    warmup, horizon = int(schedule.warmup * schedule.steps), schedule.horizon or schedule.steps
    if schedule.decay == "linear":
        return transformers.get_linear_schedule_with_warmup(optimizer, warmup, horizon)
    return transformers.get_cosine_with_hard_restarts_schedule_with_warmup(optimizer, warmup, horizon, 3)


def _save(parts: dict[str, Any], losses: list[float], path: Path) -> None:
    with atomic(path) as scratch, scratch.open("wb") as file:
        torch.save({"losses": losses, **{name: part.state_dict() for name, part in parts.items()}}, file)


def _restore(parts: dict[str, Any], path: Path) -> list[float]:
    state = torch.load(path, map_location="cpu", weights_only=True)
    for name, part in parts.items():
        part.load_state_dict(state[name])
    return state["losses"]
