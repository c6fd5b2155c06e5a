"""Hand the unfinished runs of some grids to Snakemake: `python -m absa_utils.experiments.sweep GRID`.

Options that are not listed here go to Snakemake.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

from joblib import cpu_count

from absa_utils.corpora import DUMPS, dump_files
from absa_utils.experiments.gpus import allocation, gpus
from absa_utils.experiments.grids import load_grids
from absa_utils.experiments.settings import Settings
from absa_utils.results import read_record, write_results
from absa_utils.support.paths import ROOT, work_folder

INTERRUPTED = 130  # the exit status after Ctrl-C
Plan = dict[str, dict]  # by run id: its notebook, its parameters and the runs that it waits for


def plan(runs: list[Settings]) -> Plan:
    """The runs without a record in the order given, each after the pre-training that it still needs."""
    planned = {}
    for run in runs:
        for job in unfinished(run):
            planned[job.run_id] = {
                "notebook": job.kind,
                "parameters": job.model_dump(exclude_none=True),
                "needs": [each.run_id for each in unfinished(job.needs)],
            }
    return planned


def unfinished(run: Settings | None) -> list[Settings]:
    if run is None or run.done:
        return []
    return [*unfinished(run.needs), run]


def one_job_each(planned: Plan) -> dict[str, dict]:
    return {run_id: {"runs": {run_id: run}, "needs": run["needs"]} for run_id, run in planned.items()}


def shared_jobs(planned: Plan, count: int) -> dict[str, dict]:
    """Deal the runs among `count` jobs. Starting a kernel takes several times as long as a smoke run.

    A run goes with its pre-training, so no job waits for another.
    """
    families: dict[str, Plan] = defaultdict(dict)
    for run_id, run in planned.items():
        first = run["needs"][0] if run["needs"] else run_id
        families[first][run_id] = run
    jobs: dict[str, dict] = defaultdict(lambda: {"runs": {}, "needs": []})
    for number, family in zip(cycle(range(1, count + 1)), families.values()):
        jobs[f"smoke-{number}"]["runs"] |= family
    return dict(jobs)


def missing(run: Settings) -> str | None:
    """How to get the dump or the spaCy model that a run or its pre-training needs, if it is not here."""
    try:
        for job in unfinished(run):
            corpus, spacy_model = getattr(job, "corpus", ""), getattr(job, "spacy_model", None)
            if corpus in DUMPS:
                dump_files(corpus)
            if spacy_model and not (spacy_model.isidentifier() and find_spec(spacy_model)):
                from absa_utils.candidates import load_spacy  # slow to import

                load_spacy(spacy_model)
    except OSError as error:
        return str(error)
    return None


def snakemake(jobs: dict[str, dict], slurm: bool, at_once: int, cards: list[str], extra: list[str]) -> int:
    threads = int(os.environ.get("OMP_NUM_THREADS") or max(cpu_count() // at_once, 1))
    slots = list(islice(cycle(cards), max(at_once, len(cards))))  # more jobs than GPUs share them evenly
    details = {"python": sys.executable, "cwd": str(Path.cwd()), "threads": threads, "jobs": jobs}
    details["slots"] = {allocation(): slots}
    work = work_folder()
    work.mkdir(parents=True, exist_ok=True)
    local = [f"-c{threads * at_once}", "--resources", f"slots={at_once}"]
    cluster = ["--profile", str(ROOT / "params" / "slurm"), "--slurm-logdir", str(work / "slurm")]
    # In a folder of its own, Snakemake's locks and markers never outlive a sweep or meet another's.
    with tempfile.TemporaryDirectory(prefix="sweep-", dir=work, ignore_cleanup_errors=True) as folder:
        Path(folder, "plan.json").write_text(json.dumps(details), encoding="utf-8")
        command = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "params" / "Snakefile")]
        command += [*(cluster if slurm else local), "--directory", folder, "--keep-going"]
        return see_through([*command, "--scheduler", "greedy", *extra])


def see_through(command: list[str]) -> int:
    """Ctrl-C reaches Snakemake too. Give it the time to stop its jobs, on a cluster as well."""
    process = subprocess.Popen(command)
    try:
        return process.wait()
    except KeyboardInterrupt:
        process.wait()
        return INTERRUPTED


def parse_options() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("grids", nargs="+", type=Path)
    parser.add_argument("--scale", choices=["smoke", "cpu", "paper"], default="cpu")
    parser.add_argument("--dry-run", action="store_true", help="list the jobs and run none")
    parser.add_argument("--slurm", action="store_true", help="submit with params/slurm/config.yaml")
    parser.add_argument("--at-once", type=int, help="local jobs at a time (default: one per GPU, or one)")
    options, extra = parser.parse_known_args()
    if options.at_once is not None and options.at_once < 1:
        parser.error("--at-once must be at least 1")
    return options, extra


def start(planned: Plan, options: argparse.Namespace, cards: list[str], extra: list[str]) -> int:
    at_once = options.at_once or len(cards) or 1
    jobs = one_job_each(planned)
    if options.dry_run:
        extra = ["--dry-run", *extra]
    elif options.scale == "smoke" and not options.slurm:
        jobs = shared_jobs(planned, at_once)
    return snakemake(jobs, options.slurm, at_once, cards, extra)


def report_details(runs: list[Settings]) -> None:
    """Repeat what the notebooks said, since few people open every report."""
    details = {run.run_id: read_record(run.record)["details"] for run in runs if run.done}
    shared = max((each.get("shared_texts", 0) for each in details.values()), default=0)
    if shared:
        print(f"Up to {shared} texts of a test_file are also in its train_file, and are not scored.")
    for run_id, each in details.items():
        if each.get("learned") is False:
            print(f"{run_id} did not learn its training examples.")


def main() -> int:
    options, extra = parse_options()
    try:
        runs = load_grids(options.grids, options.scale)
        cards = [] if options.slurm else gpus()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    pending = [run for run in runs if not run.done]
    lacks = {run.run_id: missing(run) for run in pending}
    for message, count in Counter(filter(None, lacks.values())).items():
        print(f"{count} runs cannot start. {message}", file=sys.stderr)
    planned = plan([run for run in pending if options.dry_run or not lacks[run.run_id]])
    print(f"{len(runs)} runs, {len(runs) - len(pending)} finished. {len(planned)} jobs to run.", flush=True)

    status = start(planned, options, cards, extra) if planned else 0
    if options.dry_run:
        return status
    if planned and options.scale != "smoke":
        write_results()
    report_details(pending)
    left = sum(not run.done for run in pending)
    if status == INTERRUPTED:
        print(f"Interrupted, with {left} runs left. The same command goes on from here.", file=sys.stderr)
    elif left:
        sys.exit(f"{left} runs did not finish. Any that began has a report in {work_folder() / 'reports'}.")
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
