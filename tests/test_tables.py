"""The papers' tables and figures, on made-up records."""

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from made_up_records import extraction, sentiment, write

from absa_utils.data import PATE_SEEDS
from absa_utils.experiments.settings import Extraction
from absa_utils.results import load_published, load_results, write_results
from absa_utils.results.cells import markdown, select
from absa_utils.results.pages import refreshed
from absa_utils.results.summary import figure_2, what_prompts_buy
from absa_utils.results.tables import class_counts, error_cases, load_cells, published_cells, table
from absa_utils.support.downloads import DataUnavailable
from absa_utils.support.paths import own_runs_folder, runs_folder


def points(ax):
    return [marks.lines[0].get_xydata().tolist() for marks in ax.containers]


def column(frame, name, **wanted):
    return select(frame, **wanted).set_index("source")[name].to_dict()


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


def test_there_is_a_mean_of_three_prompts_only_when_three_have_run(tmp_path):
    def first_table():
        wanted = {"test_domain": "laptops", "metric": "accuracy", "method": "bert_lm"}
        return column(table("atsc_table1", load_cells(tmp_path), **wanted), "N = 16")

    stock = "ours: cpu scale, stock weights"
    sentiment(tmp_path, [50, 53, 56])
    assert set(load_cells(tmp_path)["prompt"]) == {"is"}
    assert first_table() == {"published": "69.05", f'{stock}, prompt "is" alone': "53.00 ± 1.73 (3/15)"}
    sentiment(tmp_path, [58], prompt="i_felt")
    sentiment(tmp_path, [58], prompt="made_me_feel")
    assert first_table() == {"published": "69.05", stock: "55.00 ± 1.55 (5/15)"}


def test_your_own_seeds_make_one_mean(tmp_path):
    extraction(tmp_path, range(8), seeds=range(8))
    extraction(tmp_path, [8, 9], seeds=[8, 9], record={"variant": "extra_seed"})  # as version 0.1 wrote it
    (cell,) = load_cells(tmp_path).itertuples()
    assert (cell.runs, cell.mean) == (10, 4.5)


def test_precisions_are_two_means_and_neither_is_earlier(tmp_path, monkeypatch):
    extraction(tmp_path, [50, 52], scale="paper", n=100)
    monkeypatch.setenv("ABSA_PRECISION", "bfloat16")
    extraction(tmp_path, [60, 62], {"hardware": {"precision": "bfloat16"}}, scale="paper", n=100)
    frame = table("pate_table4", load_cells(tmp_path), method="pate", metric="f1")
    assert column(frame, "N = 100")["ours: paper scale"] == "61.0 ± 1.0 (2/3)†; 51.0 ± 1.0 (2/3)"
    assert set(load_results(tmp_path)["variant"]) == {"default"}


def test_a_run_that_did_not_learn_is_in_the_mean_and_counted_beside_it(tmp_path):
    extraction(tmp_path, [60, 60], {"details": {"learned": True}}, scale="paper")
    extraction(tmp_path, [0], {"details": {"learned": False}}, seeds=[6], scale="paper")
    frame = table("pate_table4", load_cells(tmp_path), method="pate", metric="f1")
    assert column(frame, "N = 16")["ours: paper scale"] == "40.0 ± 28.3 (3/3, 1 did not learn)"
    assert sorted(load_results(tmp_path)["learned"]) == [False, True, True]


def test_the_released_codes_seeds_make_one_row_though_each_has_its_own_pretraining(tmp_path):
    extraction(tmp_path, [50, 50, 50], scale="paper")
    extraction(tmp_path, [60] * 5, seeds=[12, 27, 42, 20, 33], scale="paper", follow="code")
    frame = table("pate_table4", load_cells(tmp_path), method="pate", metric="f1")
    assert column(frame, "N = 16") == {
        "published": "60.2 ± 1.1",
        "ours: paper scale": "50.0 ± 0.0 (3/3)",
        "ours: paper scale, released_code": "60.0 ± 0.0 (5/3)",
    }


def test_only_the_runs_on_the_current_test_file_count(tmp_path):
    file = tmp_path / "test.csv"
    own = {"method": "baseline", "train_file": __file__, "test_file": str(file)}
    file.write_text("with a wrong label")
    extraction(tmp_path, [10, 10, 10], **own)
    file.write_text("corrected")
    extraction(tmp_path, [20], {"finished": "2001-01-01"}, **own)
    assert list(load_results(tmp_path)["value"]) == [20]
    assert list(load_cells(tmp_path)["scores"]) == [[20]]
    file.write_text("with a wrong label")
    assert list(load_results(tmp_path)["value"]) == [10, 10, 10]
    file.unlink()
    assert list(load_results(tmp_path)["value"]) == [20]


def test_runs_on_an_edited_training_file_share_no_mean(tmp_path):
    file = tmp_path / "train.csv"
    own = {"method": "baseline", "train_file": str(file), "test_file": __file__}
    file.write_text("first")
    extraction(tmp_path, [10, 10], **own)
    file.write_text("second")
    extraction(tmp_path, [20], {"finished": "2001-01-01"}, **own)
    assert list(select(load_cells(tmp_path), variant="default")["scores"]) == [[20]]


@pytest.mark.parametrize("stored", [{}, {"inputs": {}}], ids=["now", "version 0.1"])
def test_test_files_of_one_name_are_two_cells(stored, tmp_path):
    for folder, f1 in (("books", 10), ("clothing", 20)):
        file = tmp_path / folder / "test.csv"
        file.parent.mkdir()
        file.write_text(folder)
        own = {"method": "baseline", "domain": "test", "train_file": __file__, "test_file": str(file)}
        extraction(tmp_path, [f1], stored, **own)
    assert list(load_cells(tmp_path)["scores"]) == [[10], [20]]


def test_your_own_runs_stay_out_of_the_committed_results(tmp_path, monkeypatch):
    def methods(folder):
        return pd.read_csv(folder / "results.csv")[["method", "variant"]].to_numpy().tolist()

    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))
    extraction(runs_folder(), [50])
    extraction(own_runs_folder(), [60], method="analyzer")
    write_results()
    assert methods(tmp_path / "outputs") == [["pate", "default"], ["analyzer", "own"]]
    monkeypatch.setattr("absa_utils.results.loading.ROOT", tmp_path)  # now it is a checkout's folder
    write_results()
    assert methods(tmp_path / "outputs") == [["pate", "default"]]
    assert methods(own_runs_folder()) == [["analyzer", "own"]]


def test_different_setups_never_share_a_mean(tmp_path):
    extraction(tmp_path, [10], scale="paper")
    extraction(tmp_path, [20])
    extraction(tmp_path, [30], steps=700, tagger_steps=500, pretraining_steps=1000)
    extraction(tmp_path, [40], model="distilbert/distilroberta-base")
    extraction(tmp_path, [50], pretraining="subjqa_electronics")
    extraction(tmp_path, [99], scale="smoke")
    write(tmp_path, Extraction(split="dev"), {"task": "ate", "split": "dev", "scores": {"f1": 99}})
    other = {"task": "ate", "split": "pate", "scores": {"f1": 99}}
    write(tmp_path, Extraction(seed=27), other, kind="analyzer", parameters={})
    found = column(table("pate_table4", load_cells(tmp_path)), "N = 16", method="pate", metric="f1")
    sources = {text: source for source, text in found.items() if source != "published"}
    assert sorted(sources) == [f"{f1}.0 (1/3)" for f1 in (10, 20, 30, 40, 50)]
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


def test_earlier_defaults_are_named_in_the_tables(tmp_path):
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
    adapted = 'ours: cpu scale, substitute corpus subjqa_electronics, short schedule, prompt "is" alone'
    assert column(frame, "N = 16", pretraining="original") == {
        "published": "65.25",
        'ours: cpu scale, stock weights, prompt "is" alone': "61.00 (1/15)",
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


def test_figure_2_marks_what_ran(tmp_path):
    extraction(tmp_path, [50, 53, 56])
    extraction(tmp_path, [60], steps=700)  # other settings are left to the tables
    figure = figure_2(load_cells(tmp_path))
    titles = [ax.get_title() for ax in figure.axes]
    assert titles == ["restaurants", "laptops", "devices"]
    assert points(figure.axes[1]) == [[[4, 53]]]  # at log2(16)
    plt.close(figure)


def test_the_figure_of_prompts_takes_in_one_prompt_and_says_what_has_not_run(tmp_path):
    sentiment(tmp_path, [70, 72], n=256, test_domain="laptops")
    sentiment(tmp_path, [99], n=256, model="distilbert/distilroberta-base")
    figure = what_prompts_buy(load_cells(tmp_path))
    assert points(figure.axes[0]) == [[[8, 71]]]
    notes = {text.get_position()[0]: text.get_text() for text in figure.axes[0].texts}
    both = "Prompt\nNew head:\nnot run"
    assert notes == {2.5: "Prompt:\nnot run", 4: both, 6: both, 8: "New head:\nnot run", 10: both}
    plt.close(figure)


def test_only_the_generated_blocks_of_a_page_change(tmp_path):
    extraction(tmp_path, [50, 53, 56])
    page = "Before\n<!-- generated: pate_table4 {n: 16} -->stale<!-- end -->\nAfter"
    new = refreshed(page, load_cells(tmp_path))
    assert new.startswith("Before\n") and new.endswith("<!-- end -->\nAfter")
    assert "53.0 ± 2.4 (3/3)" in new and "stale" not in new and "N = 8" not in new
    assert refreshed(new, load_cells(tmp_path)) == new
