"""A grid's table, paired tests, LaTeX, curves and errors, on made-up records."""

import shutil
import subprocess

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest
from made_up_records import write

from absa_utils import read_labels
from absa_utils.experiments.compare import find_grids, finished_runs
from absa_utils.experiments.grids import load_grid
from absa_utils.experiments.settings import Extraction, Sentiment
from absa_utils.results import read_record
from absa_utils.results.grid_files import learning_curves
from absa_utils.results.grid_tables import MEANINGLESS, caption, grid_cells, score_table
from absa_utils.results.latex import escape, latex_document
from absa_utils.results.paired import holm, paired_tests
from absa_utils.results.side_by_side import choose_pairs, errors, named_pairs
from absa_utils.reviews import Aspect, Review
from absa_utils.support.paths import ROOT

AWKWARD = r'[{aspect}] & 5% of $x_1$ is #1 ~ ^ \ <{mask}> | "é" 好 🙂'


@pytest.fixture
def runs(tmp_path):
    """Makes the records of one row and size: a run for each score, with the seeds 0, 1, 2 and so on."""

    def make(scores, kind=Sentiment, seeds=range(10), record=None, **parameters):
        records = []
        for seed, score in zip(seeds, scores, strict=False):
            settings = kind(seed=seed, **parameters)
            evaluation = {"task": "ate", "split": "pate", "n_unit": "sentences", "scores": {"f1": score}}
            if kind is Sentiment:
                evaluation = {"task": "atsc", "split": "official", "n_unit": "aspects"}
                evaluation |= {"test_domain": "laptops", "scores": {"accuracy": score}}
            run_id = write(tmp_path, settings, evaluation, **(record or {}))
            records.append(read_record(tmp_path / f"{run_id}.json"))
        return records

    return make


def rows(records, **options):
    table = score_table(grid_cells(records, **options)).droplevel(["test", "metric"])
    return {name: list(row) for name, row in table.iterrows()}


def test_a_row_is_a_method_and_a_column_a_size(runs):
    records = runs([70, 74], n="full") + runs([50, 53, 56]) + runs([40], n=0) + runs([30], method="bert_nsp")
    assert rows(records) == {
        "bert_lm": ["40.0 (1)", "53.0 ± 3.0 (3)", "72.0 ± 2.8 (2)"],
        "bert_nsp": ["", "30.0 (1)", ""],
    }
    assert "google-bert/bert-base-uncased. Seeds: 0, 1, 2. Scale: cpu." in caption(grid_cells(records))


def test_a_row_names_what_sets_it_apart(runs):
    words = {"positive": ["good", "great"], "negative": "bad", "neutral": "ok"}
    records = (
        runs([1]) + runs([2], prompt="i_felt") + runs([3], pattern="{aspect}: {mask}", label_words=words)
    )
    records += runs([4], method="bert_nsp") + runs([5], method="bert_nsp", epochs=3)
    records += runs([6], method="gpt2_lm", domain="restaurants", test_domain="laptops")
    assert list(rows(records)) == [
        "bert_lm, prompt=is",
        "bert_lm, prompt=i_felt",
        'bert_lm, "{aspect}: {mask}", good+great / bad / ok',
        "bert_nsp, epochs=20",
        "bert_nsp, epochs=3",
        "gpt2_lm, labels from restaurants",
    ]


def test_the_steps_that_a_scale_gives_each_size_make_one_curve(runs):
    records = runs([50], Extraction, n=16) + runs([60], Extraction, n=64)
    assert rows(records) == {"pate": ["50.0 (1)", "60.0 (1)"]}


def test_precisions_share_no_mean_and_failures_are_counted(runs):
    records = runs([50, 50]) + runs([60], record={"hardware": {"precision": "bfloat16"}})
    records += runs([20], seeds=[2], record={"details": {"learned": False}})
    assert rows(records) == {
        "bert_lm, precision=float32": ["40.0 ± 17.3 (3, 1 did not learn)"],
        "bert_lm, precision=bfloat16": ["60.0 (1)†"],
    }


def test_what_a_run_scores_on_the_side_is_shown_when_asked_for(runs):
    (record,) = runs([50], Extraction)
    record["evaluations"].append(record["evaluations"][0] | {"method": "pate_no_neural_ace"})
    assert list(rows([record])) == ["pate"]
    assert list(rows([record], everything=True)) == ["pate", "pate_no_neural_ace"]
    with pytest.raises(ValueError, match="no metric 'acuracy': choose from f1"):
        rows([record], metrics="acuracy")


def test_the_paired_test_goes_by_seed(runs):
    records = runs([10, 50, 90, 0], method="bert_nsp") + runs([93, 52, 11, 99], seeds=[2, 1, 0, 7])
    (test,) = paired_tests(grid_cells(records)).itertuples()
    # The differences are 1, 2 and 3, so t = 2 * sqrt(3), with two degrees of freedom.
    assert (test.method, test.baseline, test.seeds, test.ahead) == ("bert_lm", "bert_nsp", 3, 3)
    assert (test.difference, test.low, test.high) == pytest.approx((2, -0.4841, 4.4841), abs=1e-4)
    assert test.p == test.p_holm == pytest.approx(0.07418, abs=1e-5)


@pytest.mark.parametrize("scores", [[60], [60, 70]], ids=["one seed", "no spread"])
def test_a_difference_that_cannot_be_weighed_has_no_p(scores, runs):
    (test,) = paired_tests(grid_cells(runs([50, 60], method="bert_nsp") + runs(scores))).itertuples()
    assert test.difference == 10 and pd.isna(test.p) and pd.isna(test.p_holm)


def test_holms_correction():
    corrected = holm(pd.Series([0.04, 0.01, None, 0.03, 0.9]))
    assert list(corrected.fillna(-1)) == pytest.approx([0.09, 0.04, -1, 0.09, 0.9])


def test_the_baseline_is_one_row(runs):
    cells = grid_cells(runs([1]) + runs([2], prompt="i_felt") + runs([3], method="bert_nsp"))
    assert set(paired_tests(cells, "felt")["baseline"]) == {"bert_lm, prompt=i_felt"}
    with pytest.raises(ValueError, match="could be any of these rows: bert_lm, prompt=is; bert_lm"):
        paired_tests(cells, "bert_lm")
    with pytest.raises(ValueError, match="is none of these rows"):
        paired_tests(cells, "bert_cls")


def test_the_errors_are_of_the_baseline_and_its_best_rival(runs):
    records = runs([1, 1], method="bert_nsp", n=64) + runs([1], method="bert_nsp") + runs([99])
    records += runs([50, 50], n=64) + runs([60], method="gpt2_lm", n=64, seeds=[1])
    cells = grid_cells(records)
    ((first, second),) = choose_pairs(cells).values()
    assert (first.title, second.title) == ("bert_nsp (N = 64, seed 1)", "gpt2_lm (N = 64, seed 1)")
    assert list(named_pairs(cells, [second.run_id, first.run_id]).values()) == [(second, first)]
    with pytest.raises(ValueError, match="not two finished runs"):
        named_pairs(cells, [first.run_id, "another"])


def test_extraction_errors_are_missed_and_spurious_spans():
    def said(*answers):
        return pd.DataFrame(answers, columns=["start", "end", "label"]).assign(id="1", category=None)

    review = Review("1", "Good snow, slow lifts", (Aspect("snow", (5, 9)), Aspect("lifts", (16, 21))))
    table = errors([review], said((5, 9, "yes"), (16, 21, "no")), said((5, 9, "yes"), (11, 21, "yes")))
    assert table[["wrong", "aspect", "gold", "first", "second"]].to_numpy().tolist() == [
        ["second only", "slow lifts", "no", "no", "yes"],
        ["both", "lifts", "yes", "no", "no"],
    ]


def test_latex_is_escaped():
    assert escape("[a_b] & 5% ± é 好") == r"{[}a\_b{]} \& 5\% $\pm$ é (U+597D)"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_whatever_a_row_is_called(runs, tmp_path):
    cells = grid_cells(runs([1, 5, 3], method="bert_nsp") + runs([4, 9, 5], pattern=AWKWARD))
    (tmp_path / "table.tex").write_text(latex_document(cells, paired_tests(cells)), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "table.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout


def test_a_curve_has_each_sizes_mean(runs):
    figure = learning_curves(grid_cells(runs([70, 74], n=64) + runs([40], n=0) + runs([50, 54])))
    (ax,) = figure.axes
    assert ax.containers[0].lines[0].get_xydata().tolist() == [[3, 40], [4, 52], [6, 72]]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0", "16", "64"]
    plt.close(figure)


def test_a_grids_records_are_found_in_either_precision():
    finished, missing = finished_runs(find_grids("params/committed/6_sentiment_64.yaml"), "cpu")
    assert (len(finished), missing) == (22, 0)


def test_the_notebook_goes_from_a_grid_to_every_file(tmp_path, monkeypatch):
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train.csv").write_text("text,aspect,sentiment\nSlow lifts.,lifts,negative\n")
    (tmp_path / "test.csv").write_text("text,aspect,sentiment\nGreat snow <3,snow,positive\n")
    grid = tmp_path / "my grid.yaml"
    files = "train_file: train.csv, test_file: test.csv"
    grid.write_text(f"notebook: sentiment\nall: {{{files}, n: 1, method: [bert_nsp, bert_lm, gpt2_lm]}}")
    with pytest.raises(ValueError, match="None of the 3 runs has a record.*make sweep"):
        finished_runs([grid], "smoke")
    for run, label in zip(load_grid(grid, "smoke"), ["negative", "positive"], strict=False):
        evaluation = {"task": "atsc", "split": "own", "n_unit": "aspects"}
        write(run.record.parent, run, evaluation | {"scores": {"accuracy": 100 * (label == "positive")}})
        (review,) = read_labels("test.csv")
        answer = {"evaluation": 0, "id": review.id, "start": 6, "end": 10, "category": None, "label": label}
        pd.DataFrame([answer]).to_csv(run.record.with_suffix(".csv.gz"), index=False)

    notebook = nbformat.read(ROOT / "notebooks" / "experiments" / "compare.ipynb", as_version=4)
    parameters, *code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    namespace = {"In": [""]}
    exec(parameters, namespace)
    namespace |= {"grid": str(grid), "scale": "smoke", "out": "out"}
    with pd.option_context("display.max_colwidth", 50, "display.max_rows", 60), plt.rc_context():
        exec("\n".join(code), namespace)
    plt.close("all")

    out = tmp_path / "out"
    assert namespace["missing"] == 1
    assert list(pd.read_csv(out / "scores.csv")["mean"]) == [0, 100]
    assert list(pd.read_csv(out / "tests.csv")["difference"]) == [100]
    for name in ("table.csv", "scores.csv", "tests.csv", "table.tex", "errors/errors.html"):
        text = (out / name).read_text("utf-8")
        assert MEANINGLESS in text and ("Great snow &lt;3" in text) == name.startswith("errors")
    assert (out / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert (out / "curve.pdf").read_bytes().startswith(b"%PDF")
    subprocess.run(["git", "init", "--quiet"], check=True)
    assert subprocess.run(["git", "check-ignore", "--quiet", "out/errors/errors.html"]).returncode == 0
