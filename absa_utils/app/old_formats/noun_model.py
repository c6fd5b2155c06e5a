"""What `Analyzer` asks of a model, answered from a folder in format 1 or 2."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import safetensors.torch
from scipy.special import expit

from absa_utils.app.model.answering import Row
from absa_utils.app.model.embeddings import Embedder
from absa_utils.app.old_formats.contexts import mentions, pieces, questions, split
from absa_utils.app.old_formats.extractor import HINT_THRESHOLD, Probe, WordEncoder, spans_from, word_hints
from absa_utils.app.old_formats.hints import hints
from absa_utils.app.old_formats.judge import Judge, VotingJudge
from absa_utils.app.saving import read_manifest, saving
from absa_utils.app.validation import has_words
from absa_utils.candidates import load_spacy
from absa_utils.reviews import SENTIMENTS, Example, Review, Span


class NounModel:
    trained_on: frozenset[str] = frozenset()  # these formats do not hold it

    def __init__(self, folder: Path, manifest: dict[str, Any], device: str) -> None:
        self.folder, self.manifest, self.spacy_model = folder, manifest, manifest["spacy_model"]
        load_spacy(self.spacy_model or "blank")  # without it the answers would differ, so fail now
        self.embed = Embedder(str(folder / "embedding"), device)

        self.probe = None
        if "probe.safetensors" in manifest["files"]:
            fields = json.loads((folder / "probe.json").read_text(encoding="utf-8"))
            fields |= safetensors.numpy.load_file(folder / "probe.safetensors")
            self.probe = Probe(**fields)
            self.encode = WordEncoder(str(folder / "extraction"), device, self.probe.halved)

        nli = str(folder / "sentiment")
        self.untuned = self.tuned = Judge(nli, device=device)
        if "tuned.safetensors" in manifest["files"]:
            shift = manifest.get("shift")  # format 1 has none
            self.tuned = VotingJudge(nli, device, shift) if shift else Judge(nli, device=device)
            weights = safetensors.torch.load_file(folder / "tuned.safetensors")
            self.tuned.model.load_state_dict(weights, strict=False)  # all but the word embeddings

    def save(self, path: str | Path) -> None:
        """Nothing here can change, so saving copies the files."""
        if read_manifest(self.folder) != self.manifest:
            raise ValueError(f"{self.folder} has changed since this model was loaded from it.")
        with saving(path, self.manifest) as folder:
            for name in self.manifest["files"]:
                (folder / name).parent.mkdir(exist_ok=True)
                shutil.copyfile(self.folder / name, folder / name)

    def found(self, texts: Sequence[str]) -> list[list[Row]]:
        found = list(zip(texts, self._find(texts), strict=True))
        verdicts = iter(self._judge([each for text, spans in found for each in questions(text, list(spans))]))
        answers = []
        for text, spans in found:
            rows = []
            for (start, end), sure in spans.items():
                where = {"start": start, "end": end, "aspect": text[start:end], "implied": False}
                rows.append({**where, "aspect_confidence": sure, **next(verdicts)})
            answers.append(rows or [{}])
        return answers

    def named(self, pairs: Sequence[tuple[str, str]], discussed: bool) -> list[Row]:
        rows: list[Row] = [{"sentiment": None if discussed else "not mentioned"} for _ in pairs]
        readable = [i for i, (text, _) in enumerate(pairs) if has_words(text)]
        located = self._locate([pairs[i] for i in readable])
        wanted = {}
        for i, (example, span, relevance) in zip(readable, located, strict=True):
            rows[i]["aspect_confidence"] = expit(relevance)
            if span:
                rows[i]["start"], rows[i]["end"] = span
            if discussed or relevance > 0:
                rows[i]["implied"] = span is None
                wanted[i] = example
        for i, verdict in zip(wanted, self._judge(list(wanted.values())), strict=True):
            rows[i] |= verdict
        return rows

    def judge(self, reviews: Sequence[Review]) -> list[list[Row]]:
        asked = []
        for review in reviews:
            examples = []
            for aspect in review.aspects:
                if aspect.sentiment in SENTIMENTS and aspect.span:
                    examples += questions(review.text, [aspect.span])
                elif aspect.sentiment in SENTIMENTS:
                    examples.append(self._locate([(review.text, aspect.term)])[0][0])
            asked.append(examples)
        verdicts = iter(self._judge([each for examples in asked for each in examples]))
        return [[next(verdicts) for _ in examples] for examples in asked]

    def candidates(self, reviews: Sequence[Review]) -> list[list[Span]]:
        return [list(spans) for spans in self._find([each.text for each in reviews], every_noun_run=True)]

    def _judge(self, examples: list[Example]) -> list[Row]:
        chances = self.tuned.predict_proba(examples)
        return [{"sentiment": SENTIMENTS[row.argmax()], "confidence": row.max()} for row in chances]

    def _find(self, texts: Sequence[str], every_noun_run: bool = False) -> list[dict[Span, float]]:
        """Each text's aspect spans, in order, with how sure we are that each is an aspect."""
        parts = [split(text) for text in texts]
        sentences = list(dict.fromkeys(sentence for row in parts for _, sentence in row))
        wholes = self.probe.wholes if self.probe else ()
        hint, run = word_hints(sentences, hints(sentences, self.embed, self.spacy_model, wholes))
        if every_noun_run:
            scores = run
        elif self.probe:
            scores = self.probe.scores(sentences, self.encode(sentences), hint, run)
        else:
            scores = hint - HINT_THRESHOLD
        found = dict(zip(sentences, spans_from(sentences, scores), strict=True))
        return [
            {(offset + a, offset + b): sure for offset, part in row for (a, b), sure in found[part].items()}
            for row in parts
        ]

    def _locate(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[Example, Span | None, float]]:
        """For each (text, named aspect): what to ask, the aspect's span if it has one, and its relevance.

        An aspect that the text does not name is judged in the sentence that is most about it.
        """
        options = {}
        for text, aspect in pairs:
            if not mentions(text, aspect):
                options[text, aspect] = [Example(text[a:b], aspect) for a, b in pieces(text) or [(0, 0)]]
        distinct = list(dict.fromkeys(example for row in options.values() for example in row))
        relevance = dict(zip(distinct, self.untuned.relevance(distinct, self.embed), strict=True))

        located: list[tuple[Example, Span | None, float]] = []
        for text, aspect in pairs:
            if (text, aspect) in options:
                best = max(options[text, aspect], key=relevance.__getitem__)
                located.append((best, None, relevance[best]))
            else:  # a plural is judged in its place too, but its offsets would not spell the aspect
                start, end = span = mentions(text, aspect)[0]
                spelt = text[start:end].lower() == aspect.lower()
                located.append((questions(text, [span])[0], span if spelt else None, np.inf))
        return located
