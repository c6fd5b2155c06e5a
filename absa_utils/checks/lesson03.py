"""Lesson 03: asking an NLI model, the two hypotheses, and three sentiments from their logits."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import torch
import transformers
from torch import Tensor

from absa_utils.checks.core import exercise
from absa_utils.checks.toys import toy
from absa_utils.models import Model, Tokenizer
from absa_utils.support.checkpoints import REVISIONS, SMALL_NLI

Pairs = tuple[list[str], list[str]]


@cache
def _toy() -> tuple[Model, Tokenizer]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL_NLI, revision=REVISIONS[SMALL_NLI])
    return toy(transformers.BertForSequenceClassification, len(tokenizer), num_labels=3), tokenizer


def _model_cases() -> Iterator[tuple[Any, ...]]:
    model, tokenizer = _toy()
    yield model.eval(), tokenizer, ["A dog is asleep."], ["An animal is asleep."]
    yield model, tokenizer, ["It is raining.", "We ate soup at noon."], ["It is dry.", "We had a hot lunch."]


def _run(model: Model, tokenizer: Tokenizer, premises: list[str], hypotheses: list[str]) -> Tensor:
    batch = tokenizer(premises, hypotheses, padding=True, return_tensors="pt")
    return model(**batch.to(model.device)).logits


def _swaps_the_sentences(model: Model, tokenizer: Tokenizer, premises: list, hypotheses: list) -> Tensor:
    """You put the hypothesis first. Entailment runs one way, and the premise is the first segment."""
    return _run(model, tokenizer, hypotheses, premises).detach()


def _probabilities(model: Model, tokenizer: Tokenizer, premises: list, hypotheses: list) -> Tensor:
    """You return probabilities. Return the logits, with no softmax."""
    return _run(model, tokenizer, premises, hypotheses).softmax(dim=1).detach()


def _keeps_the_gradient(model: Model, tokenizer: Tokenizer, premises: list, hypotheses: list) -> Tensor:
    return _run(model, tokenizer, premises, hypotheses)


@exercise(
    minutes=5,
    hints=[
        "There are three steps, all from lesson 02: tokenize the two lists as one padded batch of tensors, "
        "move it to the model's device, and call the model.",
        'The batch is `tokenizer(premises, hypotheses, padding=True, return_tensors="pt")`, and it has a '
        "method `.to(model.device)`.",
        "Inside `with torch.no_grad():`, call `model(**batch)`. The stars pass `input_ids` and the rest as "
        "named arguments. Return the result's `.logits`.",
    ],
    cases=_model_cases,
    mistakes=[_swaps_the_sentences, _probabilities, _keeps_the_gradient],
)
def nli_logits(model: Model, tokenizer: Tokenizer, premises: list[str], hypotheses: list[str]) -> Tensor:
    with torch.no_grad():
        return _run(model, tokenizer, premises, hypotheses)


def _pair_cases() -> Iterator[tuple[Any, ...]]:
    yield "The {aspect} is {mask}.", ["Loud fan."], ["fan"]
    yield "A {mask} {aspect}!", ["Loud fan.", "Dim screen."], ["fan", "screen"]


def _all_good_then_all_bad(pattern: str, texts: list[str], aspects: list[str]) -> Pairs:
    """You list every good hypothesis and then every bad one. Keep each example's two side by side."""
    premises, hypotheses = make_pairs.reference(pattern, texts, aspects)
    return premises[0::2] + premises[1::2], hypotheses[0::2] + hypotheses[1::2]


def _each_premise_once(pattern: str, texts: list[str], aspects: list[str]) -> Pairs:
    """You give each text once. It is the premise of two pairs, so it must be there twice."""
    _, hypotheses = make_pairs.reference(pattern, texts, aspects)
    return texts, hypotheses


@exercise(
    minutes=5,
    hints=[
        "Start with two empty lists. Use one loop inside another: the outer over `zip(texts, aspects)`, and "
        "the inner over the two words.",
        "In the inner loop, append to both lists: the text to one, and "
        "`pattern.format(aspect=aspect, mask=word)` to the other. At the end, return both.",
    ],
    cases=_pair_cases,
    also_accepts=(list,),
    mistakes=[_all_good_then_all_bad, _each_premise_once],
)
def make_pairs(pattern: str, texts: list[str], aspects: list[str]) -> Pairs:
    premises, hypotheses = [], []
    for text, aspect in zip(texts, aspects, strict=True):
        for word in ("good", "bad"):
            premises.append(text)
            hypotheses.append(pattern.format(aspect=aspect, mask=word))
    return premises, hypotheses


def _logit_cases() -> Iterator[tuple[Any, ...]]:
    rows = [[1.0, -2.0, 0.4], [-4.0, 2.0, 0.6], [-3.0, 1.5, 0.5], [2.5, -1.0, 2.0]]
    yield torch.tensor(rows[:2]), {"contradiction": 0, "entailment": 1, "neutral": 2}
    yield torch.tensor(rows), {"contradiction": 0, "entailment": 1, "neutral": 2}
    yield torch.tensor(rows), {"entailment": 0, "neutral": 1, "contradiction": 2}


def _scores(logits: Tensor, columns: dict[str, int]) -> Tensor:
    pairs = logits.unflatten(0, (-1, 2))  # (examples, good and bad, 3)
    neutral = pairs[:, :, columns["neutral"]].mean(dim=1, keepdim=True)
    return torch.cat([pairs[:, :, columns["entailment"]], neutral], dim=1)


def _assumes_the_order(logits: Tensor, columns: dict[str, int]) -> Tensor:
    """You assume our checkpoint's order of outputs. Look the positions up in `columns`."""
    return _scores(logits, {"entailment": 1, "neutral": 2}).softmax(dim=1)


def _adds_the_neutrals(logits: Tensor, columns: dict[str, int]) -> Tensor:
    """You add the two neutral logits. Take their mean."""
    return (_scores(logits, columns) * torch.tensor([1, 1, 2])).softmax(dim=1)


def _halves_one_neutral(logits: Tensor, columns: dict[str, int]) -> Tensor:
    """You halve only one of the two neutral logits. Their mean needs brackets: `(a + b) / 2`."""
    scores = _scores(logits, columns)
    neutral = logits[0::2, columns["neutral"]] + logits[1::2, columns["neutral"]] / 2
    return torch.stack([scores[:, 0], scores[:, 1], neutral], dim=1).softmax(dim=1)


def _splits_in_halves(logits: Tensor, columns: dict[str, int]) -> Tensor:
    """You take the first half of the rows for the good hypotheses. Good and bad take turns."""
    halves = torch.stack(logits.chunk(2), dim=1)  # (examples, first and second half, 3)
    return _scores(halves.flatten(0, 1), columns).softmax(dim=1)


def _softmax_first(logits: Tensor, columns: dict[str, int]) -> Tensor:
    """You turn the logits into probabilities too early. Take one softmax, at the very end."""
    return _scores(logits.softmax(dim=1), columns).softmax(dim=1)


def _no_softmax(logits: Tensor, columns: dict[str, int]) -> Tensor:
    """Those are the right scores. Now turn each row into probabilities."""
    return _scores(logits, columns)


@exercise(
    minutes=10,
    hints=[
        "First separate the rows. A slice can take every second one: `logits[0::2]` are the good hypotheses. "
        "Which slice gives the bad ones?",
        'If those are called `good`, the positive scores are `good[:, columns["entailment"]]`. '
        "Work out the other two scores in the same way.",
        "`torch.stack([a, b, c], dim=1)` sets three vectors side by side as columns. Finish with a softmax "
        "over `dim=1`.",
    ],
    cases=_logit_cases,
    mistakes=[
        _assumes_the_order,
        _adds_the_neutrals,
        _halves_one_neutral,
        _splits_in_halves,
        _softmax_first,
        _no_softmax,
    ],
)
def sentiment_probabilities(logits: Tensor, columns: dict[str, int]) -> Tensor:
    return _scores(logits, columns).softmax(dim=1)
