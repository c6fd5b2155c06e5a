"""Show a table of aspects in a notebook: counts, a chart and highlighted reviews."""

import re
from html import escape

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from absa_utils.app.report import counts
from absa_utils.app.themes import commonest_spellings
from absa_utils.plots import SENTIMENT_COLOURS
from absa_utils.reviews import SENTIMENTS

SIGNS = {"positive": "+", "negative": "−", "neutral": "○"}
_PANELS = {"positive": ("Most praised", "praise"), "negative": ("Most criticised", "criticise")}
_FONT = "DejaVu Sans"  # comes with matplotlib


def summarise(frame: pd.DataFrame) -> pd.DataFrame:
    """The reviews that praise, criticise or only name each aspect, most discussed first.

    An aspect's capitals and plurals go under its commonest spelling.
    """
    judged = frame[frame["sentiment"].isin(SENTIMENTS) & frame["aspect"].notna()]
    spellings = [" ".join(aspect.split()) for aspect in judged["aspect"]]
    commonest = commonest_spellings(spellings)
    names = [commonest[spelling] for spelling in spellings]
    mentions = judged.assign(review=judged["review_index"], theme=names)
    return counts.by_theme(mentions).rename(columns={"theme": "aspect"})


def chart(frame: pd.DataFrame, top: int = 10) -> Figure:
    """The most praised and the most criticised aspects, on one scale."""
    table = summarise(frame)
    best = {side: counts.most(table, side, top) for side in _PANELS}
    height = max(3, *map(len, best.values()))
    longest = table[list(_PANELS)].to_numpy().max(initial=1)
    with sns.axes_style("whitegrid", {"font.family": _FONT}):
        figure, axes = plt.subplots(1, 2, figsize=(9, 1 + 0.3 * height), sharex=True, layout="constrained")
        for ax, side in zip(axes, _PANELS, strict=True):
            _draw_panel(ax, best[side], side)
            ax.set(xlim=(0, 1.15 * longest), ylim=(height - 0.4, -0.6))
        sns.despine(figure, left=True)
    plt.close(figure)  # or a notebook would show it twice
    return figure


def _draw_panel(ax: Axes, rows: pd.DataFrame, side: str) -> None:
    title, verb = _PANELS[side]
    bars = ax.barh(range(len(rows)), rows[side], color=SENTIMENT_COLOURS[side])
    ax.bar_label(bars, padding=3)
    ax.set_yticks(range(len(rows)), map(_printable, rows["aspect"]), parse_math=False, usetex=False)
    ax.set_title(title, loc="left", weight="bold")
    ax.set_xlabel(f"reviews that {verb} it")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.grid(False, axis="y")
    if rows.empty:
        ax.text(0.5, 0.5, "none", ha="center", transform=ax.transAxes)


def _printable(name: str) -> str:
    """Short enough for an axis, and with a placeholder for what the font cannot draw."""
    glyphs = font_manager.get_font(font_manager.findfont(_FONT))
    name = name if len(name) <= 28 else f"{name[:27]}…"
    return "".join(letter if glyphs.get_char_index(ord(letter)) else "□" for letter in name)


def highlight(frame: pd.DataFrame, limit: int | None = None) -> str:
    """The reviews as HTML, with each aspect marked. If `limit` leaves some out, the first line says so."""
    indices = frame["review_index"].unique()
    shown = frame[frame["review_index"].isin(indices[:limit])]
    parts = [_review(rows) for _, rows in shown.groupby("review_index", sort=False)]
    if len(parts) < len(indices):
        parts.insert(0, f"<p><em>These are the first {len(parts):,} of {len(indices):,} reviews.</em></p>")
    return "\n".join(['<div class="reviews tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def _review(rows: pd.DataFrame) -> str:
    text = rows["text"].iloc[0]
    position = 0
    pieces, unplaced = [], []
    for row in rows[rows["sentiment"].isin(SENTIMENTS)].sort_values("start").itertuples():
        if pd.isna(row.start) or row.start < position:  # implied, or inside another aspect
            unplaced.append(_mark(row.aspect, row.sentiment))
        else:
            start, end = int(row.start), int(row.end)
            pieces += [_plain(text[position:start]), _mark(text[start:end], row.sentiment)]
            position = end
    pieces.append(_plain(text[position:]) if text.strip() else "<em>(no text)</em>")
    if unplaced:
        pieces.append(" <em>Also about:</em> " + " ".join(unplaced))
    return f'<p dir="auto">{"".join(pieces)}</p>'


def _plain(text: str) -> str:
    """Escaped, and with each dollar sign on its own, so that notebook viewers see no formula."""
    return re.sub(r"\r\n?|\n", "<br>", escape(text)).replace("$", "<span>$</span>")


def _mark(text: str, sentiment: str) -> str:
    """GitHub drops the style, which leaves the mark and the sign."""
    colour = SENTIMENT_COLOURS[sentiment]
    style = f"background:{colour}33;border-bottom:2px solid {colour};color:inherit;padding:0 .2em"
    return f'<mark style="{style}" title="{sentiment}">{_plain(text)}<b>&nbsp;{SIGNS[sentiment]}</b></mark>'
