"""What the network should answer for a labelled review, and the loss that measures how far off it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import torch
from scipy.special import softmax
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from absa_utils.app.model.marked_lines import OVERALL
from absa_utils.app.model.network import (
    ANSWER,
    ANSWERS,
    SENTIMENT,
    TAG,
    TAGS,
    VERDICT,
    VERDICTS,
    Encoded,
    Network,
)
from absa_utils.app.model.passages import passages
from absa_utils.app.model.words import words_in
from absa_utils.reviews import SENTIMENTS, Review, overlap, spans_to_tags

TAG_WEIGHT, VERDICT_WEIGHT = 0.3, 0.3  # beside 1 for a sentiment: there are far more words than aspects


@dataclass
class Target:
    """A passage or a question. What is left empty is not known, and is not trained."""

    encoded: Encoded
    tags: list[int] = field(default_factory=list)
    sentiments: list[tuple[list[int], int]] = field(default_factory=list)  # an aspect's words, and its class
    verdict: list[float] = field(default_factory=list)
    answer: int | None = None
    tag_weight: float = TAG_WEIGHT

    def __len__(self) -> int:
        return len(self.encoded[0])


def targets(network: Network, review: Review, tags: bool = True, verdict: bool = False) -> Iterator[Target]:
    """One for each passage. `tags` and `verdict` say whether the labels list every aspect, and verdict."""
    words, first = words_in(review.text, network.edition), 0
    passed = [each.sentiment for each in review.categories if each.term == OVERALL]
    for passage in passages(words, network.edition):
        spans = [word.span for word in words[first : first + len(passage.starts)]]
        first += len(spans)
        target = Target(network.encode(passage))
        for aspect in review.aspects:
            inside = [i for i, span in enumerate(spans) if aspect.span and overlap(span, aspect.span)]
            if inside and aspect.sentiment in SENTIMENTS:
                target.sentiments.append((inside, SENTIMENTS.index(aspect.sentiment)))
        if tags:
            target.tags = [TAGS.index(tag) for tag in spans_to_tags(spans, review.spans)]
        if verdict and len(spans) == len(words):  # or else we cannot tell which passage passed it
            target.verdict = [float(each in passed) for each in VERDICTS]
        if target.tags or target.sentiments:
            yield target


def question(network: Network, review: Review, aspect: str, answer: str) -> Iterator[Target]:
    """An answer about an aspect that is not in the text, asked of the passage most likely to discuss it."""
    words = words_in(review.text, network.edition)
    found = [(passage, aspect) for passage in passages(words, network.edition)]
    if len(found) > 1:
        chances = [softmax(logits[0, ANSWER])[-1] for logits in network.read(found)]
        found = [found[chances.index(min(chances))]]
    for each in found:
        yield Target(network.encode(*each), answer=ANSWERS.index(answer))


def loss(network: Network, batch: Sequence[Target]) -> torch.Tensor:
    """Summed over everything that is known, and divided by the tokens, so that each label counts alike."""
    total = torch.zeros((), device=network.device)
    for logits, target in zip(network([each.encoded for each in batch]), batch, strict=True):
        whole, words = logits[0], logits[1:]
        if target.tags:
            tags = torch.tensor(target.tags, device=network.device)
            total = total + target.tag_weight * cross_entropy(words[:, TAG], tags, reduction="sum")
        if target.verdict:
            verdict = whole.new_tensor(target.verdict)
            missed = binary_cross_entropy_with_logits(whole[VERDICT], verdict, reduction="sum")
            total = total + VERDICT_WEIGHT * missed
        choices = [(words[inside, SENTIMENT].mean(dim=0), label) for inside, label in target.sentiments]
        if target.answer is not None:
            choices.append((whole[ANSWER], target.answer))
        for scores, label in choices:
            right = torch.tensor(label, device=network.device)
            total = total + cross_entropy(scores, right, label_smoothing=0.05)
    return 20 * total / sum(map(len, batch))
