"""Go on pre-training a language model on unlabelled reviews."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, Self

import torch

from absa_utils.candidates import SPACY_MODEL, load_spacy
from absa_utils.cloze import load_language_model
from absa_utils.models import Batch, plain
from absa_utils.reviews import overlap
from absa_utils.schedules import Schedule
from absa_utils.support.speedups import word_logits
from absa_utils.training import train

# `random` is PATE's masking. Seoh et al. mask `content_words` for BERT, and use `causal` for GPT-2.
Objective = Literal["random", "content_words", "causal"]
CONTENT_TAGS = ("ADJ", "NOUN", "PROPN")
MASK_RATE = 0.15


class Pretrainer:
    """With `released_code`, each text starts with a space and attends to padding, as in PATE's code."""

    def __init__(
        self,
        model: str,
        objective: Objective,
        max_length: int = 128,
        spacy_model: str = SPACY_MODEL,
        device: str | None = None,
        released_code: bool = False,
    ) -> None:
        self.model, self.tokenizer, masked = load_language_model(model, device)
        if masked == (objective == "causal"):
            raise ValueError(f"{model} cannot be trained with the objective {objective!r}.")
        self.objective, self.max_length, self.released_code = objective, max_length, released_code
        self.nlp = load_spacy(spacy_model) if objective == "content_words" else None

    def encode(self, texts: Sequence[str]) -> tuple[Batch, torch.Tensor]:
        """A padded batch, and which of its tokens the model may be asked to predict."""
        texts = [plain(text, self.tokenizer) for text in texts]
        if self.released_code:
            texts = [" " + text for text in texts]
        options = {"padding": True, "truncation": True, "max_length": self.max_length}
        batch = self.tokenizer(texts, **options, return_offsets_mapping=True, return_tensors="pt")
        offsets = batch.pop("offset_mapping")  # (texts, tokens, 2); (0, 0) for padding and special tokens
        eligible = offsets[:, :, 1] > 0
        if self.nlp:  # the authors tag the text as uncased BERT sees it
            seen = (text[: int(row.max())].lower() for text, row in zip(texts, offsets, strict=True))
            for row, doc in enumerate(self.nlp.pipe(seen)):
                content = [(word.idx, word.idx + len(word)) for word in doc if word.pos_ in CONTENT_TAGS]
                inside = [any(overlap(piece, word) for word in content) for piece in offsets[row].tolist()]
                eligible[row] = torch.tensor(inside)
        return dict(batch), eligible

    def corrupt(self, ids: torch.Tensor, eligible: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Choose 15% of the eligible tokens. Of those, mask 80%, swap 10% at random and leave 10%."""
        chosen = eligible & (torch.rand(ids.shape) < MASK_RATE)
        fate = torch.rand(ids.shape)
        ids = torch.where(chosen & (fate < 0.8), self.tokenizer.mask_token_id, ids)
        return torch.where(chosen & (fate >= 0.9), torch.randint_like(ids, len(self.tokenizer)), ids), chosen

    def token_losses(self, texts: Sequence[str]) -> torch.Tensor:
        """The cross-entropy of each token that the model has to predict in these texts."""
        batch, eligible = self.encode(texts)
        ids = batch["input_ids"]
        if self.objective == "causal":  # each position predicts the next token
            asked, targets = eligible.roll(-1, dims=1), ids.roll(-1, dims=1)
            asked[:, -1] = False
        else:
            targets = ids
            batch["input_ids"], asked = self.corrupt(ids, eligible)
        device = self.model.device
        batch = {name: rows.to(device) for name, rows in batch.items()}
        padded_to = self.max_length if self.released_code else None
        logits = word_logits(self.model, batch, asked.to(device), padded_to=padded_to)
        return torch.nn.functional.cross_entropy(logits, targets[asked].to(device), reduction="none")

    def loss(self, texts: Sequence[str]) -> torch.Tensor:
        losses = self.token_losses(texts)
        return losses.sum() / max(len(losses), 1)  # a batch of short texts may have nothing masked

    def held_out_loss(self, texts: Sequence[str]) -> float:
        """The mean loss per predicted token. The masks are the same at every call."""
        torch.manual_seed(0)
        with torch.no_grad():
            losses = [self.token_losses(texts[first : first + 8]) for first in range(0, len(texts), 8)]
        return torch.cat(losses).mean().item()

    def fit(
        self, batches: Iterable[list[str]], schedule: Schedule, seed: int = 0, checkpoint: Path | None = None
    ) -> Self:
        self.losses = train(self.model, batches, self.loss, schedule, seed, checkpoint)
        return self

    def save(self, folder: Path) -> None:
        """The folder then serves wherever a model's name does."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
