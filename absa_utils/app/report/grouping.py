"""Group the vectors of clauses that say the same.

One pass of clustering cannot do it. A setting that keeps four failed chargers apart from forty weak batteries
also cuts the forty into "drains fast" and "lasts two hours". So tight clusters come first, and then those
that say the same are joined.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import normalize

from absa_utils.support.checkpoints import MINILM, MULTILINGUAL_MINILM

Group = np.ndarray  # the positions of its clauses
SEEDS = 2000  # the most clauses that are clustered, as memory grows with their square. The rest join in.
SPLINTER = 1.6  # how fast the size that a group needs grows, as it lies nearer to a chosen one
LESSER, STRICTER = 5, 0.1  # two lesser groups of so many clauses must be so much more alike to join
LOOSER = 0.08  # for a group of one wording, whose centre still has all the quirks of that wording
GENERAL = 0.3  # a group is general if this share of its clauses only call their aspect good or bad


@dataclass(frozen=True)
class Likeness:
    """The cosines at which two things count as alike. Each encoder has a scale of its own."""

    cluster: float  # the mean between the clauses of two clusters that merge
    member: float  # between a clause and the centre of its cluster
    same: float  # between the centres of two groups that say the same
    one_general: float  # likewise, if the smaller group is general
    both_general: float
    apart: float  # between the centres of groups that plainly differ


LIKENESS = {
    MINILM: Likeness(cluster=0.55, member=0.66, same=0.7, one_general=0.55, both_general=0.5, apart=0.35),
    MULTILINGUAL_MINILM: Likeness(
        cluster=0.65, member=0.72, same=0.82, one_general=0.82, both_general=0.82, apart=0.5
    ),
}


def group_by_meaning(vectors: np.ndarray, general: np.ndarray, alike: Likeness) -> list[Group]:
    """Groups, each with its most typical clause first. A clause that is like no other is in none."""
    groups = _tight_clusters(vectors, alike)
    while len(groups) > 1:
        joined = _join(groups, vectors, general, alike)
        if len(joined) == len(groups):
            break
        groups = joined

    ordered = []
    for group in groups:
        typicality = vectors[group] @ _centre(vectors[group])
        ordered.append(group[np.argsort(-typicality, kind="stable")])
    return ordered


def most_telling(groups: list[Group], vectors: np.ndarray, alike: Likeness, count: int) -> list[Group]:
    """Choose groups for their size and for how far they lie from those chosen already, the largest first."""
    if not groups:
        return []
    sizes = np.array([len(group) for group in groups])
    centres = np.array([_centre(vectors[group]) for group in groups])
    closeness = np.zeros(len(groups))  # to the nearest chosen group
    chosen: list[int] = []
    while len(chosen) < count:
        worth = sizes * (1 - closeness) ** 3
        worth[chosen] = 0
        # A few clauses near a chosen group are only another way to put it. The nearer, the more it takes.
        needed = SPLINTER * np.sqrt(len(vectors)) * (closeness - alike.apart)
        worth[sizes < needed] = 0
        if worth.max() == 0:
            break
        chosen.append(int(worth.argmax()))
        closeness = np.maximum(closeness, centres @ centres[chosen[-1]])
    return sorted((groups[i] for i in chosen), key=len, reverse=True)


def _tight_clusters(vectors: np.ndarray, alike: Likeness) -> list[Group]:
    if len(vectors) < 2:
        return []
    seeds = np.random.default_rng(0).permutation(vectors)[:SEEDS]
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - alike.cluster
    )
    labels = clustering.fit_predict(np.maximum(1 - seeds @ seeds.T, 0))
    shared = np.flatnonzero(np.bincount(labels) > 1)
    if len(shared) == 0:
        return []
    centres = np.array([_centre(seeds[labels == label]) for label in shared])

    likeness = vectors @ centres.T
    members = np.flatnonzero(likeness.max(axis=1) > alike.member)
    nearest = likeness[members].argmax(axis=1)
    return [members[nearest == label] for label in np.unique(nearest)]


def _join(groups: list[Group], vectors: np.ndarray, general: np.ndarray, alike: Likeness) -> list[Group]:
    """From the largest down, each group joins a larger one that says the same, if there is one."""
    groups = sorted(groups, key=len, reverse=True)
    centres = np.array([_centre(vectors[group]) for group in groups])
    margins = centres @ centres.T - _likeness_to_join(groups, vectors, general, alike)

    joined: dict[int, Group] = {}  # by the position of its largest part
    for i, group in enumerate(groups):
        larger = list(joined)
        if larger and margins[i, larger].max() > 0:
            nearest = larger[margins[i, larger].argmax()]
            joined[nearest] = np.concatenate([joined[nearest], group])
        else:
            joined[i] = group
    return list(joined.values())


def _likeness_to_join(
    groups: list[Group], vectors: np.ndarray, general: np.ndarray, alike: Likeness
) -> np.ndarray:
    """How alike their centres must be for the group of a row to join the larger group of a column."""
    needed = np.full((len(groups), len(groups)), alike.same)
    is_general = np.array([general[group].mean() >= GENERAL for group in groups])
    for i, group in enumerate(groups):
        if is_general[i]:
            needed[i] = np.where(is_general, alike.both_general, alike.one_general)
        elif np.allclose(vectors[group], vectors[group[0]]):
            needed[i] = alike.same - LOOSER
    # The main complaint has many wordings, and is joined readily. Two lesser ones must be more alike.
    lesser = np.array([LESSER <= len(group) < len(groups[0]) / 4 for group in groups])
    needed[np.outer(lesser, lesser)] = alike.same + STRICTER
    return needed


def _centre(vectors: np.ndarray) -> np.ndarray:
    return normalize(vectors.mean(axis=0, keepdims=True))[0]
