"""The runs that switch on one setting of PATE's released code at a time."""

import runpy

import pandas as pd
import pytest

from absa_utils.experiments import extraction
from absa_utils.experiments.settings import Extraction
from absa_utils.results.comparison import one_change_table
from absa_utils.reviews import normalise
from absa_utils.support.paths import ROOT

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "released_code.py"))
OneChange = BENCHMARK["OneChange"]


def paper_run(follow):
    settings = Extraction(scale="paper", pretraining="original", follow=follow)
    return extraction.build(settings, settings.model)


@pytest.mark.parametrize(
    ("change", "schedule_of", "padding_of"),
    [
        ("neither", "paper", "paper"),
        ("padding", "paper", "code"),
        ("epsilon", "code", "paper"),
        ("both", "code", "code"),
    ],
)
def test_a_trial_takes_only_its_own_setting_from_the_released_code(change, schedule_of, padding_of):
    model = BENCHMARK["build"](OneChange(change=change))
    assert model.schedule == paper_run(schedule_of).schedule
    assert model.see_padding == paper_run(padding_of).see_padding
    assert model.tagger is None


def test_no_development_sentence_is_in_the_sample(benchmarks):
    sample, dev = BENCHMARK["load_data"](OneChange(change="neither", seed=12))
    assert sum(len(review.spans) for review in sample) == 19  # as in the paper-scale run of this seed
    assert 484 <= len(dev) < 500
    assert not {normalise(review.text) for review in sample} & {normalise(review.text) for review in dev}


def test_the_table_has_a_row_for_each_seed_and_says_what_was_not_run():
    runs = [
        (12, "padding", "float32", 41.26),
        (12, "neither", "float32", 50.0),
        (12, "neither", "bfloat16", 49.0),
        (27, "epsilon", "float32", 45.0),
        (27, "both", "float32", 40.0),
    ]
    results = pd.DataFrame(runs, columns=["seed", "variant", "precision", "value"])
    table = one_change_table(results.assign(method="pate_prompt_alone", metric="f1"))
    assert table.to_dict("records") == [
        {"seed": 12, "neither": "50.0", "epsilon": "not run", "padding": "41.3", "both": "not run"},
        {"seed": 27, "neither": "not run", "epsilon": "45.0", "padding": "not run", "both": "40.0"},
    ]
