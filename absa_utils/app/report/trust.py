"""Which model gave the answers, and what `absa score` measured of it."""

from typing import Any

import pandas as pd

from absa_utils.app.files.table import Source
from absa_utils.app.themes import read_columns
from absa_utils.app.validation import note

COLUMNS = ["measure", "model", "score", "low", "high", "texts", "trained_on"]


def models_in(frame: pd.DataFrame) -> list[str]:
    """The ids in the `model` column. Any other value means that the column is the user's own."""
    if "model" not in frame:
        return []
    names = frame["model"].dropna().astype(str).drop_duplicates()
    return list(names[names.str.fullmatch(r"(shipped|saved)-\w+")])


def scores_of(source: Source | None, models: list[str]) -> list[dict[str, Any]]:
    """The rows that `absa score` wrote about the model that gave these answers."""
    if source is None:
        return []
    table = read_columns(source, COLUMNS)
    if len(models) != 1 or models[0] not in set(table["model"]):
        ours = " and ".join(models) or "a model that the file does not name"
        note(f"The scores are left out: they are not of the model that gave these answers, {ours}.")
        return []
    return table[table["model"] == models[0]].to_dict("records")
