"""Lesson 06: PATE's two logits, its yes/no examples and its decision, and both papers joined."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import torch
import transformers
from torch import Tensor

from absa_utils.candidates import training_candidates
from absa_utils.checks.core import Function, exercise
from absa_utils.checks.differences import plain, same
from absa_utils.checks.toys import toy
from absa_utils.models import Model, Tokenizer
from absa_utils.reviews import Aspect, Span, overlap
from absa_utils.support.checkpoints import DISTILROBERTA, REVISIONS

YES_NO = ["ĠYes", "ĠNo"]


@cache
def _toy() -> tuple[Model, Tokenizer]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(DISTILROBERTA, revision=REVISIONS[DISTILROBERTA])
    return toy(transformers.RobertaForMaskedLM, len(tokenizer)), tokenizer


def _question_cases() -> Iterator[tuple[Any, ...]]:
    model, tokenizer = _toy()
    yield model.eval(), tokenizer, [" Loud fan. Is fan an aspect? <mask>"]
    questions = [" It died by noon. Is noon an aspect? <mask>", " Loud fan. fan <mask>", " <mask> fan"]
    yield model, tokenizer, questions


def _read(model: Model, tokenizer: Tokenizer, questions: list[str], tokens: list[str], *drop: str) -> Tensor:
    batch = tokenizer(questions, padding=True, return_tensors="pt").to(model.device)
    inputs = {key: batch[key] for key in batch if key not in drop}
    vectors = model.roberta(**inputs).last_hidden_state
    logits = model.lm_head(vectors[batch.input_ids == tokenizer.mask_token_id])
    return logits[:, tokenizer.convert_tokens_to_ids(tokens)]


def _no_space(model: Model, tokenizer: Tokenizer, questions: list[str]) -> Tensor:
    """You read the tokens Yes and No without their space. The ones that can follow a word begin with Ġ."""
    return _read(model, tokenizer, questions, ["Yes", "No"])


def _no_first(model: Model, tokenizer: Tokenizer, questions: list[str]) -> Tensor:
    """Your columns are the wrong way round. Yes comes first."""
    return _read(model, tokenizer, questions, YES_NO[::-1])


def _probabilities(model: Model, tokenizer: Tokenizer, questions: list[str]) -> Tensor:
    """You return probabilities. The loss takes the softmax itself, so return the logits."""
    return _read(model, tokenizer, questions, YES_NO).softmax(dim=1)


def _attends_to_padding(model: Model, tokenizer: Tokenizer, questions: list[str]) -> Tensor:
    """You give the encoder no attention mask, so it reads the padding. Pass the whole batch, as **batch."""
    return _read(model, tokenizer, questions, YES_NO, "attention_mask")


def _no_gradient(model: Model, tokenizer: Tokenizer, questions: list[str]) -> Tensor:
    return _read(model, tokenizer, questions, YES_NO).detach()


@exercise(
    minutes=12,
    hints=[
        "First tokenize, which gives (questions, tokens). The encoder turns that into (questions, tokens, "
        "768). Keep each question's vector at its mask: (questions, 768). The head turns those into "
        "(questions, vocabulary), of which you keep two columns.",
        '`batch = tokenizer(questions, padding=True, return_tensors="pt").to(model.device)`. Then '
        "`batch.input_ids == tokenizer.mask_token_id` is a table with one True in each row. The encoder's "
        "vectors are `model.roberta(**batch).last_hidden_state`. Index them with that table.",
        '`tokenizer.convert_tokens_to_ids(["ĠYes", "ĠNo"])` gives a list of two ids. A list can be an index: '
        "`model.lm_head(at_mask)[:, ids]`.",
    ],
    cases=_question_cases,
    mistakes=[_no_space, _no_first, _probabilities, _attends_to_padding, _no_gradient],
)
def yes_no_logits(model: Model, tokenizer: Tokenizer, questions: list[str]) -> Tensor:
    return _read(model, tokenizer, questions, YES_NO)


def _example_cases() -> Iterator[tuple[Any, ...]]:
    yield [(4, 10)], [(4, 10), (47, 51)]
    yield [(4, 10), (31, 38)], [(4, 10), (31, 38)]
    yield [(3, 8)], [(51, 55)]
    yield [(3, 8), (26, 36)], [(31, 36), (51, 55)]
    yield [(11, 19), (30, 34)], [(4, 19), (22, 26)]
    yield [(4, 7)], [(0, 4), (7, 9)]  # they touch, and share no character
    yield [], [(0, 5)]
    yield [(0, 5)], []


def _in_any_order(expected: list, found: Any) -> bool:
    return same(sorted(plain(expected)), sorted(plain(found)))


def _overlaps_are_a_no(gold: list[Span], nouns: list[Span]) -> list[tuple[Span, str]]:
    """You answer no for a noun run that partly overlaps an aspect. Leave it out."""
    return sorted((span, "yes" if span in gold else "no") for span in {*gold, *nouns})


def _only_what_was_proposed(gold: list[Span], nouns: list[Span]) -> list[tuple[Span, str]]:
    """You lose a gold aspect that is no noun run. Every gold aspect is a yes, proposed or not."""
    return [(span, answer) for span, answer in training_candidates(gold, nouns) if span in nouns]


def _clear_of_any_one(gold: list[Span], nouns: list[Span]) -> list[tuple[Span, str]]:
    """You give a no as soon as a run is clear of one aspect. It must be clear of all of them."""
    examples = [(span, "yes") for span in gold]
    for run in nouns:
        if any(not overlap(run, span) for span in gold):
            examples.append((run, "no"))
    return examples


@exercise(
    minutes=7,
    hints=[
        "Make two lists and join them. Every span in `gold` gets a yes. Some spans in `nouns` get a no.",
        "Skip a noun run if it overlaps any gold span. That also skips a run that equals a gold span, which "
        "already has its yes.",
        "`not any(overlap(run, span) for span in gold)` is True for the runs that get a no.",
    ],
    cases=_example_cases,
    same=_in_any_order,
    also_accepts=(tuple, set),
    mistakes=[_overlaps_are_a_no, _only_what_was_proposed, _clear_of_any_one],
)
def yes_no_examples(gold: list[Span], nouns: list[Span]) -> list[tuple[Span, str]]:
    return training_candidates(gold, nouns)


def _decision_cases() -> Iterator[tuple[Any, ...]]:
    yield [[(4, 10), (47, 51)]], torch.tensor([[3.0, -1.0], [-2.0, 2.0]])
    yield [[(4, 10), (47, 51)]], torch.tensor([[-1.0, -3.0], [5.0, 7.0]])
    yield [[(0, 3), (8, 12)], [], [(2, 6)]], torch.tensor([[6.0, 7.0], [9.0, 5.0], [4.0, 3.9]])
    yield [[(0, 3)], [(0, 3)], [(0, 3)]], torch.tensor([[2.0, 1.0], [1.0, 2.0], [1.0, 1.0]])
    yield [[]], torch.zeros(0, 2)


def _keep(candidates: list[list[Span]], is_yes: Tensor) -> list[list[Span]]:
    answers = iter(is_yes.tolist())
    kept = []
    for spans in candidates:
        kept.append([span for span in spans if next(answers)])
    return kept


def _yes_above_zero(candidates: list[list[Span]], logits: Tensor) -> list[list[Span]]:
    """You compare the logit of Yes with a fixed number. Logits have no scale: compare it with No's."""
    return _keep(candidates, logits[:, 0] > 0)


def _keeps_a_tie(candidates: list[list[Span]], logits: Tensor) -> list[list[Span]]:
    """You keep a span whose two logits are equal, as argmax does. Yes must be strictly greater."""
    return _keep(candidates, logits[:, 0] >= logits[:, 1])


def _starts_again(candidates: list[list[Span]], logits: Tensor) -> list[list[Span]]:
    """You start again at row 0 for each sentence. The rows run on from one sentence to the next."""
    return [_keep([spans], logits[:, 0] > logits[:, 1])[0] for spans in candidates]


def _drops_empty_sentences(candidates: list[list[Span]], logits: Tensor) -> list[list[Span]]:
    """You drop a sentence that has no aspect. It keeps its place, as an empty list."""
    return [spans for spans in _keep(candidates, logits[:, 0] > logits[:, 1]) if spans]


@exercise(
    minutes=8,
    hints=[
        "First turn the logits into one True or False for each row, by comparing column 0 with column 1. "
        "Then deal those out to the sentences.",
        "Use two loops, over the sentences and over each one's spans, with a row counter that is set to 0 "
        "once, before both.",
        "Start a new list for each sentence, even one with no candidates. Add 1 to the counter after every "
        "span, whether you keep it or not.",
    ],
    cases=_decision_cases,
    mistakes=[_yes_above_zero, _keeps_a_tie, _starts_again, _drops_empty_sentences],
)
def decide(candidates: list[list[Span]], logits: Tensor) -> list[list[Span]]:
    return _keep(candidates, logits[:, 0] > logits[:, 1])


def _review_cases() -> Iterator[tuple[Any, ...]]:
    yield "Good screen.", [(0, 12)]
    yield "Good screen. Bad fan.", [(0, 12), (13, 21)]
    yield "It came today. Good fan and screen.  Bad fan.", [(0, 14), (15, 35), (37, 45)]
    yield "", []


def _with_toy_stages(function: Function, text: str, sentences: list[Span]) -> Any:
    """Our toy `extract` finds "screen" and "fan". Our toy `judge` says negative if it is shown "Bad"."""

    def extract(sentence: str) -> list[Span]:
        return [match.span() for match in re.finditer("screen|fan", sentence)]

    def judge(sentence: str, term: str) -> str:
        if term not in ("screen", "fan") or term not in sentence:
            return f"judge was asked about {term!r} in {sentence!r}"
        return "negative" if "Bad" in sentence else "positive"

    return function(text, sentences, extract, judge)


def _offsets_in_the_sentence(text: str, sentences: list[Span], extract: Callable, judge: Callable) -> list:
    """Your spans count from the start of their sentence. Add the sentence's own start to both ends."""
    aspects = []
    for first, last in sentences:
        aspects += analyze.reference(text[first:last], [(0, last - first)], extract, judge)
    return aspects


def _judges_the_whole_review(text: str, sentences: list[Span], extract: Callable, judge: Callable) -> list:
    """You show `judge` the whole review. Show it only the aspect's own sentence."""
    return analyze.reference(text, sentences, extract, lambda sentence, term: judge(text, term))


@exercise(
    minutes=10,
    hints=[
        "Use two loops: over the sentences, and over the spans that `extract` finds in each. Cut the "
        "sentence out first, with `text[first:last]`.",
        "`extract` has seen only the sentence, so its spans cut the term out of the sentence, not out of "
        "`text`. `judge` wants that sentence and that term, both as strings.",
        "If the sentence begins at `first`, its span `(start, end)` is `(first + start, first + end)` in "
        "`text`. Append `Aspect(term, that_span, sentiment)`.",
    ],
    cases=_review_cases,
    observe=_with_toy_stages,
    mistakes=[_offsets_in_the_sentence, _judges_the_whole_review],
)
def analyze(text: str, sentences: list[Span], extract: Callable, judge: Callable) -> list[Aspect]:
    aspects = []
    for first, last in sentences:
        sentence = text[first:last]
        for start, end in extract(sentence):
            term = sentence[start:end]
            aspects.append(Aspect(term, (first + start, first + end), judge(sentence, term)))
    return aspects
