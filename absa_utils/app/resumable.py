"""Analyse a file of any length in chunks, and go on after an interruption.

Each finished chunk is kept beside the output, under a hash of its texts and of all else that decides its
answers. A later run finds the answers to exactly the same questions there, and no others.
"""

import hashlib
import json
import os
import shutil
import sys
import uuid
import warnings
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from absa_utils.app.files.output import as_rows, check_output, excel_text, join_columns, write_aspects
from absa_utils.app.files.table import Table
from absa_utils.app.validation import InputWarning, has_words, note, warn_of_blanks
from absa_utils.support.storage import locked, sha256

CHUNK = 256  # reviews: enough for batches of similar length, and little to lose


def analyze_file(
    reviews: str | os.PathLike[str],
    out: str | os.PathLike[str],
    analyzer: Any,
    aspects: Sequence[str] | None = None,
    column: str | None = None,
    model_id: str | None = None,
    encoding: str | None = None,
) -> int:
    """Write the aspects of `reviews` to `out`, with the input's other columns. Returns the review count.

    `analyzer` is an Analyzer, or a function that makes one and is called once the whole file has been
    checked. `model_id` must change whenever the answers may; without one, a job always starts afresh.
    """
    reviews = Path(reviews).expanduser()
    out = Path(out).expanduser().resolve()
    check_output(out, [reviews])
    table = Table(reviews, column, encoding)
    original = sha256(reviews)
    job = _Job(out, analyzer, model_id, aspects, table.lead_in)
    total, done = _check_rows(table, job, for_excel=out.suffix.lower() == ".xlsx")
    note_lead_in(table)

    def answered() -> Generator[pd.DataFrame, None, None]:
        with _progress(total, sum(done.values())) as bar:
            for position, chunk in enumerate(table.chunks(CHUNK)):
                texts = chunk.pop(table.text).tolist()
                found = join_columns(job.answers(texts).assign(model=model_id), chunk)
                if position not in done:
                    bar.update(len(texts))
                yield found.assign(review_index=found["review_index"] + position * CHUNK)
        if sha256(reviews) != original:
            raise ValueError(f"{reviews} changed while it was being read. Run the job again.")

    # Checking the rows has given their notes already.
    with locked(out, "job", wait=False), warnings.catch_warnings(action="ignore", category=InputWarning):
        if done:
            warnings.warn(f"Resuming: {sum(done.values()):,} of {total:,} reviews are done.", stacklevel=2)
        with closing(answered()) as chunks:  # ends the bar's line before any error is shown
            write_aspects(chunks, out)
        shutil.rmtree(job.folder)
    return total


def note_lead_in(table: Table) -> None:
    if table.lead_in:
        note(f'The texts answer a question, so each is read as if it began with "{table.lead_in}".')


class _Job:
    """The answers to chunks of texts: from the folder of finished chunks, or else from the analyzer."""

    def __init__(
        self, out: Path, analyzer: Any, model_id: str | None, aspects: Sequence[str] | None, lead_in: str
    ) -> None:
        self.folder = out.with_name(f".{out.name}.unfinished")
        self.analyzer = analyzer
        self.model_id = model_id or uuid.uuid4().hex
        self.options: dict[str, Any] = {"aspects": None if aspects is None else list(aspects)}
        if lead_in:
            self.options["lead_in"] = lead_in

    def file_for(self, texts: list[str]) -> Path:
        question = json.dumps([self.model_id, self.options, texts])
        return self.folder / f"{hashlib.sha256(question.encode()).hexdigest()[:32]}.json"

    def answers(self, texts: list[str]) -> pd.DataFrame:
        file = self.file_for(texts)
        with suppress(FileNotFoundError, ValueError):  # not done yet, or cut short by a kill
            return pd.DataFrame(**json.loads(file.read_text()), dtype=object)

        if callable(self.analyzer):
            self.analyzer = self.analyzer()
        found = self.analyzer.analyze(texts, progress=False, **self.options).round(6)
        self.folder.mkdir(mode=0o700, exist_ok=True)  # it holds the reviews, and the output may be private
        file.write_text(json.dumps({"columns": list(found), "data": as_rows(found)}))
        return found


def _check_rows(table: Table, job: _Job, for_excel: bool) -> tuple[int, dict[int, int]]:
    """Read every row before a model loads. Returns their count, and the finished chunks' sizes."""
    total = blank = 0
    done = {}
    for position, chunk in enumerate(table.chunks(CHUNK)):
        texts = chunk[table.text].tolist()
        total += len(texts)
        blank += sum(not has_words(text) for text in texts)
        if job.file_for(texts).exists():
            done[position] = len(texts)
        if for_excel:
            chunk.map(excel_text)  # refuses a cell that Excel would cut
    if not total:
        raise ValueError(f"There are no reviews in {table.name}, only a header.")
    warn_of_blanks(blank, total)
    return total, done


def _progress(total: int, done: int) -> tqdm:
    setting = os.environ.get("ABSA_PROGRESS")
    in_notebook = "ipykernel" in sys.modules and setting is None
    stream = sys.stdout if in_notebook else sys.stderr  # Jupyter shows stderr in red
    return tqdm(total=total, initial=done, unit="review", smoothing=0, file=stream, disable=setting == "0")
