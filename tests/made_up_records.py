"""Write run records with chosen scores, and train nothing."""

import json

from absa_utils.data import ATSC_SEEDS, PATE_SEEDS
from absa_utils.experiments.settings import Extraction, Sentiment


def write(folder, settings, *evaluations, **changes):
    record = {
        **{name: getattr(settings, name) for name in ("run_id", "kind", "scale", "variant", "model", "seed")},
        "format": 1,
        "substitute": settings.substitute,
        "model_revision": None,
        "parameters": settings.model_dump(),
        "inputs": settings.hashes(),
        "starts_from": settings.needs and settings.needs.run_id,
        "finished": "2000-01-01",
        **changes,
    }
    shared = {name: getattr(settings, name) for name in ("method", "pretraining", "n")}
    shared |= {"prompt": settings.prompt_name, "test_domain": settings.domain}
    shared["train_domain"] = settings.domain if settings.n else "none"
    record["evaluations"] = [shared | evaluation for evaluation in evaluations]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{record['run_id']}.json").write_text(json.dumps(record))
    return record["run_id"]


def extraction(folder, scores, record=None, evaluation=None, seeds=PATE_SEEDS, **parameters):
    for seed, f1 in zip(seeds, scores, strict=False):
        scored = {"task": "ate", "split": "pate", "scores": {"f1": f1}, **(evaluation or {})}
        write(folder, Extraction(seed=seed, **parameters), scored, **(record or {}))


def sentiment(folder, scores, test="laptops", record=None, seeds=ATSC_SEEDS, **parameters):
    ids = []
    for seed, score in zip(seeds, scores, strict=False):
        evaluation = {"task": "atsc", "split": "official", "test_domain": test}
        evaluation["scores"] = {"accuracy": score, "macro_f1": score}
        ids.append(write(folder, Sentiment(seed=seed, **parameters), evaluation, **(record or {})))
    return ids
