"""From reviews to aspects and their sentiment, with no labels or with a few."""

import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self, TypeAlias

import pandas as pd

from absa_utils import models
from absa_utils.app import evaluation
from absa_utils.app.files.labels import read_labels
from absa_utils.app.model.answering import Model, Row
from absa_utils.app.model.fitting import seconds_for
from absa_utils.app.model.routing import Router
from absa_utils.app.saving import adapter_file, read_manifest
from absa_utils.app.validation import InputWarning, as_aspects, as_texts, has_words, warn_of_blanks
from absa_utils.reviews import SENTIMENTS, Review

COLUMNS = {
    "review_index": "int64",
    "text": "str",
    "start": "Int64",
    "end": "Int64",
    "aspect": "str",
    "sentiment": "str",
    "confidence": float,
    "aspect_confidence": float,
    "implied": "boolean",
    "overall_verdict": "str",
}
CHUNK = 1024  # reviews read at a time: enough for batches of like length
Labels: TypeAlias = Sequence[Review] | pd.DataFrame | str | Path


class Analyzer:
    """Finds aspects and the sentiment towards each. A review's answer never depends on the others in a call.

    By default, a review that is clearly not English goes to the multilingual model. `adapter` sends them all
    to one model: "english", "multilingual", or a file from notebooks/experiments/adapter.ipynb.
    """

    def __init__(self, *, adapter: str | Path | None = None, device: str | None = None) -> None:
        self._device = str(models.pick_device(device))
        self._model: Any
        if adapter:
            self._model = Router(Model(adapter_file(adapter), self._device))
        else:
            self._model = Router.shipped(self._device)

    def fit(self, labels: Labels, *, seed: int = 0, complete: bool = True) -> Self:
        """Learn from labels, starting from the shipped weights each time.

        Every unlabelled word of a labelled text counts as a non-aspect. If the labels do not list every
        aspect, pass `complete=False`, which trains the sentiment alone.
        """
        reviews = _reviews(labels)
        extracts = complete and any(review.spans for review in reviews)
        _check(reviews, extracts)
        if self._device == "cpu" and not models.progress_is_hidden():
            minutes = seconds_for(reviews) // 60 + 1
            print(
                f"Learning from {len(reviews):,} texts: about {minutes:.0f} min on two cores.",
                file=sys.stderr,
            )

        # A model in format 1 or 2 cannot learn, so the shipped one takes its place.
        model = self._model if isinstance(self._model, Router) else Router.shipped(self._device)
        model.fit(reviews, evaluation.marked(reviews) if extracts else [], seed)
        model.trained_on = evaluation.fingerprints(review.text for review in reviews)
        self._model = model
        return self

    def analyze(
        self, texts: Any, aspects: Iterable[str] | str | None = None, progress: bool = True, lead_in: str = ""
    ) -> pd.DataFrame:
        """One row per aspect found or, given `aspects`, one per review and named aspect.

        `lead_in` is read in front of each text: "Disliked:" for the answers to "What did you dislike?".
        """
        texts = as_texts(texts)
        named = None if aspects is None else as_aspects(aspects)
        if named == []:
            raise ValueError("`aspects` is empty. Name at least one, or leave it out to have them found.")
        warn_of_blanks(sum(not has_words(text) for text in texts), len(texts))
        rows: list[Row] = []
        with models.progress(None, "Analyzing", total=len(texts), unit="review") as bar:
            for first in range(0, len(texts), CHUNK):
                chunk = texts[first : first + CHUNK]
                for i, answers in enumerate(self._answers(chunk, named, lead_in), first):
                    rows += [{"review_index": i, "text": texts[i], **answer} for answer in answers]
                if progress:  # a bar shows itself at its first update
                    bar.update(len(chunk))
        return _frame(rows)

    def classify(self, texts: Any, aspects: Iterable[str] | str) -> pd.DataFrame:
        """The sentiment of each (text, aspect) pair. The aspect is taken to be discussed."""
        texts, named = as_texts(texts), as_aspects(aspects)
        if len(texts) != len(named):
            raise ValueError(f"classify needs one aspect per text, but got {len(named)} for {len(texts)}.")
        warn_of_blanks(sum(not has_words(text) for text in texts), len(texts))
        answers = self._model.named(list(zip(texts, named, strict=True)), discussed=True)
        rows = [
            {"review_index": i, "text": texts[i], "aspect": named[i], **row} for i, row in enumerate(answers)
        ]
        return _frame(rows)

    def score(self, labels: Labels) -> dict[str, float]:
        """Extraction, sentiment and joint scores in percentage points, on labels that list every aspect.

        Texts that the model was trained on are left out. `candidate_recall` is the share of the labelled
        spans that the model could have found at all.
        """
        outcomes = self._outcomes(labels)
        return {name: round(float(value), 2) for name, value in evaluation.scores(outcomes).items()}

    def save(self, path: str | Path) -> None:
        """Write a folder that loads offline. The multilingual encoder is in it only if fitted or chosen."""
        self._model.save(path)

    @classmethod
    def load(cls, path: str | Path, device: str | None = None) -> Self:
        manifest = read_manifest(path)
        folder = Path(path).expanduser().resolve()
        analyzer = cls.__new__(cls)
        analyzer._device = str(models.pick_device(device))
        if manifest["format"] >= 3:
            analyzer._model = Router.load(folder, manifest, analyzer._device)
        else:
            from absa_utils.app.old_formats.noun_model import NounModel  # slow to import, and rarely needed

            analyzer._model = NounModel(folder, manifest, analyzer._device)
        return analyzer

    def _answers(self, texts: list[str], named: list[str] | None, lead_in: str) -> list[list[Row]]:
        """The rows of each text."""
        led = [f"{lead_in} {text}" if lead_in and has_words(text) else text for text in texts]
        if named:
            found = iter(self._model.named([(text, name) for text in led for name in named], discussed=False))
            answers = [[{"aspect": name, **next(found)} for name in named] for _ in led]
        else:
            answers = self._model.found(led)
        for i, text in enumerate(texts):
            answers[i] = [_moved_back(row, len(led[i]) - len(text), bool(named)) for row in answers[i]]
            answers[i] = [row for row in answers[i] if "aspect" in row] or answers[i][:1]
        return answers

    def _outcomes(self, labels: Labels) -> list[evaluation.Outcome]:
        return evaluation.outcomes(self._model, _reviews(labels))


def _moved_back(row: Row, lead: int, named: bool) -> Row:
    """A row with its offsets in the text itself, and not in the text after a lead-in of this length."""
    if "start" not in row:
        return row
    if row["start"] >= lead:
        return row | {"start": row["start"] - lead, "end": row["end"] - lead}
    if named:
        return row | {"start": None, "end": None, "implied": True}
    return {"overall_verdict": row.get("overall_verdict")}  # a word of the lead-in is no aspect


def _reviews(labels: Labels) -> list[Review]:
    reviews = read_labels(labels) if isinstance(labels, pd.DataFrame | str | Path) else list(labels)
    if not all(isinstance(review, Review) for review in reviews):
        raise TypeError("Labels are what read_labels returns, a DataFrame, or the path of a labels file.")
    return reviews


def _check(reviews: Sequence[Review], extracts: bool) -> None:
    counts = Counter(aspect.sentiment for review in reviews for aspect in review.aspects)
    classes = [counts[label] for label in SENTIMENTS]
    if not counts:
        raise ValueError(
            f"None of the {len(reviews)} labelled texts has an aspect, so there is nothing to learn."
        )
    if not (sum(classes) or extracts):
        raise ValueError("No aspect has a sentiment, and sentiment is all that these labels could train.")
    if sum(classes) and (min(classes) == 0 or max(classes) >= 0.85 * sum(classes)):
        shown = ", ".join(f"{count} {label}" for count, label in zip(classes, SENTIMENTS, strict=True))
        message = f"The labels are lopsided: {shown}. A few more of the rare classes would help."
        warnings.warn(message, InputWarning, stacklevel=3)


def _frame(rows: list[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=list(COLUMNS))
    return frame.astype(COLUMNS).where(frame.notna()).round(4)  # pandas 2 would spell a gap as "nan"
