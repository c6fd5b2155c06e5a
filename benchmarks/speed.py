"""Time the Analyzer, and PATE against the plain way of running it. Needs an idle Linux or macOS machine."""

import json
import resource
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from absa_utils import Analyzer
from absa_utils.candidates import noun_runs
from absa_utils.checkpoints import ROBERTA
from absa_utils.cloze import ClozeScorer, label_word_id
from absa_utils.data import PATE_SEEDS, few_shot, load_pate, load_semeval
from absa_utils.experiments.records import hardware
from absa_utils.pate import question
from absa_utils.paths import outputs_folder
from absa_utils.prompts import PATE_PROMPTS
from absa_utils.reviews import Example
from absa_utils.storage import atomic


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def analyzer_speed(domain: str) -> dict[str, float]:
    """With the settings of the joint scores: 16 sentences, and the training split as unlabelled text."""
    train, texts = load_semeval(domain, "train"), [review.text for review in load_semeval(domain, "test")]
    analyzer = Analyzer()
    analyzer.analyze("The models load on first use.")
    untrained, _ = timed(analyzer.analyze, texts)
    fit, _ = timed(analyzer.fit, few_shot(train, 16, PATE_SEEDS[0]), [review.text for review in train])
    fitted, _ = timed(analyzer.analyze, texts)
    return {
        "fit_seconds": round(fit),
        "sentences": len(texts),
        "sentences_a_second_with_no_labels": round(len(texts) / untrained, 1),
        "sentences_a_second_after_fit": round(len(texts) / fitted, 1),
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
    record: dict[str, Any] = {"hardware": hardware()}
    record |= {domain: analyzer_speed(domain) for domain in ("laptops", "restaurants")}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    record["analyzer_peak_memory_mib"] = round(peak / (2**20 if sys.platform == "darwin" else 2**10))
    record["pate_inference"] = pate_speed()
    with atomic(outputs_folder() / "benchmarks" / "speed.json") as scratch:
        scratch.write_text(json.dumps(record, indent=2) + "\n")
    print(json.dumps(record, indent=2))


if __name__ == "__main__":
    main()
