"""Expand a grid in params/ into runs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError  # which refuses a repeated key

from absa_utils.experiments.settings import KINDS, FewShot, Settings

SECTIONS = ("notebook", "all", "runs", "smoke", "cpu", "paper")
Block = dict[str, list[Any]]  # the values of each setting


def load_grid(path: str | Path, scale: str) -> list[Settings]:
    """Each block under `runs` stands for every combination of its lists, on top of the settings in `all`.

    A section named after the scale keeps only some of a setting's values; `null` leaves the setting to the
    scale. Combinations that come to the same run count once.
    """
    return load_grids([path], scale)


def load_grids(paths: Sequence[str | Path], scale: str) -> list[Settings]:
    """The runs of several grids. Runs that share a `save_to` each get a folder in it, named by their id."""
    runs: dict[str, Settings] = {}
    for path in paths:
        for run in _read(Path(path), scale):
            if run.run_id not in runs or getattr(run, "save_to", None):
                runs[run.run_id] = run
    saving = [run for run in runs.values() if isinstance(run, FewShot) and run.save_to]
    takers = Counter(run.save_to for run in saving)
    for run in saving:
        if takers[run.save_to] > 1:
            run.save_to = str(Path(str(run.save_to), run.run_id))
    return list(runs.values())


def _read(path: Path, scale: str) -> list[Settings]:
    reader = YAML(typ="safe", pure=True)
    reader.max_depth = 10
    try:
        return _expand(reader.load(path.read_text(encoding="utf-8")), scale)
    except (YAMLError, UnicodeError) as error:
        raise ValueError(
            f"{path} is not valid YAML in UTF-8, at most 10 levels deep. A pattern needs quotes. {error}"
        ) from error
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def _expand(grid: Any, scale: str) -> list[Settings]:
    if not isinstance(grid, dict) or str(grid.get("notebook")) not in KINDS or set(grid) - set(SECTIONS):
        raise ValueError(f"a grid needs `notebook:` ({', '.join(KINDS)}), and only {', '.join(SECTIONS)}.")
    shared, parts, narrowed = grid.get("all", {}), _listed(grid.get("runs", {})), grid.get(scale, {})
    if not all(isinstance(part, dict) and "scale" not in part for part in (shared, narrowed, *parts)):
        raise ValueError("each block must map settings to values. The sweep sets `scale`.")
    blocks = [{name: _listed(values) for name, values in (shared | part).items()} for part in parts]
    for name, kept in narrowed.items():
        _narrow(blocks, name, kept, scale)
    kind = KINDS[grid["notebook"]]
    runs = [kind.from_parameters(each | {"scale": scale}) for each in _combinations(blocks)]
    if not runs:
        raise ValueError(f"it has no run at the scale {scale}.")
    return runs


def _narrow(blocks: list[Block], name: str, kept: Any, scale: str) -> None:
    having = [block for block in blocks if name in block]
    offered = [value for block in having for value in block[name]]
    known = kept is None or all(value in offered for value in _listed(kept))
    if not offered or not known:
        raise ValueError(f"`{scale}` narrows `{name}` to {kept}, but the grid has only {offered}.")
    for block in having:
        if kept is None:
            block[name] = [None]
        else:
            block[name] = [value for value in block[name] if value in _listed(kept)]


def _combinations(blocks: list[Block]) -> Iterator[dict[str, Any]]:
    for block in blocks:
        for values in product(*block.values()):
            yield dict(zip(block, values, strict=True))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
