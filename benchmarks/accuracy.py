"""Score the Analyzer on the benchmarks, and write a run record for each run that has none yet.

python benchmarks/accuracy.py [GROUP ...]

Without a group, it runs all of GROUPS. Start the script twice to use two cores: each run has a lock.
"""

import argparse
from contextlib import suppress
from itertools import product
from typing import Any, Literal

from filelock import Timeout

from absa_utils import Analyzer, read_labels
from absa_utils.app.labelling import LONGEST, suggest
from absa_utils.app.saving import ADAPTERS, RECIPE
from absa_utils.data import ATSC_SEEDS, PATE_CORPORA, PATE_SEEDS, few_shot, load_pate, load_semeval
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Settings
from absa_utils.metrics import calibration_error, joint_scores, match_scores, sentiment_scores
from absa_utils.results import write_results
from absa_utils.reviews import Aspect, Review, sentiment_examples
from absa_utils.support.checkpoints import MULTILINGUAL_NLI, SMALL_NLI
from absa_utils.support.downloads import fetch
from absa_utils.support.paths import ROOT
from absa_utils.support.storage import sha256

FIT_RECIPE = 2  # raise this when the answers after `fit` change, and saving.RECIPE when all answers do
DOMAINS = ("laptops", "restaurants")
OTHER_CONVENTIONS = ("beauty", "home")
OTHER_LANGUAGES = ("spanish", "french")
FILES = {
    "beauty": "dmaste/beauty",
    "home": "dmaste/home",
    "spanish": "semeval2016/es",
    "french": "semeval2016/fr",
}
WEIGHTS = {
    "shipped": ADAPTERS["english"],
    "multilingual": ADAPTERS["multilingual"],
    "left_out": ROOT / "outputs" / "adapters" / "left_out.safetensors",
}


class Trial(Settings):
    kind, name_fields = "analyzer", ("task", "domain", "n", "seed")

    task: Literal["ate", "atsc", "joint"]
    domain: str
    n: int
    model: str = SMALL_NLI
    adapter: Literal["shipped", "multilingual", "left_out"] = "shipped"
    split: Literal["test", "dev"] = "test"
    sample: Literal["random", "suggested"] = "random"

    def inputs(self) -> list[Any]:
        return [*super().inputs(), sha256(WEIGHTS[self.adapter]), RECIPE, FIT_RECIPE if self.n else 0]

    @property
    def variant(self) -> str:
        apart = [name for name in (self.adapter, self.sample) if name in ("left_out", "suggested")]
        return " ".join(apart) or "default"


def grid(task: str, sizes: tuple[int, ...], domains: Any = None, **more: Any) -> list[Trial]:
    domains = domains or (PATE_CORPORA if task == "ate" else DOMAINS)
    seeds = ATSC_SEEDS if task == "atsc" else PATE_SEEDS
    cells = [(domain, n, seed) for n, domain in product(sizes, domains) for seed in (seeds if n else [0])]
    return [
        Trial.from_parameters({"task": task, "domain": d, "n": n, "seed": s, **more}) for d, n, s in cells
    ]


MULTILINGUAL = {"adapter": "multilingual", "model": MULTILINGUAL_NLI}
GROUPS = {
    "untrained": grid("joint", (0,), DOMAINS + OTHER_CONVENTIONS) + grid("atsc", (0,)) + grid("ate", (0,)),
    "conventions": grid("joint", (16, 64), OTHER_CONVENTIONS),
    "joint": grid("joint", (16, 64)),
    "languages": grid("joint", (0, 64), OTHER_LANGUAGES, **MULTILINGUAL),
    "left_out": [
        trial for task in ("joint", "atsc", "ate") for trial in grid(task, (0,), adapter="left_out")
    ],
    "joint256": grid("joint", (256,)),
    "ate": grid("ate", (16,)),
    "atsc": grid("atsc", (64,)),
    "suggested": grid("joint", (32,), split="dev") + grid("joint", (32,), split="dev", sample="suggested"),
}


def load_data(trial: Trial) -> tuple[list[Review], list[Review]]:
    """The texts that labels are drawn from, and those that are scored."""
    if trial.domain in FILES:
        name = FILES[trial.domain]
        return read_labels(fetch(f"{name}_train.txt")), read_labels(fetch(f"{name}_{trial.split}.txt"))
    load = load_pate if trial.task == "ate" else load_semeval
    if trial.split == "dev":
        return load(trial.domain, "dev_train"), load(trial.domain, "dev")
    return load(trial.domain, "pool" if trial.task == "ate" else "train"), load(trial.domain, "test")


def labels(trial: Trial, analyzer: Analyzer, pool: list[Review]) -> list[Review]:
    if trial.task == "atsc":
        drawn = few_shot(sentiment_examples(pool), trial.n, trial.seed)
        return [Review(e.id, e.text, (Aspect(e.aspect, e.span, e.label),)) for e in drawn]
    if trial.sample == "random":
        return few_shot(pool, trial.n, trial.seed)
    whole = {r.text: r for r in pool if len(r.text.split()) <= LONGEST}  # so that none is split
    return [whole[text] for text in suggest(list(whole), analyzer, trial.n, trial.seed)["text"].unique()]


def execute(trial: Trial) -> Run:
    run, analyzer = Run(trial), Analyzer(adapter=WEIGHTS[trial.adapter])
    pool, test = load_data(trial)
    sample = labels(trial, analyzer, pool)
    run.saw([*sample, *test])
    run.details["adapter_sha256"] = sha256(WEIGHTS[trial.adapter])
    run.details["answers_recipe"] = RECIPE
    if sample:
        with run.stage("training"):
            analyzer.fit(sample, seed=trial.seed, complete=trial.task != "atsc")
    columns = {
        "task": trial.task,
        "method": "analyzer",
        "pretraining": "mnli",
        "prompt": "none",
        "n": trial.n,
        "train_domain": trial.domain if trial.n else "none",
        "test_domain": trial.domain,
        "n_unit": "aspects" if trial.task == "atsc" else "sentences",
        "split": "pate" if trial.task == "ate" else "official",
    }
    if trial.domain in OTHER_CONVENTIONS:
        columns["n_unit"] = "reviews"
    if trial.split == "dev":
        columns["split"] = "dev"
    with run.stage("evaluation"):
        {"ate": extraction, "atsc": sentiment, "joint": joint}[trial.task](run, analyzer, test, columns)
    return run


def aspects_in(analyzer: Analyzer, test: list[Review]) -> list[list[Aspect]]:
    found: list[list[Aspect]] = [[] for _ in test]
    for row in analyzer.analyze([review.text for review in test]).dropna(subset="start").itertuples():
        found[row.review_index].append(Aspect(row.aspect, (row.start, row.end), row.sentiment))
    return found


def extraction(run: Run, analyzer: Analyzer, test: list[Review], columns: dict[str, Any]) -> None:
    found = {r: [a.span for a in row] for r, row in zip(test, aspects_in(analyzer, test), strict=True)}
    splits = {columns["split"]: test}
    if (columns["test_domain"], columns["split"]) == ("restaurants", "pate"):
        splits["pate_dedup"] = load_pate("restaurants", "test_dedup")
    for split, reviews in splits.items():
        scores = match_scores([review.spans for review in reviews], [found[review] for review in reviews])
        rows = [(review.id, span, None, "yes") for review in reviews for span in found[review]]
        run.add(scores, rows, **columns | {"split": split})


def sentiment(run: Run, analyzer: Analyzer, test: list[Review], columns: dict[str, Any]) -> None:
    examples = sentiment_examples(test)
    answers = [row for rows in analyzer._model.judge(test) for row in rows]
    predicted = [answer["sentiment"] for answer in answers]
    scores = sentiment_scores([example.label for example in examples], predicted)
    right = [example.label == label for example, label in zip(examples, predicted, strict=True)]
    scores["calibration_error"] = calibration_error([answer["confidence"] for answer in answers], right)
    rows = [(each.id, each.span, None, label) for each, label in zip(examples, predicted, strict=True)]
    run.add(scores, rows, **columns)


def joint(run: Run, analyzer: Analyzer, test: list[Review], columns: dict[str, Any]) -> None:
    found = aspects_in(analyzer, test)
    rows = [(r.id, a.span, None, a.sentiment) for r, row in zip(test, found, strict=True) for a in row]
    spans = match_scores([review.spans for review in test], [[a.span for a in row] for row in found])
    run.details["extraction_f1"] = spans["f1"]
    run.add(joint_scores(test, found), rows, **columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(GROUPS))
    for trial in (trial for group in parser.parse_args().groups for trial in GROUPS[group]):
        with suppress(Timeout), trial.lock().acquire(timeout=0):
            if not trial.done:
                run = execute(trial)
                print(run.save(), run.evaluations[0]["scores"], flush=True)
    write_results()


if __name__ == "__main__":
    main()
