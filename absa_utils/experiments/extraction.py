"""The stages of one extraction run (Korat et al.), and of one tuning trial."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from absa_utils.candidates import load_spacy
from absa_utils.data import few_shot, load_pate, load_sample
from absa_utils.experiments.pretraining import sample_domain
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Extraction, Tuning
from absa_utils.metrics import match_scores
from absa_utils.pate import Pate
from absa_utils.reviews import ReadLabels, Review, Span
from absa_utils.schedules import Schedule, as_released
from absa_utils.tagger import Tagger
from absa_utils.tuning import multi_splits

Answers = dict[Review, tuple[list[Span], list[Span]]]  # the spans proposed, and those accepted
Tests = dict[str, list[Review]]  # by the name of their split


def load_data(settings: Extraction, read_labels: ReadLabels) -> tuple[list[Review], Tests]:
    """The labelled sentences, and the test sets."""
    if settings.spacy_model:
        load_spacy(settings.spacy_model)  # fail now, and not after pre-training
    domain, tuning = settings.domain, isinstance(settings, Tuning)
    if settings.train_file and settings.test_file:
        pool, tests = read_labels(settings.train_file), {"own": read_labels(settings.test_file)}
    elif settings.scale == "smoke":
        domain = sample_domain(domain)
        pool, tests = load_sample(domain, "train"), {"pate": load_sample(domain, "test")}
    elif settings.split == "dev" and not tuning:
        pool, tests = load_pate(domain, "dev_train"), {"dev": load_pate(domain, "dev")}
    else:
        pool, tests = load_pate(domain, "pool"), {"pate": load_pate(domain, "test")}
        if domain == "restaurants":  # 27% of this test set is also in its training split
            tests["pate_dedup"] = load_pate(domain, "test_dedup")
    n = len(pool) if settings.n == "full" else settings.n
    sample = few_shot(pool, min(n, len(pool)) if settings.scale == "smoke" else n, settings.seed)
    return (pool[: len(sample)], {}) if tuning else (sample, tests)


def build(settings: Extraction, weights: str) -> Pate | Tagger:
    released = settings.follow == "code"

    def schedule(*budget: Any, weight_decay: float = 0.0) -> Schedule:
        plain = Schedule(*budget, warmup=settings.warmup or 0, clip=settings.clip, weight_decay=weight_decay)
        return as_released(plain) if released else plain

    budget = (settings.steps, settings.learning_rate, settings.batch_size)
    if settings.method == "baseline":
        return Tagger(schedule(*budget, weight_decay=0.01), weights)
    assert settings.spacy_model
    # The tagger starts from the stock weights: only the prompt model gets continued pre-training.
    tagger = Tagger(schedule(settings.tagger_steps, settings.tagger_learning_rate), settings.model)
    prompt = settings.prompts[0]
    return Pate(schedule(*budget), weights, prompt, tagger, settings.spacy_model, see_padding=released)


def fit(run: Run, settings: Extraction, weights: str, sample: list[Review]) -> Pate | Tagger:
    run.saw(sample)
    run.details["aspects_in_sample"] = sum(len(review.spans) for review in sample)
    with run.stage("training"):
        return build(settings, weights).fit(sample, settings.seed)


def evaluate(run: Run, settings: Extraction, model: Pate | Tagger, tests: Tests) -> pd.DataFrame:
    """Add the scores to the run; for PATE also those without neural candidates. Returns the mistakes."""
    methods = {"pate": True, "pate_no_neural_ace": False}  # the paper's names: does each use the tagger?
    if not settings.needs:
        methods = {"baseline" if settings.method == "baseline" else "pate_no_cpt": True}
    # `pate_dedup` is a part of the test set, so one reading of each sentence serves both.
    distinct = list(dict.fromkeys(review for reviews in tests.values() for review in reviews))
    with run.stage("evaluation"):
        answers = {method: _extract(model, distinct, neural) for method, neural in methods.items()}
    mistakes = []
    for split, reviews in tests.items():
        run.saw(reviews)
        for method, answer in answers.items():
            _add(run, settings, reviews, answer, method=method, split=split)
            mistakes += [(method, split, *row) for r in reviews for row in _mistakes(r, *answer[r])]
    return pd.DataFrame(mistakes, columns=["method", "split", "mistake", "id", "span", "term", "text"])


def tune(run: Run, settings: Tuning, weights: str, labelled: list[Review]) -> list[Sequence[float]]:
    """Train and score on each of the `k` splits. Returns the training curves."""
    run.saw(labelled)
    curves = []
    with run.stage("training"):
        for fold, (train, dev) in enumerate(multi_splits(labelled, settings.k)):
            model = build(settings, weights).fit(train, settings.seed)
            _add(run, settings, dev, _extract(model, dev), split="dev", fold=fold)
            curves.append(model.losses)
    return curves


def _extract(model: Pate | Tagger, reviews: list[Review], neural: bool = True) -> Answers:
    candidates = model.candidates(reviews, neural) if isinstance(model, Pate) else model.predict(reviews)
    found = model.accept(reviews, candidates) if isinstance(model, Pate) else candidates
    return dict(zip(reviews, zip(candidates, found, strict=True), strict=True))


def _mistakes(review: Review, proposed: list[Span], accepted: list[Span]) -> Iterator[tuple]:
    for span in sorted(set(accepted) ^ set(review.spans)):
        kind = "spurious" if span in accepted else "rejected" if span in proposed else "not proposed"
        yield kind, review.id, span, review.text[slice(*span)], review.text


def _add(run: Run, settings: Extraction, reviews: list[Review], answers: Answers, **columns: Any) -> None:
    candidates, found = [answers[r][0] for r in reviews], [answers[r][1] for r in reviews]
    gold = [review.spans for review in reviews]
    scores = match_scores(gold, found)
    if settings.method == "pate":
        scores["candidate_recall"] = match_scores(gold, candidates)["recall"]
    said = [(r.id, s, None, "yes" if s in answers[r][1] else "no") for r in reviews for s in answers[r][0]]
    domains = {"train_domain": settings.domain, "test_domain": settings.domain}
    run.add(scores, said, task="ate", n_unit="sentences", **domains, **columns)
