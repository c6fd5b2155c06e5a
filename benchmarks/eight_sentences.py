"""Ask why PATE does badly on one sample of eight laptop sentences, by changing one thing at a time.

python benchmarks/eight_sentences.py

Every trial trains the prompt model for the first 100 steps of the `paper` scale, by which its loss is near
zero, and judges the noun runs of the development sentences. It needs that scale's pre-trained weights and
spaCy model, and about 50 minutes on one core. Trials that are in the record are not run again.
"""

from dataclasses import dataclass

import torch
from trials import judge_noun_runs, run_trials, unseen

from absa_utils.candidates import noun_runs
from absa_utils.cloze import ClozeScorer
from absa_utils.data import few_shot, load_pate
from absa_utils.experiments.settings import Extraction
from absa_utils.models import Batch
from absa_utils.pate import Pate, question
from absa_utils.prompts import PATE_PROMPTS
from absa_utils.reviews import Review
from absa_utils.schedules import Schedule

RUN = Extraction.from_parameters(
    {"scale": "paper", "method": "pate", "domain": "laptops", "n": 8, "seed": 12}
)
LENGTH = 128


@dataclass(frozen=True)
class Trial:
    steps: int = 100
    sample_seed: int = 12
    dropout_seed: int = 12
    pretrained: bool = True
    overlaps_are_no: bool = False  # the paper's rule for negatives; its code leaves partial overlaps out
    reads_padding: bool = False
    precision: str = "bfloat16"


TRIALS = {
    "no change": Trial(),
    "dropout seed 27": Trial(dropout_seed=27),
    "dropout seed 6": Trial(dropout_seed=6),
    "partial overlaps are negatives": Trial(overlaps_are_no=True),
    "no pre-training": Trial(pretrained=False),
    "attention to padding": Trial(reads_padding=True),
    # The paper names no seeds. Its code lists (12, 27, 6), which we use, and also (12, 27, 42, 20, 33).
    **{f"sample of seed {seed}": Trial(sample_seed=seed) for seed in (27, 6, 42, 20, 33)},
    "float32": Trial(precision="float32"),
}


class PaddingReader(ClozeScorer):
    """Pads every row to 128 tokens and masks none of them, as PATE's released code does."""

    def forward(self, batch: Batch) -> torch.Tensor:
        ids = batch["input_ids"]
        ids = torch.nn.functional.pad(ids, (0, LENGTH - ids.shape[1]), value=self.tokenizer.pad_token_id)
        return super().forward({"input_ids": ids})


def trained(trial: Trial, sample: list[Review]) -> ClozeScorer:
    assert RUN.needs and RUN.learning_rate and RUN.spacy_model
    schedule = Schedule(trial.steps, RUN.learning_rate, horizon=RUN.steps)
    examples = Pate(schedule, spacy_model=RUN.spacy_model).training_examples(sample)
    if trial.overlaps_are_no:
        examples = [
            question(review, span, "yes" if span in review.spans else "no")
            for review, nouns in zip(sample, noun_runs(sample, RUN.spacy_model), strict=True)
            for span in sorted({*review.spans, *nouns})
        ]
    weights = str(RUN.needs.weights) if trial.pretrained else RUN.model
    kind = PaddingReader if trial.reads_padding else ClozeScorer
    return kind(weights, PATE_PROMPTS["P0"], max_length=LENGTH).fit(examples, schedule, trial.dropout_seed)


def measure(trial: Trial) -> dict:
    sample = few_shot(load_pate("laptops", "pool"), 8, trial.sample_seed)
    return judge_noun_runs(RUN, trained(trial, sample), unseen("laptops", sample))


if __name__ == "__main__":
    run_trials("eight_sentences", RUN, TRIALS, measure)
