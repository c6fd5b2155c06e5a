"""Methods that are not the papers': `my_module:MyClass`, and `analyzer`."""

import ast
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from absa_utils.experiments.identity import digest
from absa_utils.support.paths import ROOT
from absa_utils.support.storage import sha256

# Where the analyzer's answers come from: its code, its corpus and its weights.
ANALYZER_FILES = ("app/analyzer.py", "app/model/*.py", "corpus/**/*.txt", "adapter/*.safetensors")


def is_own(method: str) -> bool:
    return method == "analyzer" or ":" in method


def source_hash(method: str) -> str:
    """Changes whenever the method's code does. Nothing is imported, so planning a sweep stays quick."""
    if method == "analyzer":
        return _analyzer_hash()
    files = source_files(method)
    return digest({name: sha256(path) for name, path in files.items()})


def source_files(method: str) -> dict[str, Path]:
    """The file of the class's module, and those of the modules beside it that it imports, by their names."""
    module, _, name = method.partition(":")
    if not all(word.isidentifier() for word in [*module.split("."), name]):
        raise ValueError(f"Name a method of your own as my_module:MyClass, with no folder or .py: {method!r}")
    for folder in [Path.cwd(), *map(Path, sys.path)]:
        file = _file_of(module, folder)
        if file is None:
            continue
        if not _may_define(file, name):
            raise ValueError(f"Unknown method {method!r}: {file} defines no {name}.")
        return _with_imports(module, folder)
    raise ValueError(f"Unknown method {method!r}: there is no module {module} in {Path.cwd()} or PYTHONPATH.")


def _file_of(module: str, folder: Path) -> Path | None:
    path = folder.joinpath(*module.split("."))
    for file in (path / "__init__.py", path.parent / f"{path.name}.py"):
        if file.is_file():
            return file
    return None


def _nodes(file: Path) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(file.read_bytes(), file))
    except SyntaxError as error:
        raise ValueError(f"{file} is not valid Python: {error}") from error


def _may_define(file: Path, name: str) -> bool:
    """Whether a class, an import or an assignment in the file has that name."""
    for node in _nodes(file):
        if any(getattr(node, field, None) in (name, "*") for field in ("name", "asname", "id")):
            return True
    return False


def _imports(module: str, file: Path) -> Iterator[str]:
    """Whatever the file imports that could be a module."""
    package = module if file.name == "__init__.py" else module.rpartition(".")[0]
    for node in _nodes(file):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        if isinstance(node, ast.ImportFrom):
            with suppress(ImportError):  # a relative import that leads nowhere, as Python will say itself
                source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{source}.{alias.name}" for alias in node.names)


def _with_imports(module: str, folder: Path) -> dict[str, Path]:
    installed = folder.name in ("site-packages", "dist-packages")  # where its neighbours are libraries
    own_package = module.partition(".")[0]
    files: dict[str, Path] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        if not name or name in files or package == "absa_utils" or (installed and package != own_package):
            continue
        waiting.append(name.rpartition(".")[0])  # Python runs a module's packages too
        file = _file_of(name, folder)
        if file:
            files[name] = file
            waiting += _imports(name, file)
    return files


@cache
def _analyzer_hash() -> str:
    package = ROOT / "absa_utils"
    files = sorted(path for pattern in ANALYZER_FILES for path in package.glob(pattern))
    return digest([sha256(path) for path in files if path.is_file()])


def build(method: str, options: dict[str, Any]) -> Any:
    """An instance of the class, as its source stands now, even if Python has imported an earlier version."""
    for module, file in source_files(method).items():
        sys.modules.pop(module, None)
        # Python would trust its compiled copy after an edit of the same size in the same second.
        Path(importlib.util.cache_from_source(str(file))).unlink(missing_ok=True)
    if sys.path[0] != str(Path.cwd()):
        sys.path.insert(0, str(Path.cwd()))
    importlib.invalidate_caches()  # the file may have been written a moment ago
    module, _, name = method.partition(":")
    kind = getattr(importlib.import_module(module), name)
    for needed in ("fit", "predict"):
        if not callable(getattr(kind, needed, None)):
            raise TypeError(f"{method} has no `{needed}`. A method is a class with `fit` and `predict`.")
    return kind(**options)
