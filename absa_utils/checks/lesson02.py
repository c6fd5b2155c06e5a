"""Lesson 02: the prompt, the blank's position, and the verbalizer."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import torch
from torch import Tensor
from transformers import AutoTokenizer

from absa_utils.checks.batches import require_batch
from absa_utils.checks.core import Function, exercise
from absa_utils.models import Tokenizer
from absa_utils.support.checkpoints import BERT, REVISIONS


@cache
def _tokenizer() -> Tokenizer:
    return AutoTokenizer.from_pretrained(BERT, revision=REVISIONS[BERT])


def _prompt_cases() -> Iterator[tuple[Any, ...]]:
    yield _tokenizer(), "The {aspect} is {mask}.", ["Great sound."], ["sound"]
    yield _tokenizer(), "A {mask} {aspect}!", ["Loud fan.", "The screen is too dim."], ["fan", "screen"]


def _read_batch(function: Function, tokenizer: Tokenizer, pattern: str, texts: list, aspects: list) -> Any:
    """We call your function, and spell out the batch that it returns."""
    batch = function(tokenizer, pattern, texts, aspects)
    require_batch(batch, ("input_ids", "token_type_ids", "attention_mask"))
    batch = batch.to("cpu")
    return {
        "tokens": [" ".join(tokenizer.convert_ids_to_tokens(row.tolist())) for row in batch.input_ids],
        "token_type_ids": ["".join(map(str, row)) for row in batch.token_type_ids.tolist()],
    }


def _questions(pattern: str, aspects: list[str]) -> list[str]:
    return [pattern.format(aspect=aspect, mask="[MASK]") for aspect in aspects]


def _joins_the_segments(tokenizer: Tokenizer, pattern: str, texts: list[str], aspects: list[str]) -> Any:
    """You join the review and the question into one string. Give the tokenizer two lists."""
    joined = [" ".join(pair) for pair in zip(texts, _questions(pattern, aspects), strict=True)]
    return tokenizer(joined, padding=True, return_tensors="pt")


def _asks_first(tokenizer: Tokenizer, pattern: str, texts: list[str], aspects: list[str]) -> Any:
    """You put the question first. The review is the first segment."""
    return tokenizer(_questions(pattern, aspects), texts, padding=True, return_tensors="pt")


def _returns_lists(tokenizer: Tokenizer, pattern: str, texts: list[str], aspects: list[str]) -> Any:
    return tokenizer(texts, _questions(pattern, aspects), padding=True)


@exercise(
    minutes=7,
    hints=[
        "There are two steps. Make a list of questions, one for each aspect. Then call the tokenizer once, "
        "with the list of texts and the list of questions.",
        "`pattern.format(aspect=..., mask=...)` fills the two slots. The tokenizer knows how its model "
        "spells the blank: `tokenizer.mask_token`.",
        '`tokenizer(first_list, second_list, padding=True, return_tensors="pt")` pairs the lists item by '
        "item. Return what it returns.",
    ],
    cases=_prompt_cases,
    observe=_read_batch,
    mistakes=[_joins_the_segments, _asks_first, _returns_lists],
)
def encode(tokenizer: Tokenizer, pattern: str, texts: list[str], aspects: list[str]) -> Any:
    questions = [pattern.format(aspect=aspect, mask=tokenizer.mask_token) for aspect in aspects]
    return tokenizer(texts, questions, padding=True, return_tensors="pt")


def _numbered(rows: int, positions: int) -> Tensor:
    """Logits for a vocabulary of two, whose digits spell out their row, position and token."""
    hundreds = 100.0 * torch.arange(rows).reshape(rows, 1, 1)
    tens = 10.0 * torch.arange(positions).reshape(1, positions, 1)
    return hundreds + tens + torch.tensor([1.0, 2.0])


def _mask_cases() -> Iterator[tuple[Any, ...]]:
    yield _numbered(2, 3), torch.tensor([[7, 103, 8], [7, 8, 103]]), 103
    yield _numbered(1, 3), torch.tensor([[103, 7, 8]]), 103
    yield _numbered(3, 3), torch.tensor([[7, 8, 4], [4, 103, 0], [7, 4, 0]]), 4


def _one_position_for_all(logits: Tensor, input_ids: Tensor, mask_id: int) -> Tensor:
    """You read every row at the first row's mask. Each row has its own position."""
    return logits[:, input_ids[0].tolist().index(mask_id)]


def _every_position_for_all(logits: Tensor, input_ids: Tensor, mask_id: int) -> Tensor:
    """logits[:, positions] reads every row at every position. Put the row numbers in place of the colon."""
    return logits[:, (input_ids == mask_id).nonzero()[:, 1]]


@exercise(
    minutes=7,
    hints=[
        "`input_ids == mask_id` is a table of True and False, of shape (examples, positions), with one True "
        "in each row. Print it.",
        "Those are also the first two dimensions of `logits`. Indexing a tensor with a table of True and "
        "False keeps the entries where it is True, and leaves the remaining dimension whole.",
        "So one pair of square brackets is enough: `logits[...]`, with the table from hint 1 inside. A loop "
        "over the rows, followed by `torch.stack`, is right too.",
    ],
    cases=_mask_cases,
    mistakes=[_one_position_for_all, _every_position_for_all],
)
def logits_at_mask(logits: Tensor, input_ids: Tensor, mask_id: int) -> Tensor:
    return logits[input_ids == mask_id]


def _word_cases() -> Iterator[tuple[Any, ...]]:
    yield torch.tensor([[9.0, 2.0, 1.0, 0.0]]), [1, 2, 3]
    yield torch.tensor([[0.0, 1.0, 2.0, 3.0, 4.0], [2.0, 0.0, -1.0, 5.0, 2.0]]), [4, 0, 2]
    yield torch.tensor([[1.0, -3.0, 0.5]]), [2, 0]


def _softmax_first(at_blank: Tensor, word_ids: list[int]) -> Tensor:
    """You take the softmax over the whole vocabulary. Keep the label words first, and then take it."""
    return at_blank.softmax(dim=1)[:, word_ids]


def _softmax_down_the_columns(at_blank: Tensor, word_ids: list[int]) -> Tensor:
    """You take the softmax across the examples. It should run across the words, which are dimension 1."""
    return at_blank[:, word_ids].softmax(dim=0)


def _no_softmax(at_blank: Tensor, word_ids: list[int]) -> Tensor:
    """Those are the right logits. Now turn them into probabilities."""
    return at_blank[:, word_ids]


@exercise(
    minutes=5,
    hints=[
        "First keep the label words' columns, which gives a tensor of shape (examples, labels). Then take "
        "the softmax.",
        "A list can be an index: `table[:, [4, 0]]` is columns 4 and 0 of every row, in that order.",
        "`tensor.softmax(dim=1)` makes each row add up to 1.",
    ],
    cases=_word_cases,
    mistakes=[_softmax_first, _softmax_down_the_columns, _no_softmax],
)
def label_probabilities(at_blank: Tensor, word_ids: list[int]) -> Tensor:
    return at_blank[:, word_ids].softmax(dim=1)


def _end_cases() -> Iterator[tuple[Any, ...]]:
    yield _numbered(2, 3), torch.tensor([[1, 1, 0], [1, 0, 0]])
    yield _numbered(3, 3), torch.tensor([[1, 1, 1], [1, 0, 0], [1, 1, 0]])
    yield _numbered(1, 2), torch.tensor([[1, 1]])


def _reads_the_padding(logits: Tensor, attention_mask: Tensor) -> Tensor:
    """You read the last position of every row, which is padding in the shorter ones."""
    return logits[:, -1]


def _one_too_far(logits: Tensor, attention_mask: Tensor) -> Tensor:
    """You read one position too far. Positions count from 0, so the last of n tokens is at n - 1."""
    return logits[torch.arange(len(logits)), attention_mask.sum(dim=1)]


def _every_end_for_all(logits: Tensor, attention_mask: Tensor) -> Tensor:
    """logits[:, positions] reads every row at every position. Put the row numbers in place of the colon."""
    return logits[:, attention_mask.sum(dim=1) - 1]


@exercise(
    minutes=7,
    hints=[
        "How many real tokens does each row have? `attention_mask.sum(dim=1)` counts them. At which position "
        "is the last of them?",
        "Two lists of indices are paired item by item: `logits[[0, 1], [5, 3]]` is row 0 at position 5, and "
        "row 1 at position 3.",
        "The first list is the row numbers, `torch.arange(len(logits))`. The second is the counts less one.",
    ],
    cases=_end_cases,
    mistakes=[_reads_the_padding, _one_too_far, _every_end_for_all],
)
def logits_at_end(logits: Tensor, attention_mask: Tensor) -> Tensor:
    return logits[torch.arange(len(logits)), attention_mask.sum(dim=1) - 1]
