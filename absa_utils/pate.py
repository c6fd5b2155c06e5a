"""PATE (Korat et al. 2022): propose candidates, then ask a masked language model yes or no about each."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from absa_utils.candidates import SPACY_MODEL, fuse, noun_runs, training_candidates, unlabelled, with_words
from absa_utils.cloze import ClozeScorer
from absa_utils.prompts import PATE_PROMPTS, Prompt
from absa_utils.reviews import Example, Review, Span, as_reviews, overlap
from absa_utils.schedules import Schedule
from absa_utils.support import saved
from absa_utils.support.checkpoints import ROBERTA
from absa_utils.tagger import Tagger


def question(review: Review, span: Span, answer: str | None = None) -> Example:
    """The candidate goes into the pattern as its words joined by spaces."""
    words = [review.text[start:end] for start, end in review.words if overlap((start, end), span)]
    return Example(review.text, " ".join(words), answer, span, review.id)


class Pate:
    """For continued pre-training, pass the folder that a `Pretrainer` saved as `model`.

    Without a `tagger`, the only candidates are noun runs. `pattern` is one of the paper's, or a `Prompt`
    with the labels `yes` and `no`. `see_padding` attends to padding, as the authors' released code does.
    """

    def __init__(
        self,
        schedule: Schedule,
        model: str = ROBERTA,
        pattern: str | Prompt = "P0",
        tagger: Tagger | None = None,
        spacy_model: str = SPACY_MODEL,
        device: str | None = None,
        see_padding: bool = False,
    ) -> None:
        self.prompt = PATE_PROMPTS[pattern] if isinstance(pattern, str) else pattern
        self.schedule, self.name, self.see_padding = schedule, model, see_padding
        self.tagger, self.spacy_model, self.device = tagger, spacy_model, device

    def training_examples(self, reviews: Sequence[Review]) -> list[Example]:
        reviews = [with_words(review) for review in reviews]
        return [
            question(review, span, answer)
            for review, nouns in zip(reviews, noun_runs(reviews, self.spacy_model), strict=True)
            for span, answer in training_candidates(review.spans, nouns)
        ]

    def fit(self, reviews: Sequence[Review], seed: int = 0) -> Self:
        self.scorer = ClozeScorer(self.name, self.prompt, self.device, 128, self.see_padding)
        self.examples = [example for example in self.training_examples(reviews) if self._fits(example)]
        if self.tagger:
            self.tagger.fit(reviews, seed)
        self.scorer.fit(self.examples, self.schedule, seed)
        self.losses = self.scorer.losses
        self._answers: dict[Example, str] = {}  # the ablation without a tagger asks mostly the same questions
        return self

    def candidates(self, reviews: Sequence[Review], neural: bool = True) -> list[list[Span]]:
        reviews = [unlabelled(review) for review in reviews]
        nouns = noun_runs(reviews, self.spacy_model)
        if not (neural and self.tagger):
            return nouns
        tagged = self.tagger.predict(reviews, candidates=True)
        return [fuse(review.words, a + b) for review, a, b in zip(reviews, nouns, tagged, strict=True)]

    def accept(self, reviews: Sequence[Review], candidates: Sequence[Sequence[Span]]) -> list[list[Span]]:
        """Keep the candidates for which Yes beats No. There is no tuned threshold."""
        pairs = zip(map(unlabelled, reviews), candidates, strict=True)
        asked = [{span: question(review, span) for span in spans} for review, spans in pairs]
        new = [example for row in asked for example in row.values() if example not in self._answers]
        new = [example for example in new if self._fits(example)]
        self._answers.update(zip(new, self.scorer.predict(new), strict=True))
        return [[span for span in row if self._answers.get(row[span]) == "yes"] for row in asked]

    def _fits(self, example: Example) -> bool:
        """In a long review, a fused candidate can outgrow the prompt. It is no aspect, and is not asked."""
        try:
            self.scorer.encode(example)
        except ValueError:
            return False
        return True

    def predict(self, reviews: Iterable[Review | str]) -> list[list[Span]]:
        """The aspects of each review or plain text, as (start, end) in its characters."""
        asked = as_reviews(reviews)
        return self.accept(asked, self.candidates(asked))

    def save(self, folder: str | Path) -> None:
        settings = {"schedule": self.schedule, "spacy_model": self.spacy_model, "tagger": bool(self.tagger)}
        with saved.writing(folder, Pate, settings) as scratch:
            self.scorer.save(scratch / "prompt")
            if self.tagger:
                self.tagger.save(scratch / "tagger")

    @classmethod
    def load(cls, folder: str | Path, device: str | None = None) -> Self:
        path, settings = saved.read(folder, Pate)
        scorer = ClozeScorer.load(path / "prompt", device)
        tagger = Tagger.load(path / "tagger", device) if settings["tagger"] else None
        schedule, spacy_model = Schedule(**settings["schedule"]), settings["spacy_model"]
        pate = cls(
            schedule, str(path / "prompt"), scorer.prompt, tagger, spacy_model, device, scorer.see_padding
        )
        pate.scorer, pate._answers = scorer, {}
        return pate
