"""The runs that switch on one setting of PATE's released code at a time."""

import runpy

import pytest

from absa_utils.experiments import extraction
from absa_utils.experiments.settings import Extraction
from absa_utils.reviews import normalise
from absa_utils.support.paths import ROOT

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "released_code.py"))
OneChange = BENCHMARK["OneChange"]


def paper_run(follow):
    settings = Extraction(scale="paper", pretraining="original", follow=follow)
    return extraction.build(settings, settings.model)


@pytest.mark.parametrize(
    ("change", "schedule_of", "padding_of"),
    [("neither", "paper", "paper"), ("padding", "paper", "code"), ("epsilon", "code", "paper")],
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
