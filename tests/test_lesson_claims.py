"""What the lessons' text says about their scores, held against the tables that are stored with them.

CI runs the lessons on the bundled sample, where these claims do not hold. So they are checked here, and fail
when a lesson is run again on the benchmark and its text no longer fits.
"""

import ast

import pandas as pd
from bs4 import BeautifulSoup
from lesson_sources import SOURCES, code_cells

from absa_utils.checks.generate import sources


def as_frame(table):
    """pandas' own HTML again as a frame of text. Labels of several levels are joined by a slash."""
    rows, labels = {}, []
    for row in table.tbody.find_all("tr"):
        new = [cell.text for cell in row.find_all("th")]
        labels = labels[: -len(new)] + new  # an outer label stands only in its first row
        rows["/".join(labels)] = [cell.text for cell in row.find_all("td")]
    levels = []
    for row in table.thead.find_all("tr"):
        names = [cell.text for cell in row.find_all("th") for _ in range(int(cell.get("colspan", 1)))]
        if any(names[len(labels) :]):
            levels.append(names[len(labels) :])
    columns = ["/".join(names) for names in zip(*levels, strict=True)]
    return pd.DataFrame(rows.values(), index=list(rows), columns=columns)


def stored_table(lesson, row, column):
    """The lesson's first table that has this row and this column."""
    (source,) = [path for path in sources() if path.name.startswith(lesson)]
    for cell in code_cells(source):
        for output in cell.outputs:
            page = BeautifulSoup(output.get("data", {}).get("text/html", ""), "html.parser")
            for table in map(as_frame, page.select("table.dataframe")):
                if row in table.index and column in table.columns:
                    assert "not a benchmark" not in page.text
                    return table.apply(pd.to_numeric, errors="coerce")
    raise LookupError(f"Lesson {lesson} has no table with the row {row} and the column {column}.")


@SOURCES
def test_no_assertion_in_a_lesson_is_skipped_at_smoke_scale(source):
    for cell in code_cells(source):
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.If | ast.Assert) and "on_benchmark" in ast.unparse(node.test):
                assert not any(isinstance(each, ast.Assert) for each in ast.walk(node)), (
                    "move it to this file"
                )


def test_01_memorised_tags_need_many_labels_and_lack_recall_with_few():
    means = stored_table("01", "1024", "recall")
    assert means.f1["1024"] > means.f1["16"] + 20
    assert means.recall["16"] < means.precision["16"]


def test_02_the_best_cloze_prompt_beats_chance_but_none_finds_neutral():
    scores = stored_table("02", "baseline/at random", "f1_neutral")
    chance = scores.loc["baseline/at random"]
    prompts = scores[~scores.index.str.startswith("baseline/")]
    assert prompts.macro_f1.max() > chance.macro_f1 + 5
    assert prompts.f1_neutral.max() < chance.f1_neutral


def test_03_entailment_finds_neutral_where_cloze_does_not():
    neutral = stored_table("03", "entailment/is", "f1_neutral").f1_neutral
    assert neutral.filter(like="entailment/").min() > neutral.filter(like="cloze/").max() + 15


def test_04_the_trained_prompt_beats_the_new_head():
    scores = stored_table("04", "prompt, trained", "macro_f1").macro_f1
    assert scores["prompt, trained"] > scores["new head, trained"] + 5


def test_07_the_released_code_gains_through_a_weaker_stock_model():
    scores = stored_table("07", "code's settings", "gain")
    moved = scores.loc["code's settings"] - scores.loc["paper's settings"]
    assert round(moved.stock) == -12
    assert abs(moved.adapted) < 2
    assert abs(scores.gain["code's settings"] - scores.gain["published"]) < 2


def test_10_fitting_does_no_harm():
    scores = stored_table("10", "joint_f1/fitted", "low")
    assert scores.loc["joint_f1/fitted", "score"] > scores.loc["joint_f1/no labels", "low"]


def test_13_the_analyzer_extracts_better_than_the_chat_model():
    scores = stored_table("13", "extraction F1", "analyzer's lead/low")
    assert scores.loc["extraction F1", "analyzer's lead/low"] > 0
