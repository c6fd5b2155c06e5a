"""Group aspect terms by what they mean, and by how reviewers use them."""

import re

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import normalize

from absa_utils.app.model.encoders import Encoder

SEEDS, ROUNDS = 100, 3  # rare terms are many and noisy, so they may join a group but not shape it
COMMON = 2 * SEEDS  # the terms whose uses are read
ALIKE, NEAR = 0.38, 0.45  # the mean likeness at which two groups merge, and that at which a term joins one
USE_WEIGHT = 0.75  # of a term's uses, beside the term itself
# These words fit any purchase. They would draw "product quality" and "product delivery" into one group.
_ANY_PRODUCT = {
    "product",
    "products",
    "item",
    "items",
    "producto",
    "produit",
    "produkt",
    "prodotto",
    "produto",
}
_OF = re.compile(r" (?:of|de|del|della|du|des|di|do|da|der|van) ")


def group_terms(terms: list[str], uses: list[list[str]], embed: Encoder) -> np.ndarray:
    """A group's number for each term. The commonest terms come first, and have some `uses` each."""
    topics = [" ".join(word for word in term.split() if word not in _ANY_PRODUCT) for term in terms]
    topical = np.flatnonzero([topic != "" for topic in topics])
    groups = np.full(len(terms), -1)  # the words for any product make a group of their own
    if len(topical):
        topical_uses = [uses[i] for i in topical if i < len(uses)]
        groups[topical] = _cluster(_vectors([topics[i] for i in topical], topical_uses, embed))
    return groups


def _vectors(terms: list[str], uses: list[list[str]], embed: Encoder) -> np.ndarray:
    """The dot product of two rows is the likeness of two terms, plus the weighted likeness of their uses."""
    meanings = _meanings(terms, embed)
    contexts = np.zeros_like(meanings)
    contexts[: len(uses)] = _contexts(uses, embed)
    return np.hstack([meanings, np.sqrt(USE_WEIGHT) * contexts])


def _meanings(terms: list[str], embed: Encoder) -> np.ndarray:
    """Both "screen quality" and "quality of screen" are about the screen, so they lean towards that term."""
    vectors = _apart(embed(terms))
    position = {term: terms.index(term) for term in terms[:COMMON]}
    heads = list(range(len(terms)))
    for i, term in enumerate(terms):
        words = _OF.split(term)[-1].split()
        common = [position[word] for word in words if word in position]
        if common:
            heads[i] = common[0]
    return normalize(vectors + vectors[heads] / 2)


def _contexts(uses: list[list[str]], embed: Encoder) -> np.ndarray:
    """Only its uses show that a "fan" is about heat. A few are a poor guide, so they count for little."""
    counts = np.array([len(of_term) for of_term in uses])
    vectors = embed([use for of_term in uses for use in of_term])
    by_term = np.split(vectors, np.cumsum(counts)[:-1])
    means = np.array([of_term.mean(axis=0) for of_term in by_term])
    trust = counts / (counts + 5)
    return trust[:, None] * _apart(means)


def _apart(vectors: np.ndarray) -> np.ndarray:
    """Take away what they all share, or only part of it where a few are a poor guide to that."""
    shared = vectors.sum(axis=0) / (len(vectors) + 3)
    return normalize(vectors - shared)


def _cluster(vectors: np.ndarray) -> np.ndarray:
    """Cluster the commonest terms, let the others join their nearest, and do so again with what is left."""
    groups = np.arange(len(vectors))
    left = np.arange(len(vectors))
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=2 - ALIKE
    )
    for _ in range(ROUNDS):
        if len(left) < 2:
            break
        seeds, left = left[:SEEDS], left[SEEDS:]
        distances = 2 - vectors[seeds] @ vectors[seeds].T
        groups[seeds] = seeds[clustering.fit_predict(distances)]

        likeness = vectors[left] @ vectors[seeds].T
        joins = likeness.max(axis=1) > NEAR
        nearest = seeds[likeness[joins].argmax(axis=1)]
        groups[left[joins]] = groups[nearest]
        left = left[~joins]
    return groups
