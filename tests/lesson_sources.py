"""For the tests: the lessons' notebooks, and the functions that they define."""

import ast
from functools import cache

import nbformat
import pytest

from absa_utils.checks.generate import sources
from absa_utils.support.paths import ROOT

SOURCES = pytest.mark.parametrize("source", sources(), ids=lambda path: path.stem)
CHECK_FILES = sorted(path.stem for path in (ROOT / "absa_utils" / "checks").glob("lesson*.py"))


@cache
def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def find(lesson, name):
    """The complete notebook that has this exercise, and the position of its cell."""
    line = f"{name} = {lesson}.{name}.check({name})"
    (found,) = [(path, i) for path in sources() for i, c in enumerate(read(path).cells) if line in c.source]
    return found


@cache
def definitions(path):
    """A notebook's imports, functions and classes, without running the lesson."""
    namespace = {}
    kinds = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    for cell in code_cells(path):
        if "solution-only" not in cell.metadata.get("tags", []):
            kept = [node for node in ast.parse(cell.source).body if isinstance(node, kinds)]
            exec(compile(ast.Module(kept, []), path.name, "exec"), namespace)
    return namespace
