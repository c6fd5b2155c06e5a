"""One whole run in this process: the stages of its notebook, without the tables and plots."""

from typing import Any

from absa_utils.experiments import extraction, own_data, pretraining, sentiment
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import FewShot, Pretraining, Settings, Tuning


def run_to_record(settings: Settings) -> str:
    """Do the run, unless it is done. Returns its id. `settings.record` is the path of its record."""
    from absa_utils import read_labels, read_reviews  # the public names, which load app/ only now

    with settings.lock():
        if settings.done:
            return settings.run_id
        run = Run(settings)
        if isinstance(settings, Pretraining):
            pretraining.pretrain(run, settings, pretraining.load_corpus(settings, read_reviews))
            return pretraining.finish(run, settings)

        assert isinstance(settings, FewShot)
        stages: Any = sentiment if settings.kind == "sentiment" else extraction
        sample, tests = stages.load_data(settings, read_labels)
        weights = pretraining.starting_weights(settings, read_reviews)
        if isinstance(settings, Tuning):
            extraction.tune(run, settings, weights, sample)
        else:
            own_data.count_shared(run, settings, read_labels)
            model = stages.fit(run, settings, weights, sample)
            stages.evaluate(run, settings, model, tests)
        return run.save()
