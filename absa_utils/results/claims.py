"""Weigh the papers' claims (published/claims.yaml) against the run records."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import Any

import pandas as pd
from ruamel.yaml import YAML
from scipy.stats import ttest_ind

from absa_utils.results.cells import listed
from absa_utils.results.loading import PUBLISHED
from absa_utils.results.tables import published_cells, with_lone_prompts

CLAIMS = YAML(typ="safe").load(PUBLISHED / "claims.yaml")
PAPERS = {"pate": "Korat et al. (PATE)", "atsc": "Seoh et al."}
REPRODUCED, NOT_REPRODUCED, NOT_TESTED = "reproduced", "not reproduced", "not tested"
ADAPTED = ("bert_cls", "bert_nsp", "bert_lm", "gpt2_lm")  # which Seoh et al. pre-train on reviews
ENOUGH_SEEDS = 3

Cell = dict[str, Any]
Index = dict[tuple[str, str], list[Cell]]  # cells by their method and n


@dataclass
class Comparison:
    """Two cells that a claim sets against each other."""

    a: Cell
    b: Cell
    lacks: set[str]  # what keeps it from testing the paper's claim

    @property
    def gap(self) -> float:
        return self.a["mean"] - self.b["mean"]

    @property
    def ours(self) -> list[Cell]:
        return [cell for cell in (self.a, self.b) if cell["scale"] != "published"]

    @property
    def runs(self) -> int:
        return min((cell["runs"] for cell in self.ours), default=0)

    def agrees(self, within: float | None) -> bool:
        return abs(self.gap) <= within if within else self.gap > 0

    def significant(self) -> bool:
        """By Welch's test, because with three runs a side the z-test raises too many false alarms."""
        if self.runs < 2:
            return False
        return bool(ttest_ind(self.a["scores"], self.b["scores"], equal_var=False).pvalue < 0.05)


@dataclass
class Evidence:
    """What the records say about one claim."""

    claim: dict[str, Any]
    planned: int  # how many comparisons the claim stands for
    ran: list[Comparison]
    published: list[Comparison]  # the same comparisons between the paper's own figures

    @property
    def agreeing(self) -> list[Comparison]:
        return [each for each in self.ran if each.agrees(self.claim.get("within"))]

    @property
    def verdict(self) -> str:
        tests = [each for each in self.ran if not each.lacks]
        if not all(each.agrees(self.claim.get("within")) for each in tests):
            return NOT_REPRODUCED
        return REPRODUCED if len(tests) == self.planned else NOT_TESTED

    def counts(self) -> str:
        if not self.ran:
            return "not run"
        text = f"{len(self.agreeing)} of {len(self.ran)} agree"
        if "within" not in self.claim:
            text += f", {sum(each.significant() for each in self.agreeing)} significant"
        if len(self.ran) < self.planned:
            text += f"; {self.planned - len(self.ran)} more not run"
        return text

    def setup(self) -> str:
        notes = {lack for each in self.ran for lack in each.lacks}
        if any(cell["precision"] == "bfloat16" for each in self.ran for cell in each.ours):
            notes.add("bfloat16")
        return ", ".join(sorted(notes))


def verdicts(paper: str, cells: pd.DataFrame) -> pd.DataFrame:
    """A row for each claim of `pate` or `atsc`. docs/results.md defines the verdicts."""
    rows = []
    for evidence in weigh(paper, cells):
        grids = " ".join(evidence.claim["grid"])
        rows.append(
            {
                "claim": evidence.claim["claim"],
                "verdict": evidence.verdict,
                "our gap": _gaps(evidence.ran),
                "published gap": _gaps(evidence.published),
                "evidence": evidence.counts(),
                "with": evidence.setup(),
                "to run it": f'`make sweep GRID="{grids}" SCALE=paper`',
            }
        )
    return pd.DataFrame(rows)


def main_claims(cells: pd.DataFrame) -> pd.DataFrame:
    """The few claims of both papers that a newcomer should see first."""
    rows = []
    for paper, authors in PAPERS.items():
        for evidence in weigh(paper, cells):
            main = evidence.claim.get("main")
            if main == "always" or (main == "once tested" and evidence.verdict != NOT_TESTED):
                rows.append((authors, evidence.claim["claim"], _verdict_with_reason(evidence)))
    return pd.DataFrame(rows, columns=["Paper", "Claim", "Verdict"])


def _verdict_with_reason(evidence: Evidence) -> str:
    if evidence.verdict != NOT_TESTED:
        return evidence.verdict
    if not evidence.ran:
        return f"{NOT_TESTED}: not run"
    if any(cell["stand_ins"] for each in evidence.ran for cell in each.ours):
        agreeing = len(evidence.agreeing)
        return f"{NOT_TESTED}: with stand-ins, {agreeing} of {len(evidence.ran)} comparisons agree"
    return f"{NOT_TESTED}: run only in part"


def _gaps(comparisons: list[Comparison]) -> str:
    if not comparisons:
        return ""
    gaps = [each.gap for each in comparisons]
    lowest, highest = f"{min(gaps):+z.1f}", f"{max(gaps):+z.1f}"
    return lowest if lowest == highest else f"{lowest} to {highest}"


def weigh(paper: str, cells: pd.DataFrame) -> list[Evidence]:
    index = _index(cells)
    found = []
    for claim in CLAIMS[paper]:
        ran, published = [], []
        places = _places(paper, claim["over"])
        for place in places:
            a = place | claim["a"]
            if claim["b"] == "published":
                ran += _compare(index, a, _as_published(a))
            else:
                b = place | claim["b"]
                ran += _compare(index, a, b)
                published += _compare(index, _as_published(a), _as_published(b))
        found.append(Evidence(claim, len(places), ran, published))
    return found


def _places(paper: str, over: dict[str, Any]) -> list[dict[str, Any]]:
    combinations = product(*[listed(values) for values in over.values()])
    return [CLAIMS["usual"][paper] | dict(zip(over, values, strict=True)) for values in combinations]


def _as_published(side: dict[str, Any]) -> dict[str, Any]:
    return side | {"scale": "published", "variant": "default"}


def _index(cells: pd.DataFrame) -> Index:
    """Our cells, and the published ones as a scale of their own."""
    printed = published_cells().dropna(subset="mean").assign(scale="published", variant="default")
    index = defaultdict(list)
    for cell in with_lone_prompts(cells).to_dict("records") + printed.to_dict("records"):
        cell["cross"] = cell["train_domain"] not in (cell["test_domain"], "none")
        index[cell["method"], cell["n"]].append(cell)
    return index


def _compare(index: Index, a: dict[str, Any], b: dict[str, Any]) -> list[Comparison]:
    """The comparison that is nearest to the paper's setup, in a list that is empty if none has run.

    It sets like against like: one scale, and stock weights on both sides or on neither, unless a side says.
    """
    found = []
    for scale, stock in product(("paper", "cpu"), (False, True)):
        first, first_lacks = _side(index, stock, **{"scale": scale} | a)
        second, second_lacks = _side(index, stock, **{"scale": scale} | b)
        if first and second:
            found.append(Comparison(first, second, first_lacks | second_lacks))
    found.sort(key=lambda each: (bool(each.lacks), -each.runs, len(each.lacks)))
    return found[:1]


def _side(index: Index, use_stock: bool, method: Any, n: Any, **wanted: Any) -> tuple[Cell | None, set[str]]:
    """The cell of the best of the methods, and what the side lacks."""
    chosen, lacks = [], set()
    for name in listed(method):
        asked = {"cross": False, "stock": use_stock and name in ADAPTED, **wanted}
        matching = [cell for cell in index[name, str(n)] if _matches(cell, asked)]
        if not matching:
            lacks.add(f"no {name}")
            continue
        cell = min(matching, key=_distance_from_paper)
        chosen.append(cell)
        lacks |= _lacks(cell)
        if cell["stock"] and "stock" not in wanted:
            lacks.add("stock weights")
    return max(chosen, key=lambda cell: cell["mean"], default=None), lacks


def _matches(cell: Cell, asked: dict[str, Any]) -> bool:
    return all(cell[name] in listed(value) for name, value in asked.items())


def _distance_from_paper(cell: Cell) -> tuple:
    """Of several setups, the choice never looks at a score."""
    return bool(_lacks(cell)), -cell.get("runs", 0), cell.get("precision") == "bfloat16"


def _lacks(cell: Cell) -> set[str]:
    if cell["scale"] == "published":
        return set()
    lacks = set(cell["stand_ins"])
    if cell["n"] == "0":  # nothing is trained, so the runs are the three prompts
        if cell["runs"] < cell["paper_runs"]:
            lacks.add("fewer prompts")
    elif len(set(cell["seeds"])) < ENOUGH_SEEDS:
        lacks.add(f"fewer than {ENOUGH_SEEDS} seeds")
    return lacks
