"""Tell a complaint from a bare verdict, from praise and from a story, by the meaning of its clause.

The analyzer's table gives no sentiment to a clause without an aspect. A small classifier, fitted on the
sentence encoder's vectors of the examples in `complaint_examples`, fills that gap.
"""

from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from absa_utils.app.model.encoders import load_encoder
from absa_utils.app.report.complaint_examples import EXAMPLES


def chance_of_complaint(vectors: np.ndarray, encoder: str) -> np.ndarray:
    """For each clause's vector, the chance that the clause says what went wrong."""
    classifier = _classifier(encoder)
    column = list(classifier.classes_).index("complaint")
    return classifier.predict_proba(vectors)[:, column]


@cache
def _classifier(encoder: str) -> LogisticRegression:
    clauses, kinds = [], []
    for kind, examples in EXAMPLES.items():
        for example in examples.split("|"):
            clauses.append(example.strip())
            kinds.append(kind)
    vectors = load_encoder(encoder)(clauses)
    return LogisticRegression(C=20, max_iter=1000).fit(vectors, kinds)
