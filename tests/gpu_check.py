"""`make gpu-check`: does this machine's device run everything, and agree with its CPU?

The papers' methods run on a tiny model without dropout, whose random numbers differ between devices. So
the two sides differ by rounding alone. With no GPU there is nothing to compare, and the checks skip.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import islice, pairwise
from types import SimpleNamespace

import pandas as pd
import pytest
import transformers

from absa_utils import Analyzer, read_labels, read_reviews, training
from absa_utils.data import SAMPLE
from absa_utils.experiments.complete import run_to_record
from absa_utils.experiments.records import hardware
from absa_utils.experiments.settings import KINDS
from absa_utils.models import load, pick_device
from absa_utils.pretraining import Pretrainer
from absa_utils.results import read_record
from absa_utils.schedules import Schedule, batches
from absa_utils.support.checkpoints import TINY_BERT
from absa_utils.support.paths import work_folder

POINTS, LOSS, CONFIDENCE = 2.0, 0.01, 0.01  # how far a score, a loss and a probability may be from the CPU's
FAST = {"steps": 20, "learning_rate": 5e-4, "pretraining": "original"}  # enough to find some aspects
GRIDS = {
    "sentiment": {"pretraining": "domain"},  # which brings a pre-training run with it
    "extraction": FAST,
    "tuning": {"method": "baseline", "k": 2, "steps": 50, "learning_rate": 1e-3},
}
TEXTS = read_reviews(SAMPLE / "reviews.csv")[:8]


needs_a_gpu = pytest.mark.skipif(
    pick_device().type == "cpu", reason="there is no GPU to compare with the CPU"
)


@pytest.fixture
def report(record_testsuite_property, request):
    """Says what was measured, on the check's line and in the XML file."""

    def report(text):
        print(text, end=" ")
        record_testsuite_property(request.node.name, text)

    return report


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder, no_dropout = (
        tmp_path_factory.mktemp("tiny"),
        {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0},
    )
    for part in load(transformers.AutoModelForMaskedLM, TINY_BERT, "cpu", **no_dropout):
        part.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def swept(model, tmp_path_factory):
    """Sweeps the four notebooks, two at a time. The sweep is killed once, and started again."""
    folder, runs = tmp_path_factory.mktemp("sweep"), {}
    command = [sys.executable, "-m", "absa_utils.experiments.sweep", "--scale", "smoke", "--at-once", "2"]
    for kind, given in GRIDS.items():
        (folder / f"{kind}.yaml").write_text(json.dumps({"notebook": kind, "all": given | {"model": model}}))
        command.append(folder / f"{kind}.yaml")
        runs[kind] = KINDS[kind](scale="smoke", model=model, **given)
    runs["pretraining"] = runs["sentiment"].needs

    with pytest.MonkeyPatch.context() as patch, (folder / "first.log").open("w") as log:
        patch.setenv("ABSA_OUTPUTS", str(folder))
        patch.delenv("MPLBACKEND", raising=False)  # or the kernels inherit it, and show no figure
        reports = {kind: work_folder() / "reports" / f"{run.run_id}.ipynb" for kind, run in runs.items()}
        first = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        try:
            while not all(path.exists() for path in reports.values()):  # the last run has begun
                assert first.poll() is None, (folder / "first.log").read_text()
                time.sleep(0.05)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(first.pid, signal.SIGKILL)
            first.wait()
        finished = {run.record: run.record.stat().st_mtime_ns for run in runs.values() if run.done}
        second = subprocess.run(command, capture_output=True, text=True)
        assert second.returncode == 0, second.stdout + second.stderr
        records = {kind: read_record(run.record) for kind, run in runs.items()}
    notebooks = {kind: json.loads(path.read_text("utf-8")) for kind, path in reports.items()}
    return SimpleNamespace(
        runs=runs, records=records, notebooks=notebooks, finished=finished, said=second.stdout
    )


def measured(record):
    if record["kind"] == "pretraining":
        return pd.Series([record["details"]["held_out_loss_after"]])
    return pd.Series([value for each in record["evaluations"] for value in each["scores"].values()])


def test_the_device(report):
    found = hardware()
    report(f"{found['device']}, {found['precision']}")
    asked = os.environ.get("ABSA_DEVICE") == "cpu"
    listed = subprocess.getoutput("nvidia-smi --list-gpus").startswith("GPU ")
    assert found["device"] != "cpu" or asked or not listed, "nvidia-smi lists a GPU that PyTorch cannot use."


@needs_a_gpu
@pytest.mark.parametrize("kind", KINDS)
def test_a_notebook(kind, swept, report, tmp_path, monkeypatch):
    record, cells = swept.records[kind], swept.notebooks[kind]["cells"]
    assert record["hardware"]["device"] == hardware()["device"]
    assert any("image/png" in output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    monkeypatch.setenv("ABSA_DEVICE", "cpu")
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path))
    run_to_record(swept.runs[kind])
    ours, cpu = measured(record), measured(read_record(swept.runs[kind].record))
    tolerance = LOSS if kind == "pretraining" else POINTS
    gap = (ours - cpu).abs().max(skipna=False)
    report(f"{gap:.3f} from the CPU's {'loss' if kind == 'pretraining' else 'scores'} (limit {tolerance})")
    assert gap <= tolerance and cpu.max() > 0


@needs_a_gpu
def test_two_jobs_at_once(swept, report):
    jobs = [notebook["metadata"]["papermill"] for notebook in swept.notebooks.values()]
    spans = sorted(
        pd.to_datetime([job["start_time"], job["end_time"]]).tolist() for job in jobs if job["end_time"]
    )
    together = max((min(a[1], b[1]) - b[0]).total_seconds() for a, b in pairwise(spans))
    report(f"side by side for {together:.0f} s")
    assert together > 0


@needs_a_gpu
def test_a_killed_sweep_resumes(swept, report):
    left = len(swept.runs) - len(swept.finished)
    report(f"{len(swept.finished)} runs kept, {left} done afterwards")
    assert left and f"{left} jobs to run" in swept.said
    assert {path: path.stat().st_mtime_ns for path in swept.finished} == swept.finished


@needs_a_gpu
def test_training_moves_between_cpu_and_device(model, report, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    schedule = Schedule(6, 1e-3, 4)

    def losses(device, stop, checkpoint):
        stream = islice(batches(TEXTS, schedule, 0), stop)
        return Pretrainer(model, "random", device=device).fit(stream, schedule, 0, checkpoint).losses

    moved = [
        losses(device, stop, tmp_path / "checkpoint") for device, stop in [("cpu", 2), (None, 4), ("cpu", 6)]
    ]
    gap = (pd.Series(moved[-1]) - pd.Series(losses("cpu", 6, None))).abs().max(skipna=False)
    report(f"{gap:.3f} from the unbroken run's losses (limit {LOSS})")
    assert gap <= LOSS


@needs_a_gpu
@pytest.mark.filterwarnings("ignore:The labels are lopsided")
def test_the_analyzer_fits_saves_and_loads(report, tmp_path):
    labels = read_labels(SAMPLE / "labels.csv")[:3]
    analyzer = Analyzer().fit(labels)
    analyzer.save(tmp_path / "model")
    ours, cpu = analyzer.analyze(TEXTS), Analyzer.load(tmp_path / "model", device="cpu").analyze(TEXTS)
    gap = (ours["confidence"] - cpu["confidence"]).abs().max()
    report(f"{gap:.3f} from its confidences once loaded on the CPU (limit {CONFIDENCE})")
    pd.testing.assert_frame_equal(ours, cpu, atol=CONFIDENCE)
    assert ours["aspect"].notna().any()
