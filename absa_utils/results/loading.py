"""Run records as one tidy table, and the papers' published figures."""

import json
from pathlib import Path

import pandas as pd

from absa_utils.results.earlier import mark_earlier, precision_of, without_corrected_tests
from absa_utils.support.paths import ROOT, outputs_folder, own_runs_folder, runs_folder
from absa_utils.support.storage import atomic

RECORD_FORMAT = 1
PUBLISHED = Path(__file__).parent.with_name("published")
COLUMNS = [
    *("run_id", "variant", "task", "method", "model", "substitute", "pretraining", "prompt"),
    *("train_domain", "test_domain", "split", "scale", "n", "n_unit", "seed", "metric", "value"),
    *("precision", "learned"),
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
    """The records in a folder, as written. By default: the project's, and those of your own runs."""
    folders = [folder] if folder else [runs_folder(), own_runs_folder()]
    return [read_record(path) for each in folders for path in sorted(each.glob("[!.]*.json"))]


def current_records(folder: Path | None = None) -> list[dict]:
    """The records as tables need them, so that no mean mixes runs from before and after a change."""
    return mark_earlier(without_corrected_tests(load_records(folder)))


def learned(record: dict) -> bool | None:
    """Whether the model fitted its own training examples. None if the run did not check."""
    return record.get("details", {}).get("learned")


def load_results(folder: Path | None = None) -> pd.DataFrame:
    """One row per run, evaluation and metric. `n` is text, because it may be `full`."""
    rows = []
    for record in current_records(folder):
        run = record | {"precision": precision_of(record), "learned": learned(record)}
        for evaluation in record["evaluations"]:
            shared = run | evaluation | {"n": str(evaluation["n"])}
            for metric, value in evaluation["scores"].items():
                rows.append(shared | {"metric": metric, "value": round(value, 4)})
    return pd.DataFrame(rows, columns=COLUMNS)


def load_predictions(run_id: str, folder: Path | None = None) -> pd.DataFrame:
    """A run's predictions. `evaluation` is the position in its record's list of evaluations."""
    name = f"{run_id}.csv.gz"
    if folder is None:
        folder = own_runs_folder() if (own_runs_folder() / name).exists() else runs_folder()
    types = {"id": str, "start": "Int64", "end": "Int64", "category": str, "label": str}
    # An id or a category may be a word such as "NA", so only an empty cell is a missing value.
    return pd.read_csv(folder / name, dtype=types, keep_default_na=False, na_values=[""])


def load_published(paper: str) -> pd.DataFrame:
    """The scores of `pate` (Korat et al. 2022) or `atsc` (Seoh et al. 2021) as printed, or another table."""
    return pd.read_csv(PUBLISHED / f"{paper}.csv", dtype={"n": str})


def read_benchmark(name: str) -> dict:
    return json.loads((ROOT / "outputs" / "benchmarks" / f"{name}.json").read_text("utf-8"))


def in_checkout() -> bool:
    """Whether the outputs folder is the one that git tracks."""
    return outputs_folder() == (ROOT / "outputs").resolve()


def write_results() -> None:
    """The checkout's results.csv is committed, so there your own runs get a file beside their records."""
    if not in_checkout():
        _write(load_results(), outputs_folder())
        return
    _write(load_results(runs_folder()), outputs_folder())
    if own_runs_folder().exists():
        _write(load_results(own_runs_folder()), own_runs_folder())


def _write(results: pd.DataFrame, folder: Path) -> None:
    with atomic(folder / "results.csv") as scratch:
        results.to_csv(scratch, index=False, lineterminator="\n")
