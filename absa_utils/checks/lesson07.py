"""Lesson 07: the pre-training batch, its loss, which tokens to mask, and the next word's loss."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import torch
import transformers
from spacy.tokens import Doc
from spacy.vocab import Vocab
from torch import Tensor
from torch.nn.functional import cross_entropy

from absa_utils.checks.attempts import Unusable, require
from absa_utils.checks.core import Function, exercise
from absa_utils.checks.toys import toy
from absa_utils.models import Model
from absa_utils.pretraining import CONTENT_TAGS, MASK_RATE
from absa_utils.reviews import Span, overlap

IGNORE = -100


def _batch_cases() -> Iterator[tuple[Any, ...]]:
    yield 103, 30_000
    yield 4, 500


def _shares(function: Function, mask_id: int, vocabulary: int) -> Any:
    """We call your function on 4,000 rows of 50 tokens, of which 30 are eligible, and count what happens."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        original = torch.randint(200, 300, (4000, 50))
        ids, eligible = original.clone(), (torch.arange(50) >= 20).repeat(4000, 1)
        inputs, labels = _two_tables(function(ids, eligible.clone(), mask_id, vocabulary), ids.shape)
        _, again = function(original.clone(), eligible.clone(), mask_id, vocabulary)
    chosen = labels != IGNORE
    masked = inputs[chosen] == mask_id
    kept = inputs[chosen] == original[chosen]
    swaps = inputs[chosen][~masked & ~kept]
    shares = {
        "% of eligible tokens chosen": chosen[eligible],
        "% of chosen tokens masked": masked,
        "% of chosen tokens swapped": ~masked & ~kept,
        "% of chosen tokens left": kept,
    }
    faults = {
        "You choose tokens that are not eligible.": chosen[~eligible].any(),
        "You change tokens that have no label.": not torch.equal(inputs[~chosen], original[~chosen]),
        "Some labels are not the original tokens.": not torch.equal(labels[chosen], original[chosen]),
        "Your swapped tokens hardly vary.": 0 < len(swaps.unique()) < 100,
        "You swap in ids that are outside the vocabulary.": ((swaps < 0) | (swaps >= vocabulary)).any(),
        "Two calls choose the same tokens.": torch.equal(labels, again),
        "You change `ids` itself. Work on ids.clone().": not torch.equal(ids, original),
    }
    percentages = {name: round(100 * each.float().mean().item(), 1) for name, each in shares.items()}
    return percentages | {"faults": [sentence for sentence, is_true in faults.items() if is_true]}


def _two_tables(result: Any, shape: torch.Size) -> tuple[Tensor, Tensor]:
    require(result, tuple | list, "a tuple of two tensors, (inputs, labels)")
    if len(result) != 2:
        raise Unusable(f"Your result has the length {len(result)}. The lesson needs (inputs, labels).")
    for name, table in zip(("inputs", "labels"), result, strict=True):
        require(table, Tensor, "a tensor", f"Your `{name}`")
        if table.shape != shape:
            raise Unusable(f"Your `{name}` has the shape {tuple(table.shape)}. It should be {tuple(shape)}.")
        if table.dtype != torch.long:
            raise Unusable(f"Your `{name}` has the dtype {table.dtype}. The lesson needs torch.int64.")
    return result[0], result[1]


def _within_chance(expected: dict, found: dict) -> bool:
    gaps = [abs(found[name] - expected[name]) for name in expected if name != "faults"]
    return found["faults"] == expected["faults"] and all(gap < 1.5 for gap in gaps)


def _corrupt(
    ids: Tensor, eligible: Tensor, mask_id: int, vocabulary: int, masked: float = 0.8, kept: float = 0.1
) -> tuple[Tensor, Tensor]:
    chosen = eligible & (torch.rand(ids.shape) < MASK_RATE)
    fate = torch.rand(ids.shape)
    inputs = torch.where(chosen & (fate < masked), mask_id, ids)
    inputs = torch.where(chosen & (fate >= masked + kept), torch.randint_like(ids, vocabulary), inputs)
    return inputs, torch.where(chosen, ids, IGNORE)


def _masks_every_chosen_token(ids: Tensor, eligible: Tensor, mask_id: int, vocabulary: int) -> tuple:
    """You mask every chosen token. A tenth should be swapped, and a tenth left as they are."""
    return _corrupt(ids, eligible, mask_id, vocabulary, masked=1.0)


def _ignores_eligible(ids: Tensor, eligible: Tensor, mask_id: int, vocabulary: int) -> tuple:
    """You choose among all tokens, padding included. Combine your draw with `eligible`."""
    return _corrupt(ids, torch.ones_like(eligible), mask_id, vocabulary)


def _labels_only_the_changed(ids: Tensor, eligible: Tensor, mask_id: int, vocabulary: int) -> tuple:
    """You give no label to the chosen tokens that are left as they are. They are questions too."""
    inputs, _ = _corrupt(ids, eligible, mask_id, vocabulary)
    return inputs, torch.where(inputs != ids, ids, IGNORE)


@exercise(
    minutes=15,
    hints=[
        "Draw two random numbers for every token, with `torch.rand(ids.shape)`. The first decides whether "
        "the token is chosen. The second decides its fate: below 0.8 it is masked, and from 0.9 up swapped.",
        "Tables of True and False combine with `&`, and comparisons need their brackets: "
        "`eligible & (torch.rand(ids.shape) < 0.15)`.",
        "`torch.where(condition, a, b)` makes a new tensor, with `a` where the condition holds and `b` "
        "elsewhere. You need it three times: to put in `mask_id`, to put in "
        "`torch.randint_like(ids, vocabulary)`, and for the labels.",
    ],
    cases=_batch_cases,
    observe=_shares,
    same=_within_chance,
    mistakes=[_masks_every_chosen_token, _ignores_eligible, _labels_only_the_changed],
)
def corrupt(ids: Tensor, eligible: Tensor, mask_id: int, vocabulary: int) -> tuple[Tensor, Tensor]:
    return _corrupt(ids, eligible, mask_id, vocabulary)


@cache
def _toy() -> Model:
    return toy(transformers.BertForMaskedLM, vocabulary=10)


def _loss_cases() -> Iterator[tuple[Any, ...]]:
    no = IGNORE
    for inputs, attention_mask, labels in (
        ([[2, 4, 7]], [[1, 1, 1]], [[no, 6, no]]),
        ([[2, 4, 7, 4], [4, 8, 0, 0]], [[1, 1, 1, 1], [1, 1, 0, 0]], [[no, 6, 7, 0], [9, no, no, no]]),
        ([[2, 6, 7]], [[1, 1, 1]], [[no, no, no]]),
    ):
        yield _toy().eval(), torch.tensor(inputs), torch.tensor(attention_mask), torch.tensor(labels)


def _on_a_toy(
    function: Function, model: Model, inputs: Tensor, attention_mask: Tensor, labels: Tensor
) -> Any:
    """We give your function a toy BERT with ten tokens, and count the vectors that reach its head."""
    seen = []

    def count(head: Any, given: Any, logits: Tensor) -> None:
        seen.append(logits.shape[:-1].numel())

    with model.cls.register_forward_hook(count):
        loss = function(model, inputs, attention_mask, labels)
    return {"returned": loss, "vectors given to the head": sum(seen)}


def _losses(model: Model, inputs: Tensor, attention_mask: Tensor | None, labels: Tensor) -> Tensor:
    vectors = model.bert(inputs, attention_mask=attention_mask).last_hidden_state
    return cross_entropy(model.cls(vectors[labels != IGNORE]), labels[labels != IGNORE], reduction="none")


def _head_everywhere(model: Model, inputs: Tensor, attention_mask: Tensor, labels: Tensor) -> Tensor:
    """You run the head on every token, which is slow. Give it only the chosen tokens' vectors."""
    return model(inputs, attention_mask=attention_mask, labels=labels).loss


def _head_everywhere_no_nan(model: Model, inputs: Tensor, attention_mask: Tensor, labels: Tensor) -> Tensor:
    """You run the head on every token, which is slow. Give it only the chosen tokens' vectors."""
    logits = model(inputs, attention_mask=attention_mask).logits
    total = cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="sum")
    return total / (labels != IGNORE).sum().clamp(min=1)


def _mean_of_nothing(model: Model, inputs: Tensor, attention_mask: Tensor, labels: Tensor) -> Tensor:
    """With no chosen token, a mean is 0 / 0. Take the sum, and divide by at least 1."""
    return _losses(model, inputs, attention_mask, labels).mean()


def _reads_the_padding(model: Model, inputs: Tensor, attention_mask: Tensor, labels: Tensor) -> Tensor:
    """You give the encoder no attention mask, so it reads the padding."""
    return masked_loss.reference(model, inputs, None, labels)


@exercise(
    minutes=10,
    hints=[
        "`labels != -100` is a table that is True at the chosen tokens. Index the encoder's output with it, "
        "to get their vectors. Index `labels` with it, to get their answers.",
        "The head turns (chosen, 128) into (chosen, vocabulary). That and the answers are what "
        "`torch.nn.functional.cross_entropy` takes.",
        'Pass `reduction="sum"`, and divide by `max(len(logits), 1)`. An empty sum is a 0 that still has a '
        "gradient.",
    ],
    cases=_loss_cases,
    observe=_on_a_toy,
    mistakes=[_head_everywhere, _head_everywhere_no_nan, _mean_of_nothing, _reads_the_padding],
)
def masked_loss(model: Model, inputs: Tensor, attention_mask: Tensor, labels: Tensor) -> Tensor:
    losses = _losses(model, inputs, attention_mask, labels)
    return losses.sum() / max(len(losses), 1)


def _content_cases() -> Iterator[tuple[Any, ...]]:
    doc = partial(Doc, Vocab())
    yield [(0, 0), (0, 3), (4, 7), (0, 0)], doc(words=["the", "fan"], pos=["DET", "NOUN"])
    words, parts = ["flimsy", "trackpad", "broke"], ["ADJ", "NOUN", "VERB"]
    yield [(0, 0), (0, 2), (2, 6), (7, 12), (12, 15), (16, 21), (0, 0)], doc(words=words, pos=parts)
    brand = doc(words=["dell", "!"], spaces=[False, False], pos=["PROPN", "PUNCT"])
    yield [(0, 0), (0, 4), (4, 5), (0, 0), (0, 0)], brand


def _content(words: Doc, tags: tuple[str, ...] = CONTENT_TAGS) -> list[Span]:
    return [(word.idx, word.idx + len(word)) for word in words if word.pos_ in tags]


def _only_whole_words(offsets: list[Span], words: Doc) -> list[bool]:
    """You miss a word that is cut into several tokens. Each of its tokens is eligible."""
    return [token in _content(words) for token in offsets]


def _takes_the_markers(offsets: list[Span], words: Doc) -> list[bool]:
    """You take (0, 0) to lie inside the first word. It is [CLS], [SEP] or padding, and has no characters."""
    return [any(a <= start and end <= b for a, b in _content(words)) for start, end in offsets]


def _forgets_names(offsets: list[Span], words: Doc) -> list[bool]:
    """You leave out names. PROPN is a content word too."""
    return [any(overlap(token, word) for word in _content(words, ("ADJ", "NOUN"))) for token in offsets]


@exercise(
    minutes=7,
    hints=[
        "spaCy and BERT cut the text in different places, so compare them by characters. First make a list "
        "of the content words' spans.",
        "A word's span is `(word.idx, word.idx + len(word))`. Keep those with one of the three tags.",
        "A token is eligible if `overlap(token, span)` holds for any of those spans. `(0, 0)` overlaps "
        "nothing, so the markers need no rule of their own.",
    ],
    cases=_content_cases,
    mistakes=[_only_whole_words, _takes_the_markers, _forgets_names],
)
def content_tokens(offsets: list[Span], words: Doc) -> list[bool]:
    content = _content(words)
    return [any(overlap(token, word) for word in content) for token in offsets]


def _next_word_cases() -> Iterator[tuple[Any, ...]]:
    logits = torch.tensor([[0.0, 0.0, 2.0], [3.0, 0.0, 0.0], [0.0, 1.0, 0.0]], requires_grad=True)
    yield logits, torch.tensor([0, 2, 1])
    yield torch.tensor([[1.0, -1.0], [0.5, 2.0]], requires_grad=True), torch.tensor([0, 1])


def _predicts_itself(logits: Tensor, ids: Tensor) -> Tensor:
    """You score each position on its own token, which it has just read. Score it on the next one."""
    return cross_entropy(logits, ids, reduction="none")


def _predicts_the_past(logits: Tensor, ids: Tensor) -> Tensor:
    """You shift the wrong way. Position i should be scored on token i + 1."""
    return cross_entropy(logits[1:], ids[:-1], reduction="none")


def _takes_the_mean(logits: Tensor, ids: Tensor) -> Tensor:
    """That is the mean. Pass reduction="none" to keep one loss for each prediction."""
    return cross_entropy(logits[:-1], ids[1:])


@exercise(
    minutes=5,
    hints=[
        "The last position has nothing to predict, and nothing predicts the first token. Drop one row of "
        "`logits` and one entry of `ids`, and what remains lines up.",
        '`torch.nn.functional.cross_entropy(some_logits, targets, reduction="none")` gives a loss for each '
        "row. The slices are `[:-1]` and `[1:]`.",
    ],
    cases=_next_word_cases,
    mistakes=[_predicts_itself, _predicts_the_past, _takes_the_mean],
)
def next_word_losses(logits: Tensor, ids: Tensor) -> Tensor:
    return cross_entropy(logits[:-1], ids[1:], reduction="none")
