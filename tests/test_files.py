"""A file as people really save it reads as the clean one does, or is refused with the cause."""

import csv
import io
import json
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from absa_utils import read_reviews
from absa_utils.app.files import formats
from absa_utils.app.files.table import Table
from absa_utils.app.validation import MAX_REVIEW, InputWarning

TEXTS = ['  Crisp fries, soggy burger; 12" pizza.', "NA", "", "Café’s fine.\r\nBut loud.", "null", "42"]
RECORDS = [{"id": f"00{i}", "review": text, "stars": "5"} for i, text in enumerate(TEXTS)]
FRAME = pd.DataFrame(RECORDS)
XML = """<?xml version="1.0"?>
<Reviews><sentence><text>Good fan</text><Opinion target="fan" score="5"/></sentence></Reviews>
"""

pytestmark = pytest.mark.filterwarnings("error::absa_utils.app.validation.InputWarning")


def delimited(header=("id", "review", "stars"), **options):
    buffer = io.StringIO()
    csv.writer(buffer, **options).writerows([header, *(record.values() for record in RECORDS)])
    return buffer.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(content, name="reviews.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return tmp_path / name

    return save


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("mark", ",;\t|")
def test_encodings_and_separators(save, encoding, mark):
    assert read_reviews(save(delimited(delimiter=mark), encoding=encoding)) == TEXTS


@pytest.mark.parametrize(
    "name, content",
    [
        ("r.CSV", delimited((" ID", "Review Text ", "STARS"), quoting=csv.QUOTE_ALL)),
        ("r.csv", delimited(("", "review", "stars"))),
        ("r.csv", delimited() + ",,\n\n   \n"),
        ("r.txt", delimited(delimiter="\t")),
        ("r.json", json.dumps(RECORDS, indent=2)),
        ("r.json", json.dumps(TEXTS)),
        ("r.json", json.dumps({"page": 1, "reviews": RECORDS})),
        ("r.json", json.dumps({"message": "OK", "data": RECORDS, "errors": []})),
        ("r.json", json.dumps({"status": {"code": 200}, "result": {"reviews": RECORDS}})),
        ("r.json", json.dumps([{"product": i, "reviews": RECORDS[i : i + 3]} for i in (0, 3)])),
        ("r.jsonl", "\n".join(json.dumps({"message": "OK", "data": [each]}) for each in RECORDS)),
        ("r.json", json.dumps([{"message": text, "replies": [{"message": "Thanks"}]} for text in TEXTS])),
        ("r.json", json.dumps(FRAME.to_dict("list"))),
        ("r.json", json.dumps({"reviews": TEXTS})),
        ("r.txt", json.dumps(RECORDS, indent=2)),
        ("r.csv", delimited(("#", "review", "2024"))),
        ("r.csv", delimited(("id", "review", "Please rate your visit."))),
        ("r.csv", delimited(("id", "review", "comments"))),
        ("r.tsv", delimited(delimiter="\t")),
        ("r.json", json.dumps([{"review": {"text": text, "tags": []}} for text in TEXTS])),
        *(("r.json", FRAME.to_json(orient=orient)) for orient in ("columns", "split", "index", "table")),
        ("r.json", FRAME.to_json(orient="records", lines=True)),
        ("r.jsonl", FRAME.to_json(orient="records", lines=True) + "\n"),
        ("r.jsonl", json.dumps(RECORDS)),
    ],
    ids=lambda value: value[:12],
)
def test_saved_forms(save, name, content):
    assert read_reviews(save(content, name)) == TEXTS


@pytest.mark.parametrize(
    "above",
    [
        *("Reviews\n\n", "Export,,\n,,\n", "# Shop: A, B, C\n", "sep=,\n", "Exported,2024-03-01,Monday\n\n"),
        *("Survey:,Customer feedback,May\nDate:,2024,\n\n", "Survey,Customer feedback,May\nDate,2024,\n\n"),
    ],
)
def test_rows_above_the_header_are_skipped_with_a_note(save, above):
    with pytest.warns(InputWarning, match="rows above are skipped"):
        assert read_reviews(save(above + delimited())) == TEXTS


@pytest.mark.parametrize("above", ["Reviews\n\n", "sep=,\n"])
def test_rows_above_a_single_column(save, above):
    with pytest.warns(InputWarning, match="rows above are skipped"):
        assert read_reviews(save(above + "review\nGood, cheap\nBad\n")) == ["Good, cheap", "Bad"]


@pytest.mark.parametrize(
    "name, content, expected",
    [
        (
            "r.csv",
            'review\nGood, cheap, small\n"Bad, big"\n""\nFine\n',
            ["Good, cheap, small", "Bad, big", "", "Fine"],
        ),
        ("r.csv", 'id, review\n1, "Good, cheap"\n2, Bad\n', ["Good, cheap", "Bad"]),
        ("r.csv", "review\nGood, body, keys\nA, b, c\n", ["Good, body, keys", "A, b, c"]),
        ("r.csv", "id,review\n1,Good; body; keys\n", ["Good; body; keys"]),
        ("r.csv", "id,review\r1,Good\0 keys\r2,Bad", ["Good\0 keys", "Bad"]),
        ("r.csv", "id,review\n1,'=not ours\n", ["'=not ours"]),
        ("r.tsv", 'id\treview\n1\t"Great" keys\n2\t"Bad\n', ['"Great" keys', '"Bad']),
        ("r.tsv", 'id\treview\n1\t"Best\n2\tBad\n3\tNice 15"\n4\tok', ['"Best', "Bad", 'Nice 15"', "ok"]),
        ("r.tsv", '"id"\t"review"\n1\t"Two\nlines\there"\n', ["Two\nlines\there"]),
        ("r.csv", 'id,review\n1,"Two\nlines, here"\n', ["Two\nlines, here"]),
        ("r.csv", "name,review\nAl,Good\n\nBo,Bad\n", ["Good", "Bad"]),
        ("r.txt", "Good,cheap\nBad\tfan\nFine\n", ["Good,cheap", "Bad\tfan", "Fine"]),
        ("test.xml.gold", XML, ["Good fan"]),
        ("r.txt", 'Bad, comments\r\n\r\n"Good" keys\n', ["Bad, comments", '"Good" keys']),
        ("r.jsonl", '{"text": "Good \\ud83d", "tags": ["a"]}', ["Good \ufffd"]),
        ("r.jsonl", '{"id": 1}\n{"id": 2, "text": 5}\n', ["", "5"]),
        ("r.xml", "<sentences><sentence><text>A &amp; B</text></sentence></sentences>", ["A & B"]),
    ],
)
def test_awkward_files(save, name, content, expected):
    assert read_reviews(save(content, name)) == expected


def test_one_column_without_a_header_loses_no_row(save):
    path = save("Good keys, bad fan.\nFine.\n")
    with pytest.warns(InputWarning, match="first row is read as a review"):
        assert read_reviews(path) == ["Good keys, bad fan.", "Fine."]
    assert read_reviews(save("Meinung\nGut, billig.\n"), "meinung") == ["Gut, billig."]


def test_joined_exports_repeat_their_header(save):
    path = save((delimited().encode("utf-8-sig")) * 2)
    with pytest.warns(InputWarning, match=r"repeat the header are skipped: \[8\]"):
        assert read_reviews(path) == TEXTS * 2


def test_short_rows_are_named(save):
    with pytest.warns(InputWarning, match=r"fewer cells.*\[3\]"):
        assert read_reviews(save("id,review,note\n1,Good,x\n2,Bad\n")) == ["Good", "Bad"]


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("r.csv", "id,review\n1,Good\n2,Bad, big\n", "Row 3 .* 3 cells where the header has 2"),
        ("r.csv", "id,review,note\n1,Good,\n2,Bad, big,\n3,Fine,\n", "Row 3 .* 4 cells"),
        ("r.csv", "id,review\n1,Good\nand cheap\n", "Row 3 .* 1 cells"),
        ("r.csv", 'id,review\n1,"Two\nlines"\n2,"Bad\n3,Fine\n', "Row 3 .* not closed"),
        ("r.csv", "1,Good keys\n2,Bad fan\n", "which column .* '1', 'Good keys'"),
        ("r.csv", "id;pros;cons\n1;Keys;Fan\n", "which column .* 'id', 'pros', 'cons'"),
        ("r.csv", "id,kind,said\n1,comment,Good\n", "which column .* 'id', 'kind', 'said'"),
        ("r.csv", "review,comment\nGood,Thanks\n", "which column"),
        ("r.csv", "review,review\nGood,Thanks\n", "which column"),
        ("r.csv", "id,review\n", "only a header"),
        ("r.csv", "", "is empty"),
        ("r.csv", "review" + ",x" * 20_000, "limit of 16,384 columns"),
        ("r.csv", "id,kind,Details\n1,Fault,Good\n,,\n2,Feedback,Bad\n3,Query,Ok", "'id', 'kind', 'Details'"),
        ("r.csv", "kind,Details\nFault,Good\n,\nFeedback,Bad\nQuery,Ok", "which column .* 'kind', 'Details'"),
        ("r.csv", "Survey:,Feedback\nDate:,2024\n\nid,Details\n1,Good", "which column"),
        ("r.csv", "Survey,Feedback\nShop,Acme\n\nname,Review\nAl,Good", "which column"),
        ("r.csv", "Customer feedback,\n,\nid,Details\n1,Good", "which column .* 'id', 'Details'"),
        ("r.csv", "product,reviews,summary\nA,120,Good", "which column .* 'product', 'reviews', 'summary'"),
        ("r.csv", "Reviews\n4\n", "which column"),
        ("r.csv", "5,Feedback,The strap is soft.\n1,Nope,The zip broke.", "has no header"),
        ("r.csv", "Al,Feedback,The strap is soft.\nBo,Nope,The zip broke.", "has no header"),
        (
            "r.csv",
            "B07X,Comment,Sturdy tripod\nB08Y,Avoid,Loose screws\nB09Z,Okay,Heavy bag",
            "has no header",
        ),
        ("r.csv", "B07X,Comment,Sturdy\nB08Y,Do not buy,Loose", "has no header"),
        ("r.csv", "Al,Review,Sturdy tripod\nBo,Avoid,Loose screws\nCy,Okay,Heavy bag", "has no header"),
        ("r.csv", "UK,Feedback,Sturdy\nFR,Do not buy,Loose\nUK,Fine,Heavy", "has no header"),
        ("r.csv", "al@example.com,Comment,Sturdy\nbo@example.com,Do not buy,Loose", "has no header"),
        ("r.txt", "id\tAnswer\n1\tGood screen", "which column .* 'id', 'Answer'"),
        ("r.txt", "id,Answer\n1,Good screen", "which column .* 'id', 'Answer'"),
        ("r.json", '[{"product": "A", "reviews": ["Good", "Bad"]}]', "which column"),
        ("r.json", "[" * 10_000 + "]" * 10_000, "limit is 100 levels"),
        ("r.jsonl", '{"text": "a"}\n' + '{"a":' * 200 + "1" + "}" * 200, "limit is 100 levels"),
        ("r.csv", f"review\nGood\n{'x' * (2 * MAX_REVIEW)}\n", "Row 3 .* The limit is"),
        ("r.jsonl", '{"text": "Good"}\n{"text": "Ba', "Line 2 .* not valid JSON"),
        ("r.json", '{"a": [1], "b": [2, 3]}', "one list of records"),
        ("r.xlsx", "id,review\n", "cannot be read as an Excel workbook"),
        ("r.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16), "Save it as .xlsx"),
        ("r.xml", '<!DOCTYPE s [<!ENTITY a "b">]><s>&a;</s>', "entities"),
    ],
    ids=lambda value: repr(value[:25]),
)
def test_refusals(save, name, content, message):
    with pytest.raises(ValueError, match=message):
        read_reviews(save(content, name))


@pytest.mark.parametrize(
    "name, content, column, expected",
    [
        ("r.csv", "id,kind,Details\n1,Fault,Good\n,,\n2,Feedback,Bad\n", "details", ["Good", "Bad"]),
        ("r.csv", "product,reviews\nA,120\n", "reviews", ["120"]),
        ("r.csv", "Feedback,1,2\nGood,5,4\n", "Feedback", ["Good"]),
        ("r.txt", "id\tAnswer\n1\tGood screen", "Answer", ["Good screen"]),
        ("r.json", '{"result": {"answers": [{"said": "Good"}]}}', "said", ["Good"]),
    ],
)
def test_naming_the_column_settles_it(save, name, content, column, expected):
    assert read_reviews(save(content, name), column) == expected


def test_nested_reviews_keep_their_product(save):
    path = save('[{"id": "A", "shop": "x", "reviews": [{"id": 1, "text": "Good"}]}]', "r.json")
    (chunk,) = Table(path).chunks()
    assert chunk.to_dict("records") == [{"parent.id": "A", "shop": "x", "id": "1", "text": "Good"}]


@pytest.mark.parametrize(
    "name, start, piece, message",
    [
        ("r.txt", "", "x" * 100, "Line 1 .* limit of 5,000,000 characters"),
        ("r.jsonl", '{"text": "a"}\n"', "x" * 100, "Line 2 .* limit of 5,000,000 characters"),
        ("r.csv", 'id,review\n1,"', "x" * 99 + "\n", "Row 2 .* limit of 5,000,000 characters"),
        ("r.json", '["', "x" * 100, "limit of 1,000 bytes"),
        ("r.xml", "<sentences>", "x" * 100, "limit of 1,000 bytes"),
    ],
    ids=lambda value: value[:7],
)
def test_sizes_past_the_limits(save, monkeypatch, name, start, piece, message):
    monkeypatch.setattr(formats, "MAX_DOCUMENT", 1000)
    with pytest.raises(ValueError, match=message):
        read_reviews(save(start + piece * 50_001, name))


def test_wrong_arguments(save, tmp_path):
    with pytest.raises(ValueError, match="no column 'body'.*'id', 'review', 'stars'"):
        read_reviews(save(delimited()), "body")
    with pytest.raises(FileNotFoundError, match="does not exist"):
        read_reviews(tmp_path / "missing.csv")
    with pytest.raises(TypeError, match="not a list"):
        read_reviews(["Good"])


def test_a_dataframe_keeps_every_position():
    frame = pd.DataFrame({"said": ["Good", None, float("nan"), 5], "n": None}, index=[7, 7, 1, 0])
    assert read_reviews(frame, "said") == ["Good", "", "", "5"]


def test_chunks_keep_cells_as_typed_and_carry_row_numbers(save):
    chunks = list(Table(save(delimited())).chunks(4))
    assert [chunk.index.tolist() for chunk in chunks] == [[2, 3, 4, 5], [6, 7]]
    assert pd.concat(chunks).to_dict("records") == RECORDS


def test_excel(tmp_path):
    rows = [
        [],
        [None, "id", "Review", "day"],
        [None, 7, "NA", datetime(2024, 3, 1)],
        [],
        [None, 8, "=) nice"],
    ]
    path = workbook(tmp_path / "r.xlsx", notes=[["Exported on Monday"]], data=rows)
    book = openpyxl.load_workbook(path)
    book["data"]["B3"].number_format = "000"
    book.save(path)
    with pytest.warns(InputWarning, match="only 'data' is read"):
        (chunk,) = Table(path).chunks()
    assert chunk.to_dict("split") == {
        "index": [3, 5],
        "columns": ["id", "Review", "day"],
        "data": [["007", "NA", "2024-03-01"], ["8", "=) nice", ""]],
    }


def test_two_sheets_of_reviews_are_refused(tmp_path):
    path = workbook(tmp_path / "r.xlsx", May=[["review"], ["Good"]], June=[["review"], ["Bad"]])
    with pytest.raises(ValueError, match="several sheets.*'May', 'June'"):
        read_reviews(path)


def rewrite(path, *changes):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            for old, new in changes:
                xml = xml.replace(old, new)
            archive.writestr(name, xml)
    return path


def test_a_summary_sheet_is_not_taken_for_the_reviews(tmp_path):
    for summary in ([["Reviews"], [4]], [["Reviews", 4], ["Stars", 3.5]]):
        path = workbook(tmp_path / "r.xlsx", Summary=summary, Data=[["id", "review"], [1, "Good"]])
        with pytest.warns(InputWarning, match="only 'Data' is read"):
            assert read_reviews(path) == ["Good"]
        with pytest.raises(ValueError, match="several sheets"):
            read_reviews(workbook(path, Summary=summary, Data=[["id", "said"], [1, "Good"]]))


def test_hidden_sheets_and_formatted_empty_cells_are_passed_over(tmp_path):
    path = workbook(tmp_path / "r.xlsx", old=[["review"], ["Bad"]], new=[["id", "review"], [7, "Good"]])
    book = openpyxl.load_workbook(path)
    book["old"].sheet_state = "hidden"
    book["new"]["XFD1"].number_format = book["new"]["Z1048576"].number_format = "0.0"
    book.save(path)
    (chunk,) = Table(path).chunks()
    assert chunk.to_dict("records") == [{"id": "7", "review": "Good"}]


def test_strict_open_xml(tmp_path):
    usual, strict = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
    path = rewrite(
        workbook(tmp_path / "r.xlsx", data=[["review"], ["Good"]]),
        (f"{usual}/spreadsheetml/2006/main", f"{strict}/spreadsheetml/main"),
        (f"{usual}/officeDocument/2006/relationships", f"{strict}/officeDocument/relationships"),
    )
    assert read_reviews(path) == ["Good"]


def test_a_formula_gives_its_value_or_else_what_was_typed(tmp_path):
    path = rewrite(
        workbook(tmp_path / "r.xlsx", data=[["review"], ["=-cheap"], ["=1+1"]]),
        ('"A2"><f>-cheap</f><v />', '"A2" t="e"><f>-cheap</f><v>#NAME?</v>'),
        ("<f>1+1</f><v />", "<f>1+1</f><v>2</v>"),
    )
    assert read_reviews(path) == ["=-cheap", "2"]


def test_a_workbook_that_unpacks_past_the_limit(tmp_path):
    path = rewrite(workbook(tmp_path / "r.xlsx", data=[["review"], ["Good"]]), ("Good", "x" * 50_000_000))
    with pytest.raises(ValueError, match="the limit is 50,000,000"):
        read_reviews(path)
