"""What the cloze scorer, the entailment scorer and the no-prompt baselines have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch

from absa_utils.models import Batch, Model, Tokenizer, in_batches, pad
from absa_utils.prompts import Prompt
from absa_utils.reviews import SENTIMENTS, Example, Span, as_example
from absa_utils.schedules import Schedule, batches
from absa_utils.support import saved
from absa_utils.training import train

Questions = Iterable[Example | tuple[str, str | Span]]  # examples, or (text, aspect) pairs


class Scorer(ABC):
    """Gives each label a score for a (review, aspect) question. A subclass says how to ask and to read."""

    model: Model
    tokenizer: Tokenizer
    labels: tuple[str, ...] = SENTIMENTS
    losses: Sequence[float] = ()
    arguments: tuple[str, ...] = ()  # those of `__init__` that are saved beside the weights

    @abstractmethod
    def encode(self, example: Example) -> list[Any]:
        """The token sequences that ask this question: usually one, and two for entailment."""

    @abstractmethod
    def forward(self, batch: Batch) -> torch.Tensor:
        """The labels' logits for a padded batch: (examples, labels)."""

    def fit(self, examples: Sequence[Example], schedule: Schedule, seed: int = 0) -> Self:
        """Fine-tune every weight, with cross-entropy over the labels' logits."""
        if unknown := {example.label for example in examples} - set(self.labels):
            raise ValueError(f"Cannot train on the labels {unknown}: expected {', '.join(self.labels)}.")
        self.losses = train(self.model, batches(examples, schedule, seed), self.loss, schedule, seed)
        return self

    def loss(self, examples: Sequence[Example]) -> torch.Tensor:
        logits = self._run([self.encode(example) for example in examples])
        targets = [self.labels.index(str(example.label)) for example in examples]
        return torch.nn.functional.cross_entropy(logits, torch.tensor(targets, device=logits.device))

    def logits(self, examples: Questions) -> np.ndarray:
        """(examples, labels), with columns in the order of `labels`."""
        encoded = [self.encode(as_example(example)) for example in examples]
        lengths = [sum(len(row["input_ids"]) for row in rows) for rows in encoded]
        found = in_batches(self.model, lambda batch: self._run(batch).cpu().numpy(), encoded, lengths)
        return np.array(found, dtype=float).reshape(len(encoded), len(self.labels))

    def predict_proba(self, examples: Questions) -> np.ndarray:
        return torch.tensor(self.logits(examples)).softmax(dim=1).numpy()

    def predict(self, examples: Questions) -> list[str]:
        return [self.labels[best] for best in self.logits(examples).argmax(axis=1)]

    def save(self, folder: str | Path) -> None:
        settings = {name: getattr(self, name) for name in self.arguments}
        with saved.writing(folder, type(self), settings) as scratch:
            self.model.save_pretrained(scratch)
            self.tokenizer.save_pretrained(scratch)

    @classmethod
    def load(cls, folder: str | Path, device: str | None = None) -> Self:
        path, settings = saved.read(folder, cls)
        if "prompt" in settings:
            settings["prompt"] = Prompt(**settings["prompt"])
        return cls(**{"model": str(path), "device": device, **settings})

    def _run(self, encoded: list[list[Any]]) -> torch.Tensor:
        rows = [row for rows in encoded for row in rows]
        return self.forward(pad(rows, self.tokenizer, self.model.device)).float()
