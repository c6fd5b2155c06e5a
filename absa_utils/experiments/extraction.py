"""The stages of one extraction run (Korat et al.), and of one tuning trial."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from absa_utils.candidates import load_spacy
from absa_utils.data import few_shot, load_pate, load_sample
from absa_utils.experiments import learned, own_data
from absa_utils.experiments.guests import ExtractionGuest
from absa_utils.experiments.pretraining import sample_domain
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Extraction, Tuning
from absa_utils.metrics import match_scores
from absa_utils.pate import Pate
from absa_utils.reviews import ReadLabels, Review, Span
from absa_utils.schedules import Schedule, as_released
from absa_utils.tagger import Tagger
from absa_utils.tuning import multi_splits


class Answer(NamedTuple):
    proposed: list[Span]
    accepted: list[Span]


Answers = dict[Review, Answer]
Tests = dict[str, list[Review]]  # by the name of their split
Extractor = Pate | Tagger | ExtractionGuest


def load_data(settings: Extraction, read_labels: ReadLabels) -> tuple[list[Review], Tests]:
    """The labelled sentences, and the test sets. A tuning trial has the pool's first sentences, and none."""
    if settings.spacy_model:
        load_spacy(settings.spacy_model)  # fail now, and not after pre-training
    pool, tests = _pool_and_tests(settings, read_labels)
    sample = few_shot(pool, settings.sample_size(len(pool)), settings.seed)
    if isinstance(settings, Tuning):
        return pool[: len(sample)], {}
    if not any(review.spans for reviews in tests.values() for review in reviews):
        raise ValueError(f"The {settings.split} data of {settings.domain} has no aspect to test on.")
    return sample, tests


def _pool_and_tests(settings: Extraction, read_labels: ReadLabels) -> tuple[list[Review], Tests]:
    domain, tuning = settings.domain, isinstance(settings, Tuning)
    if settings.train_file and tuning:
        return read_labels(settings.train_file), {}
    if settings.train_file:
        pool, test, _ = own_data.load(settings, read_labels)
        return pool, {own_data.split_name(settings): test}
    if settings.scale == "smoke":
        domain = sample_domain(domain)
        return load_sample(domain, "train"), {"pate": load_sample(domain, "test")}
    if settings.split == "dev" and not tuning:
        return load_pate(domain, "dev_train"), {"dev": load_pate(domain, "dev")}
    tests = {"pate": load_pate(domain, "test")}
    if domain == "restaurants":  # 27% of this test set is also in its training split
        tests["pate_dedup"] = load_pate(domain, "test_dedup")
    return load_pate(domain, "pool"), tests


def build(settings: Extraction, weights: str) -> Extractor:
    if settings.own_method:
        return ExtractionGuest(settings)
    released = settings.follow == "code"

    def schedule(*budget: Any, weight_decay: float = 0.0) -> Schedule:
        plain = Schedule(*budget)
        plain = replace(plain, warmup=settings.warmup or 0, clip=settings.clip, weight_decay=weight_decay)
        return as_released(plain) if released else plain

    budget = (settings.steps, settings.learning_rate, settings.batch_size)
    if settings.method == "baseline":
        return Tagger(schedule(*budget, weight_decay=0.01), weights)
    assert settings.spacy_model
    # The tagger starts from the stock weights: only the prompt model gets continued pre-training.
    tagger = Tagger(schedule(settings.tagger_steps, settings.tagger_learning_rate), settings.model)
    prompt = settings.prompts[0]
    return Pate(schedule(*budget), weights, prompt, tagger, settings.spacy_model, see_padding=released)


def fit(run: Run, settings: Extraction, weights: str, sample: list[Review]) -> Extractor:
    run.saw(sample)
    run.details["aspects_in_sample"] = sum(len(review.spans) for review in sample)
    run.model = model = build(settings, weights)
    with run.stage("training"):
        model.fit(sample, settings.seed)
    if isinstance(model, Pate):  # what it trains on is its yes-or-no questions
        learned.check_labels(run, model.scorer, model.examples)
    else:
        learned.check_spans(run, model, sample)
    return model


def evaluate(run: Run, settings: Extraction, model: Extractor, tests: Tests) -> pd.DataFrame:
    """Add the scores to the run; for PATE also those without neural candidates. Returns the mistakes."""
    # `pate_dedup` is a part of the test set, so one reading of each sentence serves both.
    distinct = list(dict.fromkeys(review for reviews in tests.values() for review in reviews))
    with run.stage("evaluation"):
        answers = {method: _extract(model, distinct, neural) for method, neural in _rows(settings).items()}
    mistakes = []
    for split, reviews in tests.items():
        run.saw(reviews)
        for method, answer in answers.items():
            _add(run, settings, reviews, answer, method=method, split=split)
            for review in reviews:
                mistakes += [(method, split, *row) for row in _mistakes(review, answer[review])]
    return pd.DataFrame(mistakes, columns=["method", "split", "mistake", "id", "span", "term", "text"])


def tune(run: Run, settings: Tuning, weights: str, labelled: list[Review]) -> list[Sequence[float]]:
    """Train and score on each of the `k` splits. Returns the training curves."""
    run.saw(labelled)
    curves: list[Sequence[float]] = []
    with run.stage("training"):
        for fold, (train, dev) in enumerate(multi_splits(labelled, settings.k)):
            model = build(settings, weights).fit(train, settings.seed)
            _add(run, settings, dev, _extract(model, dev), split="dev", fold=fold)
            curves.append(model.losses)
    return curves


def _rows(settings: Extraction) -> dict[str, bool]:
    """The paper's names for what a run yields, and whether each has the neural candidates."""
    if settings.method != "pate":
        return {settings.method: True}
    if not settings.needs:
        return {"pate_no_cpt": True}
    return {"pate": True, "pate_no_neural_ace": False}


def _extract(model: Extractor, reviews: list[Review], neural: bool = True) -> Answers:
    if isinstance(model, Pate):
        proposed = model.candidates(reviews, neural)
        accepted = model.accept(reviews, proposed)
    else:
        proposed = accepted = model.predict(reviews)
    return dict(zip(reviews, map(Answer, proposed, accepted), strict=True))


def _mistakes(review: Review, answer: Answer) -> Iterator[tuple]:
    for span in sorted(set(answer.accepted) ^ set(review.spans)):
        if span in answer.accepted:
            kind = "spurious"
        elif span in answer.proposed:
            kind = "rejected"
        else:
            kind = "not proposed"
        yield kind, review.id, span, review.text[slice(*span)], review.text


def _add(run: Run, settings: Extraction, reviews: list[Review], answers: Answers, **columns: Any) -> None:
    gold = [review.spans for review in reviews]
    scores = match_scores(gold, [answers[review].accepted for review in reviews])
    if settings.method == "pate":
        proposed = [answers[review].proposed for review in reviews]
        scores["candidate_recall"] = match_scores(gold, proposed)["recall"]
    said = []
    for review in reviews:
        for span in answers[review].proposed:
            said.append((review.id, span, None, "yes" if span in answers[review].accepted else "no"))
    domains = {"train_domain": settings.domain, "test_domain": settings.domain}
    run.add(scores, said, task="ate", n_unit="sentences", **domains, **columns)
