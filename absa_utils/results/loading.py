"""Run records as one tidy table, and the papers' published figures."""

import json
from pathlib import Path

import pandas as pd

from absa_utils.support.paths import ROOT, outputs_folder, runs_folder
from absa_utils.support.storage import atomic

RECORD_FORMAT = 1
PUBLISHED = Path(__file__).parent.with_name("published")
COLUMNS = [
    *("run_id", "variant", "task", "method", "model", "substitute", "pretraining", "prompt"),
    *("train_domain", "test_domain", "split", "scale", "n", "n_unit", "seed", "metric", "value"),
]


def read_record(path: Path) -> dict:
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
        newer = record["format"] > RECORD_FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a run record, or is damaged.") from error
    if newer:
        raise ValueError(f"{path} has record format {record['format']}. Update absa_utils to read it.")
    return record


def load_records(folder: Path | None = None) -> list[dict]:
    return [read_record(path) for path in sorted((folder or runs_folder()).glob("[!.]*.json"))]


def read_benchmark(name: str) -> dict:
    return json.loads((ROOT / "outputs" / "benchmarks" / f"{name}.json").read_text("utf-8"))


def mark_earlier(records: list[dict]) -> list[dict]:
    """Runs from before a change of defaults, code or weights must not share a mean with those after it.

    Where an experiment has both, the `variant` of the older runs says what was different.
    """
    runs = [record for record in records if record["kind"] in ("sentiment", "extraction")]
    newest = {_experiment(run): _recipe(run) for run in sorted(runs, key=lambda run: run["finished"])}
    variants = {  # the analyzer of saved formats 1 and 2 had no adapter
        run["run_id"]: {"variant": f"noun_and_probe {run['variant']}".removesuffix(" default")}
        for run in records
        if run["kind"] == "analyzer" and "adapter" not in run["parameters"]
    }
    for run in runs:
        then, now = _recipe(run), newest[_experiment(run)]
        if changed := [f"{name}={then.get(name)}" for name in then | now if then.get(name) != now.get(name)]:
            own = [run["variant"]] * (run["variant"] != "default")
            variants[run["run_id"]] = {"variant": " ".join(["earlier defaults", *changed, *own])}
    return [record | variants.get(record["run_id"], {}) for record in records]


def _experiment(run: dict) -> tuple:
    names = ("scale", "method", "model", "domain", "n", "split", "pretraining", "train_file", "test_file")
    return (run["variant"], *(run["parameters"][name] for name in names))


def _recipe(run: dict) -> dict:
    shared = {k: v for k, v in run["parameters"].items() if k not in ("seed", "prompt", "test_domain")}
    return shared | {name: run.get(name, 1) for name in ("recipe", "model_revision", "starts_from")}


def load_results(folder: Path | None = None) -> pd.DataFrame:
    """One row per run, evaluation and metric. `n` is text, because it may be `full`."""
    rows = [
        {**record, **evaluation, "n": str(evaluation["n"]), "metric": metric, "value": round(value, 4)}
        for record in mark_earlier(load_records(folder))
        for evaluation in record["evaluations"]
        for metric, value in evaluation["scores"].items()
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def load_predictions(run_id: str, folder: Path | None = None) -> pd.DataFrame:
    """A run's predictions. `evaluation` is the position in its record's list of evaluations."""
    types = {"id": str, "start": "Int64", "end": "Int64", "category": str, "label": str}
    return pd.read_csv((folder or runs_folder()) / f"{run_id}.csv.gz", dtype=types)


def load_published(paper: str) -> pd.DataFrame:
    """The scores of `pate` (Korat et al. 2022) or `atsc` (Seoh et al. 2021) as printed, or another table."""
    return pd.read_csv(PUBLISHED / f"{paper}.csv", dtype={"n": str})


def write_results() -> None:
    with atomic(outputs_folder() / "results.csv") as scratch:
        load_results().to_csv(scratch, index=False, lineterminator="\n")
