"""Judge an aspect with an NLI model: its sentiment, and whether a sentence is about it at all."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from scipy.special import softmax

from absa_utils.app.meaning import Embedder
from absa_utils.entailment import EntailmentScorer
from absa_utils.models import fit_review, in_batches, pad, plain
from absa_utils.reviews import Example
from absa_utils.schedules import Schedule

# Chosen on development data: see docs/analyzer.md. The order is positive, negative, neutral.
UNTRAINED_SHIFT = np.array([0.0, 0.0, 0.0])
TEMPERATURE = {False: 1.0, True: 1.0}  # untrained, trained


class Judge(EntailmentScorer):
    """Seoh et al.'s entailment scorer, with a loss that a lopsided sample cannot lead astray."""

    trained = False
    _log_shares: torch.Tensor

    def tuned_copy(self) -> "Judge":
        """A copy to fine-tune. The word embeddings, most of the weights, stay frozen and are shared."""
        embeddings = self.model.get_input_embeddings().requires_grad_(False)
        twin = copy.copy(self)
        twin.model, twin.trained = copy.deepcopy(self.model, {id(embeddings): embeddings}), True
        return twin

    def tuned_weights(self) -> dict[str, torch.Tensor]:
        return {name: weight for name, weight in self.model.named_parameters() if weight.requires_grad}

    def learn(self, examples: Sequence[Example], seed: int) -> Self:
        counts = torch.tensor([sum(each.label == label for each in examples) + 1.0 for label in self.labels])
        self._log_shares = (counts / counts.sum()).log()
        return self.fit(examples, schedule_for(len(examples)), seed)

    def loss(self, examples: Sequence[Example]) -> torch.Tensor:
        """The classes' shares join the logits in training only, so the weights need not learn them."""
        logits = self._run([self.encode(example) for example in examples])
        targets = torch.tensor(
            [self.labels.index(str(each.label)) for each in examples], device=logits.device
        )
        return torch.nn.functional.cross_entropy(logits + self._log_shares.to(logits.device), targets)

    def predict_proba(self, examples: Sequence[Example]) -> np.ndarray:
        logits = self.logits(examples) + (0 if self.trained else UNTRAINED_SHIFT)
        return softmax(logits / TEMPERATURE[self.trained], axis=1)

    def relevance(self, examples: Sequence[Example], embed: Embedder) -> np.ndarray:
        """Above zero where the text is about the aspect, which it need not name."""
        encoded = []
        for example in examples:
            hypothesis = f"This is about the {plain(example.aspect, self.tokenizer)}."
            premise = fit_review(example.text, None, hypothesis, self.tokenizer, 512)
            encoded.append(self.tokenizer(premise, hypothesis))
        margins = in_batches(self.model, self._margins, encoded, [len(row.input_ids) for row in encoded])
        cosines = (embed([each.text for each in examples]) * embed([each.aspect for each in examples])).sum(
            axis=1
        )
        return 0.8 * np.array(margins) + 8 * cosines + 0.5

    def _margins(self, rows: list[Any]) -> list[float]:
        logits = self.model(**pad(rows, self.tokenizer, self.model.device)).logits
        return (logits[:, self.columns["entailment"]] - logits[:, self.columns["neutral"]]).tolist()


def schedule_for(n: int) -> Schedule:
    """20 steps for 16 labels and 40 for 64, and always at least one pass over them."""
    return Schedule(
        max(round(5 * math.sqrt(n)), math.ceil(n / 8)), 2e-5, 8, warmup=0.1, clip=1.0, reshuffle=True
    )
