"""What 16689e5 stored opens whole, and gives the answers that it gave there."""

import json
from pathlib import Path

import pytest

from absa_utils import Analyzer, read_labels
from absa_utils.app.files.output import read_aspects
from absa_utils.app.report import write_report
from absa_utils.app.saving import model_id
from absa_utils.app.themes import assign_themes

pytestmark = pytest.mark.filterwarnings("ignore:1 of 7 rows")
HERE = Path(__file__).with_name("released")
FILES = HERE / "files_1"
ANSWERS = json.loads((HERE / "files_1.json").read_text(encoding="utf-8"))
CALLS = json.loads((HERE / "format_3.json").read_text(encoding="utf-8"))


def records(frame):
    return json.loads(frame.to_json(orient="records"))


@pytest.mark.parametrize("saved_again", [False, True])
def test_an_analyzer_in_format_3_gives_its_own_answers(tmp_path, saved_again):
    analyzer = Analyzer.load(HERE / "format_3", device="cpu")
    if saved_again:
        analyzer.save(tmp_path / "again")
        analyzer = Analyzer.load(tmp_path / "again", device="cpu")
    for call in CALLS:
        frame = getattr(analyzer, call["method"])(call["texts"], call["aspects"])
        rows = records(frame[list(call["answer"][0])])
        assert rows == [pytest.approx(row, abs=5e-4) for row in call["answer"]]


def test_an_analyzer_in_format_3_knows_its_training_texts():
    with pytest.raises(ValueError, match="trained on all 6"):
        Analyzer.load(HERE / "format_3", device="cpu").score(FILES / "labels.csv")


def test_saved_analyzers_keep_the_ids_that_their_outputs_and_scores_name():
    assert {name: model_id(HERE / name) for name in ANSWERS["model_ids"]} == ANSWERS["model_ids"]


@pytest.mark.parametrize("name", ANSWERS["labels"])
def test_a_labels_file(name):
    found = [
        [review.text, [[each.term, each.span, each.sentiment] for each in review.aspects]]
        for review in read_labels(FILES / name)
    ]
    assert json.loads(json.dumps(found)) == ANSWERS["labels"][name]


@pytest.mark.parametrize("name", ["aspects.csv", "aspects.xlsx", "aspects.jsonl"])
def test_an_output_of_analyze(name):
    assert records(read_aspects(FILES / name)) == ANSWERS["aspects"]


def test_a_themes_file():
    themed = assign_themes(read_aspects(FILES / "aspects.csv"), FILES / "themes.csv")
    assert dict(zip(themed["aspect"], themed["theme"], strict=True)) == ANSWERS["themes"]


def test_a_scores_file_gives_the_report_the_scores_of_its_model(tmp_path):
    aspects = read_aspects(FILES / "aspects.csv")
    write_report(aspects, tmp_path / "r.html", themes=FILES / "themes.csv", scores=FILES / "scores.csv")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(figure in page for figure in ("66.7", "14.3", "83.3", "57.1"))
