"""Go on training the adapter on a user's labels, and keep as much of that as the labels call for."""

import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import torch

from absa_utils.app.model.corpus_training import line_targets
from absa_utils.app.model.decoding import read
from absa_utils.app.model.loss import Target, loss, question, targets
from absa_utils.app.model.marked_lines import corpus_lines
from absa_utils.app.model.network import Network, Weights
from absa_utils.metrics import match_scores
from absa_utils.models import by_length
from absa_utils.reviews import SENTIMENTS, Review
from absa_utils.schedules import Schedule, batches
from absa_utils.training import train

LEARNING_RATE = 1.2e-3
LABELLED, REPLAYED = 8, 3  # passages and corpus lines in each step
GROUP_TOKENS = 256  # that go through the network at once
REPLAY_TAGS = False


def steps_for(n: int) -> int:
    """40 steps for 16 passages and 128 for 256, and always at least two passes over them."""
    return max(40, round(8 * math.sqrt(n)), math.ceil(2 * n / LABELLED))


def seconds_for(reviews: Sequence[Review]) -> float:
    return 0.7 * steps_for(sum(len(review.text) // 300 + 1 for review in reviews))


def learn(
    bare: Network, start: Weights, reviews: Sequence[Review], marked: Collection[Review], seed: int
) -> Weights:
    """The new adapter. Only the `marked` reviews, which list every aspect, train the tags."""
    network = bare.trainable(start)
    share = share_of_move(agreement(network, list(marked)), len(reviews))
    train_on(network, reviews, marked, seed)
    return part_way(start, network.adapter(), share)


def agreement(network: Network, reviews: Sequence[Review]) -> float:
    """The F1, from 0 to 1, of the spans that the network finds against the labelled ones."""
    found = [list(reading.spans()) for reading in read(network, [review.text for review in reviews])]
    return match_scores([review.spans for review in reviews], found)["f1"] / 100


def share_of_move(agreed: float, n: int) -> float:
    return 0.65


def part_way(start: Weights, end: Weights, share: float) -> Weights:
    """In half precision, as they will be saved."""
    return {name: start[name].float().lerp(end[name], share).half() for name in start}


def train_on(network: Network, reviews: Sequence[Review], marked: Collection[Review], seed: int) -> None:
    labelled = list(_labelled_targets(network, reviews, marked))
    lines = [line for domain in corpus_lines().values() for line in domain]
    dice = random.Random(seed)

    def with_replay(batch: list[Target]) -> torch.Tensor:
        """The corpus keeps up verdicts, questions and sentiments. Only the user says what an aspect is."""
        replayed = []
        for line in dice.sample(lines, REPLAYED):
            replayed += [
                target if REPLAY_TAGS else replace(target, tags=[])
                for target in line_targets(network, line, dice)
            ]
        return _loss_in_groups(network, batch + replayed)

    steps = steps_for(len(labelled))
    schedule = Schedule(steps, LEARNING_RATE, LABELLED, warmup=0.1, clip=1.0, reshuffle=True)
    train(network, batches(labelled, schedule, seed), with_replay, schedule, seed)


def _labelled_targets(
    network: Network, reviews: Sequence[Review], marked: Collection[Review]
) -> Iterator[Target]:
    for review in reviews:
        for target in targets(network, review, tags=review in marked):
            yield replace(target, tag_weight=1.0)
        for aspect in review.aspects:
            if not aspect.span and aspect.sentiment in SENTIMENTS:
                yield from question(network, review, aspect.term, aspect.sentiment)


def _loss_in_groups(network: Network, batch: list[Target]) -> torch.Tensor:
    """The batch's loss. To save memory, all its groups but the last have already added their gradients."""
    lengths = [len(target) for target in batch]

    def part(rows: list[int]) -> torch.Tensor:
        weight = sum(lengths[row] for row in rows) / sum(lengths)
        return weight * loss(network, [batch[row] for row in rows])

    *earlier, last = by_length(lengths, GROUP_TOKENS)
    so_far = 0.0
    for rows in earlier:
        value = part(rows)
        value.backward()
        so_far += value.item()
    return part(last) + so_far
