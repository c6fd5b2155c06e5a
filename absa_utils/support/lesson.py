"""What every lesson sets up: its parameters, its scale, and data with a fallback that says so."""

import html
import os
from collections.abc import Callable
from typing import Any, TypeVar

import pandas as pd
from huggingface_hub import logging as hub_logging
from IPython.display import display

from absa_utils.data import load_pate, load_sample, load_semeval
from absa_utils.plots import use_theme
from absa_utils.reviews import Review
from absa_utils.support.downloads import DataUnavailable
from absa_utils.support.parameters import check_parameters

T = TypeVar("T")


def show(table: pd.DataFrame | pd.Series, caption: str) -> None:
    """A table under its caption, which says what is measured, on which data and in what unit."""
    table = pd.DataFrame(table)
    page = f'<p class="caption"><em>{html.escape(caption)}</em></p>{table.to_html()}'
    display({"text/plain": f"{caption}\n{table.to_string()}", "text/html": page}, raw=True)


class Lesson:
    """Create one with `Lesson(globals())`, in the cell below the parameters."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.show_benchmark_text = check_parameters(namespace).get("show_benchmark_text", False)
        self.smoke = os.environ.get("ABSA_SCALE") == "smoke"
        self.on_benchmark = not self.smoke  # False once the bundled sample stands in
        hub_logging.set_verbosity_error()  # or a first download adds advice about tokens to a cell's output
        pd.set_option("display.max_colwidth", 120)
        use_theme()

    def size(self, usual: T, smoke: T) -> T:
        """`usual`, or the much smaller `smoke` when the tests run the lesson."""
        return smoke if self.smoke else usual

    def source(self, benchmark: str) -> str:
        """For a caption: the benchmark's name, unless the bundled sample has stood in for it."""
        return benchmark if self.on_benchmark else "the bundled sample (not a benchmark)"

    def semeval(self, domain: str, split: str) -> list[Review]:
        return self._load(load_semeval, domain, split)

    def pate(self, domain: str, split: str) -> list[Review]:
        return self._load(load_pate, domain, split)

    def _load(self, load: Callable[[str, str], list[Review]], domain: str, split: str) -> list[Review]:
        if self.on_benchmark:
            try:
                return load(domain, split)
            except DataUnavailable:
                self.on_benchmark = False
                print(
                    "The benchmark could not be downloaded, so this lesson goes on with the bundled sample.\n"
                    "Its scores are not benchmark scores. docs/data.md says how to get the files."
                )
        if domain == "devices":  # the sample has none, and laptops are the nearest
            domain = "laptops"
        held_out = split in ("test", "test_dedup", "dev")
        return load_sample(domain, "test" if held_out else "train")
