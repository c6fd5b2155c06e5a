"""Draw a grid's learning curves, and write its tables, curves and errors to a folder."""

import html
import textwrap
from itertools import cycle
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from absa_utils.results.curves import draw_curve, shared_legend, size_axis
from absa_utils.results.grid_tables import MEANINGLESS, METRICS, is_smoke, score_table
from absa_utils.results.latex import latex_document
from absa_utils.results.side_by_side import Side
from absa_utils.support.storage import atomic

MARKERS = "os^DvPX"  # seven against the palette's ten colours, so that each row has a look of its own
ERRORS = "errors.html"
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Errors side by side</title>
<style>
body { font-family: sans-serif; margin: 2em }
table { border-collapse: collapse }
td, th { border-bottom: 1px solid #ddd; padding: 4px 8px; text-align: left; vertical-align: top }
</style>
<h1>Errors side by side</h1>
<p>This page quotes the test set. Check the data's terms before you share it.</p>"""


def learning_curves(cells: pd.DataFrame) -> Figure:
    """A panel for each test set and metric, with a curve for each row. Bars are one standard deviation."""
    panels = list(cells.groupby(["test", "metric"], sort=False))
    names = list(cells["name"].unique())
    looks = dict(zip(names, zip(cycle(sns.color_palette("colorblind")), cycle(MARKERS)), strict=False))
    columns = len(panels) if len(panels) <= 3 else 2
    rows = -(-len(panels) // columns)
    size = (max(4.6 * columns, 6.4), 3.6 * rows + 0.25 * len(names))
    figure = plt.figure(figsize=size, layout="constrained")

    for number, ((test, metric), part) in enumerate(panels, 1):
        ax = figure.add_subplot(rows, columns, number)
        places = size_axis(ax, part["n"])
        for name, line in part.groupby("name", sort=False):
            colour, marker = looks[name]
            shift = 0.04 * (list(part["name"].unique()).index(name) - (part["name"].nunique() - 1) / 2)
            shifted = {n: x + shift for n, x in places.items()}  # so that no bar hides another
            draw_curve(ax, line, shifted, label=_as_label(name, 90), color=colour, marker=marker)
        ax.set_title(_as_label(test, 45), fontsize=11)
        ax.set_xlabel(f"labelled {part['n_unit'].iloc[0]}")
        ax.set_ylabel(f"{METRICS.get(metric, metric)} (%, ± standard deviation)", fontsize=10)
    if is_smoke(cells):
        figure.suptitle(MEANINGLESS, color="#d1495b")
    shared_legend(figure.axes, columns=1)
    return figure


def _as_label(text: str, width: int) -> str:
    return textwrap.fill(text, width).replace("$", r"\$")  # matplotlib reads $...$ as a formula


def write_tables(cells: pd.DataFrame, tests: pd.DataFrame, folder: Path) -> None:
    """table.csv to read, scores.csv and tests.csv to compute with, and table.tex."""
    scores = cells.rename(columns={"name": "method", "spread": "std", "failed": "did_not_learn"})
    scores["seeds"] = [" ".join(map(str, seeds)) for seeds in cells["seeds"]]
    scores["run_ids"] = [" ".join(run_id for run_id, _ in sources) for sources in cells["sources"]]
    columns = ["test", "metric", "method", "n", "mean", "std", "runs", "did_not_learn"]
    scores = scores[[*columns, "model", "scale", "precision", "seeds", "run_ids"]]

    frames = {"table.csv": score_table(cells).reset_index(), "scores.csv": scores, "tests.csv": tests}
    for name, frame in frames.items():
        if is_smoke(cells):
            frame = frame.assign(note=MEANINGLESS)
        _write(folder / name, frame.to_csv(index=False, float_format="%.6g", lineterminator="\n"))
    _write(folder / "table.tex", latex_document(cells, tests))


def write_curves(figure: Figure, folder: Path) -> None:
    for name in ("curve.png", "curve.pdf"):
        # Publishers refuse matplotlib's default Type 3 fonts.
        with atomic(folder / name) as scratch, plt.rc_context({"pdf.fonttype": 42}):
            figure.savefig(scratch, dpi=150)


def write_errors(
    found: dict[str, pd.DataFrame], pairs: dict[str, tuple[Side, Side]], folder: Path, smoke: bool = False
) -> Path:
    """One page with each test set's errors. It quotes the data, so git ignores it, wherever `folder` is."""
    parts = [PAGE]
    if smoke:
        parts.append(f"<p><strong>{MEANINGLESS}</strong></p>")
    if not found:
        parts.append("<p>No two rows share a size and a seed, so there is nothing to set side by side.</p>")
    for test, table in found.items():
        parts.append(f"<h2>{html.escape(test)}</h2>")
        for which, side in zip(("first", "second"), pairs[test], strict=True):
            parts.append(f"<p><b>{which}</b> is {html.escape(side.title)}: <code>{side.run_id}</code></p>")
        parts.append(table.to_html(index=False, border=0))

    ignore = folder / "errors" / ".gitignore"
    rules = ignore.read_text("utf-8").splitlines() if ignore.exists() else [".gitignore"]
    if ERRORS not in rules:
        _write(ignore, "\n".join([*rules, ERRORS]) + "\n")
    page = ignore.with_name(ERRORS)
    _write(page, "\n".join(parts) + "\n")
    return page


def _write(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, "utf-8", newline="\n")
