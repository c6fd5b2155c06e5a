"""A saved analyzer's folder: safetensors and JSON, listed with their hashes in analyzer.json."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from absa_utils.support.storage import atomic, sha256

FORMAT = 4
RECIPE = 2  # raise this when a change to the code changes what the same weights answer
SHIPPED = Path(__file__).parent.with_name("adapter") / "adapter.safetensors"
ADAPTERS = {"english": SHIPPED, "multilingual": SHIPPED.with_name("multilingual.safetensors")}
MANIFEST = "analyzer.json"
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # what file managers leave behind


def check_destination(path: str | Path) -> None:
    """Refuse a place where saving would fail, or would replace anything but a saved analyzer."""
    folder = Path(path).resolve()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not nearest.is_dir():
        raise NotADirectoryError(f"Cannot save a model in {path}: {nearest} is a file.")
    if not os.access(folder.parent if nearest == folder else nearest, os.W_OK | os.X_OK):
        raise PermissionError(f"Cannot save a model in {path}: no permission to write there.")
    if folder == Path.cwd().resolve():
        raise ValueError("Cannot save a model over the current folder. Name a folder inside it.")
    try:
        ours = {MANIFEST, *json.loads((folder / MANIFEST).read_text(encoding="utf-8"))["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        ours = set()
    if others := sorted(set(_files(folder)) - ours):
        raise FileExistsError(
            f"{path} holds files that are not a saved model's, such as {others[0]}. Choose another folder."
        )


@contextmanager
def saving(path: str | Path, settings: dict[str, Any]) -> Iterator[Path]:
    """Yield a folder to fill. An older model at `path` stays whole until the new one is."""
    check_destination(path)
    with atomic(Path(path)) as folder:
        folder.mkdir()
        yield folder
        manifest = {
            "format": FORMAT,
            **settings,
            "files": {name: sha256(folder / name) for name in _files(folder)},
        }
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def read_manifest(path: str | Path) -> dict[str, Any]:
    """The saved settings, once every file has been checked."""
    folder = Path(path)
    if not folder.is_dir():
        raise FileNotFoundError(f"The model folder {path} does not exist.")
    if not (folder / MANIFEST).exists():
        raise FileNotFoundError(f"{path} is not a saved model: it has no {MANIFEST}.")
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        newer = manifest["format"] > FORMAT
        files = {} if newer else {**manifest["files"]}
        needed = {"models", "spacy_model"} if manifest["format"] < 3 else {"trained_on", "sentiment_only"}
        if not newer and not needed <= manifest.keys():
            raise KeyError
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"The model in {path} is damaged: {MANIFEST} cannot be read.") from error
    if newer:
        raise ValueError(
            f"The model in {path} has the newer format {manifest['format']}. Update absa_utils to load it."
        )
    for name, expected in files.items():
        if not (folder / name).is_file() or sha256(folder / name) != expected:
            raise ValueError(f"The model in {path} is damaged: {name} is missing or has changed.")
    return manifest


def model_id(folder: str | Path | None = None) -> str:
    """A short name for the shipped model or a saved one. It changes whenever the answers may."""
    content = sha256(SHIPPED) if folder is None else read_manifest(folder)
    digest = hashlib.sha256(json.dumps([RECIPE, content]).encode()).hexdigest()
    return f"{'shipped' if folder is None else 'saved'}-{digest[:8]}"


def _files(folder: Path) -> list[str]:
    found = (each for each in sorted(folder.rglob("*")) if each.is_file() and each.name not in LITTER)
    return [each.relative_to(folder).as_posix() for each in found]
