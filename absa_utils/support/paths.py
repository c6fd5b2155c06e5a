"""Where a checkout keeps its grids, notebooks and outputs, whichever folder a notebook starts in."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def outputs_folder() -> Path:
    return Path(os.environ.get("ABSA_OUTPUTS") or ROOT / "outputs").resolve()


def work_folder() -> Path:
    """Checkpoints, locks and executed notebooks. Git ignores it."""
    return outputs_folder() / "work"


def runs_folder(scale: str = "cpu") -> Path:
    """Run records. Those of smoke runs stay among the working files."""
    return work_folder() / "smoke" if scale == "smoke" else outputs_folder() / "runs"


def own_runs_folder() -> Path:
    """The records of runs with the user's own data, prompt or method. Git ignores it."""
    return work_folder() / "own"
