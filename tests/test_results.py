"""The committed records, and what is generated from them."""

import json
import os
import runpy
import subprocess
import sys
from collections import defaultdict

import pytest

from absa_utils import read_labels
from absa_utils.data import load_pate, load_semeval
from absa_utils.metrics import joint_scores, match_scores, sentiment_scores
from absa_utils.results import load_predictions, load_records, load_results, read_record
from absa_utils.results.pages import PAGES, refreshed
from absa_utils.results.tables import load_cells
from absa_utils.reviews import Aspect, sentiment_examples
from absa_utils.support.downloads import DataUnavailable, fetch
from absa_utils.support.paths import ROOT
from absa_utils.tuning import multi_splits

RUNS = ROOT / "outputs" / "runs"
PAPERS_KINDS = ("sentiment", "extraction", "tuning", "one_change")
SCORED = [record for record in load_records(RUNS) if record["kind"] in PAPERS_KINDS]
ONE_CHANGE = runpy.run_path(str(ROOT / "benchmarks" / "released_code.py"))
COMPARED = [record for record in load_records(RUNS) if record["kind"] in ("analyzer", "setfit")]
FILES = {
    "beauty": "dmaste/beauty",
    "home": "dmaste/home",
    "spanish": "semeval2016/es",
    "french": "semeval2016/fr",
}
SPLITS = {"official": "test", "pate": "test", "pate_dedup": "test_dedup", "dev": "dev"}


def benchmark(record, evaluation):
    domain, given = evaluation["test_domain"], record["parameters"]
    if domain in FILES:
        return read_labels(fetch(f"{FILES[domain]}_{SPLITS[evaluation['split']]}.txt"))
    if record["kind"] == "one_change":
        return ONE_CHANGE["load_data"](ONE_CHANGE["OneChange"](**given))[1]
    if record["kind"] == "tuning":
        return multi_splits(load_pate(domain, "pool")[: given["n"]], given["k"])[evaluation["fold"]][1]
    return (load_pate if evaluation["task"] == "ate" else load_semeval)(domain, SPLITS[evaluation["split"]])


def rescore(evaluation, predictions, reviews):
    if evaluation["task"] != "ate":
        examples = sentiment_examples(reviews, categories=evaluation["task"] == "acsc")
        assert list(predictions["id"]) == [example.id for example in examples]
        return sentiment_scores([example.label for example in examples], list(predictions["label"]))
    gold = [[(review.id, *span) for review in reviews for span in review.spans]]
    proposed = [list(predictions[["id", "start", "end"]].itertuples(index=False, name=None))]
    accepted = [
        [span for span, label in zip(proposed[0], predictions["label"], strict=True) if label == "yes"]
    ]
    ceiling = {"candidate_recall": match_scores(gold, proposed)["recall"]}
    return match_scores(gold, accepted) | (ceiling if evaluation["method"] != "baseline" else {})


@pytest.mark.parametrize("record", SCORED, ids=lambda record: record["run_id"])
def test_scores_follow_from_the_committed_predictions(record):
    if record["parameters"].get("test_file"):
        pytest.skip("This run was scored on somebody's own labels")
    predictions = load_predictions(record["run_id"], RUNS)
    assert record["evaluations"]
    for position, evaluation in enumerate(record["evaluations"]):
        try:
            reviews = benchmark(record, evaluation)
        except DataUnavailable:
            pytest.skip("The benchmark is not on this machine: see docs/data.md")
        scores = rescore(evaluation, predictions[predictions["evaluation"] == position], reviews)
        assert scores == pytest.approx(evaluation["scores"])


@pytest.mark.parametrize("record", COMPARED, ids=lambda record: record["run_id"])
def test_the_analyzers_and_setfits_scores_follow_from_their_predictions(benchmarks, record):
    predictions = load_predictions(record["run_id"], RUNS)
    for position, evaluation in enumerate(record["evaluations"]):
        rows, reviews = predictions[predictions["evaluation"] == position], benchmark(record, evaluation)
        if evaluation["task"] == "joint":
            texts, found = {review.id: review.text for review in reviews}, defaultdict(list)
            for row in rows.itertuples():
                found[row.id].append(
                    Aspect(texts[row.id][row.start : row.end], (row.start, row.end), row.label)
                )
            scores = joint_scores(reviews, [found[review.id] for review in reviews])
        else:
            scores = rescore(evaluation, rows, reviews)
        # Confidences are not stored, so the calibration error cannot be checked here.
        stored = {name: value for name, value in evaluation["scores"].items() if name != "calibration_error"}
        assert {name: scores[name] for name in stored} == pytest.approx(stored)


def test_results_csv_is_current():
    expected = load_results(RUNS).to_csv(index=False, lineterminator="\n")
    current = (ROOT / "outputs" / "results.csv").read_text("utf-8") == expected
    assert current, "Run `make results`."


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_generated_tables_are_current(path):
    page = path.read_text("utf-8")
    assert page.count("<!-- generated: ") == page.count("<!-- end -->") > 0
    current = refreshed(page, load_cells(RUNS)) == page
    assert current, "Run `make results`."


def test_another_outputs_folder_is_summarised_without_torch_and_leaves_the_page_alone(tmp_path):
    (tmp_path / "runs").mkdir()
    evaluation = {"task": "joint", "method": "analyzer", "n": 16, "scores": {"f1": 12.345678}}
    record = {"format": 1, "run_id": "mine", "kind": "analyzer", "finished": "", "evaluations": [evaluation]}
    record |= {"parameters": {"adapter": "shipped"}, "details": {"answers_recipe": 2}}
    (tmp_path / "runs" / "mine.json").write_text(json.dumps(record))
    (tmp_path / "runs" / ".half-written.json").write_text("{")
    written = PAGES[0].stat().st_mtime_ns
    code = "import runpy, sys; runpy.run_module('absa_utils.results', run_name='__main__'); "
    code += "assert 'absa_utils.results.claims' in sys.modules and 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"ABSA_OUTPUTS": str(tmp_path)}, check=True)
    assert (tmp_path / "results.csv").read_text().splitlines()[
        1
    ] == "mine,,joint,analyzer,,,,,,,,,16,,,f1,12.3457,float32,"
    assert (tmp_path / "figures" / "pate_figure2.png").read_bytes().startswith(b"\x89PNG")
    assert PAGES[0].stat().st_mtime_ns == written


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"format": 1', "damaged"), ("[]", "not a run record"), ('{"format": 99}', "Update")],
)
def test_a_bad_record_is_named(text, message, tmp_path):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(ValueError, match=f"run.json.*{message}"):
        read_record(tmp_path / "run.json")
