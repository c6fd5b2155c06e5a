"""Score SetFitABSA on the samples and test sets of the Analyzer's joint scores.

pip install -e '.[setfit]'
python benchmarks/peer.py
"""

import re
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from itertools import product
from typing import Any

from datasets import Dataset

from absa_utils.candidates import SPACY_MODEL
from absa_utils.data import PATE_SEEDS, few_shot, load_semeval
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import Settings
from absa_utils.metrics import joint_scores
from absa_utils.results import write_results
from absa_utils.reviews import Aspect, Review, sentiment_examples
from absa_utils.support.checkpoints import MINILM
from absa_utils.support.speedups import skip_padding


class PeerTrial(Settings):
    """SetFit's default settings, but for the steps: uncapped, 64 sentences give it over a thousand."""

    kind, name_fields = "setfit", ("domain", "n", "seed")

    domain: str
    n: int
    model: str = "sentence-transformers/all-mpnet-base-v2"  # for the polarity
    aspect_model: str = MINILM
    aspect_steps: int = 100
    polarity_steps: int = 30


def training_rows(sample: Sequence[Review]) -> list[dict[str, Any]]:
    """One row per aspect, so its format has no place for a sentence without any."""
    return [
        {
            "text": each.text,
            "span": each.aspect,
            "label": each.label,
            "ordinal": each.text.count(each.aspect, 0, each.span[0]),
        }
        for each in sentiment_examples(sample)
        if each.span
    ]


def located(text: str, answers: Sequence[dict[str, str]]) -> list[Aspect]:
    """It gives terms in reading order, but no offsets, and a record stores offsets and no text."""
    found, position = [], 0
    for answer in answers:
        term = re.escape(answer["span"])
        whole = re.compile(rf"(?<!\w){term}(?!\w)").search(text, position)
        start = whole.start() if whole else text.index(answer["span"])
        position = start + len(answer["span"])
        found.append(Aspect(answer["span"], (start, position), str(answer["polarity"])))
    return found


def fit(trial: PeerTrial, sample: Sequence[Review]) -> Any:
    from setfit import AbsaModel, AbsaTrainer, TrainingArguments

    model = AbsaModel.from_pretrained(trial.aspect_model, trial.model, spacy_model=SPACY_MODEL)
    encoders = [part.model_body[0].auto_model for part in (model.aspect_model, model.polarity_model)]
    # It gets the shortcut that our own training has, which changes no result.
    with tempfile.TemporaryDirectory() as folder, skip_padding(encoders[0]), skip_padding(encoders[1]):
        quiet = {"save_strategy": "no", "report_to": "none", "show_progress_bar": False}
        aspect, polarity = (
            TrainingArguments(folder, max_steps=steps, seed=trial.seed, **quiet)
            for steps in (trial.aspect_steps, trial.polarity_steps)
        )
        AbsaTrainer(model, aspect, polarity, Dataset.from_list(training_rows(sample))).train()
    return model


def execute(trial: PeerTrial) -> Run:
    run, test = Run(trial), load_semeval(trial.domain, "test")
    sample = few_shot(load_semeval(trial.domain, "train"), trial.n, trial.seed)
    run.saw([*sample, *test])
    run.details |= {name: version(name) for name in ("setfit", "sentence-transformers")}
    with run.stage("training"):
        model = fit(trial, sample)
    with run.stage("evaluation"):
        answers = model.predict([review.text for review in test])
    found = [located(review.text, row) for review, row in zip(test, answers, strict=True)]
    run.add(
        {"term_f1": joint_scores(test, found)["term_f1"]},
        [(r.id, a.span, None, a.sentiment) for r, row in zip(test, found, strict=True) for a in row],
        **{"task": "joint", "method": "setfit", "pretraining": "original", "prompt": "none"},
        **{"train_domain": trial.domain, "test_domain": trial.domain, "split": "official"},
        **{"n": trial.n, "n_unit": "sentences"},
    )
    return run


def require_setfit() -> None:
    if not find_spec("setfit"):
        raise SystemExit("SetFit is not installed. Run: pip install -e '.[setfit]'")


def main() -> None:
    require_setfit()
    for n, seed, domain in product((16, 64), PATE_SEEDS, ("laptops", "restaurants")):
        trial = PeerTrial(domain=domain, n=n, seed=seed)
        with trial.lock():
            if not trial.done:
                run = execute(trial)
                print(run.save(), run.evaluations[0]["scores"], flush=True)
    write_results()


if __name__ == "__main__":
    main()
