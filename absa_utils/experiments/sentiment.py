"""The stages of one sentiment run (Seoh et al.): one trained model, and every evaluation that it yields."""

from copy import copy
from typing import Any, NamedTuple

import pandas as pd

from absa_utils.baselines import HeadScorer
from absa_utils.cloze import ClozeScorer
from absa_utils.data import few_shot, load_sample, load_semeval
from absa_utils.entailment import EntailmentScorer
from absa_utils.experiments import learned, own_data
from absa_utils.experiments.guests import SentimentGuest
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Sentiment
from absa_utils.metrics import sentiment_scores
from absa_utils.reviews import Example, ReadLabels, Review, sentiment_examples
from absa_utils.schedules import sentiment_schedule
from absa_utils.scorer import Scorer

SMOKE_SENTENCES = 8  # of the bundled sample, to train on and to test on
DEV_SPLITS = {"train": "dev_train", "test": "dev"}


class TestSet(NamedTuple):
    task: str  # atsc for aspect terms, acsc for categories
    domain: str
    examples: list[Example]
    things: bool = False  # ask about "things" in place of the aspect


def load_data(settings: Sentiment, read_labels: ReadLabels) -> tuple[list[Example], list[TestSet]]:
    """The few-shot sample, and the test sets: in-domain, cross-domain, categories and "things"."""
    if settings.test_file:
        train, test, _ = own_data.load(settings, read_labels)
        by_domain = {settings.domain: test}
    else:
        train = _benchmark(settings, settings.domain, "train") if settings.n else []
        domains = [settings.test_domain] if settings.test_domain else settings.domains
        by_domain = {domain: _benchmark(settings, domain, "test") for domain in domains}
    sample = _sample(settings, sentiment_examples(train))
    tests = [test for domain in by_domain for test in _test_sets(settings, domain, by_domain[domain])]
    if not tests[0].examples:
        raise ValueError(f"The {settings.split} data of {settings.domain} has no sentiment to test on.")
    return sample, tests


def _benchmark(settings: Sentiment, domain: str, split: str) -> list[Review]:
    if settings.scale == "smoke":
        return load_sample(domain, split)[:SMOKE_SENTENCES]
    return load_semeval(domain, DEV_SPLITS[split] if settings.split == "dev" else split)


def _sample(settings: Sentiment, pool: list[Example]) -> list[Example]:
    if settings.n == 0:
        return []
    if not pool:
        raise ValueError(f"{settings.train_file} has no aspect with a sentiment to train on.")
    return few_shot(pool, settings.sample_size(len(pool)), settings.seed)


def _test_sets(settings: Sentiment, domain: str, reviews: list[Review]) -> list[TestSet]:
    terms, categories = sentiment_examples(reviews), sentiment_examples(reviews, categories=True)
    tests = [TestSet("atsc", domain, terms)]
    if categories and settings.domain in (domain, "none"):
        tests.append(TestSet("acsc", domain, categories))
    trained_nli = settings.method == "bert_nli" and settings.n != 0
    if trained_nli and settings.domain == domain and settings.prompt_name != "own":
        tests.append(TestSet("atsc", domain, terms, things=True))
    return tests


def build(settings: Sentiment, weights: str) -> Scorer | SentimentGuest:
    if settings.own_method:
        return SentimentGuest(settings)
    if settings.method == "bert_cls":
        return HeadScorer(weights, "cls", seed=settings.seed)
    if settings.method == "bert_nsp":
        return HeadScorer(weights, "nsp", seed=settings.seed)
    if settings.method == "bert_nli":
        return EntailmentScorer(weights, settings.prompts[0])
    return ClozeScorer(weights, settings.prompts[0])


def fit(run: Run, settings: Sentiment, weights: str, sample: list[Example]) -> Scorer | SentimentGuest:
    run.model = scorer = build(settings, weights)
    if not sample:
        return scorer
    run.saw(sample)
    with run.stage("training"):
        if isinstance(scorer, SentimentGuest):
            scorer.fit(sample, settings.seed)
        else:
            assert settings.epochs and settings.learning_rate
            recipe = (settings.epochs, settings.learning_rate, settings.batch_size)
            scorer.fit(sample, sentiment_schedule(settings.method, len(sample), *recipe), settings.seed)
    learned.check_labels(run, scorer, sample)
    return scorer


def evaluate(run: Run, settings: Sentiment, scorer: Any, tests: list[TestSet]) -> pd.DataFrame:
    """Add each test set's scores to the run. Returns every answer beside its gold label."""
    answers = []
    with run.stage("evaluation"):
        for test in tests:
            run.saw(test.examples)
            asked, prompt = scorer, settings.prompt_name
            if test.things:
                asked, prompt = copy(scorer), f"{prompt}_things"  # the same weights
                asked.prompt = settings.prompts[1]
            predicted = asked.predict(test.examples)
            pairs = list(zip(test.examples, predicted, strict=True))
            run.add(
                sentiment_scores([example.label for example in test.examples], predicted),
                [(e.id, e.span, None if e.span else e.aspect, label) for e, label in pairs],
                task=test.task,
                prompt=prompt,
                train_domain=settings.domain if settings.n else "none",
                test_domain=test.domain,
                split=_split_name(settings),
                n_unit="aspects",
            )
            where = {"task": test.task, "domain": test.domain, "things": test.things}
            answers += [{**where, **vars(example), "predicted": label} for example, label in pairs]
    return pd.DataFrame(answers)


def _split_name(settings: Sentiment) -> str:
    if settings.test_file:
        return own_data.split_name(settings)
    return "dev" if settings.split == "dev" else "official"
