"""What users stored with a release still opens: saved analyzers and run records."""

import json
import shutil
from pathlib import Path

import pytest

from absa_utils import Analyzer
from absa_utils.experiments.settings import KINDS
from absa_utils.results import load_records
from absa_utils.support.paths import ROOT

HERE = Path(__file__).with_name("released")


def assert_same_answers(analyzer, version):
    for call in json.loads((HERE / f"format_{version}.json").read_text(encoding="utf-8")):
        frame = getattr(analyzer, call["method"])(call["texts"], call["aspects"])
        rows = json.loads(frame[list(call["answer"][0])].to_json(orient="records"))
        assert rows == [pytest.approx(row, abs=5e-4) for row in call["answer"]]


@pytest.mark.filterwarnings("ignore:1 of 5 rows")
@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_analyzer_gives_the_answers_that_it_always_gave(version, tmp_path):
    folder = HERE / f"format_{version}"
    assert json.loads((folder / "analyzer.json").read_text(encoding="utf-8"))["format"] == version
    analyzer = Analyzer.load(folder, device="cpu")
    assert_same_answers(analyzer, version)
    analyzer.save(tmp_path / "again")
    assert_same_answers(Analyzer.load(tmp_path / "again", device="cpu"), version)


def test_an_old_model_is_refused_without_the_spacy_model_that_it_needs(tmp_path):
    folder = shutil.copytree(HERE / "format_2", tmp_path / "model")
    manifest = json.loads((folder / "analyzer.json").read_text())
    (folder / "analyzer.json").write_text(json.dumps(manifest | {"spacy_model": "en_core_web_absent"}))
    with pytest.raises(OSError, match="spacy download en_core_web_absent"):
        Analyzer.load(folder)


def test_the_first_releases_records_load_and_keep_their_ids(monkeypatch):
    for name in ("ABSA_AMAZON", "ABSA_YELP"):
        monkeypatch.delenv(name, raising=False)
    records = {record["run_id"]: record for record in load_records(ROOT / "outputs" / "runs")}
    for run_id in (HERE / "run_ids.txt").read_text().split():
        record = records[run_id]
        monkeypatch.setenv("ABSA_PRECISION", record["hardware"].get("precision", "float32"))
        assert KINDS[record["kind"]].from_parameters(record["parameters"]).run_id == run_id
