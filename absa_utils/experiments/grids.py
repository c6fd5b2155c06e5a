"""Expand a grid in params/ into runs."""

from itertools import product
from pathlib import Path
from typing import Any

import yaml

from absa_utils.experiments.settings import KINDS, Settings

SECTIONS = ("notebook", "all", "runs", "smoke", "cpu", "paper")


def load_grid(path: Path, scale: str) -> list[Settings]:
    """Each block under `runs` stands for every combination of its lists, on top of the settings in `all`.

    A section named after the scale keeps only some of a setting's values; `null` leaves the setting to the
    scale. Combinations that come to the same run count once.
    """
    grid = yaml.safe_load(path.read_text(encoding="utf-8"))
    if not isinstance(grid, dict) or grid.get("notebook") not in KINDS or set(grid) - set(SECTIONS):
        raise ValueError(
            f"{path} needs `notebook:` ({', '.join(KINDS)}), and may have {', '.join(SECTIONS[1:])}."
        )
    blocks = [{**grid.get("all", {}), **block} for block in grid.get("runs", [{}])]
    narrowed = grid.get(scale, {})
    if unused := [name for name in narrowed if all(name not in block for block in blocks)]:
        raise ValueError(f"{path}: `{scale}` narrows {', '.join(unused)}, which no block sets.")
    runs: dict[str, Settings] = {}
    for block in blocks:
        choices = {name: _listed(values) for name, values in block.items()}
        for name in narrowed.keys() & choices.keys():
            kept = [value for value in choices[name] if value in _listed(narrowed[name])]
            choices[name] = [None] if narrowed[name] is None else kept
        for values in product(*choices.values()):
            parameters = {**dict(zip(choices, values, strict=True)), "scale": scale}
            settings = KINDS[grid["notebook"]].from_parameters(parameters)
            runs[settings.run_id] = settings
    return list(runs.values())


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
