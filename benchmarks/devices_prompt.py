"""Ask why PATE finds so few aspects with 16 device sentences, where most training questions are a no.

python benchmarks/devices_prompt.py

Every trial trains the prompt model on the `cpu` scale's schedule, and judges the noun runs of the development
sentences. It needs that scale's pre-trained weights, and about 15 minutes on one core. Trials that are in the
record are not run again.
"""

from dataclasses import dataclass

from trials import judge_noun_runs, run_trials, unseen

from absa_utils.cloze import ClozeScorer
from absa_utils.data import PATE_SEEDS, few_shot, load_pate
from absa_utils.experiments.settings import Extraction
from absa_utils.pate import Pate
from absa_utils.prompts import PATE_PROMPTS
from absa_utils.schedules import Schedule

RUN = Extraction.from_parameters({"scale": "cpu", "method": "pate", "domain": "devices", "n": 16, "seed": 12})


@dataclass(frozen=True)
class Trial:
    seed: int
    balanced: bool = False  # repeat each yes until there are about as many as there are of no, and shuffle
    precision: str = "float32"


TRIALS = {
    **{f"seed {seed}, balanced": Trial(seed, balanced=True) for seed in PATE_SEEDS},
    **{f"seed {seed}, no change": Trial(seed) for seed in PATE_SEEDS},
}


def measure(trial: Trial) -> dict:
    assert RUN.needs and RUN.steps and RUN.learning_rate and RUN.spacy_model
    sample = few_shot(load_pate("devices", "dev_train"), 16, trial.seed)
    schedule = Schedule(RUN.steps, RUN.learning_rate, reshuffle=trial.balanced)
    examples = Pate(schedule, spacy_model=RUN.spacy_model).training_examples(sample)
    if trial.balanced:
        yes = [example for example in examples if example.label == "yes"]
        examples += yes * (round(len(examples) / len(yes)) - 2)
    scorer = ClozeScorer(str(RUN.needs.weights), PATE_PROMPTS["P0"], max_length=128)
    return judge_noun_runs(RUN, scorer.fit(examples, schedule, trial.seed), unseen("devices", sample))


if __name__ == "__main__":
    run_trials("devices_prompt", RUN, TRIALS, measure)
