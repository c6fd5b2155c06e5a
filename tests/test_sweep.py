"""Sweeps, through the real Snakemake and papermill.

These tests are about scheduling, and run in a copy of the checkout whose sentiment notebook trains nothing.
test_experiment_notebooks.py sweeps the real notebooks.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import Mock

import nbformat
import pytest
from jupyter_client.connect import LocalPortCache

from absa_utils.experiments import execute as job
from absa_utils.experiments import gpus, sweep
from absa_utils.experiments.settings import Sentiment
from absa_utils.support.paths import ROOT, work_folder

# It notes its start and its GPU, and waits until `together` runs have started. Seed 0 fails.
STAND_IN = """
import os, time
from pathlib import Path

Path("started", f"{seed} {os.environ['CUDA_VISIBLE_DEVICES']} {os.getpid()}").touch()
assert seed != 0
for _ in range(3000):
    if len(os.listdir("started")) >= int(os.environ["TOGETHER"]):
        Path(os.environ[f"RECORD_{seed}"]).write_text('{"format": 1, "details": {}}')
        break
    time.sleep(0.1)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a sweep of the given grid in a process group of its own."""
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    for name in ("SLURM_JOB_ID", "ABSA_DEVICE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    started = []

    def start(settings, *options):
        grid = tmp_path / f"grid {len(started)}.yaml"
        grid.write_text(json.dumps({"notebook": "sentiment", "all": settings}))
        command = [sys.executable, "-m", "absa_utils.experiments.sweep", grid, "--scale", "smoke", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen(command, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.stdout.close()


@pytest.fixture
def stand_in(start, tmp_path, monkeypatch):
    """Returns the seed and the GPU of each run that has started."""
    for folder in ("absa_utils", "params"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.safetensors"))
    for folder in ("notebooks/experiments", "started", "outputs/work/smoke"):
        (tmp_path / folder).mkdir(parents=True)
    notebook = nbformat.read(ROOT / "notebooks" / "experiments" / "sentiment.ipynb", 4)
    notebook.cells[2:] = [nbformat.v4.new_code_cell(STAND_IN)]
    nbformat.write(notebook, tmp_path / "notebooks" / "experiments" / "sentiment.ipynb")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("TOGETHER", "1")
    for seed in (1, 2):
        monkeypatch.setenv(f"RECORD_{seed}", str(smoke(seed).record))
    return lambda: sorted(path.name.split(" ")[:2] for path in (tmp_path / "started").iterdir())


def smoke(seed):
    return Sentiment(scale="smoke", seed=seed)


def finish(process, status=0):
    output = process.communicate()[0]
    assert process.returncode == status, output
    return output


def test_a_failing_run_does_not_stop_the_others(start, stand_in):
    output = finish(start({"seed": [0, 1]}), status=1)
    assert [smoke(seed).done for seed in (0, 1)] == [False, True] and len(stand_in()) == 2
    assert "1 runs did not finish" in output
    assert output.index(f"{smoke(0).run_id} failed") < output.index(f"Finished {smoke(1).run_id}")
    assert "AssertionError" in (work_folder() / "reports" / f"{smoke(0).run_id}.ipynb").read_text("utf-8")


def test_ctrl_c_stops_the_jobs_and_the_same_command_goes_on(start, stand_in, tmp_path, monkeypatch):
    monkeypatch.setenv("TOGETHER", "2")  # so the run waits until it is interrupted
    # A shell's background job ignores Ctrl-C, and the sweep would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start({"seed": 1})
    signal.signal(signal.SIGINT, before)
    while not stand_in():
        assert process.poll() is None
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    output = finish(process, status=130)
    assert "Interrupted, with 1 runs left" in output and "Traceback" not in output
    assert not list(work_folder().glob("sweep-*"))
    (kernel,) = (tmp_path / "started").iterdir()
    with pytest.raises(ProcessLookupError):
        os.kill(int(kernel.name.split(" ")[2]), 0)
    assert "1 jobs to run" in finish(start({"seed": 1})) and smoke(1).done


def test_the_results_are_written_after_ctrl_c(start, tmp_path, monkeypatch):
    (tmp_path / "grid.yaml").write_text("notebook: sentiment")
    monkeypatch.setattr(sweep, "see_through", lambda command: sweep.INTERRUPTED)
    monkeypatch.setattr(sys, "argv", ["sweep", "grid.yaml"])
    assert sweep.main() == 130 and (tmp_path / "outputs" / "results.csv").exists()


def test_smoke_runs_share_jobs_and_stay_with_their_pretraining(start):
    adapted = [Sentiment(scale="smoke", pretraining="domain", seed=seed) for seed in (1, 2)]
    jobs = sweep.shared_jobs(sweep.plan([adapted[0], smoke(1), smoke(2), adapted[1]]), 2)
    expected = [[adapted[0].needs, *adapted, smoke(2)], [smoke(1)]]
    assert [list(each["runs"]) for each in jobs.values()] == [
        [run.run_id for run in runs] for runs in expected
    ]


def test_two_sweeps_at_once_do_each_run_once(start, stand_in, monkeypatch):
    monkeypatch.setenv("TOGETHER", "2")  # run 1 ends only after the second sweep has planned it, and begun 2
    for process in [start({"seed": 1}), start({"seed": [1, 2]}, "--at-once", "2")]:
        finish(process)
    assert [seed for seed, _ in stand_in()] == ["1", "2"]


def test_a_kernel_needs_no_port_and_leaves_no_socket(tmp_path, monkeypatch):
    monkeypatch.setattr(LocalPortCache, "find_available_port", lambda *_: pytest.fail("It asked for a port."))
    cell = nbformat.v4.new_code_cell("print(get_ipython().kernel.parent.ip, end='')")
    about = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=about), tmp_path / "in.ipynb")
    job.execute(tmp_path / "in.ipynb", tmp_path / "out.ipynb", {})
    address = Path(nbformat.read(tmp_path / "out.ipynb", 4).cells[0].outputs[0].text)
    assert address.is_absolute() and not address.parent.exists()


def test_each_job_has_a_gpu_to_itself_even_inside_a_slurm_allocation(start, stand_in, monkeypatch):
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
    monkeypatch.setenv("TOGETHER", "2")
    finish(start({"seed": [1, 2]}))
    assert sorted(gpu for _, gpu in stand_in()) == ["3", "5"]


def test_a_job_whose_run_another_sweep_finished_does_not_wait_for_a_gpu(stand_in, tmp_path, monkeypatch):
    plan = tmp_path / "plan.json"
    plan.write_text(
        json.dumps({"cwd": str(tmp_path), "slots": {}, "jobs": sweep.one_job_each(sweep.plan([smoke(1)]))})
    )
    smoke(1).record.write_text("{}")
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(job, "own_gpu", lambda slots: pytest.fail("It asked for a GPU."))
    assert job.main(plan, smoke(1).run_id) == 0 and stand_in() == []


CARDS = "GPU 0: NVIDIA A100 (UUID: GPU-a)\nGPU 1: NVIDIA A100 (UUID: GPU-b)"
SPLIT = "\n  MIG 3g.20gb     Device  0: (UUID: MIG-c)\n  MIG 1g.5gb      Device  1: (UUID: MIG-d)"


@pytest.mark.parametrize(
    ("device", "visible", "listing", "expected"),
    [
        ("", None, CARDS, ["0", "1"]),
        ("", None, CARDS + SPLIT, ["0", "MIG-c", "MIG-d"]),
        ("", None, "sh: 1: nvidia-smi: not found", []),
        ("cuda", "3, 5", CARDS, ["3", "5"]),
        ("cuda:1", "3,5", CARDS, ["5"]),
        ("cuda:1", None, CARDS, ["1"]),
        ("cpu", "3,5", CARDS, []),
        ("mps", None, CARDS, []),
        ("", "-1", CARDS, []),
    ],
)
def test_the_gpus_of_a_sweep(device, visible, listing, expected, monkeypatch):
    given = {"ABSA_DEVICE": device} | ({} if visible is None else {"CUDA_VISIBLE_DEVICES": visible})
    monkeypatch.setattr(os, "environ", given)
    monkeypatch.setattr(subprocess, "getoutput", lambda command: listing)
    assert gpus.gpus() == expected


@pytest.fixture
def planned(start, tmp_path, monkeypatch):
    """Returns the plan and the command that a sweep would give to Snakemake, on 8 cores and GPUs 3 and 5."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(sweep, "cpu_count", lambda: 8)
    (tmp_path / "grid.yaml").write_text("notebook: sentiment")

    def planned(*options):
        seen = {}

        def call(command):
            plan = Path(command[command.index("--directory") + 1], "plan.json")
            seen.update(json.loads(plan.read_text()), command=command)

        monkeypatch.setattr(sweep, "see_through", call)
        monkeypatch.setattr(sys, "argv", ["sweep", "grid.yaml", "--dry-run", *options])
        sweep.main()
        return seen

    return planned


@pytest.mark.parametrize(
    ("options", "at_once", "slots"),
    [([], 2, "35"), (["--at-once", "1"], 1, "35"), (["--at-once", "4"], 4, "3535")],
)
def test_every_job_that_runs_at_once_has_a_slot_and_its_share_of_the_cores(options, at_once, slots, planned):
    plan = planned(*options)
    assert (plan["slots"], plan["threads"]) == ({gpus.allocation(): list(slots)}, 8 // at_once)
    assert f"slots={at_once}" in plan["command"]


def test_jobs_on_the_cpu_or_sent_to_slurm_take_no_slot(planned, monkeypatch):
    assert planned("--slurm")["slots"] == {gpus.allocation(): []}
    monkeypatch.setenv("ABSA_DEVICE", "cpu")
    assert planned()["slots"] == {gpus.allocation(): []}
    monkeypatch.setenv("ABSA_DEVICE", "cuda:2")
    with pytest.raises(SystemExit, match="cuda:2, but this machine shows 2 GPUs"):
        planned()


def test_a_job_takes_the_first_free_slot_and_sees_that_gpu_alone(start, monkeypatch):
    monkeypatch.setenv("ABSA_DEVICE", "cuda:1")
    taken = []
    with ExitStack() as jobs:
        for allocation in ("1", "1", "1", "2"):  # another Slurm job's GPU 3 is another card
            monkeypatch.setenv("SLURM_JOB_ID", allocation)
            jobs.enter_context(gpus.own_gpu(["3", "5", "3"]))
            taken.append(os.environ["CUDA_VISIBLE_DEVICES"])
    assert (taken, os.environ["ABSA_DEVICE"]) == (["3", "5", "3", "3"], "cuda")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="Only Linux can pin a process to a core")
def test_the_cores_are_those_that_the_process_may_use():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert sweep.cpu_count() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_sweep_checks_for_the_spacy_model_of_pretraining(start, monkeypatch):
    monkeypatch.setattr(sweep, "find_spec", lambda name: None)
    monkeypatch.setattr("absa_utils.candidates.load_spacy", Mock(side_effect=OSError("Download it.")))
    assert sweep.missing(Sentiment(pretraining="domain")) == "Download it."
    assert sweep.missing(Sentiment(pretraining="domain", method="gpt2_lm")) is None


def test_a_dry_run_lists_the_jobs_and_needs_no_dump(start, monkeypatch):
    monkeypatch.delenv("ABSA_AMAZON", raising=False)
    run = Sentiment(scale="paper", pretraining="domain")
    output = finish(start({"pretraining": "domain"}, "--scale", "paper", "--dry-run"))
    assert f"run={run.run_id}" in output and f"run={run.needs.run_id}" in output and "ABSA_AMAZON" in output
    assert not (work_folder() / "reports").exists()


@pytest.mark.parametrize(
    ("grid", "advice"), [("atsc_table5", "ABSA_YELP"), ("pate_table1", "spacy download")]
)
def test_a_sweep_starts_no_run_that_lacks_its_dump_or_spacy_model(grid, advice, start, monkeypatch, capsys):
    for name in ("ABSA_AMAZON", "ABSA_YELP"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sweep, "find_spec", lambda name: None)
    monkeypatch.setattr("spacy.util.is_package", lambda name: False)
    monkeypatch.setattr(sweep, "snakemake", lambda *arguments: pytest.fail("It started a job."))
    monkeypatch.setattr(sys, "argv", ["sweep", str(ROOT / "params" / f"{grid}.yaml"), "--scale", "paper"])
    with pytest.raises(SystemExit, match="runs did not finish"):
        sweep.main()
    assert advice in capsys.readouterr().err
