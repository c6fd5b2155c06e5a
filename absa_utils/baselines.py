"""Seoh et al.'s no-prompt baselines: a new, random three-way layer on `[CLS] review [SEP] aspect [SEP]`."""

from pathlib import Path
from typing import Any, Literal, Self

import torch
import transformers
from safetensors.torch import load_file

from absa_utils.models import Batch, fit_review, load, plain
from absa_utils.reviews import Example
from absa_utils.scorer import Scorer


class HeadScorer(Scorer):
    """`cls` reads the final [CLS] state as it is. `nsp` first passes it through BERT's pooler and dropout."""

    arguments = ("head",)

    def __init__(
        self, model: str, head: Literal["cls", "nsp"], device: str | None = None, seed: int = 0
    ) -> None:
        torch.manual_seed(seed)
        self.head, size = head, len(self.labels)
        if head == "nsp":
            kind = transformers.AutoModelForSequenceClassification
            self.model, self.tokenizer = load(kind, model, device, num_labels=size)
        else:
            self.model, self.tokenizer = load(transformers.AutoModel, model, device)
            self.model.classifier = torch.nn.Linear(self.model.config.hidden_size, size).to(self.model.device)

    @classmethod
    def load(cls, folder: str | Path, device: str | None = None) -> Self:
        scorer = super().load(folder, device)
        if scorer.head == "cls":  # the new layer is no part of the encoder, so transformers leaves it out
            weights = load_file(Path(folder).expanduser() / "model.safetensors")
            layer = {name: weights[f"classifier.{name}"] for name in ("weight", "bias")}
            scorer.model.classifier.load_state_dict(layer)
        return scorer

    def encode(self, example: Example) -> list[Any]:
        aspect = plain(example.aspect, self.tokenizer)
        return [self.tokenizer(fit_review(example.text, example.span, aspect, self.tokenizer, 256), aspect)]

    def forward(self, batch: Batch) -> torch.Tensor:
        output = self.model(**batch)
        return output.logits if self.head == "nsp" else self.model.classifier(output.last_hidden_state[:, 0])
