"""Run a method that is not the papers': hide the answers from it, and check those that it gives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import transformers

from absa_utils.candidates import unlabelled, with_words
from absa_utils.experiments import own_methods
from absa_utils.experiments.settings import FewShot
from absa_utils.reviews import SENTIMENTS, Aspect, Example, Review, Span


class Guest:
    """Stands between a run and the method. Sentiment and extraction differ only in `predict`."""

    analyzer_method: type

    def __init__(self, settings: FewShot) -> None:
        transformers.set_seed(settings.seed)  # of Python, NumPy and PyTorch, for a method that sets none
        self.name, options = settings.method, settings.options or {}
        if self.name == "analyzer":
            self.method = self.analyzer_method(**options)
        else:
            self.method = own_methods.build(self.name, options)
        if settings.save_to and not hasattr(self.method, "save"):
            raise TypeError(f"{self.name} has no `save(folder)`, which save_to needs.")

    @property
    def losses(self) -> Sequence[float]:
        return list(getattr(self.method, "losses", ()))

    def fit(self, sample: Sequence[Any], seed: int) -> Self:
        self.method.fit(list(sample), seed)
        return self

    def save(self, folder: Path) -> None:
        self.method.save(folder)

    def ask(self, questions: list[Any]) -> list[Any]:
        answers = self.method.predict(list(questions))
        if not hasattr(answers, "__iter__"):
            raise TypeError(f"{self.name}.predict must return a list, not {answers!r}.")
        answers = list(answers)
        if len(answers) != len(questions):
            raise ValueError(f"{self.name}.predict gave {len(answers)} answers for {len(questions)} inputs.")
        return answers


class AnalyzerMethod:
    """The analyzer, through its public interface, in the shape of a method of your own."""

    def __init__(self, **options: Any) -> None:
        from absa_utils import Analyzer  # the public name, which loads app/ only now

        self.analyzer = Analyzer(**options)

    def save(self, folder: Path) -> None:
        self.analyzer.save(folder)


class AnalyzerSentiment(AnalyzerMethod):
    def fit(self, examples: list[Example], seed: int) -> None:
        aspects = defaultdict(list)
        for example in examples:
            aspects[example.id, example.text].append(Aspect(example.aspect, example.span, example.label))
        reviews = [Review(name, text, tuple(found)) for (name, text), found in aspects.items()]
        self.analyzer.fit(reviews, seed=seed, complete=False)  # a sample holds only some of a text's aspects

    def predict(self, examples: list[Example]) -> list[str]:
        texts, aspects = [each.text for each in examples], [each.aspect for each in examples]
        sentiments = self.analyzer.classify(texts, aspects)["sentiment"]
        return sentiments.fillna("neutral").tolist()  # it gives none for a text with nothing to read


class AnalyzerExtraction(AnalyzerMethod):
    def fit(self, reviews: list[Review], seed: int) -> None:
        if any(review.spans for review in reviews):  # else there is nothing that it could learn
            self.analyzer.fit(reviews, seed=seed)

    def predict(self, reviews: list[Review]) -> list[list[Span]]:
        rows = self.analyzer.analyze([review.text for review in reviews]).dropna(subset=["start", "end"])
        spans: list[list[Span]] = [[] for _ in reviews]
        for index, start, end in zip(rows["review_index"], rows["start"], rows["end"], strict=True):
            spans[index].append((start, end))
        return spans


class SentimentGuest(Guest):
    analyzer_method = AnalyzerSentiment

    def predict(self, examples: Sequence[Example]) -> list[str]:
        labels = self.ask([replace(example, label=None) for example in examples])
        for label in labels:
            if not isinstance(label, str) or label not in SENTIMENTS:
                raise ValueError(f"{self.name}.predict gave {label!r}, not one of {', '.join(SENTIMENTS)}.")
        return [str(label) for label in labels]


class ExtractionGuest(Guest):
    analyzer_method = AnalyzerExtraction

    def fit(self, sample: Sequence[Review], seed: int) -> Self:
        return super().fit([with_words(review) for review in sample], seed)

    def predict(self, reviews: Sequence[Review]) -> list[list[Span]]:
        answers = self.ask([unlabelled(review) for review in reviews])
        return [self.spans(answer, review) for answer, review in zip(answers, reviews, strict=True)]

    def spans(self, answer: Any, review: Review) -> list[Span]:
        try:
            pairs = [(start, end) for start, end in answer]
        except (TypeError, ValueError) as error:
            message = f"{self.name}.predict must give a list of (start, end) for each text, not {answer!r}."
            raise ValueError(message) from error
        for start, end in pairs:
            whole_numbers = isinstance(start, Integral) and isinstance(end, Integral)
            if not whole_numbers or not 0 <= int(start) < int(end) <= len(review.text):
                raise ValueError(f"{self.name}.predict gave {(start, end)}, no span of text {review.id}.")
        return sorted({(int(start), int(end)) for start, end in pairs})
