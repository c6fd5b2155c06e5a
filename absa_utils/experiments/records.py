"""Collect what a run finds, and write its record: atomically, and last, so that a record means success."""

import hashlib
import json
import platform
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
import torch
from huggingface_hub import try_to_load_from_cache
from joblib import cpu_count

from absa_utils.experiments import kept
from absa_utils.experiments.settings import RECIPE, FewShot, Settings
from absa_utils.metrics import Scores
from absa_utils.models import pick_device, precision
from absa_utils.results import RECORD_FORMAT
from absa_utils.reviews import Span
from absa_utils.support.checkpoints import fingerprint
from absa_utils.support.paths import ROOT
from absa_utils.support.storage import atomic

LIBRARIES = ("torch", "transformers", "datasets", "spacy", "scikit-learn", "numpy")
COLUMNS = ["evaluation", "id", "start", "end", "category", "label"]
Prediction = tuple[str, Span | None, str | None, str | None]  # sentence id, span, category, label


class Run:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.evaluations: list[dict[str, Any]] = []
        self.details: dict[str, Any] = {}
        self.model: Any = None  # what was trained, for `save_to`
        self._save_to = getattr(settings, "save_to", None)
        if self._save_to:
            kept.check_place(self._save_to)  # fail now, and not after training
        self._predictions: list[tuple] = []
        self.timings: dict[str, dict[str, float]] = {}
        self._data = hashlib.sha256()
        self._inputs = settings.hashes()
        self._run_id = settings.run_id  # worked out now, from the files as they are when the run reads them
        self._origin = {"commit": _commit(), "hardware": hardware()}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        self.timings[name] = {"seconds": round(wall, 1), "cpu_seconds": round(cpu, 1)}

    def saw(self, items: Iterable[Any]) -> None:
        """Add texts, reviews or examples to the hash of the run's data."""
        for item in items:
            self._data.update(repr(item).encode())

    def add(self, scores: Scores, predictions: Iterable[Prediction], **columns: Any) -> None:
        """One evaluation. `columns` are those of results.csv. Any left out come from the settings."""
        given = self.settings.model_dump(include={"method", "pretraining", "n"})
        if isinstance(self.settings, FewShot):
            given["prompt"] = self.settings.prompt_name
        for name, span, category, label in predictions:
            self._predictions.append((len(self.evaluations), name, *(span or (None, None)), category, label))
        self.evaluations.append({**given, **columns, "scores": scores})

    def table(self) -> pd.DataFrame:
        names = ("task", "method", "prompt", "test_domain", "split")
        rows = [{**{name: each[name] for name in names}, **each["scores"]} for each in self.evaluations]
        return pd.DataFrame(rows).round(2)

    def save(self) -> str:
        settings = self.settings
        if self._save_to:
            kept.keep(self.model, self._save_to, self._run_id)
        if self.evaluations:
            table = pd.DataFrame(self._predictions, columns=COLUMNS, dtype=object)
            with atomic(settings.record.with_suffix(".csv.gz")) as scratch, scratch.open("wb") as file:
                table.to_csv(file, index=False, compression={"method": "gzip", "mtime": 0, "filename": ""})
        record = {
            "format": RECORD_FORMAT,
            "recipe": RECIPE,
            **{name: getattr(settings, name) for name in ("run_id", "kind", "scale", "model", "seed")},
            "variant": getattr(settings, "variant", "default"),
            "model_revision": fingerprint(settings.model) or _downloaded_revision(settings.model),
            "substitute": getattr(settings, "substitute", False),
            "parameters": settings.model_dump(exclude={"save_to"}),
            "inputs": self._inputs,
            "starts_from": settings.needs.run_id if settings.needs else None,
            "evaluations": self.evaluations,
            "details": self.details,
            "timings": self.timings,
            "data_sha256": self._data.hexdigest(),
            **self._origin,
            "versions": {"python": platform.python_version(), **{name: version(name) for name in LIBRARIES}},
            "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        }
        with atomic(settings.record) as scratch:
            scratch.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        return self._run_id


def hardware() -> dict[str, Any]:
    device, processor = pick_device(), platform.processor() or platform.machine()
    with suppress(OSError, IndexError):  # only Linux has this file
        processor = Path("/proc/cpuinfo").read_text().split("model name\t: ")[1].splitlines()[0]
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
    found = {"device": name, "processor": processor, "cores": cpu_count()}
    return found | {"threads": torch.get_num_threads(), "precision": precision()}


def _downloaded_revision(model: str) -> str | None:
    config = try_to_load_from_cache(model, "config.json")
    return Path(config).parent.name if isinstance(config, str) else None


def _commit() -> str | None:
    """The checkout's commit, marked if the helper or the scales have uncommitted changes."""
    git = ["git", "-C", str(ROOT)]
    with suppress(OSError, subprocess.CalledProcessError):
        head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True, stderr=subprocess.DEVNULL)
        changed = subprocess.call([*git, "diff", "--quiet", "HEAD", "--", "absa_utils", "params/scales.yaml"])
        return head.strip() + ("-dirty" if changed else "")
    return None
