"""Test each row of a grid's table against a baseline. Runs pair up by their seed."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import ttest_1samp

from absa_utils.results.cells import listed, select

COLUMNS = ["test", "metric", "method", "baseline", "n", "seeds", "ahead", "difference", "low", "high", "p"]


def baselines(cells: pd.DataFrame, baseline: Any = None) -> dict[str, str]:
    """The baseline's row name for each test set: the row that `baseline` names, or else the first.

    `baseline` is a row's name, or a part of it that no other row has. Several test sets may take a list.
    """
    names = {test: list(part["name"].unique()) for test, part in cells.groupby("test", sort=False)}
    chosen = {test: rows[0] for test, rows in names.items()}
    for wanted in listed(baseline or []):
        found = False
        for test, rows in names.items():
            matching = [wanted] if wanted in rows else [name for name in rows if wanted in name]
            if len(matching) > 1:
                raise ValueError(f"The baseline {wanted!r} could be any of these rows: {'; '.join(matching)}")
            if matching:
                chosen[test] = matching[0]
                found = True
        if not found:
            rows = list(cells["name"].unique())
            raise ValueError(f"The baseline {wanted!r} is none of these rows: {'; '.join(rows)}")
    return chosen


def paired_tests(cells: pd.DataFrame, baseline: Any = None) -> pd.DataFrame:
    """A two-sided paired t-test for each row and size, on the seeds that it shares with the baseline.

    `ahead` counts the seeds on which the row beats the baseline. `low` and `high` are the 95% interval of
    the mean `difference`. `p_holm` is `p` corrected for the number of tests on that test set and metric.
    """
    rows = []
    for test, name in baselines(cells, baseline).items():
        part = select(cells, test=test)
        others = part[part["name"] != name]
        pairs = others.merge(select(part, name=name), on=["metric", "n"], suffixes=("", "_baseline"))
        for pair in pairs.itertuples():
            own = pd.Series(pair.scores, pair.seeds)
            differences = (own - pd.Series(pair.scores_baseline, pair.seeds_baseline)).dropna()
            where = {"test": test, "metric": pair.metric, "method": pair.name, "baseline": name, "n": pair.n}
            rows.append(where | _test(differences))
    tests = pd.DataFrame(rows, columns=COLUMNS).astype({"low": float, "high": float, "p": float})
    tests["p_holm"] = tests.groupby(["test", "metric"])["p"].transform(holm)
    return tests


def _test(differences: pd.Series) -> dict[str, float]:
    found = {"seeds": len(differences), "ahead": (differences > 0).sum(), "difference": differences.mean()}
    if len(differences) < 2 or np.allclose(differences, differences.iloc[0]):
        return found  # with no spread, there is nothing to weigh the difference against
    result = ttest_1samp(differences, 0)
    low, high = result.confidence_interval(0.95)
    return found | {"low": low, "high": high, "p": result.pvalue}


def holm(p: pd.Series) -> pd.Series:
    """Holm's correction: of m p-values, multiply the smallest by m, the next by m - 1, and so on."""
    ordered = p.dropna().sort_values()
    factors = np.arange(len(ordered), 0, -1)
    return (ordered * factors).cummax().clip(upper=1).reindex(p.index)
