"""Methods that are not the papers': `my_module:MyClass`, and `analyzer`."""

import importlib
import importlib.util
import sys
from functools import cache
from importlib.machinery import PathFinder
from modulefinder import ModuleFinder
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
    """The file of the class's module, and those of the modules beside it that it imports."""
    module, _, name = method.partition(":")
    if not all(word.isidentifier() for word in [*module.split("."), name]):
        raise ValueError(f"Name a method of your own as my_module:MyClass, with no folder or .py: {method!r}")
    package = module.split(".")[0]
    for folder in [str(Path.cwd()), *sys.path]:
        importlib.invalidate_caches()  # the file may have been written a moment ago
        if PathFinder.find_spec(package, [folder]):
            return _modules_in(Path(folder), module, name)
    raise ValueError(
        f"Unknown method {method!r}: there is no module {package} in {Path.cwd()} or PYTHONPATH."
    )


def _modules_in(folder: Path, module: str, name: str) -> dict[str, Path]:
    path = folder.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not file.is_file():
        raise ValueError(f"Unknown method {module}:{name}: {file} does not exist.")
    finder = ModuleFinder([str(folder)], excludes=["absa_utils"])
    try:
        finder.import_hook(module)
    except SyntaxError as error:
        raise ValueError(f"The method {module}:{name} is not valid Python: {error}") from error
    except (ImportError, AttributeError) as error:  # the finder cannot enter a folder that is no package
        advice = "Every folder that it imports from needs an __init__.py."
        raise ValueError(f"Cannot find all the source of {module}:{name}. {advice}") from error
    found: Any = finder.modules
    if name not in found[module].globalnames and not found[module].starimports:
        raise ValueError(f"Unknown method {module}:{name}: {file} defines no {name}.")
    return {each: Path(found[each].__file__) for each in found if found[each].__file__}


@cache
def _analyzer_hash() -> str:
    package = ROOT / "absa_utils"
    files = sorted(path for pattern in ANALYZER_FILES for path in package.glob(pattern))
    return digest([sha256(path) for path in files if path.is_file()])


def build(method: str, options: dict[str, Any]) -> Any:
    """An instance of the class, as its source stands now, even if Python has imported an earlier version."""
    for module, file in source_files(method).items():
        sys.modules.pop(module, None)
        Path(importlib.util.cache_from_source(str(file))).unlink(missing_ok=True)
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    module, _, name = method.partition(":")
    kind = getattr(importlib.import_module(module), name)
    for needed in ("fit", "predict"):
        if not callable(getattr(kind, needed, None)):
            raise TypeError(f"{method} has no `{needed}`. A method is a class with `fit` and `predict`.")
    return kind(**options)
