"""One adapter on its encoder: from the network's readings to rows of answers."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.special import softmax

from absa_utils.app.model.adapters import bare_network, read_adapter, write_adapter
from absa_utils.app.model.decoding import Reading, ask, read
from absa_utils.app.model.network import Network, Weights
from absa_utils.app.model.plurals import mentions
from absa_utils.reviews import SENTIMENTS, Review

Row = dict[str, Any]  # some of the columns that `analyze` returns
# By edition: how sure an adapter must be that an aspect is discussed. A false mention is the worse error.
DISCUSSED = {1: 0.75, 2: 0.85}


class Model:
    """The encoder is loaded, and downloaded if need be, when the first review reaches it."""

    def __init__(self, adapter: Path, device: str, encoder: str | None = None) -> None:
        self.start, self.about = read_adapter(adapter)
        self.device, self.encoder = device, encoder
        self.fitted: Weights | None = None
        self.sentiment_only = False  # whether the labels said nothing about spans
        self.in_context = False  # whether the labels were whole reviews: if so, no sentence is read alone
        self._bare: Network | None = None
        self._merged: dict[str, Network] = {}

    def bare(self) -> Network:
        if self._bare is None:
            self._bare = bare_network(self.about, self.device, self.encoder)
        return self._bare

    def network(self, fitted: bool = True) -> Network:
        name, weights = ("fitted", self.fitted) if fitted and self.fitted else ("start", self.start)
        if name not in self._merged:
            self._merged[name] = self.bare().merged(weights)
        return self._merged[name]

    def use(self, fitted: Weights | None, sentiment_only: bool = False, in_context: bool = False) -> None:
        """Answer with these weights from now on. None goes back to the start."""
        self.fitted = fitted
        self.sentiment_only, self.in_context = sentiment_only, in_context
        self._merged = {}

    def unfitted(self) -> Self:
        """A twin that answers with the starting weights. It shares this model's encoder."""
        self.bare()
        twin = copy.copy(self)
        twin.use(None)
        return twin

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return read(self.network(), texts, self.in_context)

    def found(self, texts: Sequence[str]) -> list[list[Row]]:
        """For each text, a row for each aspect. A text with none has one row, for its verdict."""
        readings = self.read(texts)
        tagged = read(self.network(fitted=False), texts) if self.sentiment_only else readings
        answers = []
        for reading, tags in zip(readings, tagged, strict=True):
            whole = {"overall_verdict": reading.verdict}
            rows = []
            for (start, end), sure in tags.spans().items():
                where = {"start": start, "end": end, "aspect": reading.text[start:end], "implied": False}
                rows.append(
                    {**whole, **where, "aspect_confidence": sure, **_best(reading.about([(start, end)]))}
                )
            answers.append(rows or [whole])
        return answers

    def named(self, pairs: Sequence[tuple[str, str]], discussed: bool) -> list[Row]:
        """A row for each (text, aspect). `discussed` rules out `not mentioned`."""
        rows, implied = [], []
        readings = self.read([text for text, _ in pairs])
        for i, (reading, (_, aspect)) in enumerate(zip(readings, pairs, strict=True)):
            row: Row = {}
            if not discussed:
                row = {"sentiment": "not mentioned", "overall_verdict": reading.verdict}
            in_place = _at_mentions(reading, aspect, self.network().edition)
            if reading.words and not in_place:
                implied.append(i)
            rows.append(row | in_place)

        for i, logits in zip(implied, ask(self.network(), [pairs[i] for i in implied]), strict=True):
            rows[i]["aspect_confidence"] = 1 - softmax(logits)[-1]
            if discussed or rows[i]["aspect_confidence"] > DISCUSSED[self.network().edition]:
                rows[i] |= {"implied": True, **_best(softmax(logits[:-1]))}
        return rows

    def judge(self, reviews: Sequence[Review]) -> list[list[Row]]:
        """For each review, a row for each aspect that is labelled with a sentiment."""
        readings = self.read([review.text for review in reviews])
        answers: list[list[Row]] = [[] for _ in reviews]
        unplaced, pairs = [], []
        for review, reading, rows in zip(reviews, readings, answers, strict=True):
            for aspect in review.aspects:
                if aspect.sentiment not in SENTIMENTS:
                    continue
                if aspect.span and reading.inside(aspect.span):
                    rows.append(_best(reading.about([aspect.span])))
                else:
                    rows.append({})
                    unplaced.append(rows[-1])
                    pairs.append((review.text, aspect.term))
        for row, answer in zip(unplaced, self.named(pairs, discussed=True), strict=True):
            row.update(answer)
        return answers

    def save(self, folder: Path, with_encoder: bool = True) -> None:
        folder.mkdir(exist_ok=True)
        write_adapter(self.start, self.about, folder / "start.safetensors")
        if self.fitted:
            about = self.about | {"in_context": self.in_context}
            write_adapter(self.fitted, about, folder / "fitted.safetensors")
        if with_encoder:
            self.bare().base_model.save_pretrained(folder / "encoder")
            self.bare().tokenizer.save_pretrained(folder / "encoder")

    @classmethod
    def load(cls, folder: Path, device: str, sentiment_only: bool) -> Self:
        encoder, fitted = folder / "encoder", folder / "fitted.safetensors"
        model = cls(folder / "start.safetensors", device, str(encoder) if encoder.exists() else None)
        if model.encoder:
            # Copy the weights into memory now, so that the folder can be moved or replaced, on Windows too.
            for weight in model.bare().base_model.state_dict(keep_vars=True).values():
                weight.data = weight.data.clone()
        if fitted.exists():
            weights, about = read_adapter(fitted)
            model.use(weights, sentiment_only, about.get("in_context", False))
        return model


def _at_mentions(reading: Reading, aspect: str, edition: int) -> Row:
    """The answer about an aspect that the text names, or an empty row. Offsets need its own spelling."""
    spans = [span for span in mentions(reading.text, aspect, edition) if reading.inside(span)]
    if not spans:
        return {}
    spelt = [(start, end) for start, end in spans if reading.text[start:end].lower() == aspect.lower()]
    row = {"implied": not spelt, "aspect_confidence": 1.0, **_best(reading.about(spans))}
    if spelt:
        row["start"], row["end"] = spelt[0]
    return row


def _best(chances: np.ndarray) -> Row:
    return {"sentiment": SENTIMENTS[chances.argmax()], "confidence": float(chances.max())}
