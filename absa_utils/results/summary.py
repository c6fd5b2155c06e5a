"""The two figures that sum up the reproduction: our means on the published learning curves."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from absa_utils.plots import METHOD_COLOURS
from absa_utils.results.cells import CELL, select
from absa_utils.results.curves import draw_curve, shared_legend, size_axis
from absa_utils.results.tables import published_cells, with_lone_prompts

NAMES = {"bert_lm": "Prompt", "bert_nsp": "New head", "pate": "PATE", "baseline": "Tagger"}
PATE_SIZES = [8, 16, 32, 64, 200, 1000]  # those that get a tick


def figure_2(cells: pd.DataFrame) -> Figure:
    """Korat et al.'s Figure 2: the published curves, and a marker for each cell that we ran."""
    figure, panels = plt.subplots(1, 3, figsize=(11, 4.4), sharey=True, layout="constrained")
    cells = select(cells, variant=["default", "released_code"])
    for number, ax in zip((3, 4, 5), panels, strict=True):
        printed = select(published_cells(), table=f"pate_table{number}", split="pate", metric="f1")
        places = _draw_published(ax, printed)
        _draw_ours(ax, cells.merge(printed[CELL]), places)
        ax.set_xticks([places[str(n)] for n in PATE_SIZES], PATE_SIZES)
        ax.set(title=printed["test_domain"].iloc[0], xlabel="labelled sentences", ylim=(0, 85))
    panels[0].set_ylabel("exact-span F1 on PATE's test set")
    shared_legend(list(panels))
    return figure


def what_prompts_buy(cells: pd.DataFrame) -> Figure:
    """Stock BERT on laptops, with a prompt and with a new head: Seoh et al.'s Table 8, up to 1,024 labels."""
    figure, panels = plt.subplots(1, 2, figsize=(9, 4.2), sharey=True, layout="constrained")
    cells = select(with_lone_prompts(cells), variant="default", stock=True)
    cells = cells[cells["stand_ins"].map(len) == 0]
    wanted = {"table": "atsc_table8", "test_domain": "laptops", "stock": True, "n": [0, 16, 64, 256, 1024]}
    for ax, (metric, title) in zip(panels, [("accuracy", "Accuracy"), ("macro_f1", "Macro F1")], strict=True):
        printed = select(published_cells(), metric=metric, **wanted)
        ours = cells.merge(printed[CELL])
        places = _draw_published(ax, printed)
        _draw_ours(ax, ours, places)
        for n, published in printed.groupby("n"):
            missing = set(published["method"]) - set(select(ours, n=n)["method"])
            if missing:
                names = "\n".join(NAMES[method] for method in sorted(missing))
                ax.text(places[n], 23, f"{names}:\nnot run", ha="center", fontsize=9, color="0.35")
        ax.set(title=title, xlabel="labelled aspects", ylim=(20, 85))
    panels[0].set_ylabel("percent (± standard error)")
    figure.suptitle("Sentiment on SemEval-2014's laptop test set, with bert-base-uncased", fontsize=12)
    shared_legend(list(panels))
    return figure


def _draw_published(ax: Axes, printed: pd.DataFrame) -> dict[str, float]:
    places = size_axis(ax, printed["n"])
    for method, line in printed.groupby("method"):
        line = line.assign(x=line["n"].map(places)).sort_values("x")
        colour = METHOD_COLOURS[method]
        ax.plot(line["x"], line["mean"], "--", color=colour, label=f"{NAMES[method]}, published")
        low, high = line["mean"] - line["spread"], line["mean"] + line["spread"]
        ax.fill_between(line["x"], low, high, color=colour, alpha=0.15, linewidth=0)
    return places


def _draw_ours(ax: Axes, ours: pd.DataFrame, places: dict[str, float]) -> None:
    for (method, setup), line in ours.groupby(["method", "setup"]):
        style = {"fmt": _marker(line.iloc[0]), "color": METHOD_COLOURS[method], "markeredgecolor": "black"}
        draw_curve(ax, line, places, label=f"{NAMES[method]}, ours: {setup}", **style)


def _marker(cell: pd.Series) -> str:
    if cell["variant"] == "released_code":
        return "^"
    return "s" if cell["scale"] == "paper" else "o"
