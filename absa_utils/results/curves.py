"""Learning curves: a score against the number of labels."""

import math
from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from absa_utils.results.cells import sorted_sizes


def size_axis(ax: Axes, sizes: Iterable[str]) -> dict[str, float]:
    """Lay the sizes out on a logarithmic x-axis, with 0 and `full` at its ends. Returns where each one is."""
    ordered = sorted_sizes(sizes)
    places = {n: math.log2(int(n)) for n in ordered if n not in ("0", "full")}
    first = min(places.values(), default=0)
    last = max(places.values(), default=0)
    step = max((last - first) / 4, 1)
    places |= {"0": first - step, "full": last + step}
    places = {n: places[n] for n in ordered}
    ax.set_xticks(list(places.values()), list(places))
    ax.set_xlim(min(places.values()) - step / 2, max(places.values()) + step / 2)
    return places


def draw_curve(ax: Axes, cells: pd.DataFrame, places: dict[str, float], **style: Any) -> None:
    """A point for each cell's mean, with a bar of one spread on either side."""
    points = cells.assign(x=cells["n"].map(places)).sort_values("x")
    ax.errorbar(points["x"], points["mean"], points["spread"].fillna(0), capsize=3, **style)


def shared_legend(axes: list[Axes], columns: int = 2) -> None:
    """One legend below all the panels, with each label once."""
    marks: dict[str, Any] = {}
    for ax in axes:
        handles, labels = ax.get_legend_handles_labels()
        marks |= dict(zip(labels, handles, strict=True))
    style: dict[str, Any] = {"loc": "outside lower center", "ncols": columns, "fontsize": 9, "frameon": False}
    axes[0].figure.legend(list(marks.values()), list(marks), **style)
