"""Tell a complaint from a bare verdict, from praise and from a story, by the meaning of its clause.

The analyzer's table gives no sentiment to a clause without an aspect. A small classifier, fitted on the
sentence encoder's vectors of the examples in `complaint_examples`, fills that gap.
"""

from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from absa_utils.app.model.encoders import load_encoder
from absa_utils.app.report.complaint_examples import EXAMPLES

SURE = 0.6  # above one half, because a false complaint is the worse error


def are_complaints(clauses: list[str], encoder: str) -> np.ndarray:
    """For each clause, whether it says what went wrong."""
    classifier = _classifier(encoder)
    column = list(classifier.classes_).index("complaint")
    chances = classifier.predict_proba(load_encoder(encoder)(clauses))
    return chances[:, column] > SURE


@cache
def _classifier(encoder: str) -> LogisticRegression:
    clauses, kinds = [], []
    for kind, examples in EXAMPLES.items():
        for example in examples.split("|"):
            clauses.append(example.strip())
            kinds.append(kind)
    vectors = load_encoder(encoder)(clauses)
    return LogisticRegression(C=20, max_iter=1000).fit(vectors, kinds)
