"""Lesson 05: noun runs, candidate recall, a tagger's logits for each word, and fusion."""

from collections.abc import Callable, Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor
from transformers import AutoTokenizer

from absa_utils import candidates as helper
from absa_utils.checks.attempts import Unusable, require
from absa_utils.checks.core import Function, exercise
from absa_utils.checks.differences import CUTS_THE_GRADIENT
from absa_utils.checks.layouts import labelled_words
from absa_utils.metrics import match_scores
from absa_utils.models import Model, Tokenizer
from absa_utils.reviews import Span, overlap, tags_to_spans
from absa_utils.support.checkpoints import DISTILROBERTA, REVISIONS

WORDS = [(0, 4), (5, 12), (13, 17), (18, 22)]  # "Good battery life here"
NOUNS = ("NOUN", "PROPN")


def _runs(words: list[Span], marked: list[bool]) -> list[Span]:
    return tags_to_spans(words, ["I" if mark else "O" for mark in marked])


def _noun_cases() -> Iterator[tuple[Any, ...]]:
    for parts in (
        "ADJ NOUN VERB ADV",
        "ADJ NOUN NOUN ADV",
        "NOUN NOUN AUX ADJ",
        "NOUN ADP PROPN ADV",
        "DET PROPN NOUN NOUN",
        "NOUN VERB ADJ NOUN",
        "NOUN ADP NOUN NOUN",
        "PRON VERB ADV ADV",
    ):
        yield list(WORDS), parts.split()
    yield [], []
    yield [(0, 7), (9, 13)], ["NOUN", "NOUN"]  # two spaces between the words
    yield [(0, 3), (3, 4), (4, 5)], ["NOUN", "PUNCT", "NOUN"]  # "USB-C"
    yield from labelled_words(["NOUN", "PROPN", "ADJ", "VERB"])
    yield tuple(WORDS), ["ADJ", "NOUN", "NOUN", "NOUN"]  # a review keeps its words in a tuple


def _a_span_for_each_noun(words: list[Span], parts: list[str]) -> list[Span]:
    """You give every noun a span of its own. Nouns that follow each other share one."""
    return [word for word, part in zip(words, parts, strict=True) if part in NOUNS]


def _forgets_names(words: list[Span], parts: list[str]) -> list[Span]:
    """You leave out names. PROPN counts as a noun too."""
    return _runs(words, [part == "NOUN" for part in parts])


def _takes_zero_for_none(words: list[Span], parts: list[str]) -> list[Span]:
    """You mishandle a run that starts at character 0. Python takes 0 for false, so test `is None`."""
    runs = _runs(words, [part in NOUNS for part in parts])
    if runs and runs[0][0] == 0 and runs[0] != words[0]:
        runs[0] = (words[1][0], runs[0][1])
    return runs


def _forgets_the_last_run(words: list[Span], parts: list[str]) -> list[Span]:
    """You lose a run that reaches the end of the sentence."""
    return [run for run in _runs(words, [part in NOUNS for part in parts]) if run[1] != words[-1][1]]


@exercise(
    minutes=8,
    hints=[
        "Go through `zip(words, parts)`, and remember whether the previous word was a noun. A noun either "
        "opens a run or stretches the last one.",
        "Append `(start, end)` as soon as a run opens, so that none is left over when the sentence ends.",
        "A tuple cannot be changed, so to stretch the last run, replace it: `runs[-1] = (runs[-1][0], end)`. "
        "Update your memory after every word, noun or not.",
    ],
    cases=_noun_cases,
    mistakes=[_a_span_for_each_noun, _forgets_names, _takes_zero_for_none, _forgets_the_last_run],
)
def noun_runs(words: list[Span], parts: list[str]) -> list[Span]:
    return _runs(words, [part in NOUNS for part in parts])


def _recall_cases() -> Iterator[tuple[Any, ...]]:
    yield [[(4, 10), (31, 38)]], [[(4, 10), (31, 38), (47, 51)]]
    yield [[(4, 10), (26, 36)]], [[(4, 10), (31, 36)]]
    yield [[(0, 5)], [(0, 3), (8, 12), (20, 26)]], [[(0, 5)], [(8, 12)]]
    yield [[(0, 5)], []], [[], [(0, 5)]]
    yield [[(0, 5)]], [[(0, 5), (8, 12)]]
    yield [[(0, 5), (8, 12)]], [[(0, 5), (0, 5)]]
    yield [[]], [[(0, 5)]]


def _is_precision(gold: list[list[Span]], candidates: list[list[Span]]) -> float:
    """You divide by the number of candidates, which gives precision. Divide by the number of gold spans."""
    return match_scores(gold, candidates)["precision"]


def _counts_overlaps(gold: list[list[Span]], candidates: list[list[Span]]) -> float:
    """You count a candidate that only overlaps an aspect. Both of its ends must be right."""
    pairs = zip(gold, candidates, strict=True)
    hits = [any(overlap(span, other) for other in row) for truth, row in pairs for span in truth]
    return 100 * sum(hits) / max(len(hits), 1)


def _averages_sentences(gold: list[list[Span]], candidates: list[list[Span]]) -> float:
    """You average over sentences. Add up the hits of all sentences, and divide once."""
    recalls = [match_scores([a], [b])["recall"] for a, b in zip(gold, candidates, strict=True)]
    return sum(recalls) / len(recalls)


def _counts_a_repeat_twice(gold: list[list[Span]], candidates: list[list[Span]]) -> float:
    """You count a repeated candidate twice. Go through the gold spans, and look each one up."""
    hits = [span in truth for truth, row in zip(gold, candidates, strict=True) for span in row]
    return 100 * sum(hits) / max(sum(map(len, gold)), 1)


def _gives_a_fraction(gold: list[list[Span]], candidates: list[list[Span]]) -> float:
    """Your result runs from 0 to 1. Multiply it by 100."""
    return match_scores(gold, candidates)["recall"] / 100


@exercise(
    minutes=5,
    hints=[
        "You need two totals: the gold spans, and those of them that are among their own sentence's "
        "candidates. The number of candidates plays no part.",
        "`zip(gold, candidates)` pairs the sentences. For one pair, `len(set(a) & set(b))` counts the hits.",
        "Divide by `max(total, 1)`, so that no gold spans give 0, and multiply by 100.",
    ],
    cases=_recall_cases,
    mistakes=[
        _is_precision,
        _counts_overlaps,
        _averages_sentences,
        _counts_a_repeat_twice,
        _gives_a_fraction,
    ],
)
def candidate_recall(gold: list[list[Span]], candidates: list[list[Span]]) -> float:
    return match_scores(gold, candidates)["recall"]


@cache
def _tokenizer() -> Tokenizer:
    revision = REVISIONS[DISTILROBERTA]
    return AutoTokenizer.from_pretrained(DISTILROBERTA, revision=revision, add_prefix_space=True)


class _Echo(torch.nn.Module):
    """Its three logits for a token are the token's id, its position, and whether a mask came with it."""

    device = torch.device("cpu")

    def __init__(self) -> None:
        super().__init__()
        self.weight = torch.nn.Parameter(torch.tensor(1.0))

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **_: Any) -> Any:
        positions = torch.arange(input_ids.shape[1]).expand_as(input_ids)
        needs_no_mask = len(input_ids) == 1  # a single sentence has no padding
        masked = torch.full_like(input_ids, attention_mask is not None or needs_no_mask)
        return SimpleNamespace(logits=self.weight * torch.stack([input_ids, positions, masked], dim=2))


def _tokens_read(function: Function, sentences: list[list[str]]) -> Any:
    """We give your function a toy model whose logits tell us at which tokens they were read."""
    model = _Echo()
    rows = function(model, _tokenizer(), sentences)
    require(rows, list | tuple, "a list, with one tensor for each sentence")
    for row in rows:
        require(row, Tensor, "a tensor of shape (words, 3)", "An item of your result")
        if row.shape[1:] != (3,):
            raise Unusable(f"One of your tensors has the shape {tuple(row.shape)}. It should be (words, 3).")
        if row.dtype != torch.float32:
            raise Unusable(f"Your tensors have the dtype {row.dtype}. The lesson needs the model's own.")
        if not row.requires_grad:
            raise Unusable(f"Your tensors have no gradient. The lesson needs one. {CUTS_THE_GRADIENT}")
    logits = torch.cat(rows)
    logits.sum().backward()
    # The weight is 1 and multiplies every logit, so its gradient is their sum.
    if model.weight.grad != logits.sum():
        raise Unusable(f"The gradient of your tensors does not reach the model. {CUTS_THE_GRADIENT}")
    return {
        "tokens read": [_tokenizer().convert_ids_to_tokens(row[:, 0].long().tolist()) for row in rows],
        "the model got the attention mask": bool(logits[:, 2].all()),
    }


def _word_cases() -> Iterator[tuple[Any, ...]]:
    yield ([["Good", "screen"]],)
    yield ([["The", "trackpad", "rattles", "."]],)
    yield ([["Loud", "fan"], ["A", "flimsy", "touchpad", ",", "a", "good", "screen"]],)


def _read(model: Model, tokenizer: Tokenizer, sentences: list[list[str]], where: Callable) -> list[Tensor]:
    batch = tokenizer(sentences, is_split_into_words=True, padding=True, return_tensors="pt")
    logits = model(**batch.to(model.device)).logits
    rows = []
    for row, words in enumerate(sentences):
        positions = [where(batch.word_to_tokens(row, word), word) for word in range(len(words))]
        rows.append(logits[row, positions])
    return rows


def _reads_last_tokens(model: Model, tokenizer: Tokenizer, sentences: list[list[str]]) -> list[Tensor]:
    """You read each word at its last token. Read it at its first."""
    return _read(model, tokenizer, sentences, lambda tokens, word: tokens.end - 1)


def _one_token_for_each_word(model: Model, tokenizer: Tokenizer, sentences: list[list[str]]) -> list[Tensor]:
    """You take word i to be at position i + 1. That fails after the first word of several tokens."""
    return _read(model, tokenizer, sentences, lambda tokens, word: word + 1)


@exercise(
    minutes=12,
    hints=[
        "There are three steps: tokenize all the sentences as one padded batch, run the model once, and then "
        "pick rows out of each sentence's logits.",
        'Call the tokenizer as in the cell above, adding `padding=True, return_tensors="pt"`. Then '
        "`model(**batch.to(model.device)).logits` has the shape (sentences, tokens, 3).",
        "`batch.word_ids(row)` is a plain list, and a list's `.index(i)` finds the first place that holds "
        "`i`. Collect that for each word number, and index with the list: `logits[row, firsts]`.",
    ],
    cases=_word_cases,
    observe=_tokens_read,
    mistakes=[_reads_last_tokens, _one_token_for_each_word],
)
def word_logits(model: Model, tokenizer: Tokenizer, sentences: list[list[str]]) -> list[Tensor]:
    return _read(model, tokenizer, sentences, lambda tokens, word: tokens.start)


def _fusion_cases() -> Iterator[tuple[Any, ...]]:
    for spans in (
        [(5, 12)],
        [(5, 12), (5, 17)],
        [(5, 12), (13, 17)],
        [(18, 22), (0, 4), (18, 22)],
        [(0, 17), (5, 12)],
        [(13, 22), (0, 12), (5, 17)],
        [],
    ):
        yield list(WORDS), spans
    yield [(0, 3), (3, 4), (4, 5), (5, 6)], [(0, 3), (4, 5)]  # "USB-C.", whose words touch
    yield [(0, 3), (6, 10)], [(0, 3), (6, 10)]  # three spaces between two words
    yield tuple(WORDS), [(13, 22)]  # a review keeps its words in a tuple
    for words, tags in labelled_words("BIOO"):
        proposed = tags_to_spans(words, tags)
        yield words, [*reversed(proposed), words[len(words) // 2]]


def _plain_union(words: list[Span], spans: list[Span]) -> list[Span]:
    """You keep apart spans that share a word or have no word between them. Merge both kinds."""
    return sorted(set(spans))


def _merge(spans: list[Span], gap: int) -> list[Span]:
    """Merge spans that have at most `gap` characters between them."""
    fused: list[Span] = []
    for start, end in sorted(spans):
        if fused and start - fused[-1][1] <= gap:
            fused[-1] = (fused[-1][0], max(end, fused[-1][1]))
        else:
            fused.append((start, end))
    return fused


def _leaves_neighbours_apart(words: list[Span], spans: list[Span]) -> list[Span]:
    """You merge spans that overlap, but not neighbours. Spans with no word between them merge too."""
    return _merge(spans, gap=-1)


def _counts_characters(words: list[Span], spans: list[Span]) -> list[Span]:
    """You merge spans that are one character apart. That character may be a word, such as a hyphen."""
    return _merge(spans, gap=1)


@exercise(
    minutes=7,
    hints=[
        "Think in words, not in spans. First decide for each word whether any span covers it. Then you are "
        "looking for unbroken runs, as in the first exercise.",
        "`any(overlap(word, span) for span in spans)` says whether a word is covered.",
        'You need no second loop: call each covered word "NOUN" and the others anything else, and hand that '
        "list to `noun_runs`.",
    ],
    cases=_fusion_cases,
    may_change=("spans",),
    mistakes=[_leaves_neighbours_apart, _counts_characters, _plain_union],
)
def fuse(words: list[Span], spans: list[Span]) -> list[Span]:
    return helper.fuse(words, spans)
