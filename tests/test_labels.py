from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import absa_utils
from absa_utils import read_labels
from absa_utils.app.texts import InputWarning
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
