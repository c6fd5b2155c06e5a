"""Ask why the tagger does badly with 16 device sentences, by changing its sample or its training seed.

python benchmarks/devices_tagger.py

The tagger has no candidates, negatives or pre-training to blame. Every trial trains it on the `cpu` scale's
schedule and scores it on the development sentences, in about 4 minutes on one core. Trials that are in the
record are not run again.
"""

from dataclasses import dataclass

import numpy as np
from trials import run_trials, unseen

from absa_utils.data import few_shot, load_pate
from absa_utils.experiments.extraction import build
from absa_utils.experiments.settings import Extraction
from absa_utils.metrics import match_scores

RUN = Extraction.from_parameters(
    {"scale": "cpu", "method": "baseline", "domain": "devices", "n": 16, "seed": 12}
)


@dataclass(frozen=True)
class Trial:
    sample_seed: int = 12
    training_seed: int = 12
    precision: str = "bfloat16"


TRIALS = {
    **{f"sample of seed {seed}": Trial(seed) for seed in (12, 27, 6, 42, 20, 33)},
    **{f"sample of seed 12, training seed {seed}": Trial(training_seed=seed) for seed in (27, 6)},
}


def measure(trial: Trial) -> dict:
    sample = few_shot(load_pate("devices", "pool"), 16, trial.sample_seed)
    dev = unseen("devices", sample)
    tagger = build(RUN, RUN.model).fit(sample, trial.training_seed)
    scores = match_scores([review.spans for review in dev], tagger.predict(dev))
    scores["aspects_in_sample"] = sum(len(review.spans) for review in sample)
    return {
        "scores": {name: round(score, 2) for name, score in scores.items()},
        "last_losses": float(np.mean(tagger.losses[-20:])),
        "dev_sentences": len(dev),
    }


if __name__ == "__main__":
    run_trials("devices_tagger", RUN, TRIALS, measure)
