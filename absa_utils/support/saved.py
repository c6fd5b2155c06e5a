"""The folder of a trained PATE, tagger or scorer: safetensors, and JSON with a format number."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from absa_utils.support.storage import replacing

FORMAT = 1
MANIFEST = "absa_model.json"


@contextmanager
def writing(folder: str | Path, kind: type, settings: dict[str, Any]) -> Iterator[Path]:
    """Yield a folder for the weights. It takes the place of `folder` once it is whole."""
    check_place(folder)
    with replacing(Path(folder)) as scratch:
        scratch.mkdir(exist_ok=True)
        yield scratch
        manifest = {"format": FORMAT, "kind": kind.__name__, "settings": settings}
        text = json.dumps(manifest, indent=1, default=asdict)  # prompts and schedules are dataclasses
        (scratch / MANIFEST).write_text(text + "\n", encoding="utf-8")
        for weights in scratch.glob("*.safetensors"):  # which safetensors writes for their owner alone
            weights.chmod((scratch / MANIFEST).stat().st_mode)


def check_place(folder: str | Path) -> None:
    """A model goes into a new or empty folder, or takes the place of another model."""
    path = Path(folder).expanduser()
    if not path.exists() or (path / MANIFEST).exists():
        return
    if path.is_file() or any(path.iterdir()):
        raise FileExistsError(f"{folder} holds something other than a saved model. Name a new folder.")


def read(folder: str | Path, kind: type) -> tuple[Path, dict[str, Any]]:
    """The folder's path, and the settings that were saved in it."""
    path = Path(folder).expanduser().resolve()
    if not (path / MANIFEST).is_file():
        raise FileNotFoundError(f"{folder} is not a saved {kind.__name__}: it has no {MANIFEST}.")
    try:
        manifest = json.loads((path / MANIFEST).read_text(encoding="utf-8"))
        newer, found, settings = manifest["format"] > FORMAT, manifest["kind"], manifest["settings"]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path / MANIFEST} is damaged.") from error
    if newer:
        raise ValueError(f"{folder} has format {manifest['format']}. Update absa_utils to load it.")
    if found != kind.__name__:
        raise ValueError(f"{folder} holds a {found}, not a {kind.__name__}. Use {found}.load.")
    return path, settings
