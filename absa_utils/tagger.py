"""Aspect extraction as B/I/O tagging: PATE's baseline, and the source of its neural candidates."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import torch
import transformers

from absa_utils.candidates import unlabelled, with_words, words_of
from absa_utils.models import Tokenizer, in_batches, load, pad, plain
from absa_utils.reviews import Review, Span, as_reviews, spans_to_tags, tags_to_spans
from absa_utils.schedules import Schedule, batches
from absa_utils.support import saved
from absa_utils.support.checkpoints import ROBERTA
from absa_utils.training import train

TAGS = ("O", "B", "I")
Window = tuple[list[int], list[int]]  # token ids, and the position of each word's first token


def windows(review: Review, tokenizer: Tokenizer, limit: int = 128) -> list[Window]:
    """Tokenise a review word by word. One that exceeds `limit` tokens goes on in further windows."""
    words = [" " + plain(word, tokenizer) for word in words_of(review)]
    if not words:
        return []
    found: list[Window] = []
    for pieces in tokenizer(words, add_special_tokens=False).input_ids:
        pieces = pieces[: limit - 2] or [tokenizer.unk_token_id]
        if not found or len(found[-1][0]) + len(pieces) >= limit:
            found.append(([tokenizer.cls_token_id], []))
        ids, firsts = found[-1]
        firsts.append(len(ids))
        ids += pieces
    return [([*ids, tokenizer.sep_token_id], firsts) for ids, firsts in found]


class Tagger:
    """A new three-way layer on an encoder, trained and read at each word's first token."""

    def __init__(self, schedule: Schedule, model: str = ROBERTA, device: str | None = None) -> None:
        self.schedule, self.name, self.device = schedule, model, device

    def fit(self, reviews: Sequence[Review], seed: int = 0) -> Self:
        torch.manual_seed(seed)
        kind = transformers.AutoModelForTokenClassification
        self.model, self.tokenizer = load(kind, self.name, self.device, num_labels=len(TAGS))
        stream = batches([with_words(review) for review in reviews], self.schedule, seed)
        self.losses = train(self.model, stream, self._loss, self.schedule, seed)
        return self

    def tags(self, reviews: Sequence[Review]) -> list[list[str]]:
        """One tag for each of the `unlabelled(review).words`."""
        split = [windows(unlabelled(review), self.tokenizer) for review in reviews]
        flat = [window for parts in split for window in parts]
        logits = iter(in_batches(self.model, self._word_logits, flat, [len(ids) for ids, _ in flat]))
        tags = []
        for parts in split:
            best = [i for _ in parts for i in next(logits).argmax(dim=1).tolist()]
            tags.append([TAGS[i] for i in best])
        return tags

    def predict(self, reviews: Iterable[Review | str], candidates: bool = False) -> list[list[Span]]:
        bare = [unlabelled(review) for review in as_reviews(reviews)]
        tagged = zip(bare, self.tags(bare), strict=True)
        return [tags_to_spans(review.words, tags, candidates) for review, tags in tagged]

    def save(self, folder: str | Path) -> None:
        with saved.writing(folder, Tagger, {"schedule": self.schedule}) as scratch:
            self.model.save_pretrained(scratch)
            self.tokenizer.save_pretrained(scratch)

    @classmethod
    def load(cls, folder: str | Path, device: str | None = None) -> Self:
        path, settings = saved.read(folder, Tagger)
        tagger = cls(Schedule(**settings["schedule"]), str(path), device)
        tagger.model, tagger.tokenizer = load(transformers.AutoModelForTokenClassification, str(path), device)
        return tagger

    def _word_logits(self, parts: list[Window]) -> list[torch.Tensor]:
        batch = pad([{"input_ids": ids} for ids, _ in parts], self.tokenizer, self.model.device)
        return [row[firsts] for row, (_, firsts) in zip(self.model(**batch).logits, parts, strict=True)]

    def _loss(self, reviews: list[Review]) -> torch.Tensor:
        logits = torch.cat(self._word_logits([w for r in reviews for w in windows(r, self.tokenizer)]))
        targets = [TAGS.index(tag) for r in reviews for tag in spans_to_tags(r.words, r.spans)]
        return torch.nn.functional.cross_entropy(logits, torch.tensor(targets, device=logits.device))
