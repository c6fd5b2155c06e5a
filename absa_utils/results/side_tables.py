"""Tables for those of our runs that fill no cell of either paper."""

from pathlib import Path

import pandas as pd

from absa_utils.results.loading import load_records, read_benchmark
from absa_utils.results.tables import CELL, SETUP, published_cells, select


def schedule_trials(folder: Path | None = None) -> pd.DataFrame:
    """The extraction runs on development data, from which the `cpu` scale's schedule is chosen."""
    records, rows = {record["run_id"]: record for record in load_records(folder)}, []
    order = ["model", "domain", "method", "n", "seed"]
    for record in records.values():
        if record["kind"] == "extraction" and (given := record["parameters"])["split"] == "dev":
            before = records.get(record["starts_from"], {}).get("parameters", {})
            stages = [_stage(given), given["batch_size"], _stage(given, "tagger_"), _stage(before)]
            f1 = round(record["evaluations"][0]["scores"]["f1"], 1)
            rows.append([*(str(given[name]) for name in order), *stages, f1])
    trials = pd.DataFrame(rows, columns=[*order, "schedule", "batch", "tagger", "pre-training", "dev F1"])
    return trials.sort_values([*order, "dev F1"], ignore_index=True).rename(columns={"n": "N"})


def schedule_means(folder: Path | None = None) -> pd.DataFrame:
    """`schedule_trials`, with the seeds of a setting in one row."""
    trials = schedule_trials(folder).sort_values("seed", key=pd.to_numeric)
    settings = list(trials.columns.drop(["seed", "dev F1"]))
    listed = {"seeds": ("seed", ", ".join), "dev F1": ("dev F1", lambda scores: ", ".join(map(str, scores)))}
    means = trials.groupby(settings, as_index=False).agg(**listed, mean=("dev F1", "mean")).round(1)
    return means.sort_values(["model", "domain", "method", "N", "seeds", "mean"], ignore_index=True)


def _stage(given: dict, prefix: str = "") -> str:
    steps, rate = given.get(f"{prefix}steps"), given.get(f"{prefix}learning_rate")
    return f"{steps} steps at {rate:.0e}".replace("e-0", "e-") if steps else ""


def benchmark_trials(name: str) -> pd.DataFrame:
    """The trials that the benchmark of this name scored on development data."""
    rows = [{"trial": title, **trial["scores"]} for title, trial in read_benchmark(name)["trials"].items()]
    return pd.DataFrame(rows).round(1)


def things_ablation(cells: pd.DataFrame) -> pd.DataFrame:
    """Seoh et al.'s Table 6, which has all the labels, beside the same test of our NLI models of any size."""
    wanted = {"task": "atsc", "method": "bert_nli", "split": "official", "metric": "accuracy"}
    printed = select(published_cells(), table="atsc_table6", **wanted).assign(source="published")
    ours = select(cells, **wanted).explode(["scores", "seeds"])
    runs = pd.concat([printed, ours.assign(mean=ours["scores"], source=ours["setup"].map("ours: {}".format))])
    named = runs.assign(prompt=runs["prompt"] + "_things")
    pairs, rows = named.merge(runs, on=[*CELL, *SETUP, "source", "seeds"], suffixes=("", "_things")), []
    for key, same in pairs.groupby(["test_domain", "source", "n"]):
        seeds = ", ".join(map(str, sorted(same["seeds"].dropna())))
        rows.append([*key, seeds, f"{same['mean'].mean():.2f}", f"{same['mean_things'].mean():.2f}"])
    return pd.DataFrame(rows, columns=["domain", "source", "labels", "seeds", "the aspect", '"things"'])
