"""Lesson 08: a category's prompt, the transfer table, and mixed sentences."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from transformers import AutoTokenizer

from absa_utils.checks.batches import require_batch
from absa_utils.checks.core import Function, exercise
from absa_utils.metrics import sentiment_scores
from absa_utils.models import Tokenizer
from absa_utils.reviews import Example
from absa_utils.support.checkpoints import REVISIONS, SMALL_NLI

IS = "The {aspect} is {mask}."
WORDS = ("good", "bad")


@cache
def _tokenizer() -> Tokenizer:
    return AutoTokenizer.from_pretrained(SMALL_NLI, revision=REVISIONS[SMALL_NLI])


def _prompt_cases() -> Iterator[tuple[Any, ...]]:
    chairs, again = Example("Wobbly chairs.", "ambience"), Example("Never again.", "anecdotes/miscellaneous")
    yield _tokenizer(), [chairs], IS, {}
    yield _tokenizer(), [chairs, again], IS, {"anecdotes/miscellaneous": "restaurant"}
    yield _tokenizer(), [again], "The things are {mask}.", {}


def _spell_out(function: Function, tokenizer: Tokenizer, examples: list, pattern: str, names: dict) -> Any:
    """We call your function, and spell out each row of the batch that it returns."""
    batch = function(tokenizer, examples, pattern, names)
    require_batch(batch, ("input_ids", "attention_mask"))
    batch = batch.to("cpu")
    rows = zip(batch.input_ids, batch.attention_mask.bool(), strict=True)
    return [tokenizer.decode(ids[real]) for ids, real in rows]


def _encode(tokenizer: Tokenizer, rows: list[tuple[Example, str]], pattern: str, names: dict) -> Any:
    pairs = []
    for example, word in rows:
        name = names.get(example.aspect, example.aspect)
        pairs.append((example.text, pattern.format(aspect=name, mask=word)))
    return tokenizer(pairs, padding=True, return_tensors="pt")


def _all_good_then_all_bad(tokenizer: Tokenizer, examples: list[Example], pattern: str, names: dict) -> Any:
    """You put every good before every bad. An example's two rows should follow each other."""
    return _encode(tokenizer, [(each, word) for word in WORDS for each in examples], pattern, names)


def _ignores_names(tokenizer: Tokenizer, examples: list[Example], pattern: str, names: dict) -> Any:
    """You do not use `names`. An aspect that is listed there goes into the pattern under its new name."""
    return _encode(tokenizer, [(each, word) for each in examples for word in WORDS], pattern, {})


@exercise(
    minutes=10,
    hints=[
        "Build two lists of strings, the premises and the hypotheses, each twice as long as `examples`. Then "
        "call the tokenizer once.",
        'Loop over the examples, and inside that over `("good", "bad")`. `names.get(aspect, aspect)` is the '
        "new name if there is one, and else the old.",
        "A hypothesis is `pattern.format(aspect=name, mask=word)`. Return "
        '`tokenizer(premises, hypotheses, padding=True, return_tensors="pt")`.',
    ],
    cases=_prompt_cases,
    observe=_spell_out,
    mistakes=[_all_good_then_all_bad, _ignores_names],
)
def encode_questions(tokenizer: Tokenizer, examples: list[Example], pattern: str, names: dict) -> Any:
    return _encode(tokenizer, [(each, word) for each in examples for word in WORDS], pattern, names)


def _table_cases() -> Iterator[tuple[Any, ...]]:
    good, bad = "positive", "negative"
    gold = {"food": [good, bad], "laptops": [bad, bad, bad, good]}
    said = {
        "before": {"food": [good, good], "laptops": [good, good, good, good]},
        "after": {"food": [good, bad], "laptops": [bad, bad, good, good]},
    }
    yield gold, said, "accuracy"
    yield gold, said, "macro_f1"
    yield gold, said, "f1_negative"
    yield gold, {"only": {"laptops": [bad] * 4, "food": [bad, good]}}, "accuracy"


def _exams_as_rows(gold: dict, predictions: dict, metric: str) -> pd.DataFrame:
    """Your table is on its side. `.T` turns it, so that the models are the rows."""
    return transfer_table.reference(gold, predictions, metric).T


def _rounds(gold: dict, predictions: dict, metric: str) -> pd.DataFrame:
    """You round the scores. Leave that to whoever shows the table."""
    return transfer_table.reference(gold, predictions, metric).round(1)


def _always_accuracy(gold: dict, predictions: dict, metric: str) -> pd.DataFrame:
    """You return accuracy whatever `metric` says."""
    return transfer_table.reference(gold, predictions, "accuracy")


@exercise(
    minutes=8,
    hints=[
        "One cell is `sentiment_scores(right_labels, predicted_labels)[metric]`, for one model on one exam. "
        "Look both lists up by the exam's name.",
        "Gather the cells in a dictionary of dictionaries, `{model: {exam: score}}`.",
        '`pd.DataFrame.from_dict(cells, orient="index")` makes the outer keys the rows.',
    ],
    cases=_table_cases,
    mistakes=[_exams_as_rows, _rounds, _always_accuracy],
)
def transfer_table(gold: dict, predictions: dict, metric: str) -> pd.DataFrame:
    rows = []
    for said in predictions.values():
        rows.append([sentiment_scores(gold[exam], said[exam])[metric] for exam in gold])
    return pd.DataFrame(rows, index=list(predictions), columns=list(gold))


def _mixed_cases() -> Iterator[tuple[Any, ...]]:
    fan, keys = Example("A", "fan", "negative"), Example("A", "keys", "positive")
    soup, wine = Example("B", "soup", "positive"), Example("B", "wine", "positive")
    yield ([fan, keys, soup],)
    yield ([soup, wine],)
    yield ([fan, soup, keys, Example("A", "lid", "positive")],)
    yield ([soup, Example("B", "table", "neutral")],)
    yield ([],)


def _has_several_aspects(examples: list[Example]) -> list[bool]:
    """You call a sentence mixed if it has several aspects. They must also differ in their labels."""
    return [sum(other.text == each.text for other in examples) > 1 for each in examples]


def _looks_only_backwards(examples: list[Example]) -> list[bool]:
    """You decide before you have seen the sentence's later aspects. Collect all the labels first."""
    return [is_mixed.reference(examples[: i + 1])[-1] for i in range(len(examples))]


@exercise(
    minutes=6,
    hints=[
        "Go through the examples twice. First collect the labels of each text, and then answer for each "
        "example.",
        "Keep a dictionary from text to a set of labels: `labels.setdefault(text, set()).add(label)`. A "
        "sentence is mixed if its set has more than one member.",
    ],
    cases=_mixed_cases,
    also_accepts=(tuple, np.ndarray, pd.Series),
    mistakes=[_has_several_aspects, _looks_only_backwards],
)
def is_mixed(examples: list[Example]) -> list[bool]:
    labels = defaultdict(set)
    for each in examples:
        labels[each.text].add(each.label)
    return [len(labels[each.text]) > 1 for each in examples]
