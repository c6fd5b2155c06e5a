"""Find aspects: the hints alone with no labels, and with labels a logistic probe on top of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
import transformers
from scipy.special import expit

from absa_utils.app.old_formats.hints import Hinted, stretches
from absa_utils.candidates import words_of
from absa_utils.models import in_batches, load, load_config, pad
from absa_utils.reviews import Review, Span
from absa_utils.tagger import Window, windows

HINT_THRESHOLD = 0.25
OTHER_WORDS = -1.7  # the hint for a word outside any noun run
Lexicon = dict[str, tuple[float, float]]  # a noun's new score is the first number x its score + the second


class WordEncoder:
    """A frozen encoder that gives one vector per word, in context."""

    def __init__(self, folder: str, device: str, halved: bool) -> None:
        layers = load_config(folder).num_hidden_layers
        if halved:
            layers = max(layers // 2, 1)
        self.model, self.tokenizer = load(transformers.AutoModel, folder, device, num_hidden_layers=layers)

    def __call__(self, sentences: Sequence[Review]) -> np.ndarray:
        """(words, features), for the words of all the sentences in turn."""
        parts = [window for sentence in sentences for window in windows(sentence, self.tokenizer)]
        vectors = in_batches(self.model, self._pool, parts, [len(ids) for ids, _ in parts])
        return np.concatenate([np.zeros((0, self.model.config.hidden_size), np.float32), *vectors])

    def _pool(self, parts: list[Window]) -> list[np.ndarray]:
        batch = pad([{"input_ids": ids} for ids, _ in parts], self.tokenizer, self.model.device)
        states = self.model(**batch).last_hidden_state.to("cpu", torch.float32).numpy()
        return [
            np.add.reduceat(row[: len(ids) - 1], firsts)
            / np.diff([*firsts, len(ids) - 1])[:, None].astype("f")
            for row, (ids, firsts) in zip(states, parts, strict=True)
        ]


@dataclass
class Probe:
    """A word's score: weight · unit((vector - mean) / scale) + bias + hint_weight x its hint."""

    mean: np.ndarray
    scale: np.ndarray
    weight: np.ndarray
    bias: float
    hint_weight: float
    lexicon: Lexicon = field(default_factory=dict)
    wholes: list[str] = field(default_factory=list)  # what its hints were made with
    halved: bool = False  # whether it reads the halved encoder's vectors

    def scores(
        self, sentences: Sequence[Review], vectors: np.ndarray, hint: np.ndarray, run: np.ndarray
    ) -> np.ndarray:
        """Above zero for the words of aspects."""
        alone = _unit(vectors, self.mean, self.scale) @ self.weight + self.bias + self.hint_weight * hint
        nouns = [word.lower().removesuffix("s") for sentence in sentences for word in words_of(sentence)]
        factor, offset = np.array([self.lexicon.get(noun, (1, 0)) for noun in nouns]).reshape(-1, 2).T
        return by_run(np.where(run > 0, factor * alone + offset, alone), run)


def word_hints(sentences: Sequence[Review], hinted: Sequence[Hinted]) -> tuple[np.ndarray, np.ndarray]:
    """For every word: its hint, and a number that it shares with the other words of its noun run (or 0)."""
    total = sum(len(sentence.words) for sentence in sentences)
    hint, run, offset = np.full(total, OTHER_WORDS), np.zeros(total, dtype=int), 0
    for sentence, each in zip(sentences, hinted, strict=True):
        for (first, stop), points in zip(each.runs, each.points, strict=True):
            hint[offset + first : offset + stop], run[offset + first : offset + stop] = (
                points,
                offset + first + 1,
            )
        offset += len(sentence.words)
    return hint, run


def by_run(scores: np.ndarray, run: np.ndarray) -> np.ndarray:
    """A noun run stands or falls as a whole, on its words' mean score."""
    means = np.bincount(run, scores) / np.maximum(np.bincount(run), 1)
    return np.where(run > 0, means[run], scores)


def _unit(vectors: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    features = vectors - mean
    features /= scale
    features /= np.linalg.norm(features, axis=1, keepdims=True) + 1e-9
    return features


def spans_from(sentences: Sequence[Review], scores: np.ndarray) -> list[dict[Span, float]]:
    """Each sentence's stretches of words that score above zero, with how sure we are of each."""
    found, offset = [], 0
    for sentence in sentences:
        row, spans = scores[offset : offset + len(sentence.words)], {}
        offset += len(sentence.words)
        is_word = [any(map(str.isalnum, sentence.text[start:end])) for start, end in sentence.words]
        separator = np.array([sentence.text[start:end] in ",;" for start, end in sentence.words], dtype=bool)
        for first, stop in stretches((row > 0) & ~separator):
            if inside := [i for i in range(first, stop) if is_word[i]]:
                span = (sentence.words[inside[0]][0], sentence.words[inside[-1]][1])
                spans[span] = float(expit(2 * row[inside].mean()))
        found.append(spans)
    return found
