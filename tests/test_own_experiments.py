"""Own data, prompts and methods: each is a run of its own, and none gives a wrong number in silence."""

import json
import sys
from types import SimpleNamespace

import pandas as pd
import pytest
import transformers

from absa_utils import prompts, read_labels
from absa_utils.cloze import ClozeScorer
from absa_utils.data import SAMPLE
from absa_utils.experiments import extraction, learned, own_data, own_methods, pretraining, sentiment
from absa_utils.experiments.complete import run_to_record
from absa_utils.experiments.grids import load_grid
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Extraction, Sentiment
from absa_utils.models import load
from absa_utils.pate import Pate
from absa_utils.results import read_record
from absa_utils.reviews import Example
from absa_utils.support.checkpoints import TINY_BERT
from absa_utils.support.paths import work_folder

WORDS = {"positive": ["good", "great"], "negative": "bad", "neutral": "fine"}
TRAIN = """The lid leaks .####[([1], [2], 'NEG')]
A lovely handle .####[([2], [1], 'POS')]
The cord is short .####[([1], [3], 'NEG')]
It came today .####[([-1], [1], 'NEU')]
"""
TEST = """the LID leaks !####[([1], [2], 'NEG')]
A lovely spout .####[([2], [1], 'POS')]
The base wobbles .####[([1], [2], 'NEG')]
"""
METHODS = """
from helper import CUE

class Cue:
    def __init__(self, otherwise="negative"):
        self.otherwise = otherwise
    def fit(self, examples, seed):
        assert all(example.label for example in examples)
    def predict(self, examples):
        assert not any(example.label for example in examples)
        return ["positive" if CUE in example.text else self.otherwise for example in examples]
    def save(self, folder):
        (folder / "cue.txt").write_text(CUE)

class SecondWord:
    def fit(self, reviews, seed):
        assert any(review.spans for review in reviews)
    def predict(self, reviews):
        assert not any(review.aspects for review in reviews)
        return [[list(review.words[1])] for review in reviews]

class Says:
    def __init__(self, answers):
        self.answers = answers
    def fit(self, sample, seed):
        pass
    def predict(self, questions):
        return self.answers

class Lazy:
    pass
"""
FILES = {"train_file": "books/train.txt", "test_file": "books/test.txt", "n": "full"}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A user's folder, with two data sets and a module of methods."""
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))
    monkeypatch.setenv("ABSA_DEVICE", "cpu")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in ("books", "clothing"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "train.txt").write_text(TRAIN)
        (tmp_path / name / "test.txt").write_text(TEST)
    (tmp_path / "mine.py").write_text(METHODS)
    (tmp_path / "helper.py").write_text("CUE = 'lovely'")
    return tmp_path


def record_of(settings):
    run_to_record(settings)
    return read_record(settings.record)


def test_a_model_without_a_masked_lm_head_is_refused(project):
    for part in load(transformers.AutoModel, TINY_BERT):
        part.save_pretrained(project / "encoder")
    with pytest.raises(ValueError, match="lacks the head of a BertForMaskedLM"):
        run_to_record(Sentiment(scale="smoke", n=0, model=str(project / "encoder")))


@pytest.mark.parametrize(("answers", "expected"), [("nnnnnn", False), ("ynnnnn", True), ("yyyyyn", False)])
def test_a_run_has_learned_if_it_halves_the_mistakes_of_a_constant_answer(answers, expected, capsys):
    run, model = Run(Extraction(scale="smoke")), SimpleNamespace(predict=lambda _: list(answers))
    learned.check_labels(run, model, [Example("", "", label) for label in "yynnnn"])
    assert run.details["learned"] is expected
    assert ("did not learn" in capsys.readouterr().out) != expected


def test_only_the_short_schedule_has_warmup_and_clipping():
    def safeguards(**given):
        pate = extraction.build(Extraction(**given), "weights")
        return {(each.warmup, each.clip) for each in (pate.schedule, pate.tagger.schedule)}

    assert safeguards() == {(0.1, 1.0)}
    assert safeguards(scale="paper") == safeguards(steps=700, tagger_steps=500) == {(0, None)}


def test_following_the_code_reaches_every_stage():
    pate = extraction.build(Extraction(scale="paper", follow="code"), "weights")
    baseline = extraction.build(Extraction(scale="paper", follow="code", method="baseline"), "weights")
    schedules = [pate.schedule, pate.tagger.schedule, baseline.schedule]
    assert {(each.epsilon, each.early_epsilon) for each in schedules} == {(1e-6, True)} and pate.see_padding


def test_development_data_is_cut_from_the_training_file(project):
    (project / "books" / "train.txt").write_text(TRAIN.replace("[-1]", "[2]"))
    pool, test, _ = own_data.load(Extraction(split="dev", **FILES), read_labels)
    assert len(test) == 1 and sorted(review.text for review in pool + test) == [
        "A lovely handle .",
        "It came today .",
        "The cord is short .",
    ]
    _, tests = extraction.load_data(Extraction(split="dev", **FILES), read_labels)
    assert tests == {"own_dev": test}
    with pytest.raises(ValueError, match="`split: dev` needs one"):
        Sentiment(split="dev", n=0, test_file="books/test.txt")


def test_a_test_file_that_is_all_in_the_training_file_is_refused():
    with pytest.raises(ValueError, match="Every text of the test file, books/train.txt, is also in"):
        sentiment.load_data(Sentiment(**FILES | {"test_file": "books/train.txt"}), read_labels)


def test_two_files_of_one_name_are_two_domains():
    runs = [Sentiment(n=0, test_file=f"{name}/test.txt") for name in ("books", "clothing")]
    assert [run.domain for run in runs] == ["books/test", "clothing/test"]
    assert Sentiment(n=0, test_file="books/test.txt", domain="novels").domain == "novels"


def test_own_runs_are_kept_among_the_files_that_git_ignores():
    changes = [FILES, {"pretraining": "books/train.txt"}, {"label_words": WORDS}, {"method": "mine:Cue"}]
    runs = [Sentiment(**change) for change in changes]
    assert {run.record.parent for run in [*runs, runs[1].needs]} == {work_folder() / "own"}
    assert Sentiment().record.parent.name == "runs"


def test_an_edited_prompt_is_a_new_run(monkeypatch):
    stored = Sentiment(n=0)
    assert stored.run_id == "sentiment-bert_lm-none-0-589-528b56fb1b"
    ids = {stored.run_id}
    for edited in (
        prompts.Prompt("This {aspect} is {mask}."),
        prompts.Prompt("The {aspect} is {mask}.", WORDS),
    ):
        monkeypatch.setitem(prompts.SENTIMENT_PROMPTS.data, "is", edited)
        assert Sentiment(n=0).prompt_name == "own"
        ids.add(Sentiment(n=0).run_id)
    assert len(ids) == 3


def test_own_seeds_have_one_variant():
    assert {Extraction(seed=seed).variant for seed in range(10)} == {"default"}


def test_a_sentiment_method_of_your_own(project, capsys):
    settings = Sentiment(method="mine:Cue", save_to="kept", **FILES)
    record = record_of(settings)
    (evaluation,) = record["evaluations"]
    assert (evaluation["method"], evaluation["split"], evaluation["scores"]["accuracy"]) == (
        "mine:Cue",
        "own",
        100,
    )
    assert record["details"]["learned"] and record["details"]["shared_texts"] == 1
    assert "1 texts of books/test.txt are also in books/train.txt" in capsys.readouterr().out
    assert len(pd.read_csv(settings.record.with_suffix(".csv.gz"))) == 2
    assert [path.name for path in project.glob("*kept*")] == ["kept"]
    assert (project / "kept" / "cue.txt").read_text() == "lovely"

    (project / "helper.py").write_text("CUE = 'superb'")  # the same size, and maybe the same second
    edited = record_of(Sentiment(method="mine:Cue", **FILES))
    assert edited["run_id"] != record["run_id"] and edited["evaluations"][0]["scores"]["accuracy"] == 50
    assert edited["details"]["learned"] is False


def test_a_methods_source_is_its_module_and_what_that_imports_from_its_folder(project):
    for folder in ("lab", "datasets"):  # the second holds data, and is not the library of that name
        (project / folder).mkdir()
    (project / "lab" / "method.py").write_text("import datasets\nfrom . import parts\nclass Method: ...")
    (project / "lab" / "parts.py").write_text("def cue():\n    from helper import CUE")
    (project / "lab" / "unused.py").touch()
    assert set(own_methods.source_files("lab.method:Method")) == {"lab.method", "lab.parts", "helper"}


def test_an_extraction_method_of_your_own():
    (evaluation,) = record_of(Extraction(method="mine:SecondWord", **FILES))["evaluations"]
    assert evaluation["scores"] == {"precision": 50, "recall": 50, "f1": 50}


@pytest.mark.parametrize(
    ("kind", "answers", "message"),
    [
        (Sentiment, ["positive"], "gave 1 answers for 3 inputs"),
        (Sentiment, ["POS"] * 3, "gave 'POS', not one of positive"),
        (Extraction, [["lid"]] * 4, r"a list of \(start, end\)"),
        (Extraction, [[[4, 400]]] * 4, "no span of text"),
    ],
)
def test_answers_of_the_wrong_shape_are_refused(kind, answers, message):
    with pytest.raises(ValueError, match=message):
        run_to_record(kind(method="mine:Says", options={"answers": answers}, **FILES))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"method": "bert"}, "Unknown method 'bert'"),
        ({"method": "absent:Cue"}, "no module absent"),
        ({"method": "mine:Absent"}, "defines no Absent"),
        ({"method": "mine.py:Cue"}, "no module mine.py"),
        ({"method": "mine:Lazy"}, "has no `fit`"),
        ({"method": "mine:Cue", "epochs": 3}, "does not use `epochs`"),
        ({"method": "mine:Says", "options": {"answers": []}, "save_to": "kept"}, "has no `save"),
        ({"save_to": "books"}, "holds something other than a saved model"),
        ({"pattern": "It is {mask}."}, "needs an {aspect}"),
        ({"pattern": "The {aspect} is [MASK]."}, "exactly one {mask}"),
        ({"pattern": "{text} {aspect} is {mask}."}, "may stand in braces"),
        ({"pattern": "[MASK] {aspect} is {mask}."}, "blank as {mask} alone"),
        ({"pattern": "A {mask} {aspect}.", "method": "gpt2_lm"}, "must come before it"),
        ({"label_words": {"positive": "good"}}, "needs the labels positive, negative, neutral"),
        ({"label_words": WORDS | {"neutral": []}}, "neutral needs a word"),
        ({"label_words": WORDS | {"neutral": "Good"}}, "the same token"),
        ({"label_words": WORDS | {"negative": "underwhelming"}}, r"becomes \['under', '##w"),
    ],
)
def test_a_bad_method_or_prompt_is_refused(given, message):
    with pytest.raises((ValueError, TypeError, FileExistsError), match=message):
        run_to_record(Sentiment(scale="smoke", **given))


def test_a_bad_label_word_is_refused_before_pretraining(monkeypatch):
    monkeypatch.setattr(pretraining, "Pretrainer", None)
    with pytest.raises(ValueError, match="one token"):
        run_to_record(Extraction(scale="smoke", label_words={"yes": "indubitably", "no": "No"}))


@pytest.mark.parametrize("given", ["{no: [No, Never], yes: Yes}", {True: "Yes", False: ["No", "Never"]}])
def test_label_words_as_papermill_hands_them_over(given):
    assert list(Extraction(label_words=given).label_words.items()) == [
        ("yes", "Yes"),
        ("no", ["No", "Never"]),
    ]


def test_own_prompts_are_run_and_their_models_kept(project):
    shared = {"scale": "smoke", "pattern": "A word for the {aspect}: {mask}.", **FILES}
    asking = Sentiment(label_words=WORDS, save_to="sentiment", **shared)
    finding = Extraction(label_words={"yes": "yes", "no": ["no", "never"]}, save_to="pate", **shared)
    for settings in (asking, finding):
        assert record_of(settings)["evaluations"][0]["prompt"] == "own" and settings.done
    pate, scorer = Pate.load("pate"), ClozeScorer.load("sentiment")
    assert (pate.prompt, scorer.prompt) == (finding.prompts[0], asking.prompts[0])
    assert scorer.prompt == prompts.Prompt(shared["pattern"], WORDS)

    said = pd.read_csv(finding.record.with_suffix(".csv.gz")).query("evaluation == 0 and label == 'yes'")
    found = pate.predict(["A lovely spout .", "The base wobbles ."])
    assert [span for spans in found for span in spans] == list(zip(said["start"], said["end"], strict=True))
    assert not Sentiment(label_words=WORDS, save_to="elsewhere", **shared).done


def test_the_analyzer_runs_on_the_same_sample(monkeypatch):
    calls = []

    class Analyzer:
        def fit(self, labels, seed, complete=True):
            calls.append((sorted(aspect.term for review in labels for aspect in review.aspects), complete))

        def classify(self, texts, aspects):
            return pd.DataFrame({"sentiment": ["positive" if "lovely" in text else None for text in texts]})

        def analyze(self, texts):
            spans = [(i, 9, 14) if "spout" in text else (i, None, None) for i, text in enumerate(texts)]
            return pd.DataFrame(spans, columns=["review_index", "start", "end"], dtype="Int64")

    monkeypatch.setitem(vars(sys.modules["absa_utils"]), "Analyzer", Analyzer)
    asked, found = (record_of(kind(method="analyzer", **FILES)) for kind in (Sentiment, Extraction))
    assert calls == [(["cord", "handle", "lid"], False), (["cord", "handle", "lid"], True)]
    assert asked["evaluations"][0]["scores"]["accuracy"] == found["evaluations"][0]["scores"]["recall"] == 50


def test_the_runs_of_a_grid_do_not_save_over_each_other(project):
    shared = {"method": ["bert_lm", "bert_nsp"], "pattern": ["{aspect}: {mask}", "{aspect} is {mask}"]}
    grid = {
        "notebook": "sentiment",
        "all": shared | {"save_to": "kept", "test_file": str(SAMPLE / "labels.csv")},
    }
    grid["all"]["train_file"] = "books/train.txt"
    (project / "grid.yaml").write_text(json.dumps(grid))
    runs = load_grid("grid.yaml", "smoke")
    assert len(runs) == 3 and [run.save_to for run in runs] == [f"kept/{run.run_id}" for run in runs]
