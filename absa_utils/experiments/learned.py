"""Did training work? A model has learned if it at least halves the mistakes of a constant answer.

The mistakes are counted on its own training examples, so this finds a collapsed run and not a poor method.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from absa_utils.experiments.records import Run
from absa_utils.reviews import Example, Review

LIMIT = 256  # how many training examples are asked again


def check_labels(run: Run, model: Any, examples: Sequence[Example]) -> None:
    """The constant answer is the commonest label."""
    examples = examples[:LIMIT]
    pairs = zip(examples, model.predict(examples), strict=True)
    mistakes = sum(example.label != label for example, label in pairs)
    commonest = max(Counter(example.label for example in examples).values())
    _note(run, mistakes, len(examples) - commonest)


def check_spans(run: Run, model: Any, reviews: Sequence[Review]) -> None:
    """The constant answer is to find nothing. A missed span is a mistake, and so is a spurious one."""
    reviews = reviews[:LIMIT]
    pairs = zip(reviews, model.predict(reviews), strict=True)
    mistakes = sum(len(set(review.spans) ^ set(found)) for review, found in pairs)
    _note(run, mistakes, sum(len(review.spans) for review in reviews))


def _note(run: Run, mistakes: int, constant: int) -> None:
    run.details["learned"] = mistakes <= constant / 2
    run.details["training_mistakes"] = {"model": mistakes, "constant_answer": constant}
    if not run.details["learned"]:
        print(
            f"This run did not learn. It makes {mistakes} mistakes on its own training examples, "
            f"where a constant answer makes {constant}. Its record has `learned: false`."
        )
