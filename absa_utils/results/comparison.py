"""Tables of what the scripts in benchmarks/ measured. Most compare the analyzer with other methods."""

from collections.abc import Callable
from itertools import product

import pandas as pd

from absa_utils.results.loading import load_published, load_results, read_benchmark
from absa_utils.results.tables import select

NOT_RUN = "not run"
MEASURES = {
    ("joint", "f1"): "Joint F1",
    ("ate", "f1"): "Extraction F1",
    ("atsc", "accuracy"): "Sentiment accuracy",
    ("atsc", "macro_f1"): "Sentiment macro F1",
}
HEADLINE = ["laptops", "restaurants", "beauty", "home", "spanish", "french"]
KEYS = ["measure", "labels", "domain"]


def best_published(task: str, metric: str, n: int, domain: str) -> float:
    """The best of any method or pattern in the paper's main tables. NaN where it has none."""
    if task == "ate":
        return select(load_published("pate"), dataset=domain, n=n, metric=metric)["mean"].max()
    cells = select(load_published("atsc"), table=1, task=task, test_domain=domain, n=n, metric=metric)
    return cells["mean"].max()


def summarise(scores: pd.Series) -> str:
    """Mean ± population standard deviation (runs)."""
    if len(scores) < 2:
        return f"{scores.mean():.1f}" if len(scores) else NOT_RUN
    return f"{scores.mean():.1f} ± {scores.std(ddof=0):.1f} ({len(scores)})"


def figure(value: float) -> str:
    return "" if pd.isna(value) else f"{value:.1f}"


def analyzer_table(results: pd.DataFrame) -> pd.DataFrame:
    ours, rows = select(results, method="analyzer", split=["official", "pate"]), []
    for (task, metric), measure in MEASURES.items():
        for (n, domain), cell in select(ours, task=task, metric=metric).groupby(["n", "test_domain"]):
            shipped = select(cell, variant="default")["value"]
            left_out = select(cell, variant="left_out")["value"].mean()
            published = best_published(task, metric, n, domain)
            if not shipped.empty:
                rows.append(
                    (measure, int(n), domain, summarise(shipped), figure(left_out), figure(published))
                )
    table = pd.DataFrame(rows, columns=[*KEYS, "Analyzer", "domain left out", "best published"])
    return table.sort_values("labels", kind="stable").sort_values("measure", kind="stable", ignore_index=True)


def analyzer_headline(results: pd.DataFrame) -> pd.DataFrame:
    """Mean joint F1 on the official test sets."""
    joint = select(results, method="analyzer", task="joint", metric="f1", split="official")
    joint = select(joint, variant=["default", "left_out"]).astype({"n": int})
    table = joint.pivot_table("value", "test_domain", ["n", "variant"]).sort_index(
        axis=1, ascending=[True, False]
    )
    endings = {"default": "", "left_out": ", domain left out"}
    table.columns = [f"{n} labels{endings[variant]}" for n, variant in table.columns]
    return table.reindex(HEADLINE).map(figure).rename_axis("joint F1").reset_index()


def peer_table(results: pd.DataFrame) -> pd.DataFrame:
    """Joint F1 matched by term, on the same samples."""
    rows = []
    for n, domain in product((16, 64), ("laptops", "restaurants")):
        cell = select(results, metric="term_f1", n=n, test_domain=domain, variant="default", split="official")
        rows.append(
            (n, domain, *(summarise(select(cell, method=m)["value"]) for m in ("analyzer", "setfit")))
        )
    return pd.DataFrame(rows, columns=["sentences", "domain", "Analyzer", "SetFitABSA"])


def speed_table() -> pd.DataFrame:
    """What benchmarks/speed.py measured, with 16 labelled sentences."""
    runs = pd.DataFrame(read_benchmark("speed")["runs"]).set_index(["domain", "system"])
    runs["peak_memory_mib"] *= 2**20 / 1e6
    runs = runs[["fit_seconds", "sentences_a_second", "peak_memory_mib"]]
    runs.columns = ["Seconds to fit", "Sentences a second", "Peak memory, MB"]
    table = runs.rename_axis(columns="measure").stack().unstack("system").swaplevel().sort_index()
    names = {"untrained": "Analyzer, no labels", "analyzer": "Analyzer", "setfit": "SetFitABSA"}
    table = table[[name for name in names if name in table]]
    return table.map(lambda x: f"{x:,.0f}" if x else "").rename(columns=names).reset_index()


def analyzer_checks(results: pd.DataFrame) -> pd.DataFrame:
    """Figures that say how far to trust those of `analyzer_table`, and what `fit` and `suggest` add."""
    checks = {
        "Extraction F1 without the leaked sentences": {"metric": "f1", "split": "pate_dedup"},
        "Calibration error of the sentiment": {"metric": "calibration_error"},
        "Development joint F1": {"task": "joint", "metric": "f1", "split": "dev"},
        "Development joint F1, suggested sentences": {"metric": "f1", "variant": "suggested"},
    }
    ours = select(results, method="analyzer")
    rows = []
    for name, wanted in checks.items():
        runs = select(ours, **{"variant": "default"} | wanted)
        for (n, domain), cell in runs.groupby(["n", "test_domain"]):
            rows.append((name, n, domain, summarise(cell["value"])))
    return pd.DataFrame(rows, columns=[*KEYS, "Analyzer"])


def robustness_table() -> pd.DataFrame:
    """What benchmarks/robustness.py measured."""
    figures = pd.DataFrame.from_dict(read_benchmark("robustness")["figures"], orient="index")
    return figures.rename_axis("measure").reset_index()


def one_change_table(results: pd.DataFrame) -> pd.DataFrame:
    """What benchmarks/released_code.py measured: a row for each seed, and a column for each setting."""
    runs = select(results, method="pate_prompt_alone", metric="f1", precision="float32")
    table = runs.pivot(index="seed", columns="variant", values="value")
    table = table.reindex(columns=["neither", "epsilon", "padding", "both"])
    return table.map(figure).replace("", NOT_RUN).reset_index()


# The tables that a page can ask for with `<!-- generated: NAME -->`.
BLOCKS: dict[str, Callable[[], pd.DataFrame]] = {
    "analyzer": lambda: analyzer_table(load_results()),
    "analyzer_headline": lambda: analyzer_headline(load_results()),
    "analyzer_checks": lambda: analyzer_checks(load_results()),
    "one_change": lambda: one_change_table(load_results()),
    "peer": lambda: peer_table(load_results()),
    "robustness": robustness_table,
    "speed": speed_table,
}
