"""Teach an adapter the task, from the corpus. notebooks/experiments/adapter.ipynb makes the shipped ones."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from absa_utils.app.model.loss import Target, loss, question, targets
from absa_utils.app.model.marked_lines import OVERALL, parse
from absa_utils.app.model.network import Network
from absa_utils.models import by_length
from absa_utils.schedules import Schedule
from absa_utils.training import train

BATCH_TOKENS = 640  # about 32 sentences
ASKED, TERMS_ASKED = 0.6, 0.06  # the shares of the questions, and of the marked terms, asked in an epoch
SHORT = 130  # characters: only a line this short is made longer
# The shares of the lines that lose their full stop, are said twice, follow a story, or run into the next.
UNSTOPPED, REPEATED, AFTER_STORY, JOINED = 0.1, 0.03, 0.08, 0.15


def retyped(lines: list[str], dice: random.Random) -> Iterator[str]:
    """One domain's lines in random order, some of them rewritten in a way that keeps their labels."""
    stories = [line for line in lines if "[" not in line and "{" not in line and len(line) > 40]
    waiting = ""
    for line in dice.sample(lines, len(lines)):
        if dice.random() < UNSTOPPED:
            line = line.rstrip(".")
        has_question = any(each.term != OVERALL for each in parse(line).categories)
        gap = dice.choice([" ", " ", " ¶ "])
        if has_question or len(line) > SHORT:  # more text could change the answer to a question
            yield line
        elif waiting:
            yield waiting + gap + line
            waiting = ""
        elif dice.random() < JOINED:
            waiting = line
        elif dice.random() < REPEATED:
            yield line + gap + line
        elif stories and dice.random() < AFTER_STORY:
            yield dice.choice(stories) + gap + line
        else:
            yield line
    if waiting:
        yield waiting


def line_targets(network: Network, line: str, dice: random.Random) -> Iterator[Target]:
    review = parse(line)
    yield from targets(network, review, verdict=True)
    for each in review.categories + review.aspects:
        share = TERMS_ASKED if each.span else ASKED
        if each.term != OVERALL and dice.random() < share:
            yield from question(network, review, each.term, str(each.sentiment))


def epoch(network: Network, corpus: dict[str, list[str]], dice: random.Random) -> list[list[Target]]:
    """Batches of like length, in random order."""
    lines = [line for domain in corpus.values() for line in retyped(domain, dice)]
    dice.shuffle(lines)
    found = [target for line in lines for target in line_targets(network, line, dice)]
    lengths = [len(target) for target in found]
    groups = [[found[row] for row in rows] for rows in by_length(lengths, BATCH_TOKENS)]
    dice.shuffle(groups)
    return groups


def teach(
    network: Network,
    corpus: dict[str, list[str]],
    epochs: int,
    learning_rate: float,
    seed: int = 0,
    checkpoint: Path | None = None,
) -> list[float]:
    """Train in place on marked lines, listed by domain. Returns each step's loss."""
    dice = random.Random(seed)
    batches = [batch for _ in range(epochs) for batch in epoch(network, corpus, dice)]
    schedule = Schedule(len(batches), learning_rate, warmup=0.06, weight_decay=0.01, clip=1.0)
    return train(network, batches, partial(loss, network), schedule, seed, checkpoint)
