"""The folder that a run with `save_to` leaves: its model, and a note of which run made it."""

import json
from pathlib import Path
from typing import Any

from absa_utils.support import saved
from absa_utils.support.storage import replacing

NOTE = "absa_run.json"


def run_in(folder: str) -> str | None:
    """The id of the run whose model is in the folder, if any."""
    note = Path(folder).expanduser() / NOTE
    if not note.is_file():
        return None
    return json.loads(note.read_text(encoding="utf-8"))["run_id"]


def check_place(folder: str) -> None:
    if not run_in(folder):
        saved.check_place(folder)


def keep(model: Any, folder: str, run_id: str) -> None:
    """An earlier model in the folder moves to a numbered name."""
    check_place(folder)
    with replacing(Path(folder)) as scratch:
        scratch.mkdir(exist_ok=True)
        model.save(scratch)
        (scratch / NOTE).write_text(json.dumps({"run_id": run_id}) + "\n", encoding="utf-8")
