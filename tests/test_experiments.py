"""Each method at smoke scale. test_experiment_notebooks.py runs the notebooks."""

import gzip
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch
import transformers
from test_results import rescore

from absa_utils import read_labels, read_reviews, training
from absa_utils.data import SAMPLE, load_sample
from absa_utils.experiments import extraction, pretraining, sentiment
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Extraction, Pretraining, Sentiment
from absa_utils.models import load
from absa_utils.results import load_predictions, load_records, load_results, read_record
from absa_utils.reviews import Aspect, Review
from absa_utils.support.checkpoints import DISTILGPT2, TINY_BERT
from absa_utils.support.downloads import DataUnavailable
from absa_utils.support.paths import ROOT, runs_folder, work_folder


@pytest.fixture(autouse=True)
def outputs(tmp_path, monkeypatch):
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))
    monkeypatch.setenv("ABSA_DEVICE", "cpu")
    yield
    shutil.rmtree(work_folder() / "models", ignore_errors=True)


def run_stages(settings):
    """What the notebook does, without its displays. Returns the record, the predictions and the losses."""
    stages, run = sentiment if settings.kind == "sentiment" else extraction, Run(settings)
    sample, tests = stages.load_data(settings, read_labels)
    model = stages.fit(run, settings, pretraining.starting_weights(settings, read_reviews), sample)
    stages.evaluate(run, settings, model, tests)
    predictions = load_predictions(run.save(), settings.record.parent)
    return read_record(settings.record), predictions, list(model.losses)


def assert_scores_follow_from(record, predictions, test_set):
    for position, evaluation in enumerate(record["evaluations"]):
        rows = predictions[predictions["evaluation"] == position]
        assert rescore(evaluation, rows, test_set(evaluation["test_domain"])) == pytest.approx(
            evaluation["scores"]
        )


def papermill(kind, folder, *parameters):
    notebook = ROOT / "notebooks" / "experiments" / f"{kind}.ipynb"
    command = [sys.executable, "-m", "papermill", notebook, "out.ipynb", "--start-timeout", "300"]
    command += ["-p", "scale", "smoke", *parameters]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("method", ["bert_lm", "gpt2_lm", "bert_nli", "bert_cls", "bert_nsp"])
def test_a_sentiment_method_yields_all_its_evaluations(method):
    record, predictions, losses = run_stages(
        Sentiment(scale="smoke", method=method, domain="restaurants", n=2)
    )
    found = [(each["task"], each["test_domain"], each["prompt"]) for each in record["evaluations"]]
    prompt = "none" if method in ("bert_cls", "bert_nsp") else "is"
    expected = [("atsc", "laptops", prompt), ("atsc", "restaurants", prompt), ("acsc", "restaurants", prompt)]
    if method == "bert_nli":
        expected.append(("atsc", "restaurants", "is_things"))
    assert found == expected
    assert len(losses) == 1 and record["substitute"] and len(record["model_revision"]) == 40
    assert_scores_follow_from(
        record, predictions, lambda d: load_sample(d, "test")[: sentiment.SMOKE_SENTENCES]
    )
    assert load_results().empty  # smoke runs are no results


@pytest.mark.parametrize(
    ("parameters", "methods"),
    [
        ({"method": "baseline"}, ["baseline"]),
        ({"prompt": "P3"}, ["pate", "pate_no_neural_ace"]),
        ({"pretraining": "original"}, ["pate_no_cpt"]),
    ],
)
def test_an_extraction_method_yields_its_rows(parameters, methods):
    settings = Extraction(scale="smoke", **parameters)
    record, predictions, losses = run_stages(settings)
    assert [each["method"] for each in record["evaluations"]] == methods and len(losses) == 3
    assert bool(record["starts_from"]) == ("pate" in methods)
    assert_scores_follow_from(record, predictions, lambda domain: load_sample(domain, "test"))
    stored = settings.record.read_text() + predictions.to_csv()
    assert not any(review.text in stored for review in load_sample("laptops", "test"))


def test_a_part_of_the_test_set_is_scored_without_reading_it_again():
    screen = Review("a", "Great screen", (Aspect("screen", (6, 12)),))
    keys = Review("b", "Bad keys", (Aspect("keys", (4, 8)),))
    answers = {screen: [(6, 12)], keys: [(0, 3)]}
    tagger = SimpleNamespace(predict=lambda reviews: [answers.pop(review) for review in reviews])
    run = Run(settings := Extraction(scale="smoke", method="baseline"))
    mistakes = extraction.evaluate(run, settings, tagger, {"pate": [screen, keys], "pate_dedup": [screen]})
    assert [(each["split"], each["scores"]["f1"]) for each in run.evaluations] == [
        ("pate", 50),
        ("pate_dedup", 100),
    ]
    assert mistakes[["mistake", "term"]].values.tolist() == [["spurious", "Bad"], ["not proposed", "keys"]]


@pytest.mark.parametrize(("kind", "method"), [(Sentiment, "bert_nsp"), (Extraction, "pate")])
def test_the_same_seed_gives_the_same_predictions(kind, method):
    def once(seed):
        shutil.rmtree(work_folder(), ignore_errors=True)  # so that pre-training is repeated too
        _, predictions, losses = run_stages(
            kind(scale="smoke", method=method, pretraining="domain", seed=seed)
        )
        return predictions.to_csv(), losses

    first, other, again = once(1), once(2), once(1)
    assert first == again and first[1] != other[1]


@pytest.mark.parametrize("kind", [Sentiment, Extraction])
def test_own_labels_and_a_model_folder(kind, tmp_path):
    for part in load(transformers.AutoModelForMaskedLM, TINY_BERT):
        part.save_pretrained(tmp_path / "model")
    test_file = tmp_path / "laptops.csv"
    test_file.write_text("text,aspect,sentiment\nThe kettle lid leaks.,lid,negative\nIt came today.,,\n")
    files = {"train_file": str(SAMPLE / "labels.csv"), "test_file": str(test_file)}
    model, corpus = str(tmp_path / "model"), str(SAMPLE / "reviews.csv")
    record, predictions, _ = run_stages(kind(scale="smoke", n=8, model=model, pretraining=corpus, **files))
    assert {each["split"] for each in record["evaluations"]} == {"own"}
    assert record["substitute"] and len(record["model_revision"]) == 64 and record["starts_from"]
    assert_scores_follow_from(record, predictions, lambda _: read_labels(test_file))


def test_own_labels_that_cannot_give_the_sample_are_refused(tmp_path):
    (tmp_path / "none.csv").write_text("text,aspect,sentiment\nIt came in a box.,box,\n")
    files = {"train_file": str(tmp_path / "none.csv"), "test_file": str(SAMPLE / "labels.csv")}
    with pytest.raises(ValueError, match="no aspect with a sentiment to train on"):
        sentiment.load_data(Sentiment(n="full", **files), read_labels)
    with pytest.raises(ValueError, match="Cannot draw 16 from a pool of 1"):
        extraction.load_data(Extraction(**files), read_labels)


@pytest.fixture
def amazon(tmp_path, monkeypatch):
    rows = [{"reviewText": review.text} for review in load_sample("laptops", "train")[:20]] + [{"overall": 1}]
    (tmp_path / "dump.json.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    monkeypatch.setenv("ABSA_AMAZON", str(tmp_path / "dump.json.gz"))


def pretrain(settings):
    run = Run(settings)
    return run, pretraining.pretrain(run, settings, pretraining.load_corpus(settings, read_reviews))


@pytest.mark.parametrize("objective", ["content_words", "causal"])
def test_pretraining_streams_a_dump_and_holds_out_a_tenth(objective, amazon, tmp_path):
    model = TINY_BERT
    if objective == "causal":  # a very small GPT-2 with random weights
        model = str(tmp_path / "gpt2")
        transformers.GPT2LMHeadModel(transformers.GPT2Config(n_embd=8, n_layer=1, n_head=1)).save_pretrained(
            model
        )
        transformers.AutoTokenizer.from_pretrained(DISTILGPT2).save_pretrained(model)
    settings = Pretraining(scale="paper", corpus="amazon", objective=objective, model=model, epochs=2)
    corpus = pretraining.load_corpus(settings, read_reviews)
    assert len(corpus.held_out()) == 2 and not set(corpus.held_out()) & set(corpus.training())
    run, trainer = pretrain(settings)
    pretraining.finish(run, settings)
    details = read_record(settings.record)["details"]
    assert (details["reviews"], details["steps"], len(trainer.losses)) == (18, 4, 4)
    assert settings.done and "held_out_loss_after" in details


def test_pretraining_reads_no_more_reviews_than_it_is_told(amazon):
    settings = Pretraining(scale="paper", corpus="amazon", objective="causal", max_reviews=12)
    corpus = pretraining.load_corpus(settings, read_reviews)
    assert (len(list(corpus.training())), len(corpus.held_out())) == (11, 1)


def test_pretraining_goes_on_from_its_checkpoint_until_it_has_a_record(amazon, monkeypatch):
    settings = Pretraining(
        scale="paper", corpus="amazon", objective="content_words", model=TINY_BERT, steps=4
    )
    _, whole = pretrain(settings)
    loss, calls = pretraining.Pretrainer.loss, []

    def stop_at_the_third_call(self, texts):
        calls.append(texts)
        if len(calls) == 3:
            raise InterruptedError
        return loss(self, texts)

    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(pretraining.Pretrainer, "loss", stop_at_the_third_call)
    with pytest.raises(InterruptedError):
        pretrain(settings)
    run, resumed = pretrain(settings)
    assert len(calls) == 5 and resumed.losses == whole.losses
    assert all(map(torch.equal, whole.model.parameters(), resumed.model.parameters()))
    assert settings.checkpoint.exists() and not settings.done
    pretraining.finish(run, settings)
    assert settings.done and not settings.checkpoint.exists()


def test_a_paper_run_without_its_dump_fails_before_training(monkeypatch):
    monkeypatch.delenv("ABSA_AMAZON", raising=False)
    monkeypatch.setattr(pretraining, "Pretrainer", None)
    with pytest.raises(DataUnavailable, match="Download .* ABSA_AMAZON"):
        pretraining.starting_weights(Sentiment(scale="paper", pretraining="domain"), read_reviews)


def test_a_paper_run_without_its_spacy_model_fails_in_its_first_stage(monkeypatch):
    monkeypatch.setattr("spacy.util.is_package", lambda name: False)
    with pytest.raises(OSError, match="python -m spacy download en_core_web_lg"):
        extraction.load_data(Extraction(scale="paper"), read_labels)


def test_a_notebook_with_a_mistyped_parameter_trains_nothing(tmp_path):
    result = papermill("extraction", tmp_path, "-p", "step", "5")
    assert result.returncode and "Did you mean steps?" in result.stderr
    assert not load_records(runs_folder("smoke")) and not (work_folder() / "models").exists()
