"""The errors of two runs on one test set, side by side and with their text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from absa_utils.results.cells import select, sorted_sizes
from absa_utils.results.paired import baselines
from absa_utils.reviews import Example, Review


class Side(NamedTuple):
    """One run's answers on one test set."""

    title: str
    run_id: str
    evaluation: int  # its position in the run's record


def choose_pairs(cells: pd.DataFrame, baseline: Any = None) -> dict[str, tuple[Side, Side]]:
    """For each test set: the baseline and its best rival, at the largest size and first seed they share."""
    pairs = {}
    for test, name in baselines(cells, baseline).items():
        runs = _runs(cells, test)
        rivals = runs[runs["name"] != name]
        both = rivals.merge(select(runs, name=name), on=["n", "seed"], suffixes=("", "_baseline"))
        if len(both):
            largest = select(both, n=sorted_sizes(both["n"])[-1])
            best = largest.loc[largest["mean"].idxmax()]
            pairs[test] = (best["side_baseline"], best["side"])
    return pairs


def named_pairs(cells: pd.DataFrame, run_ids: Sequence[str]) -> dict[str, tuple[Side, Side]]:
    """The two runs, for each test set that both were scored on."""
    if len(set(run_ids)) != 2:
        raise ValueError(f"Name two different runs to set side by side, not {' '.join(run_ids)!r}.")
    pairs = {}
    for test in cells["test"].unique():
        sides = {side.run_id: side for side in _runs(cells, test)["side"][::-1]}  # a run's first row wins
        if set(run_ids) <= set(sides):
            pairs[test] = (sides[run_ids[0]], sides[run_ids[1]])
    if not pairs:
        raise ValueError(f"{' and '.join(run_ids)} are not two finished runs of this grid on one test set.")
    return pairs


def _runs(cells: pd.DataFrame, test: str) -> pd.DataFrame:
    """A row for each run of the test set's first metric."""
    part = select(cells, test=test)
    rows = []
    for cell in select(part, metric=part["metric"].iloc[0]).itertuples():
        for seed, source in zip(cell.seeds, cell.sources, strict=True):
            side = Side(f"{cell.name} (N = {cell.n}, seed {seed})", *source)
            rows.append({"name": cell.name, "n": cell.n, "seed": seed, "mean": cell.mean, "side": side})
    return pd.DataFrame(rows)


def errors(gold: Sequence[Any], first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Whatever either run got wrong. `first` and `second` are their predictions on this test set.

    `gold` holds examples for sentiment, or reviews for extraction, where a span gets `yes` or `no`.
    """
    rows = (
        _extraction_rows(gold, first, second) if _are_reviews(gold) else _sentiment_rows(gold, first, second)
    )
    table = pd.DataFrame(rows, columns=["id", "text", "aspect", "gold", "first", "second"])
    wrong = zip(table["first"] != table["gold"], table["second"] != table["gold"], strict=True)
    names = {(True, False): "first only", (False, True): "second only", (True, True): "both"}
    table.insert(0, "wrong", pd.Categorical([names.get(pair) for pair in wrong], list(names.values())))
    return table.dropna(subset="wrong").sort_values("wrong", kind="stable", ignore_index=True)


def _are_reviews(gold: Sequence[Any]) -> bool:
    return any(isinstance(each, Review) for each in gold)


def _answers(predictions: pd.DataFrame) -> dict[tuple, str]:
    """Each label, by its text's id and its span or category."""
    answers = {}
    for row in predictions.itertuples():
        about = row.category if pd.isna(row.start) else (row.start, row.end)
        answers[row.id, about] = row.label
    return answers


def _sentiment_rows(gold: Sequence[Example], first: pd.DataFrame, second: pd.DataFrame) -> list[tuple]:
    answers = [_answers(first), _answers(second)]
    rows = []
    for example in gold:
        key = (example.id, example.span or example.aspect)
        rows.append((example.id, example.text, example.aspect, example.label, *(run[key] for run in answers)))
    return rows


def _extraction_rows(gold: Sequence[Review], first: pd.DataFrame, second: pd.DataFrame) -> list[tuple]:
    accepted = [set(_answers(select(run, label="yes"))) for run in (first, second)]
    true = {(review.id, span) for review in gold for span in review.spans}
    texts = {review.id: review.text for review in gold}
    rows = []
    for key in sorted(true.union(*accepted)):
        name, (start, end) = key
        if name in texts:
            said = ["yes" if key in spans else "no" for spans in (true, *accepted)]
            rows.append((name, texts[name], texts[name][start:end], *said))
    return rows
