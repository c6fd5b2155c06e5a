"""Turn the records of some grids into tables, tests, curves and errors: docs/compare.md."""

import argparse
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from papermill import PapermillExecutionError

from absa_utils.experiments.execute import execute
from absa_utils.experiments.grids import load_grid
from absa_utils.experiments.settings import Settings
from absa_utils.support.paths import ROOT, work_folder

PRECISIONS = ("float32", "bfloat16")


def find_grids(grid: str | Sequence[str]) -> list[Path]:
    """`grid` is one path, several with spaces between them, or a list. A checkout's own are always found."""
    if isinstance(grid, str):
        grid = [grid] if Path(grid).expanduser().is_file() else shlex.split(grid)
    paths = []
    for name in grid:
        path = Path(name).expanduser()
        if not path.is_file() and not (ROOT / path).is_file():
            raise FileNotFoundError(f"The grid {name} does not exist.")
        paths.append(path if path.is_file() else ROOT / path)
    return paths


def finished_runs(grids: list[Path], scale: str) -> tuple[list[Settings], int]:
    """The grids' runs that have a record, in whichever precision, and the number of those that have none."""
    by_precision = []
    for precision in PRECISIONS:
        with patch.dict(os.environ, ABSA_PRECISION=precision):  # which is a part of a run's id
            runs = {run.run_id: run for grid in grids for run in load_grid(grid, scale)}
        by_precision.append(list(runs.values()))
    if any(run.kind not in ("sentiment", "extraction") for run in by_precision[0]):
        raise ValueError("Only grids of the sentiment and extraction notebooks can be compared.")

    finished, missing = [], 0
    for versions in zip(*by_precision, strict=True):
        recorded = [run for run in versions if run.record.exists()]
        finished += recorded
        if not recorded:
            missing += 1
    if not finished:
        command = f'make sweep GRID="{" ".join(map(str, grids))}" SCALE={scale}'
        raise ValueError(
            f"None of the {missing} runs has a record at the scale {scale}. First run: {command}"
        )
    return finished, missing


def output_folder(out: str | None, grids: list[Path], scale: str) -> Path:
    if out:
        return Path(out).expanduser().resolve()
    name = grids[0].stem if len(grids) == 1 else f"{grids[0].stem}_and_more"
    return work_folder() / "compare" / f"{name}_{scale}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("grid", nargs="+")
    parser.add_argument("--scale", choices=["smoke", "cpu", "paper"], default="cpu")
    parser.add_argument("--baseline", action="append", help="a row's name, or a part of it")
    parser.add_argument("--out", help="the folder to write to")
    parser.add_argument("--metrics", nargs="+", help="such as precision recall")
    parser.add_argument("--everything", action="store_true", help="add what the runs score on the side")
    parser.add_argument("--errors-of", nargs=2, metavar="RUN_ID", help="the runs to set side by side")
    given = parser.parse_args()
    try:
        grids = find_grids(given.grid)
        finished, missing = finished_runs(grids, given.scale)
        report = output_folder(None, grids, given.scale) / "compare.ipynb"
        execute(ROOT / "notebooks" / "experiments" / "compare.ipynb", report, vars(given))
    except (PapermillExecutionError, OSError, ValueError) as error:
        sys.exit(f"error: {getattr(error, 'evalue', error)}")  # of a cell's error, just the message
    print(f"Compared {len(finished)} runs.")
    if missing:
        print(f"{missing} more have no record yet, and are left out.")
    if given.scale == "smoke":
        print("At smoke scale the numbers are meaningless.")
    print(f"The tables, tests, curves and errors are in {output_folder(given.out, grids, given.scale)}")


if __name__ == "__main__":
    main()
