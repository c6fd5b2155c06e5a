"""Ask a language model to fill a blank, and read the logits of the label words. Serves both papers."""

from typing import Any

import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_MASKED_LM_MAPPING_NAMES

from absa_utils.models import Batch, Model, Tokenizer, fit_review, load, load_config, plain
from absa_utils.prompts import Prompt
from absa_utils.reviews import Example
from absa_utils.scorer import Scorer
from absa_utils.support.speedups import word_logits


def load_language_model(name: str, device: str | None = None) -> tuple[Model, Tokenizer, bool]:
    """The model, its tokenizer, and whether it fills masks (BERT) or predicts the next word (GPT-2)."""
    masked = load_config(name).model_type in MODEL_FOR_MASKED_LM_MAPPING_NAMES
    kind = transformers.AutoModelForMaskedLM if masked else transformers.AutoModelForCausalLM
    model, tokenizer = load(kind, name, device, whole=True)
    return model, tokenizer, masked


def label_word_id(word: str, tokenizer: Tokenizer) -> int:
    """A label word follows a space, and in GPT-2's and RoBERTa's vocabularies the space is part of it."""
    ids = tokenizer(" " + word, add_special_tokens=False).input_ids
    if len(ids) != 1 or ids[0] == tokenizer.unk_token_id:
        pieces = tokenizer.convert_ids_to_tokens(ids)
        raise ValueError(f"A label word must be one token, but {word!r} becomes {pieces}.")
    return ids[0]


def label_word_ids(prompt: Prompt, tokenizer: Tokenizer) -> list[list[int]]:
    """The token ids of each label's words."""
    by_label = [[label_word_id(word, tokenizer) for word in prompt.words(name)] for name in prompt.verbalizer]
    every = [word for ids in by_label for word in ids]
    if len(set(every)) < len(every):
        raise ValueError(f"Two of these label words are the same token: {prompt.verbalizer}")
    return by_label


class ClozeScorer(Scorer):
    """score(label) = LM(verbalizer(label) | review + pattern(aspect)): Korat et al., equation 1.

    A label with several words gets the mean of their logits. `see_padding` lets the model attend to padding
    up to `max_length`, as PATE's released code does.
    """

    arguments = ("prompt", "max_length", "see_padding")

    def __init__(
        self,
        model: str,
        prompt: Prompt,
        device: str | None = None,
        max_length: int = 256,
        see_padding: bool = False,
    ) -> None:
        self.model, self.tokenizer, self.masked = load_language_model(model, device)
        self.prompt, self.max_length, self.see_padding = prompt, max_length, see_padding

    @property
    def labels(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.prompt.verbalizer)

    def encode(self, example: Example) -> list[Any]:
        tokenizer, aspect = self.tokenizer, plain(example.aspect, self.tokenizer)
        if self.masked:
            question = self.prompt.fill(aspect, tokenizer.mask_token)
        else:
            question = self.prompt.before_mask(aspect)
        review = fit_review(example.text, example.span, question, tokenizer, self.max_length)
        if not self.masked:
            return [tokenizer(f"{review} {question}", add_special_tokens=False)]
        if self.prompt.own_segment:
            return [tokenizer(review, question)]
        return [tokenizer(f" {review} {question}")]

    def forward(self, batch: Batch) -> torch.Tensor:
        if self.masked:
            blank: Any = batch["input_ids"] == self.tokenizer.mask_token_id
            if blank.sum() != len(blank):
                raise ValueError(f"Write the blank as {{mask}} alone: {self.prompt.pattern!r}")
        else:  # the last real token of each row
            blank = (torch.arange(len(batch["input_ids"])), batch["attention_mask"].sum(dim=1) - 1)
        by_label = label_word_ids(self.prompt, self.tokenizer)
        words = [word for ids in by_label for word in ids]
        padded_to = self.max_length if self.see_padding else None
        logits = word_logits(self.model, batch, blank, words, padded_to)  # .logits[blank][:, words]
        parts = logits.split([len(ids) for ids in by_label], dim=1)
        return torch.stack([part.mean(dim=1) for part in parts], dim=1)
