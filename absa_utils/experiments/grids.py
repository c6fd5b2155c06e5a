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
    try:
        grid = yaml.safe_load(path.read_text(encoding="utf-8"))
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(grid, dict) or str(grid.get("notebook")) not in KINDS or set(grid) - set(SECTIONS):
        raise ValueError(
            f"{path} needs `notebook:` ({', '.join(KINDS)}), and may have {', '.join(SECTIONS[1:])}."
        )
    shared, parts, narrowed = grid.get("all", {}), _listed(grid.get("runs", {})), grid.get(scale, {})
    if not all(isinstance(part, dict) and "scale" not in part for part in (shared, narrowed, *parts)):
        raise ValueError(f"{path}: each block must map settings to values. The sweep sets `scale`.")
    blocks = [shared | part for part in parts]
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
    if not runs:
        raise ValueError(f"{path} has no run at the scale {scale}.")
    return list(runs.values())


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
