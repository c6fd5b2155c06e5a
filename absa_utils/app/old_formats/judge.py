"""Judge an aspect with an NLI model: its sentiment, and whether a sentence is about it at all."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from scipy.special import softmax

from absa_utils.app.model.embeddings import Embedder
from absa_utils.entailment import EntailmentScorer
from absa_utils.models import Batch, fit_review, in_batches, pad, plain
from absa_utils.reviews import Example

NEUTRAL_SHIFT = -4.0  # to an NLI model, whatever is not strictly entailed is neutral, which is far too much
VOTE_SCALE = 0.55
SURE = 0.6  # an answer to "is good" that is this probable is not checked against "is bad"


class Judge(EntailmentScorer):
    """Seoh et al.'s entailment scorer, less fond of neutral."""

    temperature = 1.5

    def forward(self, batch: Batch) -> torch.Tensor:
        return super().forward(batch) + torch.tensor([0, 0, NEUTRAL_SHIFT], device=self.model.device)

    def predict_proba(self, examples: Iterable[Any]) -> np.ndarray:
        return softmax(self.logits(examples) / self.temperature, axis=1)

    def relevance(self, examples: Sequence[Example], embed: Embedder) -> np.ndarray:
        """Above zero where the text is about the aspect, which it need not name."""
        encoded = []
        for example in examples:
            hypothesis = f"This is about the {plain(example.aspect, self.tokenizer)}."
            premise = fit_review(example.text, None, hypothesis, self.tokenizer, 512)
            encoded.append(self.tokenizer(premise, hypothesis))
        logits = self._nli_logits(encoded)
        margins = logits[:, 0] - logits[:, 2]
        texts = embed([each.text for each in examples])
        aspects = embed([each.aspect for each in examples])
        return 0.8 * margins + 8 * (texts * aspects).sum(axis=1) + 0.5

    def _nli_logits(self, rows: list[Any]) -> np.ndarray:
        """(rows, 3): entailment, contradiction and neutral."""
        columns = [self.columns[name] for name in ("entailment", "contradiction", "neutral")]

        def run(batch: list[Any]) -> np.ndarray:
            logits = self.model(**pad(batch, self.tokenizer, self.model.device)).logits
            return logits[:, columns].float().cpu().numpy()

        found = in_batches(self.model, run, rows, [len(row["input_ids"]) for row in rows])
        return np.array(found, dtype=float).reshape(len(rows), 3)


class VotingJudge(Judge):
    """Format 2's fitted judge. Contradicting "is good" is negative, and contradicting "is bad" positive."""

    temperature = 1.2

    def __init__(self, folder: str, device: str, shift: Sequence[float]) -> None:
        super().__init__(folder, device=device)
        self.shift = shift

    def logits(self, examples: Iterable[Any]) -> np.ndarray:
        encoded = [self.encode(example) for example in examples]
        votes = VOTE_SCALE * self._nli_logits([good for good, _ in encoded])
        unsure = np.flatnonzero(softmax(votes + self.shift, axis=1).max(axis=1) <= SURE)
        against = VOTE_SCALE * self._nli_logits([encoded[i][1] for i in unsure])
        votes[unsure] = (votes[unsure] + against[:, [1, 0, 2]]) / 2
        return votes + self.shift
