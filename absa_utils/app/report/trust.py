"""Which model gave the answers, and what `absa score` measured of it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from absa_utils.app.files.table import Source, Table
from absa_utils.app.labelling import verdict
from absa_utils.app.themes import read_columns
from absa_utils.app.validation import note

COLUMNS = ["measure", "model", "score", "low", "high", "texts"]
# Only a file about two models has gains. Only a file of version 0.1 has `trained_on`.
OPTIONAL = ["gain", "gain_low", "gain_high", "left_out", "trained_on"]


@dataclass(frozen=True)
class Scores:
    rows: list[dict[str, Any]]  # one for each measure
    texts: int
    left_out: int  # texts that were not scored, because a model was trained on them
    trained_on: int  # texts that were scored all the same
    verdict: str | None  # whether the labels were shown to help


def models_in(frame: pd.DataFrame) -> list[str]:
    """The ids in the `model` column. Any other value means that the column is the user's own."""
    if "model" not in frame:
        return []
    names = frame["model"].dropna().astype(str).drop_duplicates()
    return list(names[names.str.fullmatch(r"(shipped|saved|english|multilingual|adapter)-\w+")])


def scores_of(source: Source | None, models: list[str]) -> Scores | None:
    """What `absa score` wrote about the model that gave these answers."""
    if source is None:
        return None
    present = [name for name in OPTIONAL if name in Table(source, "measure").columns]
    table = read_columns(source, COLUMNS + present).reindex(columns=COLUMNS + OPTIONAL)
    if len(models) != 1 or models[0] not in set(table["model"]):
        ours = " and ".join(models) or "a model that the file does not name"
        note(f"The scores are left out: they are not of the model that gave these answers, {ours}.")
        return None

    table = table[table["model"] == models[0]]
    numbers = table[["texts", *OPTIONAL]].replace(",", ".", regex=True).apply(pd.to_numeric)
    table = table.assign(**numbers)
    first = numbers.fillna(0).iloc[0]
    helped = verdict(table) if table["gain"].notna().any() else None
    texts, left_out, trained_on = (int(first[name]) for name in ("texts", "left_out", "trained_on"))
    return Scores(table.to_dict("records"), texts, left_out, trained_on, helped)
