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


def test_an_aspect_may_be_a_word_of_the_header(tmp_path):
    (tmp_path / "a.csv").write_text("text,aspect,sentiment\nSunny aspect,aspect,positive\n")
    assert read_labels(tmp_path / "a.csv")[0].spans == [(6, 12)]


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


def test_semeval_under_any_name_and_in_another_letter_case(tmp_path):
    opinion = '<Opinion target="Fries" from="6" to="11" polarity="positive"/>'
    (path := tmp_path / "test.xml.gold").write_text(
        f"<Reviews><sentence><text>Crisp fries.</text>{opinion}</sentence></Reviews>"
    )
    assert read_labels(path)[0].aspects == (Aspect("fries", (6, 11), "positive"),)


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


@pytest.mark.parametrize(
    "text, aspect, ordinal, span",
    [
        ("Good lunch menu, dull dinner menu.", "menu", 0, (11, 15)),
        ("Good lunch menu, dull dinner menu.", "menu", 1, (29, 33)),
        ("Menu fine, menu dull", "menu", 1, (11, 15)),
        ("steak, tea and more tea", "tea", 1, (7, 10)),
        ("steak and tea", "tea", 0, (10, 13)),
    ],
)
def test_setfits_ordinal_picks_the_mention(text, aspect, ordinal, span):
    frame = pd.DataFrame({"text": [text], "span": aspect, "label": "negative", "ordinal": ordinal})
    assert read_labels(frame)[0].spans == [span]
    with pytest.raises(ValueError, match="its ordinal is '5'"):
        read_labels(frame.assign(ordinal=5))


NAMED = pd.DataFrame(
    [
        ("Fair price, dim screen.", "price", "positive", 5, False, 1.0),
        ("Fair price, dim screen.", "service", "not mentioned", None, None, 0.1),
        ("Slow service, high price, loud fan.", "price", "negative", 19, False, 1.0),
        ("Slow service, high price, loud fan.", "service", "negative", 5, False, 1.0),
        ("Nice keys.", "price", "not mentioned", None, None, 0.1),
        ("Nice keys.", "service", "not mentioned", None, None, 0.2),
    ],
    columns=["text", "aspect", "sentiment", "start", "implied", "aspect_confidence"],
)


@pytest.mark.parametrize(
    "frame",
    [NAMED, NAMED.query("sentiment != 'not mentioned'"), NAMED[["text", "aspect", "sentiment"]]],
    ids=["as written", "rows deleted", "columns deleted"],
)
def test_answers_about_named_aspects_say_nothing_of_the_other_words(frame):
    assert [review.aspects for review in read_labels(frame)] == [
        (Aspect("price", None, "positive"),),
        (Aspect("price", None, "negative"), Aspect("service", None, "negative")),
    ]


def test_found_aspects_keep_their_spans():
    found = NAMED.query("sentiment != 'not mentioned'").assign(aspect_confidence=[1.0, 0.98, 0.91])
    assert [review.spans for review in read_labels(found)] == [[(5, 10)], [(5, 12), (19, 24)]]


def test_a_blank_sheet_must_be_filled_in(tmp_path):
    path = tmp_path / "check.csv"
    path.write_text("text,aspect,sentiment,start\nHot tea,,,\nWe left.,,,\n")
    with pytest.raises(ValueError, match="No row of .*check.csv has been filled in"):
        read_labels(path)
    path.write_text("text,aspect,sentiment,start\nHot tea,tea,positive,\nWe left.,,,\n")
    assert [review.spans for review in read_labels(path)] == [[(4, 7)], []]
