"""Get all data and models ahead of time, for a classroom or a cluster node without a network."""

import transformers

from absa_utils.models import load
from absa_utils.support.checkpoints import BERT_MNLI, REVISIONS
from absa_utils.support.downloads import SOURCES, fetch


def prefetch() -> None:
    """Try everything, and then fail if anything that the lessons or the `cpu` scale need is missing."""
    failures = []
    for name in [*SOURCES, *REVISIONS, BERT_MNLI]:
        try:
            if name in SOURCES:
                fetch(name)
            else:
                load(transformers.AutoModel, name, "cpu")
            print(f"ready    {name}")
        except OSError as error:
            if name == BERT_MNLI:
                print(f"missing  {name} (only the paper scale needs it)")
            else:
                print(f"missing  {name}")
                failures.append(error)
    if failures:
        raise OSError(f"{len(failures)} could not be fetched. The first: {failures[0]}")
