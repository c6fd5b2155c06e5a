"""Weigh the papers' claims (published/claims.yaml) against the run records."""

from collections import defaultdict
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import yaml
from scipy.stats import ttest_ind

from absa_utils.metrics import z_test
from absa_utils.results.loading import PUBLISHED
from absa_utils.results.tables import listed, published_cells

CLAIMS = yaml.safe_load((PUBLISHED / "claims.yaml").read_text("utf-8"))
COMMAND = '`make sweep GRID="{}" SCALE=paper`'
ADAPTED = ("bert_cls", "bert_nsp", "bert_lm", "gpt2_lm")  # which the paper pre-trains on reviews


def _index(cells: pd.DataFrame) -> dict:
    """By method and n: our default runs, and the published cells as a scale of their own."""
    index = defaultdict(list)
    complete = {"scale": "published", "setup": "", "bfloat16": False, "runs": np.inf, "paper_runs": 0}
    printed = [row | complete | {"scores": [row["mean"]]} for row in published_cells().to_dict("records")]
    for row in cells[cells["variant"] == "default"].to_dict("records") + printed:
        unlike = row["setup"].split(", ")[1:] + ["bfloat16"] * row["bfloat16"]
        row["unlike"] = {*unlike, *["fewer runs"] * (row["runs"] < row["paper_runs"])}
        row["cross"] = row["train_domain"] not in (row["test_domain"], "none")
        index[row["method"], row["n"]].append(row)
    return index


def _side(index: dict, use_stock: bool, method: Any, n: Any, **wanted: Any) -> dict | None:
    """The best of the methods, each in its setup with the most runs."""
    rows, unlike = [], set[str]()
    for name in listed(method):
        asked = {"cross": False, "stock": use_stock and name in ADAPTED, **wanted}
        ran = [row for row in index[name, str(n)] if all(row[k] in listed(v) for k, v in asked.items())]
        rows += [max(ran, key=lambda row: (row["runs"], -len(row["unlike"])))] if ran else []
        unlike |= rows[-1]["unlike"] if ran else {f"no {name}"}
    unlike -= {"stock weights"} if wanted.get("stock") else set()
    return max(rows, key=lambda row: row["mean"]) | {"unlike": unlike} if rows else None


def _compare(index: dict, *sides: dict) -> dict | None:
    """Like with like: one scale, and stock weights on both sides or on neither, unless a side says which."""
    found = []
    for scale, stock in product(("paper", "cpu"), (True, False)):
        a, b = (_side(index, stock, **{"scale": scale} | side) for side in sides)
        if a and b:
            pair = {"sides": (a, b), "scores": (a["scores"], b["scores"]), "gap": a["mean"] - b["mean"]}
            found.append(pair | {"runs": min(a["runs"], b["runs"]), "unlike": a["unlike"] | b["unlike"]})
    return max(found, key=lambda pair: (not pair["unlike"], pair["runs"]), default=None)


def _places(paper: str, over: dict[str, Any]) -> list[dict[str, Any]]:
    combinations = product(*map(listed, over.values()))
    return [CLAIMS["usual"][paper] | dict(zip(over, at, strict=True)) for at in combinations]


def _weigh(claim: dict, ran: list[dict], planned: int) -> dict[str, str]:
    """Only the paper's own setup can say that a claim holds or does not. Any other says what it has seen."""
    within, gaps = claim.get("within"), [pair["gap"] for pair in ran]
    misses = np.abs(gaps) - within if within else -np.array(gaps)  # how far on the wrong side of the claim
    errors = [np.hypot(*np.nan_to_num([pd.Series(runs).sem() for runs in pair["scores"]])) for pair in ran]
    agree = [pair for pair, miss in zip(ran, misses, strict=True) if miss < 0]
    # Welch's test, because with three runs a side the z-test raises too many false alarms (lesson 09).
    tested = [pair["scores"] for pair in agree if pair["runs"] > 1 and not within]
    clear = sum(ttest_ind(a, b, equal_var=False).pvalue < 0.05 for a, b in tested)
    unlike = [pair["unlike"] | set(claim.get("unlike", [])) for pair in ran]
    if len(agree) == planned and not any(unlike):
        verdict = "holds"
    elif any(miss > 2 * error and not how for miss, error, how in zip(misses, errors, unlike, strict=True)):
        verdict = "does not hold"
    elif len(agree) < len(ran):
        verdict = "seen in part" if agree else "not seen"
    else:
        doubt = ", within noise" if tested else ", on single runs"
        verdict = "seen" + " where run" * (len(ran) < planned) + doubt * (not (clear or within))
    evidence = f"{len(ran)} of {planned} run, {len(agree)} agree" + f", {clear} significant" * (not within)
    evidence += f"; gaps {min(gaps):+z.1f} to {max(gaps):+z.1f}"
    return {"verdict": verdict, "evidence": evidence, "with": ", ".join(sorted(set().union(*unlike)))}


def verdicts(paper: str, cells: pd.DataFrame) -> pd.DataFrame:
    """A row for each claim of `pate` or `atsc`. docs/results.md defines the verdicts."""
    index, rows = _index(cells), []
    for claim in CLAIMS[paper]:
        a, places = claim["a"], _places(paper, claim["over"])
        b = a | {"scale": "published"} if claim["b"] == "published" else claim["b"]
        ran = [pair for at in places if (pair := _compare(index, at | a, at | b))]
        found = _weigh(claim, ran, len(places)) if ran else {"verdict": "not run here"}
        rows.append({"claim": claim["claim"], **found, "to run it": COMMAND.format(" ".join(claim["grid"]))})
    return pd.DataFrame(rows, columns=["claim", "verdict", "evidence", "with", "to run it"]).fillna("")


def z_tests(cells: pd.DataFrame, **over: Any) -> pd.DataFrame:
    """The small figures in Seoh et al.'s Table 1: each prompt method's gain over the better baseline."""
    usual = {"test_domain": ["laptops", "restaurants"], "metric": ["accuracy", "macro_f1"]}
    usual |= {"method": ["bert_lm", "gpt2_lm", "bert_nli"], "n": ["16", "64", "256", "1024", "full"]}
    index, rows, printed = _index(cells), [], {"scale": "published", "table": "atsc_table1"}
    for at in _places("atsc", usual | over):
        baselines = at | {"method": ["bert_cls", "bert_nsp"]}
        if pair := _compare(index, at, baselines):
            paper, gain = _compare(index, at | printed, baselines | printed), pair["gap"]
            z, p = z_test(*pair["scores"]) if pair["runs"] > 1 else (np.nan, np.nan)
            row = {name: at[name] for name in usual} | {"published gain": paper and f"{paper['gap']:+.2f}"}
            row |= {"our gain": f"{gain:+.2f}" + "*" * (gain > 0 and p < 0.05), "z, p": f"{z:.2f}, {p:.3f}"}
            ours, baseline = ("{method}, {setup}, {runs} runs".format(**side) for side in pair["sides"])
            rows.append(row | {"ours": ours, "baseline": baseline})
    return pd.DataFrame(rows).fillna("")
