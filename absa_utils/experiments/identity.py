"""How runs are named: the hash in an id, and the ids that the records of version 0.1 keep."""

import hashlib
import json
from pathlib import Path
from typing import Any

from absa_utils.prompts import PATE_PROMPTS, SENTIMENT_PROMPTS, THINGS_PROMPTS, Prompt
from absa_utils.results import read_record

# What `prompts_digest` gives for the papers' prompts. One that differs has been edited.
PAPER_PROMPTS = {
    "i_felt": "81741d6ed6",
    "made_me_feel": "a4a76aac75",
    "is": "6b4bce78a5",
    "P0": "d9a59a9c90",
    "P1": "e0190a3258",
    "P2": "5571c65373",
    "P3": "2a53bb6fba",
}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]


def prompts_digest(prompts: list[Prompt]) -> str:
    return digest([[prompt.pattern, prompt.verbalizer, prompt.own_segment] for prompt in prompts])


def named_prompts(name: str) -> list[Prompt]:
    """The prompt of that name in prompts.py, and its twin about "things" if it has one."""
    return [table[name] for table in (SENTIMENT_PROMPTS, PATE_PROMPTS, THINGS_PROMPTS) if name in table]


def stored_precision(run_id: str, folders: list[Path]) -> str | None:
    """The precision of the record that has this id, or None if there is none."""
    for folder in folders:
        path = folder / f"{run_id}.json"
        if path.exists():
            hardware = read_record(path)["hardware"]
            return hardware.get("precision", "float32")  # the first records name none
    return None


def file_name(path: str) -> str:
    """A short name for a labels file. It has the folder in it, as many data sets have a `test.csv`."""
    file = Path(path).absolute()
    return f"{file.parent.resolve().name}/{file.stem}"
