"""Refresh what the docs and the README show: their generated tables, and the figures in outputs/figures/."""

import re
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from ruamel.yaml import YAML

from absa_utils.plots import use_theme
from absa_utils.results.cells import markdown, select
from absa_utils.results.claims import NOT_REPRODUCED, REPRODUCED, main_claims, verdicts
from absa_utils.results.comparison import BLOCKS
from absa_utils.results.loading import in_checkout
from absa_utils.results.summary import figure_2, what_prompts_buy
from absa_utils.results.tables import load_cells, table
from absa_utils.support.paths import ROOT, outputs_folder, runs_folder
from absa_utils.support.storage import atomic

PAGES = [ROOT / "docs" / "results.md", ROOT / "docs" / "analyzer.md", ROOT / "README.md"]
FIGURES = {"pate_figure2.png": figure_2, "what_prompts_buy.png": what_prompts_buy}
GENERATED = re.compile(r"(?P<start><!-- generated: (?P<name>\w+) (?P<part>.*?)-->).*?<!-- end -->", re.DOTALL)


def block(name: str, cells: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The table that a page asks for by name. Of a paper's table it may ask for a part, and for one scale."""
    if name.startswith(("pate_table", "atsc_table")):
        scale = wanted.pop("scale", ["cpu", "paper"])
        shown = select(cells, scale=scale, variant=["default", "released_code"])
        return _without_constants(table(name, shown, **wanted))
    if name in ("pate_verdicts", "atsc_verdicts"):
        return verdicts(name.removesuffix("_verdicts"), cells).drop(columns="to run it")
    if name == "main_claims":
        return _easy_to_scan(main_claims(cells))
    return BLOCKS[name]()


def _easy_to_scan(claims: pd.DataFrame) -> pd.DataFrame:
    """Name each paper once, and set the verdicts of the tested claims in bold."""
    claims.loc[claims["Paper"].duplicated(), "Paper"] = ""
    bold = {verdict: f"**{verdict}**" for verdict in (REPRODUCED, NOT_REPRODUCED)}
    return claims.replace({"Verdict": bold})


def _without_constants(frame: pd.DataFrame) -> pd.DataFrame:
    """Leave out the labels that all rows share. The text above the table gives them."""
    labels = frame.loc[:, :"source"].columns.drop("source")
    return frame.drop(columns=[label for label in labels if frame[label].nunique() == 1])


def refreshed(page: str, cells: pd.DataFrame) -> str:
    """The page, with what lies between `<!-- generated: NAME {PART} -->` and `<!-- end -->` made anew."""

    def generate(found: re.Match[str]) -> str:
        part = YAML(typ="safe").load(found["part"]) or {}
        return f"{found['start']}\n\n{markdown(block(found['name'], cells, **part))}\n\n<!-- end -->"

    return GENERATED.sub(generate, page)


def write_pages() -> None:
    cells = load_cells(runs_folder())
    use_theme()
    for name, draw in FIGURES.items():
        figure = draw(cells)
        with atomic(outputs_folder() / "figures" / name) as scratch:
            figure.savefig(scratch, dpi=110)
        plt.close(figure)
    if in_checkout():  # the pages describe the checkout's own records
        for page in PAGES:
            text = refreshed(page.read_text("utf-8"), cells)
            with atomic(page) as scratch:
                scratch.write_text(text, "utf-8", newline="\n")
