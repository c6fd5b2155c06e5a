"""From runs to cells. A cell of a table is the runs that differ in their seed alone."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from absa_utils.results.earlier import precision_of
from absa_utils.results.loading import learned

# What a score is of, in the columns of results.csv.
CELL = ["task", "method", "prompt", "train_domain", "test_domain", "split", "n", "metric"]
BFLOAT16 = "†"  # marks a cell that ran in that precision


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def select(frame: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows whose columns have the given value, or one of the given list."""
    for name, value in wanted.items():
        values = listed(value)
        if name == "n":  # which is text, because it may be `full`
            values = [str(each) for each in values]
        frame = frame[frame[name].isin(values)]
    return frame


def sorted_sizes(sizes: Iterable[str]) -> list[str]:
    """The distinct numbers of labels, from 0 to `full`."""
    return sorted(set(sizes), key=lambda n: float(n.replace("full", "inf")))


def score_rows(record: dict, position: int) -> list[dict[str, Any]]:
    """A row for each metric of the evaluation at this position in the record."""
    evaluation = record["evaluations"][position]
    shared = {
        **record,
        **evaluation,
        "n": str(evaluation["n"]),
        # A seed that the paper lacks is one more run of the same cell.
        "variant": record["variant"].removesuffix("extra_seed").strip() or "default",
        "precision": precision_of(record),
        "failed": learned(record) is False,
        "source": (record["run_id"], position),
    }
    return [shared | {"metric": metric, "value": value} for metric, value in evaluation["scores"].items()]


def group_runs(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """A cell for each value of `keys`. `failed` counts the runs that did not fit their training examples."""
    return rows.groupby(keys, as_index=False).agg(
        scores=("value", list),
        seeds=("seed", list),
        sources=("source", list),
        mean=("value", "mean"),
        runs=("value", "size"),
        failed=("failed", "sum"),
    )


def cell_text(mean: float, spread: float, runs: str = "", failed: int = 0, digits: int = 1) -> str:
    """Such as `53.0 ± 2.4 (3)`, or `35.3 ± 30.6 (3, 1 did not learn)`. A single run has no spread."""
    text = f"{mean:.{digits}f}"
    if pd.notna(spread):
        text += f" ± {spread:.{digits}f}"
    if failed:
        runs += f", {failed} did not learn"
    return f"{text} ({runs})" if runs else text


def markdown(frame: pd.DataFrame) -> str:
    """The table, and below it the note in `frame.attrs`, if there is one."""
    text = frame.astype(object).to_markdown(index=False, disable_numparse=True, stralign=None)
    return f"{text}\n\n{frame.attrs.get('note', '')}".strip()
