"""A survey tool's further header rows are no reviews, and its question says how to read an answer."""

import csv
import zipfile

import pandas as pd
import pytest

from absa_utils import read_reviews
from absa_utils.app.files.table import Table
from absa_utils.app.validation import InputWarning

pytestmark = pytest.mark.filterwarnings("error::absa_utils.app.validation.InputWarning")
ANSWERS = ["The pillows", "Slow lift, thin walls."]
QUALTRICS = [
    ["StartDate", "ResponseId", "Q1", "Q2"],
    ["Start Date", "Response ID", "Rate your stay.", "What did you dislike?"],
    [f'{{"ImportId":"{name}"}}' for name in ("startDate", "_recordId", "QID1", "QID2_TEXT")],
    ["2026-03-02 10:15:00", "R_1", "4", ANSWERS[0]],
    ["2026-03-03 11:00:00", "R_2", "2", ANSWERS[1]],
]
MONKEY = [
    ["Respondent ID", "Collector ID", "What did you dislike?", "What did you use?", ""],
    ["", "", "Open-Ended Response", "Pool", "Gym"],
    ["11", "5", ANSWERS[0], "Pool", ""],
    ["12", "5", ANSWERS[1], "", "Gym"],
]


def save(path, rows, encoding="utf-8", **options):
    if path.suffix == ".xlsx":
        pd.DataFrame(rows).to_excel(path, header=False, index=False)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **options).writerows(rows)
    return path


@pytest.mark.parametrize("column", [None, "What did you dislike?"])
@pytest.mark.parametrize(
    "name, rows, options",
    [
        ("qualtrics.csv", QUALTRICS, {}),
        ("qualtrics.tsv", QUALTRICS, {"delimiter": "\t", "encoding": "utf-16"}),
        ("qualtrics_trimmed.csv", [row[3:] for row in QUALTRICS], {}),
        ("monkey.csv", MONKEY, {}),
        ("monkey.xlsx", MONKEY, {}),
        ("monkey_trimmed.csv", [row[2:3] for row in MONKEY], {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_the_answers_are_reviews(tmp_path, name, rows, options, column):
    path = save(tmp_path / name, rows, **options)
    assert read_reviews(path, column) == ANSWERS
    assert Table(path, column).lead_in == "Disliked:"


def test_a_qualtrics_workbook_has_two_header_rows(tmp_path):
    path = save(tmp_path / "r.xlsx", QUALTRICS[:2] + QUALTRICS[3:])
    assert read_reviews(path, "Q2") == ANSWERS
    with pytest.raises(ValueError, match=r"which column .* 'Q2' \(What did you dislike\?\)"):
        read_reviews(path)


def test_a_survey_in_a_zip_or_a_dataframe(tmp_path):
    path = save(tmp_path / "r.csv", QUALTRICS)
    with zipfile.ZipFile(tmp_path / "r.zip", "w") as archive:
        archive.write(path, "Stay survey.csv")
        archive.writestr("__MACOSX/._Stay survey.csv", b"\0\5")
    assert read_reviews(tmp_path / "r.zip") == ANSWERS
    with pytest.warns(InputWarning, match="further headers"):
        assert read_reviews(pd.read_csv(path), "Q2") == ANSWERS


def test_the_parts_of_a_question_get_names(tmp_path):
    (chunk,) = Table(save(tmp_path / "r.csv", MONKEY)).chunks()
    assert chunk.columns[-2:].tolist() == ["What did you use?", "What did you use? - Gym"]
    assert chunk.index.tolist() == [3, 4]


def test_two_open_questions_need_a_choice(tmp_path):
    rows = [["Likes?", "Dislikes?"], ["Open-Ended Response"] * 2, ["The view", "The lift"]]
    with pytest.raises(ValueError, match="which column"):
        read_reviews(save(tmp_path / "r.csv", rows))
    assert read_reviews(tmp_path / "r.csv", "Dislikes?") == ["The lift"]


def test_a_lone_question_is_a_header(tmp_path):
    with pytest.warns(InputWarning, match="is read as the header"):
        table = Table(save(tmp_path / "r.csv", [["What did you dislike?"], ["The lift"]]))
    assert (list(table.rows()), table.lead_in) == ([(2, ["The lift"])], "Disliked:")


LEAD_INS = {
    "Disliked:": [
        *("Negative_Review", "negativeReview", "CONS", "review_cons", "Dislikes", "Areas for improvement"),
        *("What did you dislike?", "What didn’t you like?", "What did you not like about the room?"),
        *("What did you like least?", "What did you least enjoy?", "What was your least favourite part?"),
        *("What could we do better?", "What would you like us to improve?", "How can we improve?"),
        *("7. What, if anything, went wrong?", "What didn't go well?", "What don't you like?"),
    ],
    "Liked:": [
        *("Positive_Review", "Pros", "liked", "What did you like?", "What did you enjoy most?"),
        *("What do you like best about the app?", "What was the best part of your stay?", "What went well?"),
    ],
    "": [
        *("review", "Q2", "Pros and cons", "positive_or_negative", "Consumer feedback", "Best Buy review"),
        *("Did you like it?", "How did you like your stay?", "What was your stay like?"),
        *("What did you like or dislike?", "What did you like most and least?", "What did you like or not?"),
        *("Is there anything you would like to add?", "What would you like to see?", "Why that score?"),
        *("What went well, and what could we do better?", "What were the best and worst parts?"),
        *("Any comments or things we could improve?", "Tell us what you think, so that we can improve"),
        *("What went right or wrong?", "Why would you like or recommend us?"),
    ],
}


def test_lead_ins():
    expected = {name: lead_in for lead_in, names in LEAD_INS.items() for name in names}
    assert {name: Table(pd.DataFrame({name: ["Tea"]}), name).lead_in for name in expected} == expected
