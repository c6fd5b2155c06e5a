"""What people marked in doccano or Label Studio is read, and nothing else that the export holds."""

import json
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from absa_utils import read_labels
from absa_utils.app.validation import InputWarning
from absa_utils.reviews import Aspect, Review

pytestmark = pytest.mark.filterwarnings("error::absa_utils.app.validation.InputWarning")
FRIES = [Review("0", "Crisp fries.", (Aspect("fries", (6, 11), "positive"),)), Review("1", "We left.")]
SPAN = {"start": 6, "end": 11, "text": "fries", "labels": ["Positive"]}
ENTITY = {"id": 3, "label": "POS", "start_offset": 6, "end_offset": 11}
SHORT = [{"text": "Crisp fries.", "id": 1, "label": [SPAN], "annotator": 1}, {"text": "We left.", "id": 2}]


def as_lines(name, spans):
    texts = {"Crisp fries.": spans, "We left.": []}
    return "\n".join(json.dumps({"id": 1, "text": t, name: s, "Comments": []}) for t, s in texts.items())


def task(text, *spans, **more):
    results = [{"from_name": "label", "to_name": "text", "type": "labels", "value": each} for each in spans]
    guess = {"result": [{"value": {"start": 0, "end": 2, "labels": ["Negative"]}}]}
    return {"data": {"text": text}, "annotations": [{"result": results, **more}], "predictions": [guess]}


@pytest.mark.parametrize(
    "name, content",
    [
        ("doccano.jsonl", as_lines("label", [[6, 11, "positive"]])),
        ("spaces.jsonl", as_lines("labels", [[5, 11, "positive"]])),
        ("relations.jsonl", as_lines("entities", [ENTITY])),
        ("studio.json", json.dumps([task("Crisp fries.", SPAN), task("We left.")], indent=1)),
        ("short.json", json.dumps(SHORT)),
        ("named.json", json.dumps(SHORT).replace('"label"', '"aspect"')),
        ("studio.csv", pd.DataFrame([{**SHORT[0], "label": json.dumps([SPAN])}, SHORT[1]]).to_csv()),
        ("offsets.csv", "text,start,end,label\nCrisp fries.,6,11,positive\nWe left.,,,\n"),
    ],
    ids=lambda value: value[:12],
)
def test_exports_of_labelling_tools(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read_labels(tmp_path / name) == FRIES


def test_tasks_that_nobody_labelled_are_left_out(tmp_path):
    waiting = {**task("Slow bar."), "annotations": []}
    tasks = [task("Crisp fries.", SPAN), task("We left."), task("Cold tea.", was_cancelled=True), waiting]
    (tmp_path / "a.json").write_text(json.dumps(tasks))
    with pytest.warns(InputWarning, match=r"no submitted annotation: \[3, 4\]"):
        assert read_labels(tmp_path / "a.json") == FRIES


def test_offsets_alone_fit_the_words_however_an_emoji_was_counted():
    def read(text, start, end):
        return read_labels(pd.DataFrame({"text": [text], "label": [[[start, end, "pos"]]]}))[0].spans

    assert read("😍 Good menu, bad tea", 7, 11) == read("😍 Good menu, bad tea", 8, 12) == [(7, 11)]
    assert read("😍😍 Good tea", 10, 13) == [(8, 11)]
    with pytest.raises(ValueError, match="row 0: its offsets mark 'jam' or 'tea'"):
        read("😍😍😍😍 tea jam", 9, 12)
    with pytest.raises(ValueError, match="row 0: its offsets mark nothing"):
        read("Good tea", 5, 99)
    with pytest.raises(ValueError, match="'od te', which begins and ends inside a word"):
        read("Good tea", 2, 7)
    with pytest.warns(InputWarning, match="'te', which cuts a word"):
        read("Good tea", 4, 7)


GUESS = {"aspect": "Crisp", "sentiment": "negative", "start": 0}  # from a sheet that was imported
SUBMITTED = {"annotator": 1, "annotation_id": 4, "lead_time": 2.5}


def save(path, records):
    if path.suffix == ".csv":
        cells = [{k: json.dumps(v) if isinstance(v, list) else v for k, v in r.items()} for r in records]
        pd.DataFrame(cells).to_csv(path, index=False)
    elif path.suffix == ".jsonl":
        path.write_text("\n".join(map(json.dumps, records)))
    else:
        path.write_text(json.dumps(records))
    return path


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
@pytest.mark.parametrize(
    "marks", [{"label": [[6, 11, "positive"]]}, {"label": [SPAN]}, {"entities": [ENTITY]}, {"aspect": [SPAN]}]
)
def test_spans_win_over_the_imported_columns(tmp_path, name, marks):
    records = [{"text": "Crisp fries.", **GUESS, **marks}, {"text": "We left.", **GUESS, "aspect": "We"}]
    assert read_labels(save(tmp_path / name, records)) == FRIES


@pytest.mark.parametrize("empty", [{"label": []}, SUBMITTED])
def test_an_export_with_no_span_does_not_give_the_old_guesses(tmp_path, empty):
    with pytest.raises(ValueError, match="Nobody has marked a span"):
        read_labels(save(tmp_path / "a.jsonl", [{"text": "Crisp fries.", **GUESS, **empty}]))


def doccano(pattern):
    """A text for each letter: m has a span, n is marked as having no aspects, and a dot is untouched."""
    spans = {"m": [[0, 3, "positive"]], "n": [[0, 3, "none"]], ".": []}
    return [{"id": i, "text": f"Tea {i}", "label": spans[letter]} for i, letter in enumerate(pattern)]


@pytest.mark.parametrize(
    "pattern, kept",
    [("m.m......", {0: 1, 2: 1}), ("mm.mm..", {0: 1, 1: 1, 2: 0, 3: 1, 4: 1}), ("mn...", {0: 1, 1: 0})],
)
def test_texts_that_nobody_opened_in_doccano_are_left_out(tmp_path, pattern, kept):
    with pytest.warns(InputWarning, match="Rows are left out"):
        reviews = read_labels(save(tmp_path / "a.jsonl", doccano(pattern)))
    assert {int(review.text[4:]): len(review.aspects) for review in reviews} == kept


@pytest.mark.parametrize("name", ["a.json", "a.csv"])
def test_label_studio_says_which_tasks_were_submitted(tmp_path, name):
    records = [{**SHORT[0], **SUBMITTED}, {"text": "Slow bar."}, {"text": "We left.", **SUBMITTED}]
    with pytest.warns(InputWarning, match="left out, 1 in all"):
        assert read_labels(save(tmp_path / name, records)) == FRIES


def test_doccanos_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("admin.jsonl", as_lines("label", [[6, 11, "positive"]]))
    assert read_labels(tmp_path / "a.zip") == FRIES
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        archive.writestr("kim.jsonl", as_lines("label", []))
    with pytest.warns(InputWarning, match="2 files .* are read as one"):
        assert read_labels(tmp_path / "a.zip") == FRIES
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        archive.writestr("notes.txt", "Done")
    with pytest.raises(ValueError, match="'notes.txt'.* Unpack it"):
        read_labels(tmp_path / "a.zip")
    (tmp_path / "a.zip").write_bytes((tmp_path / "a.zip").read_bytes()[:40])
    with pytest.raises(ValueError, match="cannot be read as a ZIP"):
        read_labels(tmp_path / "a.zip")


def test_doccano_counts_a_windows_line_break_once():
    texts = ["Stayed twice.\r\nNice room.\r\nAwful shower.", "\r\n\r\n\r\n\r\ntea jam"]
    spans = [[[19, 23, "pos"], [31, 37, "neg"]], [[8, 11, "pos"]]]  # the last fits "tea" too
    reviews = read_labels(pd.DataFrame({"text": texts, "label": spans}))
    assert [aspect.term for review in reviews for aspect in review.aspects] == ["room", "shower", "jam"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(["\r\n", "\n", "😍", " ", "é"]), max_size=6), st.booleans(), st.booleans())
def test_offsets_are_found_however_they_were_counted(pieces, in_utf_16, crlf_once):
    before = "".join(pieces) + " wonderful "
    counted = before.replace("\r\n", "\n") if crlf_once else before
    start = len(counted.encode("utf-16-le")) // 2 if in_utf_16 else len(counted)
    frame = pd.DataFrame({"text": [f"{before}breakfast downstairs"], "label": [[[start, start + 9, "pos"]]]})
    assert read_labels(frame)[0].spans == [(len(before), len(before) + 9)]


TEXT = "Crisp fries, soggy bun."
REGIONS = [{"start": 6, "end": 11, "text": "fries"}, {"start": 19, "end": 22, "text": "bun"}]
ASPECTS = [region | {"labels": ["Aspect"]} for region in REGIONS]
CHOICES = [REGIONS[0] | {"choices": ["Positive"]}, REGIONS[1] | {"choices": ["Negative"]}]
ONE = {"text": "Crisp fries.", "label": ASPECTS[:1]}


@pytest.mark.parametrize(
    "name, records",
    [
        ("full.json", [task(TEXT, *ASPECTS, *CHOICES), task("Crisp fries.", CHOICES[0], ASPECTS[0])]),
        ("placed.json", [{"text": TEXT, "label": ASPECTS, "mood": CHOICES}, ONE | {"mood": CHOICES[:1]}]),
        ("loose.json", [{"text": TEXT, "label": ASPECTS, "mood": ["Pos", "Neg"]}, ONE | {"mood": "Pos"}]),
        (
            "loose.csv",
            [{"text": TEXT, "label": ASPECTS, "mood": ["Pos", "Neg"]} | GUESS, ONE | {"mood": "Pos"}],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_sentiment_as_a_choice_for_each_region(tmp_path, name, records):
    both, one = read_labels(save(tmp_path / name, records))
    assert both.aspects == (Aspect("fries", (6, 11), "positive"), Aspect("bun", (19, 22), "negative"))
    assert one.aspects == both.aspects[:1]


@pytest.mark.parametrize("more", [{"mood": "Pos"}, GUESS, {"mood": ["Pos", "Neg"], "tone": "Neg"}])
def test_choices_that_cannot_be_tied_to_their_spans_are_refused(tmp_path, more):
    with pytest.raises(ValueError, match="Export the project as JSON"):
        read_labels(save(tmp_path / "a.json", [{"text": TEXT, "label": ASPECTS, **more}]))


def test_spans_with_no_sentiment(tmp_path):
    with pytest.warns(InputWarning, match="extraction only"):
        assert read_labels(save(tmp_path / "a.json", [ONE]))[0].aspects == (Aspect("fries", (6, 11)),)
    with pytest.raises(ValueError, match="unknown sentiment 'Great'"):
        read_labels(save(tmp_path / "a.json", [ONE | {"label": [[6, 11, "Great"]]}]))
