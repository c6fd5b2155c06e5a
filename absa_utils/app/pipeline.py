"""The analyzer's models, and the steps from a text to its spans and questions."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy
import safetensors.torch

from absa_utils.app import extractor
from absa_utils.app.hints import hints
from absa_utils.app.judge import Judge
from absa_utils.app.meaning import Embedder
from absa_utils.app.saving import read_manifest, saving
from absa_utils.app.sentences import mentions, pieces, questions, split
from absa_utils.app.texts import InputWarning
from absa_utils.candidates import load_spacy
from absa_utils.checkpoints import fingerprint
from absa_utils.data import few_shot
from absa_utils.metrics import match_scores
from absa_utils.reviews import Example, Review, Span

UNLABELLED = 1000  # the most unlabelled sentences that the probe learns from, to keep `fit` short


class Pipeline:
    """Each model loads on first use. `probe` and `tuned` are what has been learnt from labels."""

    def __init__(self, models: dict[str, dict[str, Any]], spacy_model: str | None, device: str) -> None:
        self.models, self.spacy_model, self.device = models, spacy_model, device
        self.probe: extractor.Probe | None = None
        self.tuned: Judge | None = None

    @classmethod
    def from_names(cls, names: dict[str, str], spacy_model: str | None, device: str) -> Self:
        models = {role: {"name": name, "revision": fingerprint(name)} for role, name in names.items()}
        return cls(models, spacy_model, device)

    @cached_property
    def untuned(self) -> Judge:
        return Judge(self.models["sentiment"]["name"], device=self.device)

    @cached_property
    def embed(self) -> Embedder:
        return Embedder(self.models["embedding"]["name"], self.device)

    @cached_property
    def encode(self) -> extractor.WordEncoder:
        return extractor.WordEncoder(self.models["extraction"]["name"], self.device)

    @cached_property
    def tagger(self) -> str | None:
        try:
            load_spacy(self.spacy_model or "blank")
        except OSError as error:
            message = f"{error} Until then nouns are guessed without a tagger, which finds aspects less well."
            warnings.warn(message, stacklevel=1)
            return None
        return self.spacy_model

    def hints(self, sentences: Sequence[Review]) -> tuple[np.ndarray, np.ndarray]:
        return extractor.word_hints(sentences, hints(sentences, self.embed, self.tagger))

    def fit_probe(self, labelled: Sequence[Review], texts: Sequence[str], seed: int) -> extractor.Probe:
        distinct = list(dict.fromkeys(texts))
        drawn = few_shot(distinct, min(len(distinct), UNLABELLED), seed) if distinct else []
        unlabelled = [part for text in drawn for _, part in split(Review("", text))][:UNLABELLED]
        both = [*labelled, *unlabelled]
        hint, run = self.hints(both)
        nouns = map(list, extractor.spans_from(labelled, run))
        if (recall := match_scores([each.spans for each in labelled], nouns)["recall"]) < 50:
            message = (
                f"Candidate recall is {recall:.0f}%: most labelled aspects are not runs of nouns. "
                "Those are learnt from your labels alone, so more labels will help."
            )
            warnings.warn(message, InputWarning, stacklevel=3)
        return extractor.fit_probe(labelled, unlabelled, self.encode(both), hint, run)

    def find(self, texts: Sequence[str], every_noun_run: bool = False) -> list[dict[Span, float]]:
        """Each text's aspect spans, in order, with how sure we are that each is an aspect."""
        parts = [split(Review("", text)) for text in texts]
        sentences = list(dict.fromkeys(sentence for row in parts for _, sentence in row))
        hint, run = self.hints(sentences)
        if every_noun_run:
            scores = run
        elif self.probe:
            scores = self.probe.scores(sentences, self.encode(sentences), hint, run)
        else:
            scores = hint - extractor.HINT_THRESHOLD
        found = dict(zip(sentences, extractor.spans_from(sentences, scores), strict=True))
        return [
            {(offset + a, offset + b): sure for offset, part in row for (a, b), sure in found[part].items()}
            for row in parts
        ]

    def locate(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[Example, Span | None, float]]:
        """For each (text, named aspect): what to ask, the aspect's span if it has one, and its relevance.

        An aspect that the text does not name is judged in the sentence that is most about it.
        """
        named = [mentions(text, aspect) for text, aspect in pairs]
        options = [
            [] if spans else [Example(text[a:b], aspect) for a, b in pieces(text) or [(0, 0)]]
            for (text, aspect), spans in zip(pairs, named, strict=True)
        ]
        distinct = list(dict.fromkeys(example for row in options for example in row))
        relevance = dict(zip(distinct, self.untuned.relevance(distinct, self.embed), strict=True))
        located: list[tuple[Example, Span | None, float]] = []
        for (text, aspect), spans, row in zip(pairs, named, options, strict=True):
            if spans:  # a plural is judged in its place too, but its offsets would not spell the aspect
                spelt = text[slice(*spans[0])].lower() == aspect.lower()
                located.append((questions(text, spans[:1])[0], spans[0] if spelt else None, np.inf))
            else:
                best = max(row, key=relevance.__getitem__)
                located.append((best, None, relevance[best]))
        return located

    def save(self, path: str | Path) -> None:
        with saving(path, {"models": self.models, "spacy_model": self.tagger}) as folder:
            parts: dict[str, Any] = {"sentiment": self.untuned, "embedding": self.embed}
            if self.probe:
                parts["extraction"] = self.encode
                rest = asdict(self.probe)
                arrays = {name: rest.pop(name) for name in ("mean", "scale", "weight")}
                safetensors.numpy.save_file(arrays, folder / "probe.safetensors")
                (folder / "probe.json").write_text(json.dumps(rest), encoding="utf-8")
            if self.tuned:
                safetensors.torch.save_file(self.tuned.tuned_weights(), folder / "tuned.safetensors")
            for role, part in parts.items():
                part.model.save_pretrained(folder / role)
                part.tokenizer.save_pretrained(folder / role)

    @classmethod
    def load(cls, path: str | Path, device: str) -> Self:
        manifest, folder = read_manifest(path), Path(path).resolve()
        pipeline = cls(manifest["models"], manifest["spacy_model"], device)
        pipeline.untuned = Judge(str(folder / "sentiment"), device=device)
        pipeline.embed = Embedder(str(folder / "embedding"), device)
        if "probe.safetensors" in manifest["files"]:
            pipeline.encode = extractor.WordEncoder(
                str(folder / "extraction"), device, depth=1
            )  # already cut
            fields = json.loads((folder / "probe.json").read_text(encoding="utf-8"))
            fields |= safetensors.numpy.load_file(folder / "probe.safetensors")
            pipeline.probe = extractor.Probe(**fields)
        if "tuned.safetensors" in manifest["files"]:
            pipeline.tuned = pipeline.untuned.tuned_copy()
            weights = safetensors.torch.load_file(folder / "tuned.safetensors")
            pipeline.tuned.model.load_state_dict(weights, strict=False)  # all but the word embeddings
        return pipeline
