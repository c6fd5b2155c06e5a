"""Go on training the adapter on a user's labels, and keep as much of that as the labels call for."""

import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import torch

from absa_utils.app.model.answering import Model
from absa_utils.app.model.corpus_training import line_targets
from absa_utils.app.model.loss import Target, loss, question, targets
from absa_utils.app.model.marked_lines import corpus_lines
from absa_utils.app.model.network import Network, Weights
from absa_utils.app.model.passages import passages
from absa_utils.app.model.words import words_in
from absa_utils.metrics import match_scores
from absa_utils.models import by_length
from absa_utils.reviews import SENTIMENTS, Review, sentiment_examples
from absa_utils.schedules import Schedule, batches
from absa_utils.support.checkpoints import MULTILINGUAL_NLI
from absa_utils.training import train

LEARNING_RATE = 1.2e-3
LABELLED, REPLAYED = 8, 3  # passages and corpus lines in each step
GROUP_TOKENS = 256  # that go through the network at once
# The shipped network agrees this well with labels that share the corpus's idea of an aspect, and that do not.
USUAL_AGREEMENT, LOW_AGREEMENT = 0.7, 0.3
# How many labelled aspects the shipped weights are worth. The corpus has few lines in any other language.
WORTH, MULTILINGUAL_WORTH = 100, 15


def steps_for(n: int) -> int:
    """40 steps for 16 passages and 128 for 256, and always at least two passes over them."""
    return max(40, round(8 * math.sqrt(n)), math.ceil(2 * n / LABELLED))


def seconds_for(reviews: Sequence[Review]) -> float:
    return 0.7 * steps_for(sum(len(review.text) // 300 + 1 for review in reviews))


def learn(model: Model, reviews: Sequence[Review], marked: Collection[Review], seed: int) -> Weights:
    """The new adapter. Only the `marked` reviews, which list every aspect, train the tags."""
    aspects = sum(len(review.aspects) for review in reviews)
    worth = MULTILINGUAL_WORTH if model.about["encoder"] == MULTILINGUAL_NLI else WORTH
    share = share_of_move(agreement(model.unfitted(), reviews, marked), aspects, worth)
    network = model.bare().trainable(model.start)
    train_on(network, reviews, marked, seed)
    return part_way(model.start, network.adapter(), share)


def agreement(model: Model, reviews: Sequence[Review], marked: Collection[Review]) -> float:
    """From 0 to 1: the F1 of the model's spans, or the accuracy of its sentiments if that is lower."""
    listed = [review for review in reviews if review in marked]
    wanted = [review.spans for review in listed]
    readings = model.read([review.text for review in listed])
    found = [list(reading.spans()) for reading in readings]
    f1 = match_scores(wanted, found)["f1"] / 100 if any(wanted) else 1.0

    judged = [row.get("sentiment") for rows in model.judge(reviews) for row in rows]
    right = [each.label == answer for each, answer in zip(sentiment_examples(reviews), judged, strict=True)]
    accuracy = sum(right) / len(right) if right else 1.0
    return min(f1, accuracy)


def are_whole_reviews(reviews: Collection[Review]) -> bool:
    """Whether most have several sentences. A label may then depend on the neighbouring sentences."""
    lengths = [len(list(passages(words_in(review.text), apart=True))) for review in reviews]
    return sum(length > 1 for length in lengths) > len(reviews) / 2


def share_of_move(agreed: float, aspects: int, worth: int = WORTH) -> float:
    """How much of the training to keep, given the agreement and the number of labelled aspects."""
    least = aspects / (aspects + worth)  # many labels teach something, even where they agree
    surprise = (USUAL_AGREEMENT - agreed) / (USUAL_AGREEMENT - LOW_AGREEMENT)
    surprise = min(max(surprise, 0), 1)
    trust = aspects / (aspects + 4)  # a handful of labels can disagree by chance
    return least + (1 - least) * surprise * trust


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
            replayed += [replace(target, tags=[]) for target in line_targets(network, line, dice)]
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
