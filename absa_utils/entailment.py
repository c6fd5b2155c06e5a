"""Sentiment as natural language inference: Seoh et al., section 3.2."""

from typing import Any

import torch
import transformers

from absa_utils.models import Batch, fit_review, load, plain
from absa_utils.prompts import SENTIMENT_PROMPTS, Prompt
from absa_utils.reviews import Example
from absa_utils.scorer import Scorer
from absa_utils.support.checkpoints import NLI_LABEL_ORDERS, SMALL_NLI

NLI_LABELS = ("entailment", "neutral", "contradiction")


def nli_columns(name: str, id2label: dict[int, str]) -> dict[str, int]:
    """Which output is which. Checkpoints differ, so this is read from the checkpoint and never assumed."""
    order = NLI_LABEL_ORDERS.get(name) or [label.lower() for _, label in sorted(id2label.items())]
    if sorted(order) != sorted(NLI_LABELS):
        raise ValueError(
            f"{name} calls its outputs {list(order)}, where an NLI model needs {list(NLI_LABELS)} in some "
            "order. If it is an NLI model, save a copy whose config.json has those names in id2label."
        )
    return {label: order.index(label) for label in NLI_LABELS}


class EntailmentScorer(Scorer):
    """The review is the premise. The hypotheses say that the aspect is good, and that it is bad.

    A label with several words has a hypothesis for each, and gets the mean of their logits.
    """

    arguments = ("prompt", "max_length")

    def __init__(
        self,
        model: str = SMALL_NLI,
        prompt: Prompt = SENTIMENT_PROMPTS["is"],
        device: str | None = None,
        max_length: int = 256,
    ) -> None:
        self.model, self.tokenizer = load(transformers.AutoModelForSequenceClassification, model, device)
        self.columns = nli_columns(model, self.model.config.id2label)
        self.model.config.id2label = {i: label for label, i in self.columns.items()}  # kept when saved
        self.prompt, self.max_length = prompt, max_length

    def hypotheses(self, aspect: str) -> list[str]:
        words = self.prompt.words("positive") + self.prompt.words("negative")
        return [self.prompt.fill(aspect, word) for word in words]

    def encode(self, example: Example) -> list[Any]:
        hypotheses = self.hypotheses(plain(example.aspect, self.tokenizer))
        premise = fit_review(example.text, example.span, hypotheses[0], self.tokenizer, self.max_length)
        return [self.tokenizer(premise, hypothesis) for hypothesis in hypotheses]

    def forward(self, batch: Batch) -> torch.Tensor:
        counts = [len(self.prompt.words(label)) for label in ("positive", "negative")]
        logits = self.model(**batch).logits.view(-1, sum(counts), 3)  # (examples, hypotheses, 3)
        good, bad = (part.mean(dim=1) for part in logits.split(counts, dim=1))
        entailment, neutral = self.columns["entailment"], self.columns["neutral"]
        # Logits, as in the authors' runs. The paper says probabilities, which can rank differently.
        scores = [good[:, entailment], bad[:, entailment], (good[:, neutral] + bad[:, neutral]) / 2]
        return torch.stack(scores, dim=1)
