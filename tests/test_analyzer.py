"""The analyzer with its real default models, on sentences of our own."""

import json
import os
import subprocess
import sys

import pandas as pd
import pytest

from absa_utils import Analyzer, read_labels, read_reviews
from absa_utils.app.cli import main
from absa_utils.app.model import fitting
from absa_utils.app.model.marked_lines import parse
from absa_utils.app.saving import model_id
from absa_utils.app.validation import InputWarning
from absa_utils.data import SAMPLE
from absa_utils.metrics import joint_scores

pytestmark = pytest.mark.filterwarnings("ignore::absa_utils.app.validation.InputWarning")
TEXTS = [
    "Great screen, awful battery",
    "I bought it last Tuesday.",
    "The fan is loud and the keys feel cheap.",
]

STORY = (
    "I ordered it in March for my daughter, who started college in the autumn and takes the bus every day. "
    "She had asked for it for her birthday, and her grandmother and I went halves on it that spring. "
    "We gave it to her on a Sunday, when the whole family had come over to our house for the afternoon."
)


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer(device="cpu")


@pytest.fixture(scope="module")
def fitted():
    return Analyzer(device="cpu").fit(read_labels(SAMPLE / "labels.csv"), seed=0)


@pytest.fixture(scope="module")
def saved(fitted, tmp_path_factory):
    fitted.save(folder := tmp_path_factory.mktemp("saved") / "model")
    return folder


@pytest.fixture
def two_steps(monkeypatch):
    monkeypatch.setattr(fitting, "steps_for", lambda n: 2)


def verdicts(frame):
    return list(frame.dropna(subset="aspect")[["aspect", "sentiment"]].itertuples(index=False, name=None))


def table(*rows):
    return pd.DataFrame(rows, columns=["text", "aspect", "sentiment", "implied"][: len(rows[0])])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Great screen, awful battery", [("screen", "positive"), ("battery", "negative")]),
        ("Superb Display .weak hinge", [("Display", "positive"), ("hinge", "negative")]),
        ("Crisp fries, soggy burger.", [("fries", "positive"), ("burger", "negative")]),
        ("so we went on and " * 180 + "awful hinge", [("hinge", "negative")]),
        ("The menu is great but the menu is dull.", [("menu", "positive"), ("menu", "negative")]),
        (
            "The lunch menu is great but the dinner menu is dull.",
            [("lunch menu", "positive"), ("dinner menu", "negative")],
        ),
        ("  😍 “Wow”.\r\nThe  purée was divine", [("purée", "positive")]),
        ("My sister bought it last Tuesday for her birthday.", []),
        ("The fan roars even when nothing is open.", [("fan", "negative")]),
        ("The fans are loud.", [("fans", "negative")]),
        ("The risotto was cold.", [("risotto", "negative")]),
        ("The breakfast was cold.", [("breakfast", "negative")]),
        ("Battery problem", [("Battery", "negative")]),
        ("Screen issue", [("Screen", "negative")]),
        ("The sound quality is bad.", [("sound quality", "negative")]),
        ("Speakers: 1/5", [("Speakers", "negative")]),
        ("Battery 👎", [("Battery", "negative")]),
        ("GOOD SCREEN.KEYBOARD IS BAD.", [("SCREEN", "positive"), ("KEYBOARD", "negative")]),
        ("Great coffeeService was slow", [("coffee", "positive"), ("Service", "negative")]),
        ("BATTERY DRAINS FAST", [("BATTERY", "negative")]),
        ("Nice lid.<br />Handle is loose.", [("lid", "positive"), ("Handle", "negative")]),
        ("The &quot;leather&quot; is cheap.", [("leather", "negative")]),
        ("[[VIDEOID:1a2b]] Lovely strap.", [("strap", "positive")]),
        (r"Great pizza.\nService was slow.", [("pizza", "positive"), ("Service", "negative")]),
        (
            "(Translated by Google) The room was dirty.\n\n(Original)\nLa chambre était sale.",
            [("room", "negative")],
        ),
        (
            "Nice pool.\n(Translated by Google) The room was dirty.\n(Original)\nLa chambre était sale.",
            [("pool", "positive"), ("room", "negative")],
        ),
        ("The zip doesnâ€™t work.", [("zip", "negative")]),
        ("Graphics\n☐ Stunning\n☐ Fine\n☑ Ugly", [("Graphics", "negative")]),
        (
            "The lid leaks.\nOn Mon, 2 Mar 2026, Support wrote:\n> Our delivery is fast.",
            [("lid", "negative")],
        ),
        ("The food is not okay", [("food", "negative")]),
        ("I chose the trout. It was dry.", [("trout", "negative")]),
        ("I chose the trout. The chairs were hard.", [("trout", "neutral"), ("chairs", "negative")]),
        ("Battery life. Awful.", [("Battery life", "negative")]),
        ("The screen is great. " * 3, [("screen", "positive")] * 3),
        (
            "We had ordered it in May. " * 8 + "Cons:\nBattery\nScreen\nPrice",
            [("Battery", "negative"), ("Screen", "negative"), ("Price", "negative")],
        ),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_with_no_labels(analyzer, text, expected):
    found = analyzer.analyze(text)
    assert verdicts(found) == expected
    assert (found["review_index"] == 0).all() and (found["text"] == text).all()
    assert all(text[row.start : row.end] == row.aspect for row in found.dropna(subset="start").itertuples())


@pytest.mark.parametrize(
    ("text", "verdict", "aspects"),
    [
        ("This laptop is great.", "positive", []),
        ("Stopped working in a week.", "negative", []),
        ("This laptop is great. This laptop is great.", "positive", []),
        ("This hotel is wonderful\n\nThis hotel is wonderful!", "positive", []),
        (f"I loved this laptop. {STORY} Then it died, so do not buy it.", "mixed", []),
        ("This laptop is great. Stopped working in a week.", "mixed", []),
        ("N/A", "", []),
        ("Don't know", "", []),
        ("Nothing to add", "", []),
        ("Great screen, awful battery", "", ["screen", "battery"]),
        ("Great screen, awful battery. Do not buy this.", "negative", ["screen", "battery"]),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_verdict_on_the_whole_is_no_aspect(analyzer, text, verdict, aspects):
    found = analyzer.analyze(text)
    assert found["aspect"].dropna().tolist() == aspects
    assert set(found["overall_verdict"].fillna("")) == {verdict}


@pytest.mark.parametrize(
    ("text", "aspect", "sentiment"),
    [
        ("Good product", "display", "not mentioned"),
        ("Great performance", "display", "not mentioned"),
        ("Terrible keyboard", "display", "not mentioned"),
        ("Terrible battery.", "service", "not mentioned"),
        ("We ordered the soup. The soup was disgusting.", "soup", "negative"),
        ("The screen is gorgeous but the battery dies by noon.", "display", "positive"),
        ("The screen is gorgeous but the battery dies by noon.", "warranty", "not mentioned"),
        ("", "price", "not mentioned"),
        ("Nobody cares", "car", "not mentioned"),
        ("Performance is slow but does the job", "speed", "negative"),
        ("Battery backup is very poor", "charger failure", "not mentioned"),
    ],
)
def test_a_named_aspect(analyzer, text, aspect, sentiment):
    assert verdicts(analyzer.analyze(text, aspects=[aspect])) == [(aspect, sentiment)]


def test_spans_are_whole_words_at_their_offsets_in_the_whole_review(analyzer):
    found = analyzer.analyze(
        ["We sat down. " * 200 + "The risotto was cold.", "The USB-C charging port wobbles."]
    )
    assert found[["aspect", "start"]].to_numpy().tolist() == [["risotto", 2604], ["USB-C charging port", 4]]


@pytest.mark.parametrize("which", ["analyzer", "fitted"])
def test_an_answer_does_not_depend_on_the_batch(request, which):
    model = request.getfixturevalue(which)
    together = model.analyze(pd.Series([*TEXTS, TEXTS[0]], index=[9, 7, 7, 1]))
    alone = pd.concat(
        model.analyze([text]).assign(review_index=i) for i, text in enumerate([*TEXTS, TEXTS[0]])
    )
    pd.testing.assert_frame_equal(together, alone.reset_index(drop=True), atol=1e-3)


@pytest.mark.parametrize("which", ["analyzer", "fitted"])
def test_rows_without_text_are_kept_and_counted(request, which):
    model = request.getfixturevalue(which)
    with pytest.warns(InputWarning, match="4 of 4 rows had no text"):
        found = model.analyze(["", None, float("nan"), 42])
    assert found["review_index"].tolist() == [0, 1, 2, 3]
    assert found[["start", "end", "aspect", "sentiment", "confidence"]].isna().all(axis=None)
    assert list(model.analyze([])) == list(found)


def test_special_tokens_are_plain_text(fitted):
    found = fitted.analyze("It printed [MASK] <mask> </s> [SEP] {aspect} but the keyboard is superb.")
    assert ("keyboard", "positive") in verdicts(found)


@pytest.mark.parametrize("which", ["analyzer", "fitted"])
def test_named_aspects_may_be_implied_or_not_mentioned(request, which):
    model = request.getfixturevalue(which)
    text = "We sat down. " * 50 + "Forty dollars for a salad is robbery!"
    implied = model.analyze(text, aspects=["price"]).iloc[0]
    assert implied.sentiment == "negative" and implied.implied and pd.isna(implied.start)
    found = model.analyze("Lovely screen, weak speakers.", aspects=["warranty", "speakers"])
    assert verdicts(found) == [("warranty", "not mentioned"), ("speakers", "negative")]
    assert found["start"].tolist() == [pd.NA, 20]


def test_classify_takes_pairs(analyzer):
    found = analyzer.classify([TEXTS[0]] * 2, ["battery", "screen"])
    assert verdicts(found) == [("battery", "negative"), ("screen", "positive")]
    with pytest.raises(ValueError, match="one aspect per text"):
        analyzer.classify(TEXTS, ["screen"])


def test_letter_case_changes_no_answer(analyzer):
    texts = read_reviews(SAMPLE / "reviews.csv")[:8]
    usual, upper = (
        analyzer.analyze(each).drop(columns=["text", "aspect"]) for each in (texts, map(str.upper, texts))
    )
    pd.testing.assert_frame_equal(usual, upper, atol=1e-3)


def test_a_story_in_front_changes_no_answer(analyzer):
    texts = read_reviews(SAMPLE / "reviews.csv")[:8]
    usual, later = (
        analyzer.analyze(each)[["aspect", "sentiment", "confidence"]]
        for each in (texts, [f"{STORY} {text}" for text in texts])
    )
    pd.testing.assert_frame_equal(usual, later, atol=1e-3)


def test_reviews_that_share_a_sentence_keep_their_own_opinions(analyzer):
    endings = [" It was dry.", " It was superb.", ""]
    found = analyzer.analyze(["I chose the trout." + ending for ending in endings])
    assert found["sentiment"].tolist() == ["negative", "positive", "neutral"]


def test_a_lead_in_is_read_and_moves_no_offset(analyzer):
    found = analyzer.analyze(["The breakfast and the pillows", ""], lead_in="Disliked:")
    assert verdicts(found) == [("breakfast", "negative"), ("pillows", "negative")]
    assert found["start"].tolist() == [4, 22, pd.NA]


def test_fit_learns_its_labels_and_is_not_scored_on_them(analyzer, fitted):
    labels = read_labels(SAMPLE / "labels.csv")

    def joint_f1(model):
        found = read_labels(model.analyze([review.text for review in labels]))
        return joint_scores(labels, [review.aspects for review in found])["f1"]

    assert joint_f1(fitted) > max(joint_f1(analyzer), 85)
    with pytest.raises(ValueError, match="none is left"):
        fitted.score(labels)


def test_fit_moves_further_the_less_the_labels_agree_and_the_more_there_are():
    assert fitting.share_of_move(0.9, 25) == fitting.share_of_move(0.7, 25) == pytest.approx(0.2)
    assert fitting.share_of_move(0.9, 300) == pytest.approx(0.75)
    assert fitting.share_of_move(0.5, 25) == pytest.approx(0.545, abs=1e-3)
    assert fitting.share_of_move(0.0, 1) < 0.25 < 0.85 < fitting.share_of_move(0.0, 25)


@pytest.mark.parametrize(
    ("line", "complete", "expected"),
    [
        ("Great [screen|+], awful [battery|-]", True, 1),
        ("Great [screen|+], awful battery", True, 2 / 3),
        ("Great [screen|+], awful battery", False, 1),
        ("Great [screen|+], awful [battery|+]", True, 1 / 2),
    ],
)
def test_agreement_is_the_lower_of_the_spans_and_the_sentiments(analyzer, line, complete, expected):
    labels = [parse(line)]
    agreed = fitting.agreement(analyzer._model.main, labels, labels if complete else [])
    assert agreed == pytest.approx(expected)


def test_what_the_corpus_never_marks_can_be_learnt(analyzer, monkeypatch):
    monkeypatch.setattr(fitting, "steps_for", lambda n: 16)
    adjectives = ["sturdy", "quiet", "heavy", "noisy", "compact", "flimsy", "roomy", "ugly"]
    labels = table(*((f"It is very {each}.", each, "") for each in adjectives))
    assert analyzer.analyze("It is very shiny.")["aspect"].isna().all()
    assert Analyzer().fit(labels).analyze("It is very shiny.")["aspect"].tolist() == ["shiny"]


def test_perfect_answers_score_100_though_a_class_is_absent(analyzer):
    assert set(analyzer.score(analyzer.analyze(TEXTS[:2])).values()) == {100}


def test_scores_count_each_kind_of_mistake(analyzer):
    labels = table(
        (TEXTS[0], "screen", "negative"), ("Crisp fries.", "fries", "positive"), ("Nice lid", "Ni", "")
    )
    scores = analyzer.score(labels.assign(start=[6, 6, 0]))
    assert (scores["extraction_precision"], scores["extraction_recall"]) == (50, 66.67)
    assert (scores["sentiment_accuracy"], scores["candidate_recall"]) == (50, 66.67)


def test_a_lopsided_sample_warns_and_still_gives_all_three_classes(monkeypatch):
    monkeypatch.setattr(fitting, "steps_for", lambda n: 12)
    things = "screen keyboard fan case hinge webcam charger trackpad speaker port lid stand mouse cable disk"
    rows = [(f"The {thing} is great.", thing, "positive") for thing in things.split()]
    with pytest.warns(InputWarning, match="15 positive, 1 negative, 0 neutral"):
        model = Analyzer().fit(table(*rows, ("The battery is poor.", "battery", "negative")), complete=False)
    texts = ["I love the soup.", "The soup was revolting.", "My friend ordered the soup."]
    assert model.classify(texts, ["soup"] * 3)["sentiment"].tolist() == ["positive", "negative", "neutral"]


def test_fit_starts_afresh_and_incomplete_labels_leave_extraction_alone(analyzer, two_steps):
    first = table(("Crisp fries.", "fries", "positive", ""), ("So dear!", "price", "negative", "true"))
    model = Analyzer()
    expected = model.fit(first, complete=False).analyze(TEXTS)
    model.fit(table((TEXTS[0], "screen", "negative")), seed=1)
    pd.testing.assert_frame_equal(model.fit(first, complete=False).analyze(TEXTS), expected)
    pd.testing.assert_series_equal(
        expected["aspect_confidence"], analyzer.analyze(TEXTS)["aspect_confidence"]
    )


def test_a_model_taught_on_whole_reviews_reads_in_context_also_once_saved(two_steps, tmp_path):
    def minds_a_story(model):
        alone, later = (model.analyze(text).confidence[0] for text in ("Fair lid.", f"{STORY} Fair lid."))
        return alone != pytest.approx(later, abs=2e-4)

    lines = ["Nice [lid|+].", "Bad [cord|-].", "It has a [strap|0]."]
    model = Analyzer().fit([parse(f"I got it in May. {line}") for line in lines])
    model.save(tmp_path / "model")
    assert minds_a_story(model) and minds_a_story(Analyzer.load(tmp_path / "model"))
    assert not minds_a_story(model.fit([parse(line) for line in lines]))


def test_what_analyze_returns_is_a_labels_table(analyzer):
    found = analyzer.analyze(TEXTS)
    assert [review.spans for review in read_labels(found)][:2] == [[(6, 12), (20, 27)], []]
    named = analyzer.analyze("Weak batteries and a lovely Screen.", aspects=["battery", "screen", "warranty"])
    assert [(each.term.lower(), each.span) for each in read_labels(named)[0].aspects] == [
        ("battery", None),
        ("screen", None),
    ]


def test_many_labels_get_a_time_estimate_before_the_work(monkeypatch, capsys):
    def stop(*args):
        raise KeyboardInterrupt

    monkeypatch.setenv("ABSA_PROGRESS", "1")
    monkeypatch.setattr("absa_utils.app.model.routing.learn", stop)
    with pytest.raises(KeyboardInterrupt):
        Analyzer(device="cpu").fit(table(*((f"Fan {i} hums.", "Fan", "negative") for i in range(5000))))
    assert "5,000 texts: about 15 min" in capsys.readouterr().err


def test_labels_without_aspects_are_refused(analyzer):
    with pytest.raises(ValueError, match="aspect"):
        analyzer.fit(table(("We went on a Tuesday.", "", "")))


def test_a_saved_model_moves_and_loads_offline_with_an_empty_cache(fitted, saved, tmp_path):
    assert {path.suffix for path in saved.rglob("*.*")} == {".json", ".safetensors"}
    assert sum(path.stat().st_size for path in saved.rglob("*.*")) < 400e6
    assert model_id(saved) != model_id()
    moved, reviews, out = saved.rename(tmp_path / "moved"), tmp_path / "reviews.txt", tmp_path / "out.jsonl"
    reviews.write_text("\n".join(TEXTS))
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    command = [sys.executable, "-m", "absa_utils.app.cli", "analyze", reviews, "--out", out, "--model", moved]
    try:
        subprocess.run(command, env=offline, check=True)
    finally:
        moved.rename(saved)
    found, expected = pd.read_json(out, lines=True), fitted.analyze(TEXTS)
    assert verdicts(found) == verdicts(expected)
    for column in ("confidence", "aspect_confidence"):
        assert found[column].tolist() == pytest.approx(expected[column].tolist(), abs=1e-3, nan_ok=True)


def test_a_folder_with_other_files_is_not_overwritten(analyzer, tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(FileExistsError, match="thesis.tex"):
        analyzer.save(tmp_path)


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ("{", "damaged"),
        (json.dumps({"format": 3}), "damaged"),
        (json.dumps({"format": 5}), "newer format 5"),
        (json.dumps({"format": 1, "models": {}, "spacy_model": None, "files": {"a": "0"}}), "damaged: a"),
    ],
)
def test_a_damaged_or_newer_model_is_named(tmp_path, manifest, cause):
    (tmp_path / "analyzer.json").write_text(manifest)
    (tmp_path / "a").write_text("changed")
    with pytest.raises(ValueError, match=cause):
        Analyzer.load(tmp_path)


def test_a_mistyped_folder_is_not_looked_for_on_the_hub(tmp_path):
    with pytest.raises(FileNotFoundError, match="folder modle does not exist"):
        Analyzer.load("modle")
    with pytest.raises(FileNotFoundError, match="does not exist"):
        Analyzer(adapter=tmp_path / "nli")


def test_the_command_fits_and_replaces_its_own_model(tmp_path, two_steps):
    table(("Crisp fries.", "fries", "positive")).to_csv(labels := tmp_path / "labels.csv", index=False)
    command = ["fit", str(labels), "--out", str(tmp_path / "model"), "--incomplete"]
    assert main(command) == main(command) == 0
    assert verdicts(Analyzer.load(tmp_path / "model").analyze(TEXTS[0]))[0] == ("screen", "positive")


def test_a_loaded_model_learns_again_from_the_weights_that_it_shipped_with(saved, two_steps):
    labels = table(("Crisp fries.", "fries", "positive"))
    again, afresh = (model.fit(labels).analyze(TEXTS) for model in (Analyzer.load(saved), Analyzer()))
    pd.testing.assert_frame_equal(again, afresh)


def test_a_wrong_adapter_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("no weights here")
    with pytest.raises(ValueError, match="notes.txt is not an adapter"):
        Analyzer(adapter=tmp_path / "notes.txt")
    with pytest.raises(FileNotFoundError, match="does not exist"):
        Analyzer(adapter=tmp_path / "mine.safetensors")


def test_the_labelling_loop_runs_from_the_command(tmp_path, monkeypatch, capsys, two_steps):
    monkeypatch.chdir(tmp_path)
    suggest = ["suggest", str(SAMPLE / "reviews.csv"), "--out", "sheet.xlsx", "--n", "5"]
    assert main(suggest) == 0
    assert len(read_labels("sheet.xlsx")) == 5
    assert main(suggest) == 1 and "may hold your corrections" in capsys.readouterr().err
    assert main(["fit", "sheet.xlsx", "--out", "model"]) == 0
    assert main(["score", str(SAMPLE / "labels.csv"), "--model", "model", "--out", "scores.csv"]) == 0
    assert set(pd.read_csv("scores.csv")["model"]) == {model_id(), model_id("model")}
