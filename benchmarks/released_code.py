"""Switch on one setting of PATE's released code at a time, and score it on development data.

python benchmarks/released_code.py [SEED ...]

Without pre-training, two settings set that code apart from the paper: padding, and Adam's epsilon.
The runs with neither and with both show how large a gap there is to explain.
The candidates are the noun runs alone, so that the scores differ only through the prompt model.
"""

import argparse
from itertools import product
from typing import Literal

from absa_utils.data import few_shot, load_pate
from absa_utils.experiments import learned
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Settings, scale_defaults
from absa_utils.metrics import match_scores
from absa_utils.pate import Pate
from absa_utils.results import write_results
from absa_utils.reviews import Review, normalise
from absa_utils.schedules import Schedule, as_released

Change = Literal["neither", "padding", "epsilon", "both"]
CHANGES: tuple[Change, ...] = ("neither", "padding", "epsilon", "both")
PAPER = scale_defaults("paper")


class OneChange(Settings):
    """The paper's prompt model and schedule, with the settings of the released code that `change` names."""

    kind, name_fields = "one_change", ("change", "domain", "n", "seed")

    change: Change
    scale: Literal["paper"] = "paper"
    model: str = PAPER["models"]["pate"]
    spacy_model: str = PAPER["spacy_model"]
    domain: str = "laptops"
    n: int = 16
    steps: int = PAPER["pate"]["laptops"]["steps"]
    learning_rate: float = PAPER["pate"]["laptops"]["learning_rate"]
    batch_size: int = PAPER["pate"]["laptops"]["batch_size"]

    @property
    def variant(self) -> str:
        return self.change


def build(trial: OneChange) -> Pate:
    schedule = Schedule(trial.steps, trial.learning_rate, trial.batch_size)
    if trial.change in ("epsilon", "both"):
        schedule = as_released(schedule)
    see_padding = trial.change in ("padding", "both")
    return Pate(schedule, trial.model, spacy_model=trial.spacy_model, see_padding=see_padding)


def load_data(trial: OneChange) -> tuple[list[Review], list[Review]]:
    """The sample that the paper-scale run of this seed has, and the development sentences outside it."""
    sample = few_shot(load_pate(trial.domain, "pool"), trial.n, trial.seed)
    seen = {normalise(review.text) for review in sample}
    dev = [review for review in load_pate(trial.domain, "dev") if normalise(review.text) not in seen]
    return sample, dev


def execute(trial: OneChange) -> Run:
    sample, dev = load_data(trial)
    run = Run(trial)
    run.saw([*sample, *dev])
    with run.stage("training"):
        model = build(trial).fit(sample, trial.seed)
    learned.check_labels(run, model.scorer, model.examples)
    with run.stage("evaluation"):
        proposed = model.candidates(dev)
        accepted = model.accept(dev, proposed)

    gold = [review.spans for review in dev]
    scores = match_scores(gold, accepted)
    scores["candidate_recall"] = match_scores(gold, proposed)["recall"]
    said = []
    for review, candidates, kept in zip(dev, proposed, accepted, strict=True):
        for span in candidates:
            said.append((review.id, span, None, "yes" if span in kept else "no"))
    run.add(
        scores,
        said,
        task="ate",
        method="pate_prompt_alone",
        pretraining="original",
        prompt="P0",
        train_domain=trial.domain,
        test_domain=trial.domain,
        split="dev",
        n_unit="sentences",
    )
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[12, 27])
    for seed, change in product(parser.parse_args().seeds, CHANGES):
        trial = OneChange(change=change, seed=seed)
        with trial.lock():
            if not trial.done:
                run = execute(trial)
                print(run.save(), run.evaluations[0]["scores"], flush=True)
    write_results()


if __name__ == "__main__":
    main()
