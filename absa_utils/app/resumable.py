"""Analyse a file of any length in chunks, and go on after an interruption.

Each finished chunk is kept beside the output, under a hash of its texts, the model and the aspects.
A later run finds the answers to exactly the same questions there, and no others.
"""

import hashlib
import inspect
import json
import os
import shutil
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from absa_utils.app.files.output import as_rows, check_output, excel_text, join_columns, write_aspects
from absa_utils.app.files.table import Table
from absa_utils.app.validation import InputWarning, has_words, warn_of_blanks
from absa_utils.support.storage import locked, sha256

CHUNK = 256  # reviews: enough for batches of similar length, and little to lose


def analyze_file(
    reviews: str | os.PathLike[str],
    out: str | os.PathLike[str],
    analyzer: Any,
    aspects: Sequence[str] | None = None,
    column: str | None = None,
    model_id: str | None = None,
) -> int:
    """Write the aspects of `reviews` to `out`, with the input's other columns. Returns the review count.

    `analyzer` is an Analyzer, or a function that makes one and is called once the whole file has been
    checked. `model_id` must change whenever the answers may; without one, a job always starts afresh.
    """
    reviews, out = Path(reviews).expanduser(), Path(out).expanduser().resolve()
    check_output(out, [reviews])
    table, original = Table(reviews, column), sha256(reviews)
    load: Callable[[], Any] = cache(analyzer) if callable(analyzer) else lambda: analyzer
    question = [model_id or uuid.uuid4().hex, aspects and list(aspects)]
    work = out.with_name(f".{out.name}.unfinished")

    def part(texts: list[str]) -> Path:
        return work / f"{hashlib.sha256(json.dumps([question, texts]).encode()).hexdigest()[:32]}.json"

    def answers(texts: list[str]) -> pd.DataFrame:
        try:
            return pd.DataFrame(**json.loads(part(texts).read_text()), dtype=object)
        except (FileNotFoundError, ValueError):  # not done yet, or cut short by a kill
            pass
        quiet = {"progress": False} if "progress" in inspect.signature(load().analyze).parameters else {}
        found = load().analyze(texts, aspects=aspects, **quiet).round(6)
        work.mkdir(exist_ok=True)
        part(texts).write_text(json.dumps({"columns": list(found), "data": as_rows(found)}))
        return found

    def chunks(bar: tqdm) -> Iterator[pd.DataFrame]:
        for position, chunk in enumerate(table.chunks(CHUNK)):
            found = join_columns(answers(chunk.pop(table.text).tolist()).assign(model=model_id), chunk)
            bar.update(0 if position in done else len(chunk))
            yield found.assign(review_index=found["review_index"] + position * CHUNK)
        if sha256(reviews) != original:
            raise ValueError(f"{reviews} changed while it was being read. Run the job again.")

    total, blank, done = 0, 0, {}
    for position, chunk in enumerate(table.chunks(CHUNK)):  # every row is checked before a model loads
        texts = chunk[table.text].tolist()
        total += len(texts)
        blank += sum(not has_words(text) for text in texts)
        if part(texts).exists():
            done[position] = len(texts)
        if out.suffix.lower() == ".xlsx":
            chunk.map(excel_text)
    if not total:
        raise ValueError(f"There are no reviews in {table.name}, only a header.")
    warn_of_blanks(blank, total)
    hidden, initial = os.environ.get("ABSA_PROGRESS") == "0", sum(done.values())
    with locked(out, "job", wait=False), warnings.catch_warnings(action="ignore", category=InputWarning):
        if done:
            warnings.warn(f"Resuming: {initial:,} of {total:,} reviews are done.", stacklevel=2)
        with tqdm(total=total, initial=initial, unit="review", smoothing=0, disable=hidden) as bar:
            write_aspects(chunks(bar), out)
        shutil.rmtree(work)
    return total
