"""The two sheets and the scores, with a model that knows a few words in place of the network."""

import re
from pathlib import Path

import pandas as pd
import pytest

import absa_utils
from absa_utils.app import evaluation
from absa_utils.app.analyzer import Analyzer
from absa_utils.app.cli import main
from absa_utils.app.labelling import check_sheet, compare, suggest, verdict
from absa_utils.app.saving import model_id, saving
from absa_utils.app.validation import InputWarning
from absa_utils.reviews import Aspect, Review


class Knows:
    """Finds its words, and calls each positive."""

    def __init__(self, words, trained_on):
        self.words = words
        self.trained_on = evaluation.fingerprints(trained_on)

    def found(self, texts):
        sure = {"sentiment": "positive", "confidence": 0.9, "aspect_confidence": 0.9}
        matches = [re.finditer(self.words, text) for text in texts]
        return [
            [{"aspect": m[0], "start": m.start(), "end": m.end(), **sure} for m in row] or [{}]
            for row in matches
        ]

    def judge(self, reviews):
        return [[{"sentiment": "positive"} for a in r.aspects if a.sentiment != "conflict"] for r in reviews]

    def candidates(self, reviews):
        return [review.spans for review in reviews]


def knowing(words, trained_on=()):
    analyzer = Analyzer.__new__(Analyzer)
    analyzer._model = Knows(words, trained_on)
    return analyzer


def labelled(word, count, sentiment="positive"):
    aspect = Aspect(word, (0, len(word)), sentiment)
    return [Review("", f"{word} number {i} is {sentiment}", (aspect,)) for i in range(count)]


def joint(table):
    return table[table["measure"] == "joint_f1"].set_index("model")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the FAN hums - the lid creaks!", True),
        ("The lid creaks.", True),
        ("It came on time. Fine keys.", True),
        ("The fan hums. The screen is dim.", False),  # two reviews may well share a sentence
        ("Fine keys and a fine screen.", False),
    ],
)
def test_a_text_overlaps_another_if_it_is_that_text_or_a_sentence_of_it(text, expected):
    known = evaluation.fingerprints(["The fan hums. The lid creaks.", "Fine keys."])
    assert evaluation.overlaps(text, known) == expected


def test_score_leaves_out_training_texts_and_counts_them():
    seen, unseen = labelled("fan", 3), labelled("lid", 2) + labelled("keys", 2)
    analyzer = knowing("fan|lid", [review.text for review in seen])
    with pytest.warns(InputWarning, match="trained on 3 of these 7 texts. They are left out"):
        assert analyzer.score(seen + unseen)["extraction_recall"] == 50
    with pytest.raises(ValueError, match="all 3 of these texts, so none is left"):
        analyzer.score(seen)


def test_a_comparison_leaves_them_out_for_both_models():
    seen, unseen = labelled("fan", 3), labelled("lid", 2)
    analyzers = {"before": knowing("lid"), "after": knowing("fan|lid", [review.text for review in seen])}
    with pytest.warns(InputWarning, match="3 of these 5") as notes:
        table = joint(compare(seen + unseen, analyzers))
    assert len(notes) == 1
    assert table[["score", "texts", "left_out"]].to_numpy().tolist() == [[100, 2, 3]] * 2


def test_a_class_that_never_occurs_is_left_out_of_macro_f1():
    scores = knowing("fan").score(labelled("fan", 3) + labelled("fan", 1, "negative"))
    assert scores["sentiment_macro_f1"] == pytest.approx(100 * (6 / 7 + 0) / 2, abs=0.01)


def test_the_interval_of_an_accuracy_is_the_binomial_one():
    labels = labelled("fan", 80) + labelled("fan", 20, "negative")
    row = compare(labels, {"only": knowing("fan")}).set_index("measure").loc["sentiment_accuracy"]
    assert row[["score", "low", "high"]].tolist() == pytest.approx([80, 80 - 7.8, 80 + 7.8], abs=1)
    assert pd.isna(row["gain"])


def test_an_interval_is_about_the_same_measure_as_its_score():
    aspects = [
        Aspect("fan", (0, 3), "positive"),
        Aspect("lid", (4, 7), "negative"),
        Aspect("keys", (8, 12), "conflict"),
        Aspect("hinge", (13, 18), "positive"),
        Aspect("price", None, "negative"),
    ]
    review = Review("", "fan lid keys hinge box bag", tuple(aspects))
    table = compare([review], {"only": knowing("fan|lid|keys|box|bag")})
    assert table["score"].tolist() == table["low"].tolist() == table["high"].tolist() == [66.7, 50, 28.6]


def test_pairing_shows_a_gain_that_the_two_intervals_would_hide():
    labels = labelled("fan", 40) + labelled("lid", 8) + labelled("keys", 52)
    table = compare(labels, {"before": knowing("fan"), "after": knowing("fan|lid")})
    before, after = joint(table).loc["before"], joint(table).loc["after"]
    assert after["low"] < before["score"] < after["score"] < before["high"]
    assert after["gain"] == round(100 * (96 / 148 - 80 / 140), 1) == 7.7
    assert [after["gain_low"], after["gain_high"]] == pytest.approx([3, 13], abs=1)
    assert verdict(table).startswith("The labels helped: joint F1 changed by +7.7 points (95% interval +")


@pytest.mark.parametrize(
    ("after", "size", "words"),
    [("fan", 20, "did harm"), ("fan|keys", 20, "were not shown to help"), ("fan|lid|keys", 3, "too few")],
)
def test_the_verdict_claims_no_more_than_was_shown(after, size, words):
    labels = labelled("fan", size) + labelled("lid", size) + labelled("keys", size)
    assert words in verdict(compare(labels, {"before": knowing("fan|lid"), "after": knowing(after)}))


def test_the_sheets_share_no_text_and_no_sentence_of_a_long_one():
    long = [" ".join(f"The fan of number {i} hums on day {day}." for day in range(8)) for i in range(20)]
    texts = [
        *long,
        *(text.upper() for text in long),
        *(f"The fan of number {i} hums on day 0" for i in range(20)),
    ]
    check = check_sheet(texts, n=15)
    assert len(check) == 15 and set(check["text"]) <= set(texts)
    assert check.drop(columns="text").isna().all(axis=None)
    sheet = suggest(texts, knowing("fan"), n=1000, avoid=check["text"])
    held_out = " ".join(check["text"]).lower()
    assert len(sheet) > 40 and not any(text.lower().rstrip(".") in held_out for text in sheet["text"])


@pytest.mark.parametrize(("reviews", "expected"), [(500, 100), (120, 88), (40, 20)])
def test_the_check_sheet_leaves_some_of_a_small_file_to_fit_on(reviews, expected):
    assert len(check_sheet([f"Number {i}" for i in range(reviews)])) == expected


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The shipped model knows `fan`. The one saved in model/ knows `lid` too, from two texts."""

    def shipped(adapter, device):
        return knowing("fan")

    shipped.load = lambda path, device: knowing("fan|lid", [review.text for review in labelled("lid", 2)])
    monkeypatch.setitem(vars(absa_utils), "Analyzer", shipped)
    monkeypatch.chdir(tmp_path)
    with saving("model", {"trained_on": [], "sentiment_only": {}}):
        pass


def test_suggest_writes_both_sheets_and_the_check_does_not_depend_on_the_model(commands):
    texts = [review.text for review in labelled("fan", 75) + labelled("lid", 75)]
    Path("in.txt").write_text("\n".join(texts))
    assert main(["suggest", "in.txt", "--out", "a.csv", "--check", "check.xlsx"]) == 0
    assert (
        main(["suggest", "in.txt", "--out", "b.csv", "--check", "again.csv", "--model", "model", "--n", "5"])
        == 0
    )
    sheet, check = (set(absa_utils.read_reviews(name)) for name in ("a.csv", "check.xlsx"))
    assert (len(sheet), len(check), len(sheet & check)) == (32, 100, 0)
    assert set(absa_utils.read_reviews("again.csv")) == check


def test_both_sheets_show_the_lead_in_of_a_survey(commands):
    Path("in.csv").write_text("Cons\nThe fan\nA fan\n")
    assert main(["suggest", "in.csv", "--column", "Cons", "--out", "a.csv", "--check", "b.csv"]) == 0
    sheet, check = pd.read_csv("a.csv").iloc[0], pd.read_csv("b.csv").iloc[0]
    assert {sheet["text"], check["text"]} == {"Disliked: The fan", "Disliked: A fan"}
    assert sheet["text"][sheet["start"] :] == "fan" and pd.isna(check["start"])


def test_score_points_out_a_sheet_that_looks_half_done(commands, capsys):
    blank = "".join(f"fan number {i},,\n" for i in range(12))
    Path("labels.csv").write_text(f"text,aspect,sentiment\nGood fan,fan,positive\n{blank}")
    assert main(["score", "labels.csv"]) == 0
    assert "The last 12 texts have no aspect. They are left out" in capsys.readouterr().err


def test_score_compares_with_the_shipped_model_and_keeps_the_file_in_its_way(commands, capsys):
    rows = [(r.text, r.aspects[0].term, "positive") for r in labelled("fan", 10) + labelled("lid", 12)]
    pd.DataFrame(rows, columns=["text", "aspect", "sentiment"]).to_csv("labels.csv", index=False)
    Path("scores.csv").write_text("my corrections")
    assert main(["score", "labels.csv", "--model", "model", "--out", "scores.csv"]) == 0
    said = capsys.readouterr()
    assert "trained on 2 of these 22 texts" in said.err and "The labels helped" in said.out
    table = joint(pd.read_csv("scores.csv"))
    assert table["score"].to_dict() == {model_id(): 66.7, model_id("model"): 100}
    assert table.loc[model_id("model"), ["gain", "texts", "left_out"]].tolist() == [33.3, 20, 2]
    assert Path("scores.1.csv").read_text() == "my corrections"


def test_labels_in_another_language_are_scored_against_the_multilingual_model(commands):
    text = "La habitación estaba muy sucia y el desayuno llegó frío."
    Path("labels.csv").write_text(f"text,aspect,sentiment\n{text},desayuno,negative\n", encoding="utf-8")
    assert main(["score", "labels.csv", "--model", "model", "--out", "scores.csv"]) == 0
    assert list(joint(pd.read_csv("scores.csv")).index) == [
        model_id(adapter="multilingual"),
        model_id("model"),
    ]
