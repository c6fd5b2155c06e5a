import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import absa_utils
from absa_utils import read_labels
from absa_utils.app.validation import InputWarning
from absa_utils.reviews import Aspect, Review

SAMPLE = Path(absa_utils.__file__).with_name("sample")


def labels(*rows):
    columns = ["text", "aspect", "sentiment", "start", "end", "implied"]
    return read_labels(pd.DataFrame([dict(zip(columns, row, strict=False)) for row in rows]))


def test_a_spreadsheet_file_reads_as_the_clean_one(tmp_path):
    path = tmp_path / "labels.csv"
    rows = [
        "Review;Aspect;Label",
        '"Good tea;\nbad jam";tea;POS',
        "No view.;;",
        '"Good tea;\nbad jam"; jam;Negative ',
    ]
    path.write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    aspects = (Aspect("tea", (5, 8), "positive"), Aspect("jam", (14, 17), "negative"))
    assert read_labels(path) == [Review("0", "Good tea;\nbad jam", aspects), Review("1", "No view.")]


@pytest.mark.parametrize(
    "text, aspect, offsets, span",
    [
        ("steak and tea", "tea", (), (10, 13)),
        ("The BATTERY died", "battery", (), (4, 11)),
        ("İİ battery", "Battery", (), (3, 10)),
        ("Decor-wise it's bleak.", "Decor", (), (0, 5)),
        ("Thin speakers", "speaker", (), (5, 12)),
        ("The chef’s\xa0 special", "chef's special", (), (4, 19)),
        ("The cafe\u0301 is loud", "café", (), (4, 9)),
        ("Runs C++ (x64) well", "c++ (x64)", (), (5, 14)),
        ("屏幕很好", "屏幕", (), (0, 2)),
        ("menu or menu", "menu", (8.0,), (8, 12)),
        ("Tea or tea", "tea", (0,), (0, 3)),
        ("Poor battery life", "battery life", (5, 12), (5, 17)),
        ("The fan is loud", "fan", (99, 102), (4, 7)),
        ("teapot and tea", "tea", (0, 6), (11, 14)),
        ("😍 Good lunch menu, dull dinner menu.", "menu", (14,), (13, 17)),
        ("😍 Good lunch menu, dull dinner menu.", "menu", (32, 36), (31, 35)),
        ("😍 Good lunch menu, dull dinner menu.", "menu", (31,), (31, 35)),
        ("Good lunch menu, dull dinner menu.", " menu", (28,), (29, 33)),
        ("Good lunch menu or dinner menu.", " menu ", (10, 16), (11, 15)),
        ("The nan was soft", "nan", (), (4, 7)),
    ],
)
def test_finding_the_aspect(text, aspect, offsets, span):
    (review,) = labels((text, aspect, "neutral", *offsets))
    assert review.aspects == (Aspect(text[span[0] : span[1]], span, "neutral"),)


def test_kinds_of_row():
    assert labels(
        ("Forty dollars!", "price", "negative", None, None, True),
        ("Forty dollars!", "service", "not mentioned"),
        ("Nice view.", "price", "Not Mentioned"),
        ("", None, None),
        ("Tea and jam", "tea", None),
        ("Tea and jam", "jam", "conflict"),
        ("Tea and jam", "jam", "conflict"),
    ) == [
        Review("0", "Forty dollars!", (Aspect("price", None, "negative"),)),
        Review("1", "Tea and jam", (Aspect("Tea", (0, 3)), Aspect("jam", (8, 11), "conflict"))),
    ]


def test_a_mention_with_two_sentiments_is_a_conflict():
    with pytest.warns(InputWarning, match=r"same mention: \[1\]"):
        (review,) = labels(("Odd tea", "tea", "pos"), ("Odd tea", "tea", "neg"))
    assert review.aspects == (Aspect("tea", (4, 7), "conflict"),)


def test_all_bad_rows_are_listed_by_spreadsheet_row(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text(
        'text,aspect,sentiment,start\n"Good\ntea",tea,positive\n\nGood steak,tea,positive\n'
        "menu or menu,menu,neutral,3\nGood tea,tea,very positive\n,tea,positive\nGood tea,tea,5\n"
    )
    with pytest.raises(ValueError) as caught:
        read_labels(path)
    expected = [
        "5 rows of",
        "row 4: 'tea' is not in its text",
        "row 5: 'menu' is in its text 2 times; set its start to 0 or 8",
        "row 6: unknown sentiment 'very positive'; the accepted labels are positive, negative, neutral",
        "row 7: there is no text",
        "row 8: unknown sentiment '5'",
    ]
    for line, start in zip(str(caught.value).splitlines(), expected, strict=True):
        assert line.strip().startswith(start)


def test_missing_columns():
    with pytest.raises(ValueError, match=r"need text, aspect and sentiment.*\['text', 'label'\]"):
        read_labels(pd.DataFrame({"text": ["Good tea"], "label": ["pos"]}))
    with pytest.warns(InputWarning, match="extraction only"):
        (review,) = read_labels(pd.DataFrame({"text": ["Good tea"], "aspect": ["tea"], "mood": ["pos"]}))
    assert review.aspects == (Aspect("tea", (5, 8)),)


def test_bundled_files():
    assert read_labels(SAMPLE / "labels.csv")[1].spans == [(7, 13), (24, 32)]
    assert len(read_labels(SAMPLE / "laptops.xml")) == 120


def test_fifty_thousand_rows():
    reviews = labels(*((f"Tea {i} was cold", "tea", "neg") for i in range(50_000)))
    assert len(reviews) == 50_000
    assert reviews[-1] == Review("49999", "Tea 49999 was cold", (Aspect("Tea", (0, 3), "negative"),))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=8), st.text(min_size=1, max_size=8).map(str.strip).filter(bool), st.text(max_size=8))
def test_given_offsets_are_kept_in_any_text(before, term, after):
    (review,) = labels((before + term + after + term, term, "positive", len(before)))
    assert review.aspects == (Aspect(term, (len(before), len(before) + len(term)), "positive"),)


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
@pytest.mark.filterwarnings("error")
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
    with pytest.warns(InputWarning, match="'te', which cuts a word"):
        read("Good tea", 4, 7)


def test_semeval_under_any_name_and_in_another_letter_case(tmp_path):
    opinion = '<Opinion target="Fries" from="6" to="11" polarity="positive"/>'
    (path := tmp_path / "test.xml.gold").write_text(
        f"<Reviews><sentence><text>Crisp fries.</text>{opinion}</sentence></Reviews>"
    )
    assert read_labels(path)[0].aspects == FRIES[0].aspects


def test_texts_that_differ_in_spaces_are_one():
    (review,) = labels(("Hot tea, bad jam ", "tea", "pos"), (" Hot  tea,\r\nbad jam", "bad jam", "neg"))
    assert (review.text, review.spans) == ("Hot tea, bad jam ", [(4, 7), (9, 16)])


@pytest.mark.parametrize("typed", ["-", "–", "NA", "n/a", "None", "NULL", "nan"])
def test_a_word_for_no_aspect(typed):
    text = "Mid-week naan - nonetheless, nan."
    assert labels((text, typed, None), (text, typed, typed)) == [Review("0", text)]


@pytest.mark.parametrize(
    "rows, message",
    [
        ("Slow service,,negative", r"sentiment and no aspect: \[2\]"),
        ("Slow naan,NA,negative", r"sentiment and no aspect: \[2\]"),
        ("Good tea\nbad jam,jam,negative", r"fewer cells than the header: \[2\]"),
    ],
)
def test_a_label_that_may_be_lost_is_named(tmp_path, rows, message):
    (tmp_path / "a.csv").write_text(f"text,aspect,sentiment\n{rows}\n")
    with pytest.warns(InputWarning, match=message):
        read_labels(tmp_path / "a.csv")


@pytest.mark.parametrize("first", ["", " 1"])
def test_numbered_columns(tmp_path, first):
    header = f"text,aspect{first},sentiment{first},Aspect 2,Sentiment 2"
    (tmp_path / "a.csv").write_text(f"{header}\nTea and jam,tea,pos,jam,neg\nTea,tea,pos,,\n")
    both, one = read_labels(tmp_path / "a.csv")
    assert both.aspects == (Aspect("Tea", (0, 3), "positive"), Aspect("jam", (8, 11), "negative"))
    assert one.aspects == both.aspects[:1]


def test_a_merged_cell_holds_for_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], ["text", "aspect", "sentiment"], ["Bad tea and jam", "tea", "negative"], [None, "jam"]]:
        book.active.append([None, *row])
    book.active.merge_cells("B3:B4")
    book.active.merge_cells("D3:D4")
    book.save(tmp_path / "a.xlsx")
    (review,) = read_labels(tmp_path / "a.xlsx")
    assert review.aspects == (Aspect("tea", (4, 7), "negative"), Aspect("jam", (12, 15), "negative"))
