"""Hand the unfinished runs of some grids to Snakemake: `python -m absa_utils.experiments.sweep GRID`.

Options that are not listed here go to Snakemake.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from absa_utils.experiments.grids import load_grid
from absa_utils.experiments.job import gpus
from absa_utils.experiments.settings import Settings
from absa_utils.paths import ROOT, work_folder
from absa_utils.results import write_results


def plan(runs: list[Settings]) -> dict[str, dict]:
    """The runs without a record, after the pre-training runs that they still need."""
    pending = [run for run in runs if not run.done]
    jobs = {}
    for run in [*(run.needs for run in pending if run.needs and not run.needs.done), *pending]:
        jobs[run.run_id] = {
            "notebook": run.kind,
            "parameters": run.model_dump(exclude_none=True),
            "needs": [run.needs.run_id] if run.needs and not run.needs.done else [],
        }
    return jobs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("grids", nargs="+", type=Path)
    parser.add_argument("--scale", choices=["smoke", "cpu", "paper"], default="cpu")
    parser.add_argument("--dry-run", action="store_true", help="list the jobs and run none")
    parser.add_argument("--slurm", action="store_true", help="submit with params/slurm/config.yaml")
    parser.add_argument("--at-once", type=int, help="local jobs at a time (default: one per GPU, or one)")
    options, extra = parser.parse_known_args()
    try:
        runs = list({r.run_id: r for grid in options.grids for r in load_grid(grid, options.scale)}.values())
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    jobs = plan(runs)
    print(f"{len(runs)} runs, {sum(run.done for run in runs)} finished. {len(jobs)} jobs to run.", flush=True)
    if not jobs:
        return 0

    # In a folder of its own, Snakemake's locks and markers never outlive a sweep or meet another's.
    work_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        prefix="sweep-", dir=work_folder(), ignore_cleanup_errors=True
    ) as folder:
        at_once = options.at_once or len(gpus()) or 1
        threads = max((os.cpu_count() or 1) // at_once, 1)
        details = {"python": sys.executable, "cwd": str(Path.cwd()), "threads": threads, "jobs": jobs}
        Path(folder, "plan.json").write_text(json.dumps(details), encoding="utf-8")
        command = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "params" / "Snakefile")]
        command += ["--directory", folder, "--keep-going", "--scheduler", "greedy"]
        command += (
            ["--profile", str(ROOT / "params" / "slurm")] if options.slurm else [f"-c{threads * at_once}"]
        )
        status = subprocess.call(command + ["--dry-run"] * options.dry_run + extra)
    if not options.dry_run and options.scale != "smoke":
        write_results()
    return status


if __name__ == "__main__":
    sys.exit(main())
