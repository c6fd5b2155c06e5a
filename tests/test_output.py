import csv
import re
import subprocess
import sys
import tempfile
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from absa_utils import read_labels, read_reviews
from absa_utils.app.files.output import SUFFIXES, check_output, join_columns, read_aspects, write_aspects
from absa_utils.reviews import Aspect
from absa_utils.support.storage import atomic

PIECES = [*"=+-@'\"\t\r\n ,;|\0é😀", "tea", "NA", "5", "_x000D_", "```", "text", "\u2028"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=6).map("".join)


def found(*reviews):
    """What `analyze` returns if each review is one aspect."""
    rows = []
    for i, text in enumerate(reviews):
        rows.append({"review_index": i, "text": text})
        if aspect := text.strip():
            start = text.index(aspect)
            rows[-1] |= {"start": start, "end": start + len(aspect), "aspect": aspect}
            rows[-1] |= {"sentiment": "positive", "confidence": 0.75, "implied": False}
    columns = ["review_index", "text", "start", "end", "aspect", "sentiment", "confidence", "implied"]
    return pd.DataFrame(rows, columns=columns).astype(
        {"start": "Int64", "end": "Int64", "implied": "boolean"}
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(texts, max_size=5))
@example(["=1+1", "'=1+1", "''-x", "-5", "'-5", " @a", "\t", "", "", "a\r\nb", "_x000D_", "#NAME?"])
@example(["<r>a & b</r>", "<r></r>", "_x000D__x000D_", "{=1}", "http://a.example", "\uffff", " "])
def test_what_is_written_reads_back_exactly(tmp_path_factory, suffix, reviews):
    path = tmp_path_factory.mktemp("out") / f"aspects{suffix}"
    reviews = [*reviews, "tea", "tea"]
    frame = found(*reviews)
    write_aspects(join_columns(frame, pd.DataFrame({"Text": reviews, "label": "5", "=a": "x"})), path)
    assert read_reviews(path) == read_reviews(path, "input_Text") == reviews
    assert read_labels(path) == read_labels(frame)
    distinct = dict.fromkeys(tuple(text.split()) for text in reviews if text.strip())
    assert [tuple(review.text.split()) for review in read_labels(path)] == list(distinct)
    back = read_aspects(path)
    assert back[["start", "end", "implied"]].equals(frame[["start", "end", "implied"]])
    assert back.columns[-1] == "=a"


def test_spreadsheets_get_no_formula(tmp_path):
    frame = found("=1+1", " @SUM(A1)", "- cheap", "-5", "é")
    write_aspects(frame, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)] == ["'=1+1", "' @SUM(A1)", "'- cheap", "-5", "é"]
    write_aspects(frame, tmp_path / "a.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_other_columns_follow_their_review_and_never_collide():
    aspects = pd.DataFrame({"review_index": [0, 0, 1], "sentiment": "neutral"})
    others = pd.DataFrame({"id": ["007", "008"], "sentiment": ["a", "b"], "input_sentiment": "c"}, [9, 3])
    assert join_columns(aspects, others).to_dict("list") == {
        "review_index": [0, 0, 1],
        "sentiment": ["neutral"] * 3,
        "id": ["007", "007", "008"],
        "input_input_sentiment": ["a", "a", "b"],
        "input_sentiment": ["c"] * 3,
    }


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.xlsx"
    write_aspects(found("old"), path)
    with pytest.raises(ValueError, match="32,767 characters"):
        write_aspects([found("new"), found("x" * 40_000)], path)
    assert read_reviews(path) == ["old"]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_only_a_different_table_is_kept_beside_the_new_one(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    for review in ("old", "old", "new"):
        write_aspects(found(review), path)
    assert {each.name: read_reviews(each) for each in tmp_path.iterdir()} == {
        f"a.1{suffix}": ["old"],
        f"a{suffix}": ["new"],
    }


def test_a_workbook_holds_no_clock_time(tmp_path):
    write_aspects(found("tea"), tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}
        assert set(re.findall(rb"(\d{4})-\d\d-\d\dT", archive.read("docProps/core.xml"))) == {b"2000"}


def test_a_workbook_never_passes_through_the_temporary_folder(tmp_path, monkeypatch):
    """So a job that is killed leaves no review there. Any use of the missing folder would fail."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    write_aspects([found("tea"), found("jam")], tmp_path / "a.xlsx")
    assert read_reviews(tmp_path / "a.xlsx") == ["tea", "jam"]


@pytest.mark.parametrize(
    "name, message",
    [
        ("in.csv", "overwrite the input"),
        ("link.csv", "overwrite the input"),
        (".", "is a folder"),
        ("a.parquet", "should end in .csv"),
        ("in.csv/a.csv", "Cannot write"),
    ],
)
def test_bad_output_paths(tmp_path, name, message):
    (tmp_path / "in.csv").touch()
    (tmp_path / "link.csv").hardlink_to(tmp_path / "in.csv")
    with pytest.raises((ValueError, OSError), match=message):
        check_output(tmp_path / name, [tmp_path / "in.csv"])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_verdict_and_the_model_read_back(tmp_path, suffix):
    frame = found("tea", "jam", "").assign(overall_verdict=["mixed", None, "negative"], model="shipped-007")
    write_aspects(frame, tmp_path / f"a{suffix}")
    back = read_aspects(tmp_path / f"a{suffix}")
    assert back["overall_verdict"].fillna("none").tolist() == ["mixed", "none", "negative"]
    assert back["model"].tolist() == ["shipped-007"] * 3


def test_a_sheet_is_laid_out_for_correcting_and_reads_back_corrected(tmp_path):
    rows = [
        ("Hot tea, bad jam", "tea", "positive", 4),
        ("Hot tea, bad jam", "bad", "negative", 9),
        ("- Poor battery life", "battery", "positive", 7),
        ("We left.", None, None, None),
    ]
    write_aspects(pd.DataFrame(rows, columns=["text", "aspect", "sentiment", "start"]), tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    (choices,) = sheet.data_validations.dataValidation
    assert "C9" in choices.sqref and choices.formula1 == '"positive,negative,neutral"'
    assert sheet.freeze_panes == "A2" and sheet["A2"].alignment.wrap_text
    assert sheet.column_dimensions["A"].width == 80

    sheet["B4"], sheet["C4"] = "battery life", "negative"
    sheet.delete_rows(3)
    sheet.append(["Hot tea, bad jam", "jam", "Negative"])
    sheet.parent.save(tmp_path / "a.xlsx")
    assert [review.aspects for review in read_labels(tmp_path / "a.xlsx")] == [
        (Aspect("tea", (4, 7), "positive"), Aspect("jam", (13, 16), "negative")),
        (Aspect("battery life", (7, 19), "negative"),),
        (),
    ]


@pytest.mark.parametrize("kill", ["die()", "Path.replace = die"], ids=["while writing", "between renames"])
def test_the_next_save_clears_up_after_a_killed_one(tmp_path, kill):
    (model := tmp_path / "model").mkdir()
    (model / "weights").write_text("old")
    program = f"""
import os, sys
from pathlib import Path
from absa_utils.support.storage import atomic
die = lambda *_: os._exit(9)
with atomic(Path(sys.argv[1])) as scratch:
    scratch.mkdir()
    (scratch / "weights").write_text("half")
    {kill}
"""
    assert subprocess.run([sys.executable, "-c", program, model]).returncode == 9
    with atomic(model) as scratch:
        assert (model / "weights").read_text() == "old"
        scratch.mkdir()
        (scratch / "weights").write_text("new")
    assert list(tmp_path.iterdir()) == [model] and (model / "weights").read_text() == "new"
