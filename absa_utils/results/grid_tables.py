"""The table of any grid: its methods against its sizes, for each test set and metric."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from absa_utils.results.cells import BFLOAT16, cell_text, group_runs, listed, score_rows, select, sorted_sizes

TASKS = {"ate": "Aspect extraction", "atsc": "Aspect sentiment", "acsc": "Category sentiment"}
SPLITS = {"dev": "development data", "own_dev": "development data", "pate_dedup": "without leaks"}
METRICS = {"accuracy": "accuracy", "macro_f1": "macro F1", "f1": "F1"}  # those shown by default
MEANINGLESS = "Smoke scale: these numbers are meaningless."
# Parameters that never name a row: they are its columns, its table or its runs.
NOT_IN_NAME = {"method", "n", "seed", "scale", "domain", "test_domain", "test_file", "split", "save_to"}
ALWAYS_IN_NAME = {"pattern", "label_words", "options", "follow", "labels"}
# These name a row only if they vary at one size. A scale gives more steps to larger samples.
MAY_VARY_WITH_SIZE = {"steps", "tagger_steps", "precision"}

Row = dict[str, Any]


def grid_cells(records: list[dict], metrics: Any = None, everything: bool = False) -> pd.DataFrame:
    """A cell for each test set, metric, row name and size, in the order of the records.

    `spread` is the sample standard deviation over the seeds. With `everything`, the cells also have what a
    run scores on the side: the other domain, the categories, "things", and PATE without its tagger.
    """
    rows = []
    for record in records:
        for position, evaluation in enumerate(record["evaluations"]):
            if everything or _is_main(record["parameters"], evaluation):
                rows += score_rows(record, position)
    _name_tests(rows)
    _name_rows(rows)
    runs = pd.DataFrame(rows)

    scored = list(runs["metric"].unique())
    for metric in listed(metrics or []):
        if metric not in scored:
            raise ValueError(f"These runs have no metric {metric!r}: choose from {', '.join(scored)}.")
    runs = select(runs, metric=metrics or list(METRICS))

    keys = ["test", "metric", "name", "n"]
    runs = runs.drop_duplicates([*keys, "seed"])  # two runs can score one model on one test set
    cells = group_runs(runs, [*keys, "n_unit", "scale", "model", "precision"])
    cells = runs[keys].drop_duplicates().merge(cells)  # which restores the order
    cells["spread"] = [np.std(scores, ddof=1) if len(scores) > 1 else np.nan for scores in cells["scores"]]
    return cells


def _is_main(parameters: dict, evaluation: dict) -> bool:
    if evaluation["task"] == "ate":
        return evaluation["method"] != "pate_no_neural_ace" and evaluation["split"] != "pate_dedup"
    asked = parameters["test_domain"] or parameters["domain"]
    in_domain = asked in (evaluation["test_domain"], "none")
    return evaluation["task"] == "atsc" and in_domain and not evaluation["prompt"].endswith("_things")


def _name_tests(rows: list[Row]) -> None:
    """Give each row its `test`. Two files that were given one `domain` go by their paths."""
    files = defaultdict(set)
    for row in rows:
        files[row["test_domain"]].add(row["parameters"]["test_file"])
    for row in rows:
        data = row["test_domain"]
        if len(files[data]) > 1:
            data = row["parameters"]["test_file"] or data
        row["test"] = f"{TASKS[row['task']]} on {data}"
        if row["split"] in SPLITS:
            row["test"] += f" ({SPLITS[row['split']]})"


def _name_rows(rows: list[Row]) -> None:
    """Give each row its `name`: the method, and the settings in which it differs from the method's others."""
    by_method = defaultdict(list)
    for row in rows:
        by_method[row["test"], row["method"]].append(row)
    for same_method in by_method.values():
        settings = [_settings(row) for row in same_method]
        telling = ALWAYS_IN_NAME | _varied(settings, [row["n"] for row in same_method])
        for row, given in zip(same_method, settings, strict=True):
            words = [_describe(name, value) for name, value in given.items() if name in telling]
            row["name"] = ", ".join([row["method"], *words])


def _settings(row: Row) -> dict[str, Any]:
    """All that may set a run apart from the others of its method."""
    given = row["parameters"] | {"precision": row["precision"]}
    if row["prompt"].endswith("_things"):
        given["prompt"] = row["prompt"]
    if given.get("pattern"):
        given["prompt"] = None
    if given.get("follow") == "paper":
        given["follow"] = None
    if row["train_domain"] not in (row["test_domain"], "none"):
        given["labels"] = row["train_domain"]
    if row["n"] == "0":
        given["train_file"] = None
    return {name: value for name, value in given.items() if name not in NOT_IN_NAME and value is not None}


def _varied(settings: list[dict[str, Any]], sizes: list[str]) -> set[str]:
    frame = pd.DataFrame(settings, dtype=object).map(str)
    varied = set()
    for name in frame:
        values = frame[name]
        if name == "train_file":  # a run with no labels belongs to any
            values = values[np.array(sizes) != "0"]
        distinct = values.nunique()
        if name in MAY_VARY_WITH_SIZE:
            distinct = values.groupby(sizes).nunique().max()
        if distinct > 1:
            varied.add(name)
    return varied


def _describe(name: str, value: Any) -> str:
    if name == "pattern":
        return f'"{value}"'
    if name == "label_words":
        return " / ".join("+".join(listed(words)) for words in value.values())
    if name == "options":
        return ", ".join(f"{option}={each!r}" for option, each in value.items())
    if name == "labels":
        return f"labels from {value}"
    return f"{name}={value}"


def score_table(cells: pd.DataFrame) -> pd.DataFrame:
    """The cells as text, `mean ± spread (runs)`, with a column for each size."""
    rows: dict[tuple, dict[str, str]] = {}
    for (test, metric), part in cells.groupby(["test", "metric"], sort=False):
        for cell in part.itertuples():
            text = cell_text(cell.mean, cell.spread, str(cell.runs), cell.failed)
            if cell.precision == "bfloat16":
                text += BFLOAT16
            rows.setdefault((test, metric, cell.name), {})[cell.n] = text
    index = pd.MultiIndex.from_tuples(list(rows), names=["test", "metric", "method"])
    table = pd.DataFrame(list(rows.values()), index, columns=sorted_sizes(cells["n"])).fillna("")
    return table.rename(columns="N = {}".format)


def is_smoke(cells: pd.DataFrame) -> bool:
    return "smoke" in set(cells["scale"])


def caption(cells: pd.DataFrame) -> str:
    """What the cells hold, and the models, seeds and scale behind them."""
    units = " or ".join(cells["n_unit"].unique())
    sentences = [f"Mean ± standard deviation over the seeds (runs), in percent, with N labelled {units}."]
    models = [model for model in cells["model"].unique() if model != "none"]
    if models:
        sentences.append(f"Models: {', '.join(models)}.")
    seeds = sorted(set(cells[cells["n"] != "0"]["seeds"].explode()))
    if seeds:
        sentences.append(f"Seeds: {', '.join(map(str, seeds))}.")
    if "bfloat16" in set(cells["precision"]):
        sentences.append(f"{BFLOAT16} Run in bfloat16.")
    if is_smoke(cells):
        sentences.insert(0, MEANINGLESS)
    else:
        sentences.append(f"Scale: {', '.join(cells['scale'].unique())}.")
    return " ".join(sentences)
