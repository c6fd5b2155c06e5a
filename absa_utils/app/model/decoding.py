"""What one pass of the network says about a review: its aspects, their sentiments, and its verdict."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import softmax

from absa_utils.app.model.network import ANSWER, SENTIMENT, TAG, TAGS, VERDICT, VERDICTS, Network
from absa_utils.app.model.passages import Passage, passages
from absa_utils.app.model.words import Word, ends_sentence, words_in
from absa_utils.reviews import SENTIMENTS, Span, normalise, tags_to_spans


@dataclass(frozen=True)
class Reading:
    text: str
    words: list[Span]
    logits: np.ndarray  # (words, 12)
    verdict: str | None

    def inside(self, span: Span) -> range:
        """The positions of the words that a span touches."""
        first = bisect_right(self.words, span[0], key=lambda word: word[1])
        last = bisect_left(self.words, span[1], key=lambda word: word[0])
        return range(first, last)

    def spans(self) -> dict[Span, float]:
        """The aspects, with how sure each is."""
        outside = softmax(self.logits[:, TAG], axis=1)[:, 0]
        found = {}
        for start, end in tags_to_spans(self.words, self._tags()):
            term = self.text[start:end].rstrip(" -,:/(")
            if any(map(str.isalpha, term)):
                span = (start, start + len(term))
                found[span] = float(1 - outside[self.inside(span)].mean())
        return found

    def _tags(self) -> list[str]:
        tags = best_tags(self.logits[:, TAG])
        for i in range(1, len(tags)):
            gap = self.text[self.words[i - 1][1] : self.words[i][0]]
            if tags[i] == "I" and gap.strip(" \t\xa0"):
                tags[i] = "B"  # no aspect runs on over markup or a line break
            elif tags[i] == "B" and not gap and (self.logits[i] == self.logits[i - 1]).all():
                tags[i] = "I"  # one token holds both words, as it may two Chinese characters
        return tags

    def about(self, spans: Sequence[Span]) -> np.ndarray:
        """The chances of each sentiment, over one aspect's mentions. A neutral mention counts little."""
        logits = [self.logits[self.inside(span), SENTIMENT].mean(axis=0) for span in spans]
        chances = softmax(logits, axis=1)  # (mentions, 3)
        return np.average(chances, axis=0, weights=chances[:, :2].sum(axis=1))


def best_tags(logits: np.ndarray) -> list[str]:
    """The likeliest tags in which no I comes first or after an O, by Viterbi's algorithm."""
    ending_in = np.array([0, -np.inf, -np.inf])  # the best score so far that ends in O, in B and in I
    choices = []
    for row in logits:
        before = [ending_in.argmax(), ending_in.argmax(), 1 + ending_in[1:].argmax()]
        ending_in = ending_in[before] + row
        choices.append(before)
    tags = [ending_in.argmax()]
    for before in reversed(choices):
        tags.append(before[tags[-1]])
    return [TAGS[tag] for tag in reversed(tags[:-1])]


def said_once(words: list[Word]) -> list[Word]:
    """The words without the sentences that they repeat, as a review may its title."""
    kept: list[Word] = []
    seen = set()
    first = 0
    for i in range(1, len(words) + 1):
        if ends_sentence(words, i):
            sentence = normalise("".join(word.form for word in words[first:i]))
            if sentence not in seen:
                kept += words[first:i]
            seen.add(sentence)
            first = i
    return kept


def read(network: Network, texts: Sequence[str], in_context: bool = False) -> list[Reading]:
    """One reading for each text. A sentence that is repeated counts once towards the verdict.

    Each sentence is read alone or, with `in_context`, together with its neighbours.
    """
    apart = network.edition > 1 and not in_context
    words = [words_in(text, network.edition) for text in texts]
    versions = words + [said_once(each) for each in words]
    split = [list(passages(version, network.edition, apart)) for version in versions]
    logits = _passage_logits(network, split, [None] * len(split))
    whole, once = logits[: len(texts)], logits[len(texts) :]
    if apart:
        _read_on(network, split[: len(texts)], whole)

    readings = []
    for i, text in enumerate(texts):
        of_words = np.concatenate([np.empty((0, ANSWER.stop)), *(passage[1:] for passage in whole[i])])
        readings.append(Reading(text, [word.span for word in words[i]], of_words, _verdict(once[i])))
    return readings


def _read_on(network: Network, split: list[list[Passage]], logits: list[list[np.ndarray]]) -> None:
    """Judge each neutral aspect again, in place, with the next passage: "I had the trout. It was dry"."""
    places, longer = [], []
    for review, found in zip(split, logits, strict=True):
        for i, (passage, following) in enumerate(pairwise(review)):
            if _in_neutral_aspect(found[i]).any():
                places.append((found, i))
                longer.append(Passage(f"{passage.text} {following.text}", passage.starts))

    second_readings = network.read([(passage, None) for passage in longer])
    for (found, i), second in zip(places, second_readings, strict=True):
        neutral = _in_neutral_aspect(found[i])
        found[i] = found[i].copy()  # another review may have the same passage
        found[i][neutral, SENTIMENT] = second[neutral, SENTIMENT]


def _in_neutral_aspect(logits: np.ndarray) -> np.ndarray:
    """True or false for each row of a passage's logits."""
    in_aspect = logits[:, TAG].argmax(axis=1) != TAGS.index("O")
    in_aspect[0] = False  # [CLS]
    neutral = logits[:, SENTIMENT].argmax(axis=1) == SENTIMENTS.index("neutral")
    return in_aspect & neutral


def ask(network: Network, pairs: Sequence[tuple[str, str]]) -> list[np.ndarray]:
    """The logits of the four answers for each (text, aspect), from the passage most likely to discuss it."""
    best = []
    split = [list(passages(words_in(text, network.edition), network.edition)) for text, _ in pairs]
    for logits in _passage_logits(network, split, [aspect for _, aspect in pairs]):
        answers = [passage[0, ANSWER] for passage in logits]
        best.append(min(answers, key=lambda answer: softmax(answer)[-1]))
    return best


def _passage_logits(
    network: Network, split: list[list[Passage]], aspects: Sequence[str | None]
) -> list[list[np.ndarray]]:
    """For each review, the logits of each of its passages. With an aspect, they answer a question on it."""
    rows = [[(passage, aspect) for passage in review] for review, aspect in zip(split, aspects, strict=True)]
    found = iter(network.read([each for row in rows for each in row]))
    return [[next(found) for _ in row] for row in rows]


def _verdict(logits: list[np.ndarray]) -> str | None:
    passed = set()
    for passage in logits:
        passed |= {name for name, logit in zip(VERDICTS, passage[0, VERDICT], strict=True) if logit > 0}
    if len(passed) > 1:
        return "mixed"
    return passed.pop() if passed else None
