"""A student's notebook: its code, and which cell belongs to which exercise."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from absa_utils.checks.core import exercises_of
from absa_utils.support.paths import ROOT

CHECK = re.compile(r"\b(lesson\w+)\.(\w+)\.check\(")
LESSONS = {path.stem for path in Path(__file__).parent.glob("lesson*.py")}


@dataclass(frozen=True)
class Cell:
    number: int  # counted from the top of the notebook, text cells included
    source: str
    id: str = ""


def find_notebooks(folder: Path) -> list[Path]:
    """Without Jupyter's checkpoints, and without the hidden files that a Mac adds to a ZIP file."""
    notebooks = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
        if path.suffix.lower() == ".ipynb" and not path.is_dir() and not is_hidden:
            notebooks.append(path)
    return notebooks


def student_of(notebook: Path) -> str:
    """Given a path inside the class's folder: its subfolder or, if it has none, the file's name."""
    if notebook.parent == Path():
        return notebook.stem
    return notebook.parent.as_posix()


def read_code(path: Path) -> list[Cell]:
    """The code cells. nbformat is not used, since it refuses a whole notebook for one damaged cell."""
    if not path.is_file():
        raise ValueError("it is not a file")
    try:
        cells = list(json.loads(path.read_bytes())["cells"])
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("it is not a Jupyter notebook, or it is damaged") from error
    code = []
    for number, cell in enumerate(cells, 1):
        if isinstance(cell, dict) and cell.get("cell_type") == "code":
            source = cell.get("source") or ""  # a string, or a list of lines
            if isinstance(source, list):
                source = "".join(map(str, source))
            code.append(Cell(number, str(source), str(cell.get("id", ""))))
    return code


def own_cells(cells: list[Cell]) -> dict[str, list[Cell]]:
    """For each exercise of the lesson, such as `lesson01.span_scores`, the cells that may be its own."""
    named = {lesson for cell in cells for lesson, _ in CHECK.findall(cell.source)}
    found = {}
    for lesson in sorted(named & LESSONS):
        for name in exercises_of(lesson):
            found[f"{lesson}.{name}"] = _cells_of(lesson, name, cells)
    return found


def _cells_of(lesson: str, name: str, cells: list[Cell]) -> list[Cell]:
    """The cell that was handed out, then any copies of it. Other cells count only if there are none."""
    call = rf"^[^#\n]*\b{lesson}\.{name}\.check\("
    checking = [cell for cell in cells if re.search(call, cell.source, re.MULTILINE)]
    handed_out = [cell for cell in checking if (cell.id, name) in _handed_out()]
    by_name = [cell for cell in checking if re.search(rf"{call}\s*{name}\s*\)", cell.source, re.MULTILINE)]
    copies = [cell for cell in by_name if f"def {name}(" in cell.source and cell not in handed_out]
    if handed_out or copies:
        return handed_out + copies
    return by_name[:1] or checking[:1]


@cache
def _handed_out() -> set[tuple[str, str]]:
    """The id of each exercise's cell in the course's own notebooks, with the exercise's name."""
    found = set()
    for path in (ROOT / "notebooks" / "solutions").glob("*.ipynb"):
        for cell in read_code(path):
            found |= {(cell.id, name) for _, name in CHECK.findall(cell.source) if cell.id}
    return found
