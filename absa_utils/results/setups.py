"""How a run's setup differs from its paper's."""

from pathlib import Path
from typing import Any

from absa_utils.results.loading import load_published

# No mean mixes runs that differ in one of these.
SETUP = ["scale", "model", "stock", "stand_ins", "variant", "precision", "setup"]
PAPER_CORPORA = {"laptops": "amazon", "restaurants": "yelp"}
PAPER_SPACY_MODEL = "en_core_web_lg"
PAPER_STEPS = load_published("pate_table6").set_index(["method", "domain"]).filter(like="steps")


def setup_of(row: dict[str, Any]) -> dict[str, Any]:
    """`row` is one of `score_rows`. `setup` says in words what the other fields hold."""
    stock = row["task"] != "ate" and row["pretraining"] == "original"
    stand_ins = _stand_ins(row)
    words = [f"{row['scale']} scale"]
    if stock:
        words.append("stock weights")
    if row["variant"] != "default":
        words.append(row["variant"])
    return {"stock": stock, "stand_ins": stand_ins, "setup": ", ".join([*words, *stand_ins])}


def _stand_ins(row: dict[str, Any]) -> tuple[str, ...]:
    """What the run had in place of the paper's model, data or schedule."""
    parameters, domain = row["parameters"], row["test_domain"]
    paper_corpus = f"pate_{domain}" if row["task"] == "ate" else PAPER_CORPORA.get(domain)
    found = []
    if row["substitute"]:
        found.append(f"substitute {Path(row['model']).name}")
    if row["pretraining"] not in ("original", "mnli", paper_corpus):
        found.append(f"substitute corpus {Path(row['pretraining']).name}")
    if parameters["train_file"]:
        found.append(f"labels {parameters['train_file']}")
    if parameters["test_file"]:
        found.append(f"tested on {parameters['test_file']}")
    if _short(row):
        found.append("short schedule")
    if parameters.get("spacy_model") not in (None, PAPER_SPACY_MODEL):
        found.append("substitute spaCy model")
    return tuple(found)


def _short(row: dict[str, Any]) -> bool:
    """Whether the scale cuts the run's pre-training, or a stage has fewer steps than in PATE's Table 6."""
    parameters = row["parameters"]
    if row["scale"] != "paper" and row["starts_from"] and not parameters["pretraining_steps"]:
        return True
    where = (parameters["method"], parameters["domain"])
    if where not in PAPER_STEPS.index:
        return False
    stages = PAPER_STEPS.loc[where].items()
    return any(parameters[stage] and parameters[stage] < steps for stage, steps in stages)
