"""The four experiment notebooks, through one real sweep at smoke scale."""

import json
import subprocess
import sys

from absa_utils.experiments.grids import load_grids
from absa_utils.results import read_record
from absa_utils.support.paths import work_folder

METHOD = """
class Sunny:
    def fit(self, examples, seed):
        pass
    def predict(self, examples):
        return ["positive"] * len(examples)
"""
GRIDS = {
    "sentiment": {"method": ["bert_lm", "mine:Sunny"], "pattern": "So the {aspect} is {mask}."},
    "extraction": {
        "follow": "code",
        "label_words": {"yes": "Yes", "no": ["No", "Never"]},
    },  # and pre-training
    "tuning": {"method": "baseline", "k": 1},
}


def test_a_sweep_takes_every_notebook_to_its_record(tmp_path, monkeypatch):
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))
    monkeypatch.setenv("ABSA_DEVICE", "cpu")
    monkeypatch.delenv("MPLBACKEND")  # or the kernel inherits it, and shows no figure
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(METHOD)
    grids = [tmp_path / f"{kind}.yaml" for kind in GRIDS]
    for grid in grids:
        grid.write_text(json.dumps({"notebook": grid.stem, "all": GRIDS[grid.stem]}))
    command = [sys.executable, "-m", "absa_utils.experiments.sweep", *grids, "--scale", "smoke"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    cloze, sunny, pate, tuning = load_grids(grids, "smoke")
    assert f"{sunny.run_id} did not learn" in done.stdout
    assert [read_record(run.record)["variant"] for run in (sunny, pate.needs)] == ["default", "released_code"]
    for run in (cloze, pate, pate.needs, tuning):
        assert read_record(run.record)["parameters"] == run.model_dump(exclude={"save_to"})
        assert "image/png" in (work_folder() / "reports" / f"{run.run_id}.ipynb").read_text("utf-8")
