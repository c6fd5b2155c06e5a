"""Aspect candidates: runs of nouns, and how PATE pools them with a tagger's spans."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from absa_utils.reviews import Review, Span, overlap, spans_to_tags, tags_to_spans

SPACY_MODEL = "en_core_web_sm"


@cache
def load_spacy(name: str = SPACY_MODEL) -> Language:
    """A part-of-speech tagger. `blank` is the tokenizer alone, which needs no download."""
    if name == "blank":
        return spacy.blank("en")
    try:
        return spacy.load(name, exclude=["parser", "ner", "lemmatizer"])
    except OSError as error:
        raise OSError(
            f"spaCy's {name} is not installed. Run `python -m spacy download {name}` "
            f"or `conda install -c conda-forge spacy-model-{name}`."
        ) from error


def with_words(review: Review) -> Review:
    """Split a review into words, unless its corpus did. Words also break at a gold span's edges."""
    if review.words:
        return review
    edges = sorted({edge for span in review.spans for edge in span})
    words: list[Span] = []
    for token in load_spacy("blank").tokenizer(review.text):
        if token.is_space:
            continue
        start, end = token.idx, token.idx + len(token)
        cuts = [start, *(edge for edge in edges if start < edge < end), end]
        words += pairwise(cuts)
    return replace(review, words=tuple(words))


def words_of(review: Review) -> list[str]:
    return [review.text[start:end] for start, end in review.words]


def unlabelled(review: Review) -> Review:
    """What a method may see at test time: the text and its words, with no trace of the gold spans."""
    return with_words(replace(review, aspects=(), categories=()))


def parts_of_speech(reviews: Sequence[Review], spacy_model: str = SPACY_MODEL) -> list[list[str]]:
    """Tag each review's own words, without tokenising again."""
    nlp = load_spacy(spacy_model)
    docs = (Doc(nlp.vocab, words=words_of(with_words(review))) for review in reviews)
    return [[token.pos_ for token in doc] for doc in nlp.pipe(docs, batch_size=128)]


def noun_runs(reviews: Sequence[Review], spacy_model: str = SPACY_MODEL) -> list[list[Span]]:
    """Every maximal run of nouns and proper nouns: no adjectives, determiners or parts of a run."""
    reviews = [with_words(review) for review in reviews]
    return [
        tags_to_spans(review.words, ["I" if tag in ("NOUN", "PROPN") else "O" for tag in tags])
        for review, tags in zip(reviews, parts_of_speech(reviews, spacy_model), strict=True)
    ]


def fuse(words: Sequence[Span], spans: Iterable[Span]) -> list[Span]:
    """Merge spans that share a word, or have no word between them, into one covering span."""
    return tags_to_spans(words, spans_to_tags(words, spans), candidates=True)


def training_candidates(gold: Sequence[Span], nouns: Iterable[Span]) -> list[tuple[Span, str]]:
    """Gold spans are a yes. Noun runs clear of them are a no. Partial overlaps are discarded."""
    clear = [run for run in nouns if not any(overlap(run, span) for span in gold)]
    return sorted([(span, "yes") for span in gold] + [(run, "no") for run in clear])
