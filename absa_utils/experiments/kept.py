"""The folder that a run with `save_to` leaves: its model, and a note of which run made it."""

import json
from pathlib import Path
from typing import Any

from absa_utils.support.storage import atomic

NOTE = "run.json"


def run_in(folder: str) -> str | None:
    """The id of the run whose model is in the folder, if any."""
    note = Path(folder).expanduser() / NOTE
    if not note.is_file():
        return None
    return json.loads(note.read_text(encoding="utf-8")).get("run_id")


def check_free(folder: str, run_id: str) -> None:
    """A run may replace its own model, and nothing else."""
    path = Path(folder).expanduser()
    if not path.exists() or run_in(folder) == run_id:
        return
    if path.is_file() or any(path.iterdir()):
        raise FileExistsError(f"{folder} is in use. Delete it, or set save_to to a new folder.")


def keep(model: Any, folder: str, run_id: str) -> None:
    check_free(folder, run_id)
    with atomic(Path(folder).expanduser()) as scratch:
        scratch.mkdir(exist_ok=True)
        model.save(scratch)
        (scratch / NOTE).write_text(json.dumps({"run_id": run_id}) + "\n", encoding="utf-8")
