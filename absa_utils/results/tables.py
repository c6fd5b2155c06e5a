"""Both papers' tables, rebuilt from the run records: ours beside the published figures."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from absa_utils.data import ATSC_SEEDS, PATE_SEEDS, load_semeval
from absa_utils.results.cells import BFLOAT16, CELL, cell_text, group_runs, score_rows, select, sorted_sizes
from absa_utils.results.loading import current_records, load_predictions, load_published
from absa_utils.results.setups import SETUP, setup_of
from absa_utils.reviews import SENTIMENTS, sentiment_examples

PAPER_PROMPTS = ("i_felt", "made_me_feel", "is")  # most of Seoh et al.'s cells are the mean of these
ROW_LABELS = ("test_domain", "split", "metric", "method", "train_domain", "prompt", "pretraining")


def load_cells(folder: Path | None = None) -> pd.DataFrame:
    """One row per cell of a table and setup that ran it, with the scores, mean and spread of its runs."""
    rows = []
    for record in sorted(current_records(folder), key=lambda record: record["finished"]):
        if record["kind"] in ("sentiment", "extraction") and record["scale"] != "smoke":
            for position in range(len(record["evaluations"])):
                scores = score_rows(record, position)
                setup = setup_of(scores[0])
                rows += [row | setup for row in scores]
    runs = pd.DataFrame(rows, columns=[*CELL, *SETUP, "seed", "source", "failed", "value"])
    runs = runs.drop_duplicates([*CELL, *SETUP, "seed"], keep="last")
    cells = group_runs(pd.concat([runs, _pooled_prompts(runs)]), CELL + SETUP)
    records = cells.to_dict("records")
    cells["paper_runs"] = [_paper_runs(cell) for cell in records]
    cells["spread"] = [_spread(cell) for cell in records]
    return cells


def _pooled_prompts(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs again under the prompt `mean_of_3`, wherever all three of the paper's prompts have run."""
    prompted = runs[runs["prompt"].isin(PAPER_PROMPTS)]
    others = [name for name in CELL + SETUP if name != "prompt"]
    complete = prompted.groupby(others)["prompt"].transform("nunique") == len(PAPER_PROMPTS)
    return prompted[complete].assign(prompt="mean_of_3")


def _paper_runs(cell: dict) -> int:
    if cell["task"] == "ate":
        return len(PATE_SEEDS)
    seeds = 1 if cell["n"] == "0" else len(ATSC_SEEDS)
    prompts = len(PAPER_PROMPTS) if cell["prompt"] == "mean_of_3" else 1
    return seeds * prompts


def _spread(cell: dict) -> float:
    """Korat et al. give the population standard deviation, and Seoh et al. the standard error."""
    if cell["runs"] < 2:
        return np.nan
    if cell["task"] == "ate":
        return float(np.std(cell["scores"]))
    return np.std(cell["scores"], ddof=1) / np.sqrt(cell["runs"])


def with_lone_prompts(cells: pd.DataFrame) -> pd.DataFrame:
    """Where only some prompts have run, each also takes the place of `mean_of_3`, and its setup says so."""
    others = [name for name in CELL + SETUP if name != "prompt"]
    pooled = select(cells, prompt="mean_of_3")[others]
    single = select(cells, prompt=list(PAPER_PROMPTS)).merge(pooled, how="left", indicator=True)
    lone = single[single.pop("_merge") == "left_only"].copy()
    lone["setup"] = [f'{cell.setup}, prompt "{cell.prompt}" alone' for cell in lone.itertuples()]
    lone["paper_runs"] *= len(PAPER_PROMPTS)
    return pd.concat([cells, lone.assign(prompt="mean_of_3")], ignore_index=True)


@cache
def published_cells() -> pd.DataFrame:
    """The papers' cells, and with no `mean` those that we add: candidate recall and `pate_dedup`."""
    pate = load_published("pate").rename(columns={"dataset": "test_domain", "std": "spread"})
    pate = pate.assign(task="ate", split="pate", train_domain=pate["test_domain"], stock=False)
    pate["prompt"] = pate["pattern"].fillna("none")
    added = select(pate, table=[3, 4, 5], metric="f1").assign(mean=np.nan, spread=np.nan)
    recall = select(added, method="pate").assign(metric="candidate_recall")
    dedup = select(added, test_domain="restaurants").assign(split="pate_dedup")
    pate = pd.concat([pate, recall, dedup])
    pate["table"] = "pate_table" + pate["table"].astype(str)

    atsc = load_published("atsc").rename(columns={"stderr": "spread"})
    third = select(atsc, table=7, n=[16, "full"]).assign(table=3)  # Table 3 is a part of Table 7
    atsc = pd.concat([atsc[atsc["table"] != 3], third]).assign(split="official")
    atsc["stock"] = atsc["pretraining"] == "original"
    atsc["table"] = "atsc_table" + atsc["table"].astype(str)
    return pd.concat([pate, atsc], ignore_index=True)


def table(name: str, cells: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """A paper's table, or the part that is `wanted`. Each setup that ran it follows a published row."""
    known = sorted(set(published_cells()["table"]))
    if name not in known:
        raise ValueError(f"Unknown table {name!r}: choose from {', '.join(known)}.")
    whole = select(published_cells(), table=name)
    printed = select(whole, **wanted)
    across = "n" if whole["n"].nunique() > 1 else "metric"
    labels = _row_labels(whole, across)
    # Table 8 has rows of its own for stock weights. In the others they follow the adapted weights' row.
    keys = [*CELL, "stock"] if name == "atsc_table8" else CELL
    shown = with_lone_prompts(cells).merge(printed[keys])

    rows = []
    for values, line in printed.groupby(labels, sort=False):
        row = dict(zip(labels, values, strict=True))
        if line["mean"].notna().any():
            rows.append(row | {"source": "published"} | _texts(line, across))
        for setup, ours in shown.merge(line[keys]).groupby("setup"):
            rows.append(row | {"source": f"ours: {setup}"} | _texts(ours, across))

    columns = sorted_sizes(printed["n"]) if across == "n" else list(printed["metric"].unique())
    frame = pd.DataFrame(rows, columns=[*labels, "source", *columns]).fillna("")
    frame = frame.sort_values(labels[:-1], kind="stable", ignore_index=True)
    if across == "n":
        frame = frame.rename(columns={n: f"N = {n}" for n in columns})
    if len(shown):
        frame.attrs["note"] = _note(shown)
    return frame


def _row_labels(printed: pd.DataFrame, across: str) -> list[str]:
    """The columns that it takes to tell a table's rows apart."""
    labels: list[str] = []
    for label in ROW_LABELS:
        if printed.groupby([*labels, across])[label].nunique().max() > 1:
            labels.append(label)
    return labels


def _texts(cells: pd.DataFrame, across: str) -> dict[str, str]:
    """A row's texts by column. A cell that ran in two precisions shows both means."""
    texts: dict[str, list[str]] = {}
    for cell in cells.to_dict("records"):
        digits = 1 if cell["task"] == "ate" else 2
        runs = f"{cell['runs']}/{cell['paper_runs']}" if "runs" in cell else ""
        text = cell_text(cell["mean"], cell["spread"], runs, cell.get("failed", 0), digits)
        if cell.get("precision") == "bfloat16":
            text += BFLOAT16
        texts.setdefault(cell[across], []).append(text)
    return {column: "; ".join(means) for column, means in texts.items()}


def _note(shown: pd.DataFrame) -> str:
    models = ", ".join(sorted(set(shown["model"])))
    seeds = ", ".join(str(seed) for seed in sorted(set(shown["seeds"].explode())))
    note = f"Our models: {models}. Our seeds: {seeds}."
    if "bfloat16" in set(shown["precision"]):
        note += f" {BFLOAT16} Run in bfloat16."
    return note


def class_counts() -> pd.DataFrame:
    """Seoh et al.'s Table 4. It describes the data and no run, so it is counted in the benchmark's files."""
    rows = []
    for printed in load_published("atsc_table4").to_dict("records"):
        examples = sentiment_examples(load_semeval(printed["domain"], printed["split"]))
        counts = Counter(example.label for example in examples)
        rows.append({**printed, "source": "published"})
        rows.append({**printed, **counts, "all": len(examples), "source": "ours"})
    return pd.DataFrame(rows, columns=["domain", "split", "source", *SENTIMENTS, "all"])


def error_cases(cells: pd.DataFrame, folder: Path | None = None, n: int | str = 16) -> pd.DataFrame:
    """Seoh et al.'s Table 9. The paper names no run, so we count the answers of all with `n` labels."""
    cases = load_published("atsc_table9").set_index("case")
    where = {"train_domain": "restaurants", "test_domain": "restaurants", "prompt": ["none", "mean_of_3"]}
    cells = select(with_lone_prompts(cells), task="atsc", split="official", metric="accuracy", n=n, **where)
    facts = ["id", "start", "end", "gold"]
    rows = [{"method": "", "source": name, **cases[name]} for name in facts]
    for method in cases.columns.drop(facts):
        rows.append({"method": method, "source": "published", **cases[method]})
        for cell in select(cells, method=method).itertuples():
            votes = _votes(cases, cell.sources, folder)
            rows.append({"method": method, "source": f"ours: {cell.setup}, N = {n}", **votes})
    return pd.DataFrame(rows).fillna("")


def _votes(cases: pd.DataFrame, sources: list[tuple[str, int]], folder: Path | None) -> dict[str, str]:
    """How often the runs gave each answer to each case, such as `neutral ×2, negative ×1`."""
    runs = [select(load_predictions(run_id, folder), evaluation=position) for run_id, position in sources]
    answers = cases.reset_index().merge(pd.concat(runs), on=["id", "start", "end"])
    votes = {}
    for case, labels in answers.groupby("case")["label"]:
        votes[case] = ", ".join(f"{label} ×{count}" for label, count in Counter(labels).most_common())
    return votes
