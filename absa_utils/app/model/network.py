"""The analyzer's network: a frozen NLI encoder, a low-rank adapter, and one linear layer that reads it."""

import copy
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
import transformers

from absa_utils.app.model.cleaning import EDITION
from absa_utils.app.model.passages import Passage
from absa_utils.models import in_batches, load, plain
from absa_utils.reviews import SENTIMENTS

TAGS = ("O", "B", "I")
VERDICTS = ("positive", "negative")  # each is a yes or no of its own, so a passage can pass both
ANSWERS = (*SENTIMENTS, "not mentioned")
# The layer's twelve outputs. The first six are read at each word, and the rest at the passage's [CLS].
TAG, SENTIMENT, VERDICT, ANSWER = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 12)
ALPHA = 32  # the adapter's output is scaled by ALPHA / rank

Encoded = tuple[list[int], list[int]]  # token ids, and the positions of [CLS] and of each word's first token
Weights = dict[str, torch.Tensor]


class Network(torch.nn.Module):
    """A new one is the bare encoder. `trainable` and `merged` make copies that have an adapter."""

    def __init__(self, encoder: str, rank: int, device: str | None = None, edition: int = EDITION) -> None:
        super().__init__()
        # Dropout would take a quarter of the training time.
        no_dropout: dict[str, Any] = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.base_model: Any
        self.base_model, self.tokenizer = load(transformers.AutoModel, encoder, device, **no_dropout)
        self.rank, self.edition = rank, edition
        self.device = self.base_model.device
        self.head = torch.nn.Linear(self.base_model.config.hidden_size, ANSWER.stop, device=self.device)

    def encode(self, passage: Passage, aspect: str | None = None) -> Encoded:
        """With an `aspect`, the passage is the premise of Seoh et al.'s hypothesis about it."""
        if aspect:
            name = aspect if self.edition == 1 else aspect.lower()
            hypothesis = f"The {plain(name, self.tokenizer)} is good."
            return self.tokenizer(passage.text, hypothesis).input_ids, [0]
        tokens = self.tokenizer(passage.text, return_offsets_mapping=True)
        ends = [end for _, end in tokens.offset_mapping[:-1]]
        firsts = [bisect_right(ends, start) for start in passage.starts]
        return tokens.input_ids, [0, *firsts]

    def forward(self, rows: Sequence[Encoded]) -> list[torch.Tensor]:
        """For each row, (1 + words, 12) logits: those of [CLS], and then each word's."""
        tokens = [torch.tensor(ids) for ids, _ in rows]
        ids = torch.nn.utils.rnn.pad_sequence(tokens, batch_first=True).to(self.device)
        lengths = torch.tensor([len(each) for each in tokens])
        mask = torch.arange(ids.shape[1]) < lengths[:, None]
        states = self.base_model(ids, mask.long().to(self.device)).last_hidden_state
        with torch.autocast(self.device.type, enabled=False):  # in half precision, close logits would tie
            logits = self.head(states.float())
        return [row[positions] for row, (_, positions) in zip(logits, rows, strict=True)]

    def read(self, asked: Sequence[tuple[Passage, str | None]]) -> list[np.ndarray]:
        """The logits of each (passage, aspect or None). Reviews repeat themselves, so each is read once."""
        distinct = list(dict.fromkeys(asked))
        rows = [self.encode(passage, aspect) for passage, aspect in distinct]
        found = in_batches(self, self, rows, [len(ids) for ids, _ in rows], quiet=True)
        logits = {each: row.cpu().numpy() for each, row in zip(distinct, found, strict=True)}
        return [logits[each] for each in asked]

    def trainable(self, weights: Weights | None = None) -> Self:
        """A copy of the bare encoder with an adapter beside each linear layer: these weights, or new ones."""
        import peft  # slow to import, and only training needs it

        twin = self._copy()
        settings = peft.LoraConfig(r=self.rank, lora_alpha=ALPHA, target_modules="all-linear")
        twin.base_model = peft.get_peft_model(twin.base_model, settings)
        if weights:
            self._check(weights)
            twin.load_state_dict(weights, strict=False)
        return twin

    def adapter(self) -> Weights:
        """All that is trained in a `trainable` network."""
        return {name: w.detach().cpu().clone() for name, w in self.named_parameters() if w.requires_grad}

    def merged(self, weights: Weights) -> Self:
        """A copy of the bare encoder with the adapter added into its weights, where it costs no time."""
        self._check(weights)
        twin = self._copy().requires_grad_(False)
        for name, layer in twin._linear_layers().items():
            down = weights[f"{name}.lora_A.default.weight"].float()  # (rank, inputs)
            up = weights[f"{name}.lora_B.default.weight"].float()  # (outputs, rank)
            layer.weight += (up @ down * ALPHA / self.rank).to(self.device)
        twin.head.load_state_dict({"weight": weights["head.weight"], "bias": weights["head.bias"]})
        return twin

    def _copy(self) -> Self:
        """It shares the word embeddings, which are most of the encoder and never change."""
        shared = (self.base_model.get_input_embeddings(), self.tokenizer)
        return copy.deepcopy(self, {id(part): part for part in shared})

    def _linear_layers(self) -> dict[str, torch.nn.Linear]:
        """By the names that they have in an adapter's file."""
        modules = self.base_model.named_modules(prefix="base_model.base_model.model")
        return {name: module for name, module in modules if isinstance(module, torch.nn.Linear)}

    def _check(self, weights: Weights) -> None:
        adapted = {name.partition(".lora_")[0] for name in weights if ".lora_" in name}
        if adapted != self._linear_layers().keys():
            raise ValueError("This adapter does not fit the encoder.")
