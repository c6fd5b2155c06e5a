"""Time the Analyzer beside SetFitABSA, and PATE against the plain way of running it.

python benchmarks/speed.py [untrained] [analyzer] [setfit] [pate]

It renews those parts of the record, and dates each. All of it takes an idle Linux or macOS machine about 15
minutes, and needs the `setfit` extra. ABSA_PRECISION=bfloat16 has a record of its own.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from itertools import product
from typing import Any

import numpy as np
import peer
import torch

from absa_utils import Analyzer
from absa_utils.candidates import noun_runs
from absa_utils.cloze import ClozeScorer, label_word_id
from absa_utils.data import PATE_SEEDS, few_shot, load_pate, load_semeval
from absa_utils.experiments.records import hardware
from absa_utils.models import precision
from absa_utils.pate import question
from absa_utils.prompts import PATE_PROMPTS
from absa_utils.reviews import Example
from absa_utils.support.checkpoints import ROBERTA
from absa_utils.support.paths import outputs_folder
from absa_utils.support.storage import atomic

SEED = PATE_SEEDS[0]


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def analyzer_speed(domain: str) -> dict[str, float]:
    """With the settings of the joint scores: 16 sentences."""
    train, texts = load_semeval(domain, "train"), [review.text for review in load_semeval(domain, "test")]
    analyzer = Analyzer()
    fit, _ = timed(lambda: analyzer.fit(few_shot(train, 16, SEED), seed=SEED))
    return _figures(fit, timed(analyzer.analyze, texts)[0], len(texts))


def untrained_speed(domain: str) -> dict[str, float]:
    analyzer, texts = Analyzer(), [review.text for review in load_semeval(domain, "test")]
    analyzer.analyze("The models load on first use.")
    return _figures(0, timed(analyzer.analyze, texts)[0], len(texts))


def setfit_speed(domain: str) -> dict[str, float]:
    """On the same sample. The run is slow, so it serves as that sample's record if there is none."""
    run = peer.execute(peer.PeerTrial(domain=domain, n=16, seed=SEED))
    if not run.settings.done:
        run.save()
    fit, predict = (run.timings[stage]["seconds"] for stage in ("training", "evaluation"))
    return _figures(fit, predict, len(load_semeval(domain, "test")))


def _figures(fit: float, predict: float, sentences: int) -> dict[str, float]:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "fit_seconds": round(fit),
        "sentences_a_second": round(sentences / predict, 1),
        "peak_memory_mib": round(peak / (2**20 if sys.platform == "darwin" else 2**10)),
    }


@torch.no_grad()
def plain_logits(scorer: ClozeScorer, examples: list[Example]) -> np.ndarray:
    """Padded to 128 tokens, with the whole vocabulary at every position."""
    tokenizer, found = scorer.tokenizer, []
    words = [label_word_id(word, tokenizer) for word in scorer.prompt.verbalizer.values()]
    for first in range(0, len(examples), 8):
        rows = [dict(scorer.encode(example)[0]) for example in examples[first : first + 8]]
        batch = tokenizer.pad(rows, padding="max_length", max_length=128, return_tensors="pt")
        logits = scorer.model(**batch.to(scorer.model.device)).logits
        found.append(logits[batch.input_ids == tokenizer.mask_token_id][:, words].cpu())
    return torch.cat(found).numpy()


def pate_speed() -> dict[str, Any]:
    reviews, scorer = (
        load_pate("laptops", "dev")[:50],
        ClozeScorer(ROBERTA, PATE_PROMPTS["P0"], max_length=128),
    )
    examples = [
        question(r, span) for r, spans in zip(reviews, noun_runs(reviews), strict=True) for span in spans
    ]
    scorer.logits(examples[:8])
    (fast, ours), (slow, plain) = timed(scorer.logits, examples), timed(plain_logits, scorer, examples)
    return {
        "questions": len(examples),
        "seconds": round(fast, 1),
        "plain_seconds": round(slow, 1),
        "same_predictions": bool((ours.argmax(axis=1) == plain.argmax(axis=1)).all()),
    }


def main() -> None:
    systems = {"untrained": untrained_speed, "analyzer": analyzer_speed, "setfit": setfit_speed}
    wanted = sys.argv[1:] or [*systems, "pate"]
    name = "speed.json" if precision() == "float32" else "speed_bfloat16.json"
    path = outputs_folder() / "benchmarks" / name
    if "setfit" in wanted:
        peer.require_setfit()
    record: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {}
    kept = [run for run in record.get("runs", []) if run["system"] not in wanted]
    record |= {"hardware": hardware(), "seed": SEED, "runs": kept}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:  # a process each, for its own peak memory
        for domain, system in product(
            ("laptops", "restaurants"), (name for name in wanted if name != "pate")
        ):
            figures = fresh.submit(systems[system], domain).result()
            record["runs"].append({"system": system, "domain": domain, **figures, "date": str(date.today())})
        if "pate" in wanted:
            record["pate_inference"] = fresh.submit(pate_speed).result()
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(record, indent=2) + "\n")
    print(json.dumps(record, indent=2))


if __name__ == "__main__":
    main()
