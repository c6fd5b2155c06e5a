"""The headline results: the generated blocks of the docs and README, and the figure in outputs/figures/."""

import re
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import yaml

from absa_utils.plots import METHOD_COLOURS, use_theme
from absa_utils.results.claims import verdicts
from absa_utils.results.comparison import BLOCKS
from absa_utils.results.side_tables import benchmark_trials, schedule_means, things_ablation
from absa_utils.results.tables import CELL, load_cells, markdown, published_cells, select, table
from absa_utils.support.paths import ROOT, outputs_folder
from absa_utils.support.storage import atomic

PAGES = [ROOT / "docs" / "results.md", ROOT / "docs" / "analyzer.md", ROOT / "README.md"]
NAMES = {"bert_lm": "Prompted BERT", "bert_nsp": "BERT, new head", "pate": "PATE", "baseline": "Tagger"}


def figure_2(cells: pd.DataFrame) -> plt.Figure:
    """Korat et al.'s Figure 2: the published curves, and a marker for each cell run at a scale's defaults."""
    figure, panels = plt.subplots(1, 3, figsize=(11, 4.2), sharey=True, layout="constrained")
    for number, ax in enumerate(panels, 3):
        printed = select(published_cells(), table=f"pate_table{number}", split="pate", metric="f1")
        for method, line in printed.groupby("method"):
            colour, n, mean = METHOD_COLOURS[method], line["n"].astype(int), line["mean"]
            ax.plot(n, mean, "--", color=colour, label=f"{NAMES[method]}, published")
            ax.fill_between(n, mean - line["spread"], mean + line["spread"], color=colour, alpha=0.15, lw=0)
        ran = select(cells, variant="default").merge(printed[CELL])
        for (method, scale, setup), ours in ran.groupby(["method", "scale", "setup"]):
            style = {"fmt": "o" if scale == "cpu" else "s", "color": METHOD_COLOURS[method], "mec": "black"}
            points = ours["n"].astype(int), ours["mean"], ours["spread"].fillna(0)
            ax.errorbar(*points, **style, capsize=3, label=f"{NAMES[method]}, ours: {setup}")
        ax.set(xscale="log", title=printed["test_domain"].iloc[0], xlabel="labelled sentences", ylim=(0, 85))
        ax.set_xticks(ticks := [8, 16, 32, 64, 200, 1000], map(str, ticks))
    panels[0].set_ylabel("exact-span F1 on PATE's test set")
    legend = {name: mark for ax in panels for mark, name in zip(*ax.get_legend_handles_labels(), strict=True)}
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=2, fontsize=9)
    return figure


def headline(cells: pd.DataFrame) -> pd.DataFrame:
    """With 16 labels, in the setup that has the most runs. Seoh et al.'s are on stock weights (Table 8)."""
    wanted = {"table": ["atsc_table8", "pate_table3", "pate_table4"], "metric": ["accuracy", "f1"], "n": 16}
    printed = select(published_cells(), **wanted).query("stock or split == 'pate'")
    both = select(cells, variant="default").merge(printed, on=[*CELL, "stock"], suffixes=("", "_paper"))
    rows = []
    for method, name in NAMES.items():
        setups = [ours for _, ours in select(both, method=method).groupby(["setup", "model"])]
        for ours in sorted(setups, key=lambda ours: (ours["runs"].sum(), ours["as_in_paper"].all()))[-1:]:
            scores = {c.test_domain: f"{c.mean:.1f} ({c.mean_paper:.1f})" for c in ours.itertuples()}
            runs = "{metric}, {runs} runs: {model}, {setup}".format(**ours.sort_values("runs").iloc[0])
            rows.append({"16 labels: ours (published)": name, **scores, "score": runs.replace("f1", "F1")})
    return pd.DataFrame(rows).fillna("")


def block(name: str, cells: pd.DataFrame, variant: Any = "default", **wanted: Any) -> pd.DataFrame:
    """The table that a page asks for by name. Of a paper's table it may ask for a part."""
    if name.startswith(("pate_table", "atsc_table")):
        return table(name, select(cells, variant=variant) if variant else cells, **wanted)
    if name.endswith("_verdicts"):
        return verdicts(name[:4], cells).query("evidence != ''").drop(columns="to run it")
    makers: dict[str, Any] = {
        "headline": lambda: headline(cells),
        "things_ablation": lambda: things_ablation(cells),
        "schedule_trials": schedule_means,
        "eight_sentences": lambda: benchmark_trials("eight_sentences"),
        "devices_tagger": lambda: benchmark_trials("devices_tagger"),
        "devices_prompt": lambda: benchmark_trials("devices_prompt"),
        **BLOCKS,
    }
    return makers[name]()


def refreshed(page: str, cells: pd.DataFrame) -> str:
    """The page, with what lies between `<!-- generated: NAME {PART} -->` and `<!-- end -->` made anew."""
    for start, name, part, old in re.findall(r"(?s)(<!-- generated: (\w+) (.*?)-->)(.*?<!-- end -->)", page):
        new = markdown(block(name, cells, **yaml.safe_load(part) or {}))
        page = page.replace(start + old, f"{start}\n\n{new}\n\n<!-- end -->")
    return page


def write_summary() -> None:
    cells = load_cells()
    use_theme()
    with atomic(outputs_folder() / "figures" / "pate_figure2.png") as scratch:
        figure_2(cells).savefig(scratch, dpi=110)
    if outputs_folder() == (ROOT / "outputs").resolve():  # the pages describe the checkout's own records
        for page in PAGES:
            with atomic(page) as scratch:
                scratch.write_text(refreshed(page.read_text("utf-8"), cells), "utf-8", newline="\n")
