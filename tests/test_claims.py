"""The verdicts, on made-up records."""

import pandas as pd
import pytest
from made_up_records import extraction, sentiment, write

from absa_utils.experiments.settings import Sentiment
from absa_utils.results.cells import select
from absa_utils.results.claims import CLAIMS, main_claims, verdicts
from absa_utils.results.tables import PAPER_PROMPTS, load_cells, published_cells
from absa_utils.support.paths import ROOT

DEVICES = "PATE beats a tagger with 16 sentences, on devices"


def row(folder, paper, words):
    frame = verdicts(paper, load_cells(folder))
    (found,) = frame[frame["claim"].str.contains(words, regex=False)].to_dict("records")
    return found


@pytest.mark.parametrize(
    ("scale", "scores", "verdict", "evidence"),
    [
        ("paper", [50, 51, 52], "reproduced", "1 of 1 agree, 1 significant"),
        ("paper", [10, 32, 60], "reproduced", "1 of 1 agree, 0 significant"),
        ("paper", [20, 21, 22], "not reproduced", "0 of 1 agree, 0 significant"),
        ("cpu", [50, 51, 52], "not tested", "1 of 1 agree, 1 significant"),  # a short schedule
        ("cpu", [20, 21, 22], "not tested", "0 of 1 agree, 0 significant"),
        ("paper", [50, 51], "not tested", "1 of 1 agree, 1 significant"),
        ("paper", [20, 21], "not tested", "0 of 1 agree, 0 significant"),
        ("paper", [], "not tested", "not run"),
    ],
)
def test_a_verdict_needs_the_papers_setup_and_three_seeds(scale, scores, verdict, evidence, tmp_path):
    extraction(tmp_path, scores, scale=scale, domain="devices")
    extraction(tmp_path, [30, 31, 32], scale=scale, domain="devices", method="baseline")
    found = row(tmp_path, "pate", DEVICES)
    assert (found["verdict"], found["evidence"], found["published gap"]) == (verdict, evidence, "+4.8")


def test_bfloat16_is_named_and_bars_no_verdict(tmp_path):
    extraction(
        tmp_path, [50, 51, 52], {"hardware": {"precision": "bfloat16"}}, scale="paper", domain="devices"
    )
    extraction(tmp_path, [30, 31, 32], scale="paper", domain="devices", method="baseline")
    found = row(tmp_path, "pate", DEVICES)
    assert (found["verdict"], found["our gap"], found["with"]) == ("reproduced", "+20.0", "bfloat16")


def test_a_claim_that_ran_in_part_is_not_tested_until_a_comparison_disagrees(tmp_path):
    extraction(tmp_path, [50, 51, 52], scale="paper")
    extraction(tmp_path, [30, 31, 32], scale="paper", method="baseline")
    found = row(tmp_path, "pate", "PATE beats a tagger with 8, 16 and 64")
    assert (found["verdict"], found["evidence"]) == (
        "not tested",
        "1 of 1 agree, 1 significant; 5 more not run",
    )
    extraction(tmp_path, [50, 51, 52], scale="paper", n=64)
    extraction(tmp_path, [60, 61, 62], scale="paper", n=64, method="baseline")
    assert row(tmp_path, "pate", "PATE beats a tagger with 8, 16 and 64")["verdict"] == "not reproduced"


def test_the_released_code_has_its_own_verdict_from_the_third_seed_on(tmp_path):
    claim = "Run as the released code behaves, the tagger"
    tagger = {"scale": "paper", "domain": "devices", "method": "baseline"}
    extraction(tmp_path, [9, 10, 11], **tagger)
    extraction(tmp_path, [22, 24], follow="code", **tagger)
    found = row(tmp_path, "pate", claim)
    assert (found["verdict"], found["our gap"], found["with"]) == ("not tested", "-0.1", "fewer than 3 seeds")
    assert not main_claims(load_cells(tmp_path))["Claim"].str.startswith(claim).any()

    extraction(tmp_path, [23], seeds=[42], follow="code", **tagger)
    main = main_claims(load_cells(tmp_path)).set_index("Claim")["Verdict"]
    assert list(main.filter(like="tagger scores as published")) == ["not reproduced", "reproduced"]


def test_one_prompt_with_three_seeds_tests_the_claim_at_256_labels(tmp_path):
    many = {"n": 256, "test_domain": "laptops"}
    sentiment(tmp_path, [60, 61, 62], method="bert_nsp", **many)
    for scores, verdict in (([70, 71], "not tested"), ([70, 71, 72], "reproduced")):
        sentiment(tmp_path, scores, **many)
        assert row(tmp_path, "atsc", "still ahead with 256")["verdict"] == verdict


def test_three_prompts_on_one_seed_are_not_three_seeds(tmp_path):
    sentiment(tmp_path, [60, 61, 62], method="bert_nsp", n=256)
    for score, prompt in enumerate(PAPER_PROMPTS, 70):
        sentiment(tmp_path, [score], prompt=prompt, n=256)
    assert row(tmp_path, "atsc", "still ahead with 256")["with"] == "fewer than 3 seeds"


@pytest.mark.parametrize(("scale", "verdict"), [("cpu", "not tested"), ("paper", "not reproduced")])
def test_a_miss_with_a_substitute_refutes_nothing(scale, verdict, tmp_path):
    for seed in (1, 2, 3):
        where = {"task": "atsc", "split": "official"}
        asked = where | {"scores": {"accuracy": 70 + seed}}
        things = where | {"scores": {"accuracy": 80 + seed}, "prompt": "i_felt_things"}
        settings = Sentiment(method="bert_nli", n="full", prompt="i_felt", seed=seed, scale=scale)
        write(tmp_path, settings, asked, things)
    assert row(tmp_path, "atsc", "costs accuracy on laptops")["verdict"] == verdict


def test_on_the_papers_own_figures_only_the_overstated_claim_fails():
    """Every comparison finds its cells. Table 1's NLI loses to the baselines with many labels."""
    cells = published_cells().dropna(subset="mean")
    cells = cells.assign(scale="paper", model="", setup="", precision="float32", runs=3, paper_runs=3)
    cells["scores"] = [[mean - 0.01, mean, mean + 0.01] for mean in cells["mean"]]
    cells["seeds"] = [[1, 2, 3]] * len(cells)
    cells["stand_ins"] = [()] * len(cells)
    cells = pd.concat(cells.assign(variant=name) for name in ("default", "released_code"))
    frame = pd.concat(verdicts(paper, cells) for paper in ("pate", "atsc"))
    others = select(frame, verdict=["not reproduced", "not tested"])
    assert others.set_index("claim")["verdict"].to_dict() == {
        "Prompted BERT beats the better baseline at every size": "not reproduced"
    }


def test_every_claim_names_grids_that_exist():
    grids = {grid for paper in ("pate", "atsc") for claim in CLAIMS[paper] for grid in claim["grid"]}
    assert [grid for grid in grids if not (ROOT / grid).is_file()] == []
