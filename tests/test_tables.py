"""Tables, verdicts and the figure, on made-up records."""

import json
from itertools import product

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from absa_utils.data import ATSC_SEEDS, PATE_SEEDS
from absa_utils.experiments.settings import Extraction, Sentiment, Tuning
from absa_utils.prompts import SENTIMENT_PROMPTS
from absa_utils.results import load_published, load_results
from absa_utils.results.claims import verdicts, z_tests
from absa_utils.results.side_tables import schedule_means, schedule_trials, things_ablation
from absa_utils.results.summary import figure_2, headline, refreshed
from absa_utils.results.tables import (
    class_counts,
    error_cases,
    load_cells,
    markdown,
    published_cells,
    select,
    table,
    tuning_winners,
)
from absa_utils.support.downloads import DataUnavailable


def write(folder, settings, *evaluations, **changes):
    record = {
        **{name: getattr(settings, name) for name in ("run_id", "kind", "scale", "variant", "model", "seed")},
        "format": 1,
        "substitute": settings.substitute,
        "model_revision": None,
        "parameters": settings.model_dump(),
        "starts_from": settings.needs and settings.needs.run_id,
        "finished": "2000-01-01",
        **changes,
    }
    shared = {name: getattr(settings, name) for name in ("method", "prompt", "pretraining", "n")}
    shared |= {"train_domain": settings.domain, "test_domain": settings.domain}
    record["evaluations"] = [shared | evaluation for evaluation in evaluations]
    (folder / f"{record['run_id']}.json").write_text(json.dumps(record))
    return record["run_id"]


def extraction(folder, scores, **parameters):
    for seed, f1 in zip(PATE_SEEDS, scores, strict=False):
        evaluation = {"task": "ate", "split": "pate", "scores": {"f1": f1}}
        write(folder, Extraction(seed=seed, **parameters), evaluation)


def sentiment(folder, scores, test="laptops", **parameters):
    ids = []
    for seed, score in zip(ATSC_SEEDS, scores, strict=False):
        evaluation = {"task": "atsc", "split": "official", "test_domain": test}
        evaluation["scores"] = {"accuracy": score, "macro_f1": score}
        ids.append(write(folder, Sentiment(seed=seed, **parameters), evaluation))
    return ids


def column(frame, name, **wanted):
    return select(frame, **wanted).set_index("source")[name].to_dict()


def verdict(folder, paper, words):
    frame = verdicts(paper, load_cells(folder))
    return frame[frame["claim"].str.contains(words, regex=False)]["verdict"].item()


@pytest.mark.parametrize("name", published_cells()["table"].unique())
def test_without_records_a_table_has_every_published_cell_and_no_other(name, tmp_path):
    values = table(name, load_cells(tmp_path)).loc[:, "source":].set_index("source")
    assert set(values.index) == {"published"}
    assert (values != "").to_numpy().sum() == select(published_cells(), table=name)["mean"].count() > 0


def test_no_published_score_is_left_out():
    assert published_cells()["table"].nunique() == 5 + 8
    third = select(published_cells(), table="atsc_table3", method="bert_nsp")
    assert list(third["mean"]) == list(load_published("atsc").query("table == 3")["mean"])
    with pytest.raises(ValueError, match="choose from atsc_table1"):
        table("table1", pd.DataFrame())


def test_each_paper_has_its_own_spread(tmp_path):
    extraction(tmp_path, [50, 53, 56], scale="paper")
    sentiment(tmp_path, [50, 53, 56])
    sentiment(tmp_path, [70], prompt="i_felt")
    cells = load_cells(tmp_path)
    pate = table("pate_table4", cells)
    assert column(pate, "N = 16", method="pate", metric="f1") == {
        "published": "60.2 ± 1.1",
        "ours: paper scale": "53.0 ± 2.4 (3/3)",
    }
    assert column(pate, "N = 8", method="pate", metric="f1")["ours: paper scale"] == ""
    assert "FacebookAI/roberta-base. Our seeds: 6, 12, 27." in markdown(pate)
    fifth, stock = table("atsc_table5", cells), "ours: cpu scale, stock weights"
    assert column(fifth, "accuracy", prompt="is", test_domain="laptops")[stock] == "53.00 ± 1.73 (3/5)"
    assert column(fifth, "accuracy", prompt="i_felt", test_domain="laptops")[stock] == "70.00 (1/5)"
    first = table("atsc_table1", cells, test_domain="laptops", metric="accuracy", method="bert_lm")
    assert column(first, "N = 16")[stock].startswith("57.25 ± 4.42 (4/15)")


def test_different_setups_never_share_a_mean(tmp_path):
    extraction(tmp_path, [10], scale="paper")
    extraction(tmp_path, [20])
    extraction(tmp_path, [30], steps=700, tagger_steps=500, pretraining_steps=1000)
    extraction(tmp_path, [40], model="distilbert/distilroberta-base")
    extraction(tmp_path, [50], pretraining="subjqa_electronics")
    extraction(tmp_path, [99], scale="smoke")
    write(tmp_path, Extraction(seed=1), {"task": "ate", "split": "pate", "scores": {"f1": 60}})
    write(tmp_path, Extraction(split="dev"), {"task": "ate", "split": "dev", "scores": {"f1": 99}})
    other = {"task": "ate", "split": "pate", "scores": {"f1": 99}}
    write(tmp_path, Extraction(seed=27), other, kind="analyzer", parameters={})
    found = column(table("pate_table4", load_cells(tmp_path)), "N = 16", method="pate", metric="f1")
    sources = {text: source for source, text in found.items() if source != "published"}
    assert sorted(sources) == [f"{f1}.0 (1/3)" for f1 in (10, 20, 30, 40, 50, 60)]
    assert sources["20.0 (1/3)"] == "ours: cpu scale, short schedule, substitute spaCy model"
    assert "steps=700" in sources["30.0 (1/3)"] and "short" not in sources["30.0 (1/3)"]
    assert "substitute distilroberta-base" in sources["40.0 (1/3)"]
    assert "substitute corpus subjqa_electronics" in sources["50.0 (1/3)"]


def test_records_from_before_a_change_of_the_defaults_stay_apart(tmp_path):
    for seed, steps in ((12, 50), (27, 100)):
        evaluation = {"task": "ate", "split": "pate", "scores": {"f1": steps}}
        write(tmp_path, Extraction(seed=seed, steps=steps), evaluation, variant="default")
    assert sorted(load_cells(tmp_path)["scores"]) == [[50], [100]]
    assert load_cells(tmp_path)["setup"].nunique() == 2


def test_earlier_defaults_are_named_in_the_tables_and_decide_no_verdict(tmp_path):
    for seed in PATE_SEEDS:
        evaluation = {"task": "ate", "split": "pate", "scores": {"f1": 60}}
        old = {"variant": "default", "finished": "1999-01-01"}
        write(tmp_path, Extraction(seed=seed, learning_rate=2e-5), evaluation, **old)
    extraction(tmp_path, [50, 50])
    extraction(tmp_path, [70], n=64)  # its taggers have more steps, under the same defaults
    cells, usual = load_cells(tmp_path), "ours: cpu scale, short schedule, substitute spaCy model"
    assert column(table("pate_table4", cells), "N = 16", method="pate", metric="f1") == {
        "published": "60.2 ± 1.1",
        usual: "50.0 ± 0.0 (2/3)",
        usual.replace("short", "earlier defaults learning_rate=2e-05, short"): "60.0 ± 0.0 (3/3)",
    }
    assert "gaps -10.2 to +0.1" in verdicts("pate", cells)["evidence"].iloc[-2]
    assert "earlier" not in markdown(headline(cells))
    assert list(select(load_results(tmp_path), variant="default", n=16)["value"]) == [50, 50]


def test_runs_on_different_labels_files_are_neither_earlier_nor_one_mean(tmp_path):
    for name, f1 in (("a.csv", 10), ("b.csv", 20)):
        (file := tmp_path / name).write_text(name)
        own = Extraction(method="baseline", train_file=str(file), test_file=str(tmp_path / "a.csv"))
        write(tmp_path, own, {"task": "ate", "split": "own", "scores": {"f1": f1}})
    cells = load_cells(tmp_path)
    assert (list(cells["scores"]), set(cells["variant"])) == ([[10], [20]], {"default"})


def test_a_development_run_with_other_defaults_does_not_mark_the_test_runs(tmp_path):
    extraction(tmp_path, [50])
    evaluation = {"task": "ate", "split": "dev", "scores": {"f1": 40}}
    write(tmp_path, Extraction(split="dev", steps=7), evaluation, variant="default")
    assert not load_cells(tmp_path)["setup"].str.contains("earlier").any()


def test_a_schedules_mean_is_over_its_own_seeds(tmp_path):
    assert schedule_means(tmp_path).empty
    for steps, seed, f1 in [(300, 27, 10), (300, 6, 25), (600, 6, 4)]:
        settings = Extraction(split="dev", steps=steps, seed=seed)
        write(tmp_path, settings, {"task": "ate", "split": "dev", "scores": {"f1": f1}})
    assert schedule_means(tmp_path)[["schedule", "seeds", "dev F1", "mean"]].to_numpy().tolist() == [
        ["600 steps at 2e-5", "6", "4", 4],
        ["300 steps at 2e-5", "6, 27", "25, 10", 17.5],
    ]


def test_the_schedule_trials_are_the_development_runs(tmp_path):
    assert schedule_trials(tmp_path).empty
    extraction(tmp_path, [99])
    for f1, settings in {
        46.26: Extraction(split="dev"),
        5: Extraction(split="dev", method="baseline"),
    }.items():
        write(tmp_path, settings, {"task": "ate", "split": "dev", "scores": {"f1": f1}})
    first = Extraction().needs
    record = {"format": 1, "kind": first.kind, "run_id": first.run_id, "parameters": first.model_dump()}
    (tmp_path / "first.json").write_text(json.dumps(record))
    trials = schedule_trials(tmp_path)
    assert trials.pop("model").tolist() == ["FacebookAI/roberta-base"] * 2
    assert trials.to_numpy().tolist() == [
        ["laptops", "baseline", "16", "12", "50 steps at 1e-4", 16, "", "", 5],
        [
            "laptops",
            "pate",
            "16",
            "12",
            "100 steps at 5e-5",
            8,
            "50 steps at 1e-4",
            "200 steps at 2e-5",
            46.3,
        ],
    ]


def test_the_things_ablation_pairs_each_run_with_itself(tmp_path):
    assert list(things_ablation(load_cells(tmp_path))["source"]) == ["published"] * 2
    where = {"task": "atsc", "split": "official"}
    for seed, prompt, score in ((589, "is", 70), (685, "is", 73), (682, "i_felt", 79)):
        asked = where | {"scores": {"accuracy": score}}
        things = where | {"scores": {"accuracy": score - 10}, "prompt": f"{prompt}_things"}
        elsewhere = where | {"scores": {"accuracy": 0}, "test_domain": "restaurants"}
        write(tmp_path, Sentiment(method="bert_nli", prompt=prompt, seed=seed), asked, things, elsewhere)
    laptops, _, restaurants = things_ablation(load_cells(tmp_path)).to_numpy().tolist()
    assert laptops[2:] == ["16", "589, 682, 685", "74.00", "64.00"]
    assert restaurants == ["restaurants", "published", "full", "", "85.93", "74.80"]


def test_a_seed_that_two_runs_scored_counts_once(tmp_path):
    sentiment(tmp_path, [60])
    sentiment(tmp_path, [60], test_domain="laptops")
    assert set(load_cells(tmp_path)["runs"]) == {1}


def test_table_8_puts_stock_weights_beside_its_original_rows(tmp_path):
    sentiment(tmp_path, [61])
    sentiment(tmp_path, [62], pretraining="domain")
    sentiment(tmp_path, [63], pretraining="domain", domain="restaurants", test_domain="laptops")
    cells = load_cells(tmp_path)
    frame = table("atsc_table8", cells, test_domain="laptops", metric="accuracy", method="bert_lm")
    adapted = "ours: cpu scale, substitute corpus subjqa_electronics, short schedule"
    assert column(frame, "N = 16", pretraining="original") == {
        "published": "65.25",
        "ours: cpu scale, stock weights": "61.00 (1/15)",
    }
    assert column(frame, "N = 16", pretraining="amazon") == {"published": "69.05", adapted: "62.00 (1/15)"}
    cross = table("atsc_table2", cells, test_domain="laptops", train_domain="restaurants", method="bert_lm")
    assert column(cross, "N = 16") == {"published": "68.17", adapted: "63.00 (1/15)"}


def test_the_deduplicated_test_set_and_candidate_recall_have_rows(tmp_path):
    full = {"task": "ate", "split": "pate", "scores": {"f1": 60, "candidate_recall": 80}}
    dedup = {"task": "ate", "split": "pate_dedup", "scores": {"f1": 55}}
    write(tmp_path, Extraction(domain="restaurants", scale="paper"), full, dedup)
    frame = table("pate_table3", load_cells(tmp_path), method="pate")
    assert column(frame, "N = 16", split="pate_dedup") == {"ours: paper scale": "55.0 (1/3)"}
    assert column(frame, "N = 16", metric="candidate_recall") == {"ours: paper scale": "80.0 (1/3)"}


def test_the_trial_with_the_best_mean_wins(tmp_path):
    for steps, scores in {400: [90, 10], 800: [55, 65]}.items():
        folds = [{"task": "ate", "split": "dev", "scores": {"f1": f1}} for f1 in scores]
        write(tmp_path, Tuning(method="baseline", steps=steps, k=2), *folds)
    frame = tuning_winners(tmp_path)
    ours, published = select(frame, method="baseline", domain="laptops").to_dict("records")
    assert (published["steps"], ours["steps"]) == (600, "800")
    assert ours["dev F1"] == "60.0 ± 5.0"
    assert len(frame) == 6 + 1
    assert load_cells(tmp_path).empty


def test_table_9_counts_the_answers_for_the_right_span(tmp_path):
    ids = sentiment(tmp_path, [1, 2, 3], test="restaurants", domain="restaurants")
    for run_id, label in zip(ids, ["neutral", "negative", "neutral"], strict=True):
        rows = [(0, 16, 22, label), (0, 49, 67, "positive"), (1, 16, 22, "positive")]
        frame = pd.DataFrame(rows, columns=["evaluation", "start", "end", "label"])
        frame.assign(id="35084984#412657#1").to_csv(tmp_path / f"{run_id}.csv.gz", index=False)
    frame = error_cases(load_cells(tmp_path), tmp_path)
    assert list(column(frame, "R2", method="bert_lm").values()) == ["neutral", "neutral ×2, negative ×1"]
    assert column(frame, "R2", method="bert_nli") == {"published": "neutral"}


def test_table_4_shows_the_misprints():
    try:
        frame = class_counts()
    except DataUnavailable:
        pytest.skip("SemEval-2014 is not on this machine")
    assert column(frame, "all", domain="laptops", split="train") == {"published": 1850, "ours": 2313}
    assert column(frame, "neutral", domain="restaurants", split="train") == {"published": 496, "ours": 633}


def test_the_z_test_is_against_the_better_baseline_on_the_same_weights(tmp_path):
    sentiment(tmp_path, [60, 62, 64])
    sentiment(tmp_path, [40, 42, 44], method="bert_cls")
    sentiment(tmp_path, [50, 52, 54], method="bert_nsp")
    sentiment(tmp_path, [90, 91], method="bert_nsp", pretraining="domain")
    frame = z_tests(load_cells(tmp_path), test_domain="laptops", metric="accuracy", n=16)
    (lm,) = frame.to_dict("records")
    assert (lm["published gain"], lm["our gain"], lm["z, p"]) == ("+20.30", "+10.00*", "6.12, 0.000")
    assert lm["baseline"] == "bert_nsp, cpu scale, stock weights, 3 runs"


@pytest.mark.parametrize(
    ("scale", "scores", "sizes", "expected"),
    [
        ("paper", [50, 51, 52], (8, 16), "holds"),
        ("cpu", [50, 51, 52], (8, 16), "seen"),  # a short schedule
        ("paper", [20, 21, 22], (8, 16), "does not hold"),
        ("cpu", [20, 21, 22], (8, 16), "not seen"),
        ("paper", [20, 21], (8, 16), "not seen"),  # too few seeds
        ("paper", [10, 30, 50], (8, 16), "not seen"),  # behind, but within the noise
        ("cpu", [10, 32, 60], (8, 16), "seen, within noise"),
        ("cpu", [50], (8, 16), "seen, on single runs"),
        ("paper", [50, 51, 52], (8,), "seen where run"),
        ("paper", [50, 51, 52], (64,), "not run here"),
    ],
)
def test_verdicts(scale, scores, sizes, expected, tmp_path):
    for n in sizes:
        extraction(tmp_path, scores, scale=scale, domain="devices", n=n)
        extraction(tmp_path, [30, 31, 32], scale=scale, domain="devices", n=n, method="baseline")
    assert verdict(tmp_path, "pate", "on devices") == expected


def test_half_precision_is_not_the_papers_setup_and_the_verdict_says_so(tmp_path):
    for n, seed in product((8, 16), PATE_SEEDS):
        run = {"task": "ate", "split": "pate", "scores": {"f1": 20 + seed % 2}}
        settings = Extraction(scale="paper", domain="devices", n=n, seed=seed)
        write(tmp_path, settings, run, hardware={"precision": "bfloat16"})
        extraction(
            tmp_path, [n + 10, n + 11, n + 12], scale="paper", domain="devices", n=n, method="baseline"
        )
    row = verdicts("pate", load_cells(tmp_path)).iloc[1]
    assert (row["verdict"], row["with"]) == ("seen in part", "bfloat16")
    assert row["evidence"] == "2 of 2 run, 1 agree, 0 significant; gaps -6.7 to +1.3"


def test_a_miss_with_a_substitute_refutes_nothing(tmp_path):
    for scale, expected in (("cpu", "not seen"), ("paper", "does not hold")):
        for seed in ATSC_SEEDS:
            where = {"task": "atsc", "split": "official"}
            asked = where | {"scores": {"accuracy": 70 + seed % 3}}
            things = where | {"scores": {"accuracy": 80 + seed % 3}, "prompt": "i_felt_things"}
            settings = Sentiment(method="bert_nli", n="full", prompt="i_felt", seed=seed, scale=scale)
            write(tmp_path, settings, asked, things)
        assert verdict(tmp_path, "atsc", "costs accuracy on laptops") == expected


@pytest.mark.parametrize(("shift", "expected"), [(1, "holds"), (4, "does not hold")])
def test_agreement_with_a_published_figure(shift, expected, tmp_path):
    printed = select(published_cells(), table="atsc_table8", n=0, stock=True)
    where = {"task": "atsc", "split": "official"}
    for prompt in SENTIMENT_PROMPTS:
        evaluations = [
            where | {"test_domain": domain, "scores": (rows.set_index("metric")["mean"] + shift).to_dict()}
            for domain, rows in printed.groupby("test_domain")
        ]
        write(tmp_path, Sentiment(n=0, prompt=prompt), *evaluations)
    assert verdict(tmp_path, "atsc", "LM scores as in Table 8 with no labels") == expected


def test_on_the_papers_own_figures_only_the_overstated_claim_fails():
    """Every comparison finds its cells. Table 1's NLI loses to the baselines with many labels."""
    cells = published_cells().dropna(subset="mean")
    cells = cells.assign(scale="paper", variant="default", bfloat16=False, runs=15, paper_runs=15)
    cells["setup"] = ["paper scale" + ", stock weights" * stock for stock in cells["stock"]]
    cells["scores"] = [[mean - 0.01, mean + 0.01] for mean in cells["mean"]]
    frame = pd.concat(verdicts(paper, cells) for paper in ("pate", "atsc"))
    assert frame.query("verdict != 'holds'").set_index("claim")["verdict"].to_dict() == {
        "Prompted BERT beats the better baseline at every size": "does not hold",
        "Neural candidates help": "seen",  # the settings of the ablations are not published
        "Continued pre-training helps, up to 64 sentences": "seen",
    }


def test_the_headline_prefers_the_papers_setup_once_it_has_as_many_runs(tmp_path):
    extraction(tmp_path, [50, 53, 56])
    for scores, expected in (([60, 60], "53.0 (60.2)"), ([60, 60, 63], "61.0 (60.2)")):
        extraction(tmp_path, scores, scale="paper")
        assert list(headline(load_cells(tmp_path))["laptops"]) == [expected]


def test_figure_2_marks_what_ran(tmp_path):
    extraction(tmp_path, [50, 53, 56])
    extraction(tmp_path, [60], steps=700)  # other settings are left to the tables
    figure = figure_2(load_cells(tmp_path))
    titles = [ax.get_title() for ax in figure.axes]
    assert titles == ["restaurants", "laptops", "devices"]
    assert [marks.lines[0].get_xydata().tolist() for marks in figure.axes[1].containers] == [[[16, 53]]]
    plt.close(figure)


def test_only_the_generated_blocks_of_a_page_change(tmp_path):
    extraction(tmp_path, [50, 53, 56])
    page = "Before\n<!-- generated: pate_table4 {n: 16} -->stale<!-- end -->\nAfter"
    new = refreshed(page, load_cells(tmp_path))
    assert new.startswith("Before\n") and new.endswith("<!-- end -->\nAfter")
    assert "53.0 ± 2.4 (3/3)" in new and "stale" not in new and "N = 8" not in new
    assert refreshed(new, load_cells(tmp_path)) == new
