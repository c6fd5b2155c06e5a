"""Tables for those of our runs that fill no cell of either paper."""

from pathlib import Path

import pandas as pd

from absa_utils.results import load_records
from absa_utils.tables import CELL, NOT_RUN, SETUP, published_cells, select


def schedule_trials(folder: Path | None = None) -> pd.DataFrame:
    """The extraction runs on development data, from which the `cpu` scale's schedule is chosen."""
    rows, records = [], load_records(folder)
    pretrained = {
        each["run_id"]: each["parameters"]["steps"] for each in records if each["kind"] == "pretraining"
    }
    for record in records:
        if record["kind"] == "extraction" and record["parameters"]["split"] == "dev":
            given, scores = record["parameters"], record["evaluations"][0]["scores"]
            main = "{steps} steps of {batch_size} at {learning_rate:.0e}"
            tagger = "{tagger_steps} steps at {tagger_learning_rate:.0e}" if given["tagger_steps"] else ""
            run = "{scale} scale, {model}, {domain}, N = {n}, seed {seed}"
            texts = [text.format(**given).replace("e-0", "e-") for text in (run, "{method}", main, tagger)]
            rows.append([*texts, pretrained.get(record["starts_from"], ""), round(scores["f1"], 1)])
    columns = ["run", "method", "schedule", "candidate tagger", "pre-training steps", "dev F1"]
    trials = pd.DataFrame(rows, columns=columns).sort_values(["run", "method", "dev F1"], ignore_index=True)
    if trials["run"].nunique() == 1:
        trials.attrs["note"] = f"Each is one run: {trials.pop('run')[0]}."
    return trials


def things_ablation(cells: pd.DataFrame) -> pd.DataFrame:
    """Seoh et al.'s Table 6, which has all the labels, beside the same test of our NLI models of any size."""
    wanted = {"task": "atsc", "method": "bert_nli", "split": "official", "metric": "accuracy"}
    printed = select(published_cells(), table="atsc_table6", **wanted).assign(source="published")
    ours = select(cells, **wanted).assign(source=lambda cell: "ours: " + cell["setup"].astype(str))
    ours = ours.explode(["scores", "seeds"]).assign(mean=lambda run: run["scores"].astype(float))
    runs = pd.concat([printed, ours])
    named = runs.assign(prompt=runs["prompt"] + "_things")
    pairs = named.merge(runs, on=[*CELL, *SETUP, "source", "seeds"], suffixes=("", "_things"))
    rows = []
    for domain in printed["test_domain"].unique():
        for (source, n), same in select(pairs, test_domain=domain).groupby(["source", "n"], sort=False):
            aspect, things = same["mean"].mean(), same["mean_things"].mean()
            seeds = ", ".join(map(str, sorted(same["seeds"].dropna())))
            rows.append([domain, source, n, seeds, f"{aspect:.2f}", f"{things:.2f}"])
        if rows[-1][1] == "published":
            rows.append([domain, "ours", "", "", NOT_RUN, NOT_RUN])
    return pd.DataFrame(rows, columns=["domain", "source", "labels", "seeds", "the aspect", '"things"'])
