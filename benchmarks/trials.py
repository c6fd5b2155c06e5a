"""The record of an inquiry that changes one thing at a time in an extraction run, on development data."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from absa_utils.candidates import noun_runs
from absa_utils.cloze import ClozeScorer
from absa_utils.data import load_pate
from absa_utils.experiments.records import hardware
from absa_utils.experiments.settings import Extraction
from absa_utils.metrics import match_scores
from absa_utils.pate import question
from absa_utils.reviews import Review
from absa_utils.support.paths import outputs_folder
from absa_utils.support.storage import atomic


def unseen(domain: str, sample: list[Review]) -> list[Review]:
    """The development sentences, less any in the sample."""
    seen = {review.text for review in sample}
    return [review for review in load_pate(domain, "dev") if review.text not in seen]


def judge_noun_runs(run: Extraction, scorer: ClozeScorer, dev: list[Review]) -> dict:
    """`best_f1` has the best threshold, in hindsight: it is low only if the candidates are badly ranked."""
    assert run.spacy_model
    gold, nouns = [review.spans for review in dev], noun_runs(dev, run.spacy_model)
    asked = [(review, span) for review, spans in zip(dev, nouns, strict=True) for span in spans]
    yes = scorer.predict_proba([question(*pair) for pair in asked])[:, scorer.labels.index("yes")]
    chance = dict(zip(asked, yes, strict=True))
    accepted = [[s for s in spans if chance[r, s] > 0.5] for r, spans in zip(dev, nouns, strict=True)]

    right = np.array([span in review.spans for review, span in asked])
    curve = 200 * right[np.argsort(-yes)].cumsum() / (sum(map(len, gold)) + np.arange(1, len(yes) + 1))
    ceilings = {"best_f1": float(curve.max()), "candidate_recall": match_scores(gold, nouns)["recall"]}
    scores = {name: round(score, 2) for name, score in (match_scores(gold, accepted) | ceilings).items()}
    return {"scores": scores, "last_losses": float(np.mean(scorer.losses[-20:])), "dev_sentences": len(dev)}


def run_trials(name: str, run: Extraction, trials: Mapping[str, Any], measure: Callable[..., dict]) -> None:
    """Measure each trial that the record lacks, at the trial's `precision`, and save as it ends."""
    path = outputs_folder() / "benchmarks" / f"{name}.json"
    record: dict[str, Any] = {"run": run.run_id, "model": run.model, "trials": {}}
    record = json.loads(path.read_text("utf-8")) if path.exists() else record
    for title, trial in trials.items():
        if title not in record["trials"]:
            os.environ["ABSA_PRECISION"] = trial.precision
            found = measure(trial)
            record["trials"][title] = vars(trial) | found | {"hardware": hardware()}
            with atomic(path) as scratch:
                scratch.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
            print(title, found, flush=True)
