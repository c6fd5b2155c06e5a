"""The stages of one pre-training run."""

import math
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import NamedTuple

from datasets import IterableDataset

from absa_utils.cloze import label_word_ids
from absa_utils.corpora import DUMPS, dump_files, load_subjqa, stream_reviews
from absa_utils.data import load_pate, load_sample
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import CORPORA, FewShot, Pretraining, Settings
from absa_utils.models import load_tokenizer
from absa_utils.pretraining import Pretrainer
from absa_utils.schedules import Schedule, as_released
from absa_utils.support.storage import atomic

ReadTexts = Callable[[str], list[str]]
HELD_OUT = 100  # how many held-out reviews the loss is measured on


class Corpus(NamedTuple):
    """Seoh et al. hold out every tenth review and shuffle. PATE takes its whole split in a fixed order."""

    read: Callable[[], Iterator[str]]
    split_and_shuffle: bool

    def training(self) -> Iterator[str]:
        return (text for i, text in enumerate(self.read()) if i % 10 != 9 or not self.split_and_shuffle)

    def held_out(self) -> list[str]:
        return list(islice(self.read(), 9, 10 * HELD_OUT, 10)) if self.split_and_shuffle else []

    def batches(self, size: int, seed: int) -> Iterator[list[str]]:
        """Epoch after epoch, holding at most 10,000 reviews in memory."""
        stream = IterableDataset.from_generator(lambda: ({"text": text} for text in self.training()))
        for epoch in count():
            shuffled = stream.shuffle(seed=seed + epoch, buffer_size=10_000)
            order = shuffled if self.split_and_shuffle else stream
            yield from (batch["text"] for batch in order.iter(size))


def load_corpus(settings: Pretraining, read_texts: ReadTexts) -> Corpus:
    name = settings.corpus
    family, _, topic = name.partition("_")
    seoh = settings.objective != "random"
    if name in DUMPS:
        files = dump_files(name)
        return Corpus(lambda: islice(stream_reviews(*files), settings.max_reviews), seoh)
    if name not in CORPORA:
        texts = list(dict.fromkeys(text for text in read_texts(name) if text.strip()))
    elif settings.scale == "smoke" or family == "sample":
        texts = [review.text for review in load_sample(sample_domain(topic), "train")]
    elif family == "subjqa":
        texts = load_subjqa(topic)
    else:
        texts = [review.text for review in load_pate(topic, "train")]
    if not texts:
        raise ValueError(f"{name} has no text to pre-train on.")
    return Corpus(lambda: islice(texts, settings.max_reviews), seoh)


def sample_domain(domain: str) -> str:
    """At smoke scale the laptop sentences also stand for devices and electronics."""
    return "restaurants" if domain == "restaurants" else "laptops"


def pretrain(run: Run, settings: Pretraining, corpus: Corpus) -> Pretrainer:
    """Train, or go on from the checkpoint of a killed run, and save the weights for other runs."""
    assert settings.learning_rate and settings.batch_size and settings.max_length
    size, seed = 0, settings.seed
    for text in corpus.training():
        run.saw([text])
        size += 1
    steps = settings.steps or (settings.epochs or 1) * math.ceil(size / settings.batch_size)
    decay = 0.01 if corpus.split_and_shuffle else 0.0
    schedule = Schedule(steps, settings.learning_rate, settings.batch_size, weight_decay=decay)
    released = settings.follow == "code"
    if released:
        schedule = as_released(schedule)

    trainer = Pretrainer(
        settings.model, settings.objective, settings.max_length, settings.spacy_model, released_code=released
    )
    run.details |= {"reviews": size, "steps": steps}
    held_out = corpus.held_out()
    if held_out:
        run.details["held_out_loss_before"] = trainer.held_out_loss(held_out)
    with run.stage("training"):
        trainer.fit(corpus.batches(schedule.batch_size, seed), schedule, seed, settings.checkpoint)
    if held_out:
        run.details["held_out_loss_after"] = trainer.held_out_loss(held_out)
    with atomic(settings.weights) as scratch:
        trainer.save(scratch)
    return trainer


def finish(run: Run, settings: Pretraining) -> str:
    """The checkpoint stays until there is a record, so that a kill at the very end does not cost the run."""
    run_id = run.save()
    settings.checkpoint.unlink(missing_ok=True)
    return run_id


def starting_weights(settings: Settings, read_texts: ReadTexts) -> str:
    """The model that a run starts from. If that is an adapted one that nobody has made yet, make it."""
    needed = settings.needs
    if isinstance(settings, FewShot) and settings.label_words and settings.method != "bert_nli":
        label_word_ids(settings.prompts[0], load_tokenizer(settings.model))  # fail before any training
    if not needed:
        return settings.model
    with needed.lock():
        if not needed.done:
            run = Run(needed)
            pretrain(run, needed, load_corpus(needed, read_texts))
            finish(run, needed)
    return str(needed.weights)
