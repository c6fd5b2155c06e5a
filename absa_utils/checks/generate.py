"""Write each numbered notebook from its complete, executed copy in notebooks/solutions/."""

import posixpath
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from absa_utils.checks.core import Verdict, exercises_of
from absa_utils.support.paths import ROOT

NOTEBOOKS = ROOT / "notebooks"
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.DOTALL | re.MULTILINE)
RELATIVE_LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")  # the path in [text](path#anchor)
STUB = r"\1# Your code goes here, in place of the next line.\n\1raise NotImplementedError"


def sources() -> list[Path]:
    return sorted(NOTEBOOKS.glob("solutions/*.ipynb"))


def student_copy(source: Path) -> NotebookNode:
    """Without the answers, and with the outputs that a run of it would give. Nothing is executed."""
    notebook = nbformat.read(source, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if "solution-only" not in cell.metadata.get("tags", [])]
    notebook.metadata["generated_from"] = f"solutions/{source.name}"
    count = 0
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = RELATIVE_LINK.sub(_one_folder_up, cell.source)
        else:
            count += 1
            _remove_answer(cell, count)
    return notebook


def _remove_answer(cell: NotebookNode, count: int) -> None:
    cell.source = SOLUTION.sub(STUB, cell.source)
    cell.execution_count = count
    for output in cell.outputs:
        if "execution_count" in output:
            output.execution_count = count
        address = output.get("metadata", {}).get("exercise")
        if address:
            lesson, name = address.split(".")
            output.update(exercises_of(lesson)[name].report(Verdict("not tried")))


def _one_folder_up(link: re.Match[str]) -> str:
    return posixpath.normpath(f"solutions/{link[0]}")


if __name__ == "__main__":
    for path in sources():
        nbformat.write(student_copy(path), NOTEBOOKS / path.name)
