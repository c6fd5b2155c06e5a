"""Catch a mistyped parameter. papermill only warns, and `-p flag false` injects a truthy string."""

import ast
import difflib
from pathlib import Path
from typing import Any


def check_parameters(namespace: dict[str, Any]) -> dict[str, Any]:
    """Call with `globals()` in the cell below the `parameters` cell. Returns the parameters' values.

    An injected value must have a name from that cell, and the type of its default unless that is None.
    """
    cells = [cell for cell in namespace["In"] if cell.lower().startswith("# parameters")]
    if not cells:  # nbval keeps no history, and injects nothing
        literal = (str, int, float, type(None))
        return {
            name: each for name, each in namespace.items() if name[0] != "_" and isinstance(each, literal)
        }
    injected = cells[-1].startswith("# Parameters\n") and len(cells) > 1  # papermill's own heading
    if not injected:
        return {name: namespace[name] for name in _assigned(cells[-1])}
    names, defaults = _assigned(cells[-2]), dict(namespace)
    exec(cells[-2], defaults)  # papermill has overwritten them, so work them out again
    for name in _assigned(cells[-1]):
        if name not in names:
            hint = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, names, 1))
            raise ValueError(f"Unknown parameter {name}.{hint} This notebook takes: {', '.join(names)}.")
        if isinstance(defaults[name], Path) and isinstance(namespace[name], str):
            namespace[name] = Path(namespace[name])
        kind, value = type(defaults[name]), namespace[name]
        allowed = (int, float) if kind is float else (kind,)
        if defaults[name] is not None and type(value) not in allowed:
            raise TypeError(
                f"{name} must be of type {kind.__name__}, such as {defaults[name]!r}, not {value!r}."
            )
    return {name: namespace[name] for name in names}


def _assigned(cell: str) -> list[str]:
    lines = [line for line in ast.parse(cell).body if isinstance(line, ast.Assign)]
    return [node.id for line in lines for node in ast.walk(line.targets[0]) if isinstance(node, ast.Name)]
