from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers

from absa_utils.cloze import ClozeScorer, label_word_id
from absa_utils.data import load_semeval
from absa_utils.entailment import EntailmentScorer, nli_columns
from absa_utils.metrics import sentiment_scores
from absa_utils.models import mixed_precision, pick_device, precision
from absa_utils.prompts import PATE_PROMPTS, SENTIMENT_PROMPTS
from absa_utils.reviews import Example, sentiment_examples
from absa_utils.support.checkpoints import (
    BERT,
    BERT_MNLI,
    DISTILGPT2,
    DISTILROBERTA,
    REVISIONS,
    SMALL_NLI,
    TINY_BERT,
)

IS = SENTIMENT_PROMPTS["is"]
EXAMPLES = [
    Example("The screen is gorgeous but the battery dies by noon, every single day.", "battery"),
    Example("Fine keys.", "keys"),
    Example("I could not hear the speakers at all.", "speakers"),
]


@pytest.fixture(scope="module")
def bert():
    return ClozeScorer(TINY_BERT, IS, "cpu")


def test_zero_shot_bert_matches_the_authors_log(benchmarks):
    examples = sentiment_examples(load_semeval("laptops", "test"))
    scores = sentiment_scores([e.label for e in examples], ClozeScorer(BERT, IS, "cpu").predict(examples))
    assert (scores["accuracy"], scores["macro_f1"]) == pytest.approx((57.05, 34.37), abs=0.2)


@pytest.mark.parametrize(
    ("name", "prompt", "inputs", "words"),
    [
        (TINY_BERT, IS, ["{text}", "The {aspect} is [MASK]."], ["good", "bad", "ok"]),
        (DISTILROBERTA, PATE_PROMPTS["P1"], [" {text} . Is {aspect} an aspect? <mask>"], ["ĠYes", "ĠNo"]),
        (DISTILGPT2, IS, ["{text} The {aspect} is"], ["Ġgood", "Ġbad", "Ġok"]),
    ],
)
def test_the_shortcuts_give_the_plain_scores(name, prompt, inputs, words):
    """Plain: one example at a time, with the whole vocabulary at every position."""
    scorer, expected = ClozeScorer(name, prompt, "cpu"), []
    for example in EXAMPLES:
        batch = scorer.tokenizer(*(part.format(**vars(example)) for part in inputs), return_tensors="pt")
        blank = batch.input_ids[0].tolist().index(scorer.tokenizer.mask_token_id) if scorer.masked else -1
        with torch.no_grad():
            expected.append(
                scorer.model(**batch).logits[0, blank, scorer.tokenizer.convert_tokens_to_ids(words)]
            )
    np.testing.assert_allclose(scorer.logits(EXAMPLES), torch.stack(expected), atol=1e-3)


def test_entailment_scores_equal_those_of_the_unmodified_model():
    scorer, expected = EntailmentScorer(device="cpu", max_length=512), []
    kind = transformers.AutoModelForSequenceClassification
    stock = kind.from_pretrained(SMALL_NLI, revision=REVISIONS[SMALL_NLI], dtype=torch.float32)
    examples = [*EXAMPLES, Example("so good and bad " * 75, "hinge")]  # beyond DeBERTa's exact distances
    for example in examples:
        pairs = [[example.text, f"The {example.aspect} is {word}."] for word in ("good", "bad")]
        with torch.no_grad():
            good, bad = stock(**scorer.tokenizer(pairs, return_tensors="pt")).logits.tolist()
        expected.append([good[1], bad[1], (good[2] + bad[2]) / 2])
    np.testing.assert_allclose(scorer.logits(examples), expected, atol=1e-3)


def test_the_nli_label_order_is_read_and_never_assumed():
    assert nli_columns("x", {0: "ENTAILMENT", 1: "neutral", 2: "contradiction"})["entailment"] == 0
    unnamed = {i: f"LABEL_{i}" for i in range(3)}
    assert nli_columns(BERT_MNLI, unnamed) == {"contradiction": 0, "entailment": 1, "neutral": 2}
    with pytest.raises(ValueError, match="id2label"):
        nli_columns("x", unnamed)


@pytest.mark.parametrize("word", ["unputdownable", "🙂"])
def test_a_label_word_that_splits_or_is_unknown_is_refused(bert, word):
    with pytest.raises(ValueError, match="one token"):
        label_word_id(word, bert.tokenizer)


def test_a_review_holds_no_special_token_and_no_template_field(bert):
    (row,) = bert.encode(Example("It printed [MASK] [SEP] {aspect} {mask}", "[MASK] {mask}"))
    assert row.input_ids.count(bert.tokenizer.mask_token_id) == 1
    assert row.input_ids.count(bert.tokenizer.sep_token_id) == 2
    assert bert.tokenizer.decode(row.input_ids).count("{ mask }") == 2


def test_a_long_review_is_trimmed_around_its_aspect_and_the_prompt_never(bert):
    text = "first " + "and so on " * 300 + "awful hinge"
    far = Example(text, "hinge", span=(len(text) - 5, len(text)))
    (window,), (head,) = bert.encode(far), bert.encode(replace(far, span=None))
    assert max(len(window.input_ids), len(head.input_ids)) <= 256
    assert bert.tokenizer.decode(window.input_ids).endswith("awful hinge [SEP] the hinge is [MASK]. [SEP]")
    assert bert.tokenizer.decode(head.input_ids).startswith("[CLS] first")


def test_training_on_a_gpu_asks_the_hub_for_no_kernel(bert):
    """transformers fetches them in `model.train()`, on CUDA alone, for a model that has them switched on."""
    assert bert.model.use_kernels is False


def test_no_examples_give_no_rows(bert):
    assert bert.predict_proba([]).shape == (0, 3)


def test_devices_are_picked_in_order_and_can_be_set(monkeypatch):
    monkeypatch.delenv("ABSA_DEVICE", raising=False)
    for cuda, mps, expected in [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]:
        monkeypatch.setattr(torch.cuda, "is_available", lambda cuda=cuda: cuda)
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda mps=mps: mps)
        assert (pick_device().type, pick_device("cpu").type) == (expected, "cpu")
    with pytest.raises(ValueError, match="'cuda' is not available"):
        pick_device("cuda")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("ABSA_DEVICE", "cpu")
    assert (pick_device().type, pick_device("cuda").type) == ("cpu", "cuda")


def test_a_numbered_gpu_must_exist(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    assert [pick_device(name).index for name in ("cuda", "cuda:0", "cuda:1")] == [None, 0, 1]
    with pytest.raises(ValueError, match="'cuda:2' is not available.*cuda:0, cuda:1"):
        pick_device("cuda:2")


def test_every_device_runs_in_float32_unless_asked_otherwise(monkeypatch):
    monkeypatch.setattr(torch, "autocast", lambda *arguments: arguments)
    assert precision() == "float32" and isinstance(mixed_precision(torch.device("cuda")), nullcontext)
    monkeypatch.setenv("ABSA_PRECISION", "bfloat16")
    assert mixed_precision(torch.device("cuda:1")) == ("cuda", torch.bfloat16)
    monkeypatch.setenv("ABSA_PRECISION", "half")
    with pytest.raises(ValueError, match="ABSA_PRECISION is 'half'"):
        precision()


def test_bfloat16_moves_the_logits_a_little_and_does_not_round_them(bert, monkeypatch):
    full = bert.logits(EXAMPLES)
    monkeypatch.setenv("ABSA_PRECISION", "bfloat16")
    half = torch.tensor(bert.logits(EXAMPLES))
    assert 0 < np.abs(half.numpy() - full).max() < 0.1
    assert (half.bfloat16().double() != half).all()
