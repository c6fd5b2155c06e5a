"""A saved analyzer's folder: safetensors and JSON, listed with their hashes in analyzer.json."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from absa_utils.support.storage import replacing, sha256

FORMAT = 4
RECIPE = 3  # raise this when a change to the code changes what the same weights answer
FROZEN_FORMATS = (1, 2, 3)  # these keep the answers of recipe 1, and so their ids
SHIPPED = Path(__file__).parent.with_name("adapter") / "adapter.safetensors"
ADAPTERS = {"english": SHIPPED, "multilingual": SHIPPED.with_name("multilingual.safetensors")}
MANIFEST = "analyzer.json"
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # what file managers leave behind


def check_destination(path: str | Path) -> None:
    """Refuse a place where saving would fail, or would move aside anything but a saved analyzer's folder."""
    folder = Path(path).expanduser().resolve()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not nearest.is_dir():
        raise NotADirectoryError(f"Cannot save a model in {path}: {nearest} is a file.")
    parent = folder.parent if folder.exists() else nearest
    if not os.access(parent, os.W_OK | os.X_OK):
        raise PermissionError(f"Cannot save a model in {path}: no permission to write there.")
    if Path.cwd().resolve().is_relative_to(folder):
        raise ValueError("Cannot save a model over the current folder. Name a folder inside it.")
    if (folder / MANIFEST).exists():
        return
    if others := _files(folder):
        raise FileExistsError(
            f"{path} holds files that are not a saved model's, such as {others[0]}. Choose another folder."
        )


@contextmanager
def saving(path: str | Path, settings: dict[str, Any]) -> Iterator[Path]:
    """Yield a folder to fill. An older model at `path` moves to a numbered name once the new one is whole."""
    check_destination(path)
    older = Path(path).expanduser() / MANIFEST
    with _disk_errors(path), replacing(Path(path)) as folder:
        folder.mkdir(exist_ok=True)
        yield folder
        hashes = {name: sha256(folder / name) for name in _files(folder)}
        manifest = {"format": FORMAT, **settings, "files": hashes}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")

        # safetensors makes its files private whatever the umask, and a model is of use only as a whole.
        pattern = older if older.exists() else folder / MANIFEST
        for name in _files(folder):
            shutil.copymode(pattern, folder / name)


def read_manifest(path: str | Path) -> dict[str, Any]:
    """The saved settings, once every file has been checked."""
    folder = Path(path).expanduser()
    if not folder.is_dir():
        raise FileNotFoundError(f"The model folder {path} does not exist.")
    if not (folder / MANIFEST).exists():
        raise FileNotFoundError(f"{path} is not a saved model: it has no {MANIFEST}.")
    unreadable = f"The model in {path} is damaged: {MANIFEST} cannot be read."
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        is_newer = manifest["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(unreadable) from error
    if is_newer:
        raise ValueError(
            f"The model in {path} has the newer format {manifest['format']}. Update absa_utils to load it."
        )
    if not _is_complete(manifest):
        raise ValueError(unreadable)
    for name, expected in manifest["files"].items():
        if not (folder / name).is_file() or sha256(folder / name) != expected:
            raise ValueError(f"The model in {path} is damaged: {name} is missing or has changed.")
    return manifest


def adapter_file(adapter: str | Path) -> Path:
    """The file of a shipped adapter, by its name, or one of the user's own."""
    if isinstance(adapter, str) and adapter in ADAPTERS:
        return ADAPTERS[adapter]
    path = Path(adapter).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"The adapter file {adapter} does not exist. Or name: {', '.join(ADAPTERS)}.")
    return path


def model_id(folder: str | Path | None = None, adapter: str | Path | None = None) -> str:
    """A short name for a saved model, or for `Analyzer(adapter=adapter)`. It changes if the answers may."""
    if folder is not None:
        manifest = read_manifest(folder)
        recipe = 1 if manifest["format"] in FROZEN_FORMATS else RECIPE
        return _named("saved", recipe, manifest)
    if not adapter:
        return _named("shipped", RECIPE, [sha256(file) for file in ADAPTERS.values()])
    kind = str(adapter) if adapter in ADAPTERS else "adapter"
    return _named(kind, RECIPE, sha256(adapter_file(adapter)))


def _named(kind: str, recipe: int, content: Any) -> str:
    digest = hashlib.sha256(json.dumps([recipe, content]).encode()).hexdigest()
    return f"{kind}-{digest[:8]}"


def _is_complete(manifest: dict[str, Any]) -> bool:
    needed = {"trained_on", "sentiment_only"}
    if manifest["format"] < 3:
        needed = {"models", "spacy_model"}
    return needed <= manifest.keys() and isinstance(manifest.get("files"), dict)


@contextmanager
def _disk_errors(path: str | Path) -> Iterator[None]:
    """Turn a write that failed, as on a full disk, into an OSError of one line."""
    try:
        yield
    except Exception as error:
        # safetensors and tokenizers are written in Rust, and give the system's error only in their text.
        in_text = re.search(r"\(os error (\d+)\)", str(error))
        code = int(in_text[1]) if in_text else getattr(error, "errno", None)
        if code is None:
            raise
        raise OSError(f"Cannot save a model in {path}: {os.strerror(code)}.") from error


def _files(folder: Path) -> list[str]:
    found = (each for each in sorted(folder.rglob("*")) if each.is_file() and each.name not in LITTER)
    return [each.relative_to(folder).as_posix() for each in found]
