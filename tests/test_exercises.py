"""That the student's copies follow from the solutions, and that the checks tell right from wrong."""

import re

import pytest
from lesson_sources import CHECK_FILES, SOURCES, definitions, find, read

from absa_utils.checks.core import exercises_of
from absa_utils.checks.generate import NOTEBOOKS, SOLUTION, sources, student_copy
from absa_utils.checks.handed_in import CHECK

EXERCISES = pytest.mark.parametrize(
    ("lesson", "name"), [(lesson, name) for lesson in CHECK_FILES for name in exercises_of(lesson)]
)


@SOURCES
def test_the_students_copy_is_generated_from_the_solution(source):
    assert read(NOTEBOOKS / source.name) == student_copy(source), "run `make lessons`"


@SOURCES
def test_the_stored_verdicts_are_true_of_each_copy(source):
    for path, state in ((source, "right"), (NOTEBOOKS / source.name, "not tried")):
        for cell in read(path).cells:
            if cell.cell_type == "code" and CHECK.search(cell.source):
                marks = [output.get("metadata", {}).get("state") for output in cell.outputs]
                assert [mark for mark in marks if mark] == [state] * len(CHECK.findall(cell.source))


@SOURCES
def test_the_students_copy_gives_no_answer_away(source):
    given = "\n".join(cell.source for cell in read(NOTEBOOKS / source.name).cells)
    complete = "\n".join(cell.source for cell in read(source).cells)
    answers = [answer for _, answer in SOLUTION.findall(complete)]
    lines = [line.strip().removeprefix("return ") for answer in answers for line in answer.splitlines()]
    assert "SOLUTION" not in given
    assert [line for line in lines if len(line) > 45 and line in given] == []


@SOURCES
def test_every_table_has_a_caption(source):
    outputs = [output for cell in read(source).cells for output in cell.get("outputs", [])]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert [page[:300] for page in pages if 'class="dataframe"' in page and "caption" not in page] == []


def test_every_lesson_has_the_same_colab_cell():
    cells = [[cell.source for cell in read(path).cells if cell.cell_type == "code"][1] for path in sources()]
    assert len(set(cells)) <= 1 and all("google.colab" in cell for cell in cells)


@EXERCISES
def test_a_check_accepts_the_solution_and_knows_the_stub(lesson, name):
    exercise, (source, _) = exercises_of(lesson)[name], find(lesson, name)
    verdict = exercise.judge(definitions(source)[name])
    assert verdict.state == "right", verdict.details
    assert exercise.judge(definitions(NOTEBOOKS / source.name)[name]).state == "not tried"


@EXERCISES
def test_a_check_rejects_two_plausible_mistakes_and_explains_each(lesson, name):
    exercise = exercises_of(lesson)[name]
    assert len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        verdict = exercise.judge(mistake)
        assert verdict.state == "wrong" and "raised NameError" not in verdict.details
        if mistake.__doc__:
            assert verdict.details.endswith(f"perhaps  {' '.join(mistake.__doc__.split())}"), verdict.details


@EXERCISES
def test_an_exercise_states_its_minutes_and_whether_it_is_core_and_has_hints(lesson, name):
    exercise, (source, position) = exercises_of(lesson)[name], find(lesson, name)
    text = read(source).cells[position - 1].source.rpartition("Your turn")[2]
    assert re.search(rf"\b{exercise.minutes} minutes", text)
    assert ("**Core**" in text) != ("**Optional**" in text)
    assert len(exercise.hints) >= 2
