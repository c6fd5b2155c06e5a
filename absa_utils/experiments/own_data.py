"""The user's own labels files as a training pool and a test set that share no text."""

from typing import NamedTuple

from absa_utils.data import DEV_SIZE, few_shot
from absa_utils.experiments.records import Run
from absa_utils.experiments.settings import FewShot
from absa_utils.reviews import ReadLabels, Review, normalise


class OwnData(NamedTuple):
    pool: list[Review]
    test: list[Review]
    shared: int  # how many texts of the test file are also in the training file


def split_name(settings: FewShot) -> str:
    return "own_dev" if settings.split == "dev" else "own"


def load(settings: FewShot, read_labels: ReadLabels) -> OwnData:
    """With `split: dev`, both parts are cut from the training file, and hold no text of the test file."""
    assert settings.test_file
    train = read_labels(settings.train_file) if settings.train_file else []
    test = read_labels(settings.test_file)
    unseen = _without(test, train)
    shared = len(test) - len(unseen)
    if settings.split == "dev":
        return OwnData(*_development(_without(train, test), settings), shared)
    if shared and not unseen:
        raise ValueError(
            f"Every text of the test file, {settings.test_file}, is also in the training file, "
            f"{settings.train_file}. No unseen text is left to score on. Give a separate test_file."
        )
    return OwnData(train, unseen, shared)


def count_shared(run: Run, settings: FewShot, read_labels: ReadLabels) -> None:
    """Say how many texts the two files share, and put that in the record."""
    if not settings.test_file:
        return
    shared = load(settings, read_labels).shared
    run.details["shared_texts"] = shared
    if shared:
        print(
            f"{shared} texts of {settings.test_file} are also in {settings.train_file}, and are not scored."
        )


def _key(review: Review) -> str:
    return normalise(review.text) or review.text  # a text may have no letter at all


def _without(reviews: list[Review], others: list[Review]) -> list[Review]:
    taken = set(map(_key, others))
    return [review for review in reviews if _key(review) not in taken]


def _development(train: list[Review], settings: FewShot) -> tuple[list[Review], list[Review]]:
    """A pool, and a third of the texts to score on. The cut is the same for every seed."""
    distinct = list({_key(review): review for review in train}.values())
    size = min(len(distinct) // 3, DEV_SIZE)
    if not size:
        raise ValueError(f"{settings.train_file} has too few texts of its own to cut development data from.")
    shuffled = few_shot(distinct, len(distinct), seed=0)
    return shuffled[size:], shuffled[:size]
