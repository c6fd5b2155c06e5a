"""The analyzer's model as a whole: it sends each review to the adapter that knows its language."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from absa_utils.app.model.answering import Model, Row
from absa_utils.app.model.fitting import are_whole_reviews, learn
from absa_utils.app.model.languages import is_foreign, mostly_foreign
from absa_utils.app.model.words import words_in
from absa_utils.app.saving import ADAPTERS, saving
from absa_utils.reviews import Review, Span

T = TypeVar("T")


class Router:
    """`main` reads every review, unless there is a `foreign` model for those that are clearly not English."""

    trained_on: frozenset[str] = frozenset()  # hashes of the labelled texts

    def __init__(self, main: Model, foreign: Model | None = None) -> None:
        self.main, self.foreign = main, foreign
        self.all_foreign = False  # whether `fit` found its labels mostly not English

    @classmethod
    def shipped(cls, device: str) -> Self:
        return cls(Model(ADAPTERS["english"], device), Model(ADAPTERS["multilingual"], device))

    def found(self, texts: Sequence[str]) -> list[list[Row]]:
        return self._each(texts, texts, Model.found)

    def named(self, pairs: Sequence[tuple[str, str]], discussed: bool) -> list[Row]:
        texts = [text for text, _ in pairs]
        return self._each(pairs, texts, lambda model, share: model.named(share, discussed))

    def judge(self, reviews: Sequence[Review]) -> list[list[Row]]:
        return self._each(reviews, [review.text for review in reviews], Model.judge)

    def candidates(self, reviews: Sequence[Review]) -> list[list[Span]]:
        """The labelled spans that could be found at all: those that are a run of whole words."""
        possible = []
        for review in reviews:
            words = words_in(review.text)
            starts = {word.span[0] for word in words}
            ends = {word.span[1] for word in words}
            possible.append([(start, end) for start, end in review.spans if start in starts and end in ends])
        return possible

    def fit(self, reviews: Sequence[Review], marked: Sequence[Review], seed: int) -> None:
        """Each model learns from the texts that it would read. Only the `marked` ones list every aspect."""
        texts = [review.text for review in reviews]
        all_foreign = self.foreign is not None and mostly_foreign(texts)
        complete = set(marked)
        learnt: dict[Model, dict[str, Any]] = {}
        for model, places in self._shares(texts, all_foreign).items():
            share = [reviews[i] for i in places]
            if any(review.aspects for review in share):
                tagged = complete.intersection(share)
                learnt[model] = {
                    "fitted": learn(model, share, tagged, seed),
                    "sentiment_only": not tagged,
                    "in_context": are_whole_reviews(tagged),
                }

        # Only now does anything change, so a fit that is interrupted leaves the model as it was.
        self.all_foreign = all_foreign
        for model in self._models().values():
            model.use(**learnt.get(model, {"fitted": None}))

    def save(self, path: str | Path) -> None:
        """The foreign model's encoder is large, so it is left to the hub unless that model was fitted."""
        models = self._models()
        settings = {
            "adapters": {name: model.about for name, model in models.items()},
            "sentiment_only": {name: model.sentiment_only for name, model in models.items()},
            "all_foreign": self.all_foreign,
            "trained_on": sorted(self.trained_on),
        }
        with saving(path, settings) as folder:
            self.main.save(folder / "main", with_encoder=not self.all_foreign)
            if self.foreign:
                self.foreign.save(folder / "foreign", with_encoder=bool(self.foreign.fitted))

    @classmethod
    def load(cls, folder: Path, manifest: dict[str, Any], device: str) -> Self:
        if manifest["format"] == 3:  # one model, in the folder itself
            router = cls(Model.load(folder, device, manifest["sentiment_only"]))
        else:
            flags = manifest["sentiment_only"]
            router = cls(**{name: Model.load(folder / name, device, flags[name]) for name in flags})
            router.all_foreign = manifest["all_foreign"]
        router.trained_on = frozenset(manifest["trained_on"])
        return router

    def _models(self) -> dict[str, Model]:
        if self.foreign:
            return {"main": self.main, "foreign": self.foreign}
        return {"main": self.main}

    def _shares(self, texts: Sequence[str], all_foreign: bool) -> dict[Model, list[int]]:
        """The positions of the texts that each model reads."""
        shares: dict[Model, list[int]] = {}
        for i, text in enumerate(texts):
            model = self.foreign if self.foreign and (all_foreign or is_foreign(text)) else self.main
            shares.setdefault(model, []).append(i)
        return shares

    def _each(self, items: Sequence[T], texts: Sequence[str], ask: Callable[[Model, list[T]], list]) -> list:
        """Ask each model about its share of the items, and put the answers back in order."""
        answers: dict[int, Any] = {}
        for model, places in self._shares(texts, self.all_foreign).items():
            answers.update(zip(places, ask(model, [items[i] for i in places]), strict=True))
        return [answers[i] for i in range(len(items))]
