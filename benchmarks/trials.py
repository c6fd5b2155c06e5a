"""The record of an inquiry that changes one thing at a time in an extraction run, on development data."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

from absa_utils.data import load_pate
from absa_utils.experiments.records import hardware
from absa_utils.experiments.settings import Extraction
from absa_utils.reviews import Review
from absa_utils.support.paths import outputs_folder
from absa_utils.support.storage import atomic


def unseen(domain: str, sample: list[Review]) -> list[Review]:
    """The development sentences, less any in the sample."""
    seen = {review.text for review in sample}
    return [review for review in load_pate(domain, "dev") if review.text not in seen]


def run_trials(name: str, run: Extraction, trials: Mapping[str, Any], measure: Callable[..., dict]) -> None:
    """Measure each trial that the record lacks, at the trial's `precision`, and save as it ends."""
    path = outputs_folder() / "benchmarks" / f"{name}.json"
    record: dict[str, Any] = {"run": run.run_id, "model": run.model, "trials": {}}
    record = json.loads(path.read_text("utf-8")) if path.exists() else record
    for title, trial in trials.items():
        if title not in record["trials"]:
            os.environ["ABSA_PRECISION"] = trial.precision
            found = measure(trial)
            record["trials"][title] = vars(trial) | found | {"hardware": hardware()}
            with atomic(path) as scratch:
                scratch.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
            print(title, found, flush=True)
