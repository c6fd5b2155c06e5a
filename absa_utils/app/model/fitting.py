"""Go on training the adapter on a user's labels, without losing what the corpus taught it."""

import math
import random
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import torch

from absa_utils.app.model.corpus_training import line_targets
from absa_utils.app.model.loss import Target, loss, question, targets
from absa_utils.app.model.marked_lines import corpus_lines
from absa_utils.app.model.network import Network, Weights
from absa_utils.models import by_length
from absa_utils.reviews import SENTIMENTS, Review
from absa_utils.schedules import Schedule, batches
from absa_utils.training import train

# All chosen on development data: see docs/analyzer.md.
LEARNING_RATE = 6e-4
LABELLED, REPLAYED = 16, 6  # passages and corpus lines in each step


def steps_for(n: int) -> int:
    """16 steps for 16 passages and 64 for 256, and always at least one pass over them."""
    return max(round(4 * math.sqrt(n)), math.ceil(n / LABELLED))


def seconds_for(reviews: Sequence[Review]) -> float:
    return steps_for(sum(len(review.text) // 300 + 1 for review in reviews))


def labelled_targets(
    network: Network, reviews: Sequence[Review], marked: Collection[Review]
) -> Iterator[Target]:
    complete = set(marked)
    for review in reviews:
        yield from targets(network, review, tags=review in complete)
        for aspect in review.aspects:
            if not aspect.span and aspect.sentiment in SENTIMENTS:
                yield from question(network, review, aspect.term, aspect.sentiment)


def learn(
    bare: Network, start: Weights, reviews: Sequence[Review], marked: Collection[Review], seed: int
) -> Weights:
    """The new adapter. Only the `marked` reviews, which list every aspect, train the tags."""
    network, dice = bare.trainable(start), random.Random(seed)
    labelled = list(labelled_targets(network, reviews, marked))
    schedule = Schedule(
        steps_for(len(labelled)), LEARNING_RATE, LABELLED, warmup=0.1, clip=1.0, reshuffle=True
    )
    lines = [line for domain in corpus_lines().values() for line in domain]

    def with_replay(batch: list[Target]) -> torch.Tensor:
        replayed = dice.sample(lines, REPLAYED)
        batch = batch + [target for line in replayed for target in line_targets(network, line, dice)]
        groups = [[batch[row] for row in rows] for rows in by_length(list(map(len, batch)), 256)]
        losses = (loss(network, group) * sum(map(len, group)) / sum(map(len, batch)) for group in groups)
        so_far = 0.0
        for part in islice(losses, len(groups) - 1):  # one group at a time, to save memory
            part.backward()
            so_far += part.item()
        return next(losses) + so_far

    train(network, batches(labelled, schedule, seed), with_replay, schedule, seed)
    # A few labels are easily learnt by heart, so the weights move only part of the way: half, for 16.
    share, before = (
        max(0.5, len(labelled) / (len(labelled) + 16)),
        {name: w.float() for name, w in start.items()},
    )
    moved = {name: before[name].lerp(weight, share) for name, weight in network.adapter().items()}
    return {name: weight.half().float() for name, weight in moved.items()}  # as they will be saved
