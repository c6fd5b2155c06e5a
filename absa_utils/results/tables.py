"""Both papers' tables, rebuilt from the run records: ours beside the published figures."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from absa_utils.data import ATSC_SEEDS, PATE_SEEDS, load_semeval
from absa_utils.prompts import SENTIMENT_PROMPTS
from absa_utils.results.loading import load_predictions, load_published, load_records, mark_earlier
from absa_utils.reviews import SENTIMENTS, sentiment_examples

CELL = ["task", "method", "prompt", "train_domain", "test_domain", "split", "n", "metric"]
SETUP = ["stock", "scale", "variant", "model", "setup", "as_in_paper"]  # no mean mixes two of these
PAPER_CORPORA = {"laptops": "amazon", "restaurants": "yelp"}
PAPER_STEPS = load_published("pate_table6").set_index(["method", "domain"]).filter(like="steps").T.to_dict()
ROW_LABELS = ("test_domain", "split", "metric", "method", "train_domain", "prompt", "pretraining")


def load_cells(folder: Path | None = None) -> pd.DataFrame:
    """One row per cell of a table and setup that ran it, with the scores, mean and spread of its runs."""
    rows = []
    for record in sorted(mark_earlier(load_records(folder)), key=lambda record: record["finished"]):
        if record["kind"] in ("sentiment", "extraction") and record["scale"] != "smoke":
            for position, evaluation in enumerate(record["evaluations"]):
                row = {**record, **evaluation, **_setup(record, evaluation), "n": str(evaluation["n"])}
                row["source"] = (record["run_id"], position)
                row["bfloat16"] = record.get("hardware", {}).get("precision") == "bfloat16"
                rows += [{**row, "metric": name, "value": value} for name, value in row["scores"].items()]
    runs = pd.DataFrame(rows, columns=[*CELL, *SETUP, "seed", "source", "bfloat16", "value"])
    runs = runs.drop_duplicates([*CELL, *SETUP, "seed"], keep="last")
    runs = pd.concat([runs, runs[runs["prompt"].isin(SENTIMENT_PROMPTS)].assign(prompt="mean_of_3")])

    lists = {"scores": ("value", list), "seeds": ("seed", list), "sources": ("source", list)}
    summaries = {"mean": ("value", "mean"), "runs": ("value", "size"), "bfloat16": ("bfloat16", "any")}
    cells = runs.groupby(CELL + SETUP, as_index=False).agg(**lists, **summaries)
    seeds = np.select([cells["task"] == "ate", cells["n"] == "0"], [len(PATE_SEEDS), 1], len(ATSC_SEEDS))
    cells["paper_runs"] = seeds * np.where(cells["prompt"] == "mean_of_3", len(SENTIMENT_PROMPTS), 1)
    # Korat et al. give the population standard deviation, and Seoh et al. the standard error.
    spread = cells["scores"].map(np.std).where(cells["runs"] > 1).astype(float)
    return cells.assign(spread=spread.where(cells["task"] == "ate", spread / np.sqrt(cells["runs"] - 1)))


def _setup(record: dict, evaluation: dict) -> dict[str, Any]:
    """How a run differs from the paper's, in words."""
    corpus, domain, parameters = evaluation["pretraining"], evaluation["test_domain"], record["parameters"]
    extraction = evaluation["task"] == "ate"
    usual = ("original", "mnli", f"pate_{domain}" if extraction else PAPER_CORPORA.get(domain))
    notes = [f"substitute {Path(record['model']).name}"] * record["substitute"]
    notes += [f"substitute corpus {Path(corpus).name}"] * (corpus not in usual)
    notes += [f"labels {parameters['train_file']}"] * bool(parameters["train_file"])
    notes += [record["variant"]] * (record["variant"] != "default")
    notes += ["short schedule"] * _short(record)
    notes += ["substitute spaCy model"] * (parameters.get("spacy_model") not in (None, "en_core_web_lg"))
    stock = corpus == "original" and not extraction
    setup = ", ".join([record["scale"] + " scale", *["stock weights"] * stock, *notes])
    return {"stock": stock, "as_in_paper": not notes, "setup": setup}


def _short(record: dict) -> bool:
    """Whether its scale cuts the run's pre-training, or a stage has fewer steps than in PATE's Table 6."""
    given = record["parameters"]
    cut = record["scale"] != "paper" and bool(record["starts_from"]) and not given["pretraining_steps"]
    full = PAPER_STEPS.get((given["method"], given["domain"]), {})
    return cut or any(given[stage] and given[stage] < steps for stage, steps in full.items())


@cache
def published_cells() -> pd.DataFrame:
    """The papers' cells, and with no `mean` those that we add: candidate recall and `pate_dedup`."""
    pate = load_published("pate").rename(columns={"dataset": "test_domain", "std": "spread"})
    pate = pate.assign(task="ate", split="pate", train_domain=pate["test_domain"], stock=False)
    pate = pate.assign(prompt=pate["pattern"].fillna("none"), table="pate_table" + pate["table"].astype(str))
    added = pate.query("table >= 'pate_table3' and metric == 'f1'").assign(mean=np.nan, spread=np.nan)
    recall = added.query("method == 'pate'").assign(metric="candidate_recall")
    dedup = added.query("test_domain == 'restaurants'").assign(split="pate_dedup")
    atsc = load_published("atsc").rename(columns={"stderr": "spread"})
    third = atsc.query("table == 7 and n in ['16', 'full']").assign(table=3)  # Table 3 is a part of Table 7
    atsc = pd.concat([atsc.query("table != 3"), third]).assign(split="official")
    atsc["stock"], atsc["table"] = atsc["pretraining"] == "original", "atsc_table" + atsc["table"].astype(str)
    return pd.concat([pate, recall, dedup, atsc], ignore_index=True)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def select(frame: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows whose columns have the given value, or one of the given list."""
    for name, value in wanted.items():
        frame = frame[frame[name].isin([str(each) if name == "n" else each for each in listed(value)])]
    return frame


def table(name: str, cells: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """A paper's table, or the part that is `wanted`. Each setup that ran it follows a published row."""
    if name not in (known := sorted(set(published_cells()["table"]))):
        raise ValueError(f"Unknown table {name!r}: choose from {', '.join(known)}.")
    whole, printed = select(published_cells(), table=name), select(published_cells(), table=name, **wanted)
    across, labels = "n" if whole["n"].nunique() > 1 else "metric", list[str]()
    for label in ROW_LABELS:  # a table has those that tell its rows apart
        labels += [label] * any(whole.groupby([*labels, across])[label].nunique() > 1)
    keys = CELL + ["stock"] * (name == "atsc_table8")  # elsewhere stock weights get a row that says so
    rows, shown = [], cells.merge(printed[keys])
    for values, line in printed.groupby(labels, sort=False):
        sources = [("published", line)] if line["mean"].notna().any() else []
        sources += [(f"ours: {setup}", ours) for setup, ours in cells.merge(line[keys]).groupby("setup")]
        row = dict(zip(labels, values, strict=True))
        rows += [{**row, "source": source, **_texts(each, across)} for source, each in sources]
    columns = list(printed[across].unique())
    columns = sorted(columns, key=lambda n: float(n.replace("full", "inf"))) if across == "n" else columns
    frame = pd.DataFrame(rows, columns=[*labels, "source", *columns]).fillna("")
    frame = frame.sort_values(labels[:-1], kind="stable", ignore_index=True)
    if len(shown):
        models, seeds = sorted(set(shown["model"])), sorted(set(shown["seeds"].explode()))
        frame.attrs["note"] = f"Our models: {', '.join(models)}. Our seeds: {', '.join(map(str, seeds))}."
    return frame.rename(columns={n: f"N = {n}" for n in columns if across == "n"})


def _texts(cells: pd.DataFrame, across: str) -> dict[str, str]:
    """Ours read `mean ± spread (our runs/the paper's runs)`."""
    texts = {}
    for cell in cells.to_dict("records"):
        digits = 1 if cell["task"] == "ate" else 2
        text = " ± ".join(f"{cell[part]:.{digits}f}" for part in ("mean", "spread") if pd.notna(cell[part]))
        texts[cell[across]] = text + (f" ({cell['runs']}/{cell['paper_runs']})" if "runs" in cell else "")
    return texts


def tuning_winners(folder: Path | None = None) -> pd.DataFrame:
    """Korat et al.'s Table 6: for each search, the trial with the best mean F1 over its splits."""
    rows = (
        load_published("pate_table6").convert_dtypes().assign(source="published", mean=0).to_dict("records")
    )
    search = "ours: {scale} scale, {model}, {pretraining}, {prompt}, {spacy_model}, {k} of {n}, seed {seed}"
    for record in (each for each in load_records(folder) if each["kind"] == "tuning"):
        given, f1 = record["parameters"], [each["scores"]["f1"] for each in record["evaluations"]]
        if record["scale"] != "smoke" and not given["test_file"]:
            row = {"method": given["method"], "domain": given["domain"], "source": search.format(**given)}
            row |= {"mean": np.mean(f1), "dev F1": f"{np.mean(f1):.1f} ± {np.std(f1):.1f}"}
            rows.append(row | dict(each.split("=") for each in record["variant"].split()[1:]))
    ranked = pd.DataFrame(rows, dtype=object).sort_values(["method", "domain", "mean"], ascending=False)
    return ranked.drop_duplicates(["method", "domain", "source"]).drop(columns="mean").fillna("")


def class_counts() -> pd.DataFrame:
    """Seoh et al.'s Table 4. It describes the data and no run, so it is counted in the benchmark's files."""
    rows = []
    for printed in load_published("atsc_table4").to_dict("records"):
        labels = [e.label for e in sentiment_examples(load_semeval(printed["domain"], printed["split"]))]
        ours = {**Counter(labels), "all": len(labels), "source": "ours"}
        rows += [printed | {"source": "published"}, printed | ours]
    return pd.DataFrame(rows, columns=["domain", "split", "source", *SENTIMENTS, "all"])


def error_cases(cells: pd.DataFrame, folder: Path | None = None, n: int | str = 16) -> pd.DataFrame:
    """Seoh et al.'s Table 9. The paper names no run, so we count the answers of all with `n` labels."""
    cases = load_published("atsc_table9").set_index("case")
    where = {"train_domain": "restaurants", "test_domain": "restaurants", "prompt": ["none", "mean_of_3"]}
    cells = select(cells, task="atsc", split="official", metric="accuracy", n=n, **where)
    rows = [{"method": "", "source": name, **cases[name]} for name in ("id", "start", "end", "gold")]
    for method in cases.columns[4:]:
        rows.append({"method": method, "source": "published", **cases[method]})
        for cell in select(cells, method=method).itertuples():
            runs = [load_predictions(run, folder).query(f"evaluation == {i}") for run, i in cell.sources]
            answers = cases.reset_index().merge(pd.concat(runs), on=["id", "start", "end"])
            votes = {case: Counter(labels).most_common() for case, labels in answers.groupby("case")["label"]}
            texts = {case: ", ".join(f"{label} ×{count}" for label, count in votes[case]) for case in votes}
            rows.append({"method": method, "source": f"ours: {cell.setup}, N = {n}", **texts})
    return pd.DataFrame(rows).fillna("")


def markdown(frame: pd.DataFrame) -> str:
    text = frame.astype(object).to_markdown(index=False, disable_numparse=True, stralign=None)
    return f"{text}\n\n{frame.attrs.get('note', '')}".strip()
