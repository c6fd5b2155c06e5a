"""Group the vectors of clauses that say the same."""

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import normalize

SEEDS = 2000


def group_by_meaning(vectors: np.ndarray) -> list[np.ndarray]:
    """The positions in each group, the most typical first."""
    if len(vectors) < 2:
        return []
    seeds = vectors[:: len(vectors) // SEEDS + 1]
    clustering = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=0.5)
    labels = clustering.fit_predict(seeds)
    centres = normalize([seeds[labels == label].mean(axis=0) for label in np.unique(labels)])
    likeness = vectors @ centres.T
    nearest, best = likeness.argmax(axis=1), likeness.max(axis=1)
    order = np.argsort(-best, kind="stable")
    order = order[best[order] > 0.6]
    return [order[nearest[order] == label] for label in np.unique(nearest[order])]
