"""Run the checks over a folder of students' notebooks. This executes their code on your machine."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from absa_utils.app.files.output import check_output, write_aspects
from absa_utils.checks.handed_in import find_notebooks, student_of
from absa_utils.checks.limits import Limits
from absa_utils.checks.marks import Mark, mark_notebook

COLUMNS = ["notebook", "exercise", "state", "cause", "student"]
LONGEST_CAUSE = 300


def grade_folder(
    folder: Path,
    timeout: float = Limits.cell_seconds,
    notebook_timeout: float = Limits.notebook_seconds,
    memory: float = Limits.gigabytes,
    out: Path | None = None,
) -> pd.DataFrame:
    """A row for each notebook and exercise. Progress goes to stderr."""
    limits = Limits(timeout, notebook_timeout, memory)
    rows: list[tuple[str, ...]] = []
    try:
        for notebook_rows in _mark_each(folder, limits):
            rows += notebook_rows
    finally:  # also after Ctrl-C, so that stopping a long run loses nothing
        if out and rows:
            write_aspects(_table(rows), out)
    return _table(rows)


def _mark_each(folder: Path, limits: Limits) -> Iterator[list[tuple[str, ...]]]:
    notebooks = find_notebooks(folder)
    for count, path in enumerate(notebooks, 1):
        inside = path.relative_to(folder)
        name, student = _printable(inside.as_posix()), _printable(student_of(inside))
        print(f"[{count}/{len(notebooks)}] {name}: ", end="", file=sys.stderr, flush=True)
        try:
            marks = mark_notebook(path, limits)
            right = sum(mark.state == "right" for mark in marks.values())
            print(f"{right} of {len(marks)} right", file=sys.stderr)
        except Exception as error:  # whatever is wrong with one file, the rest are graded
            cause = _in_brief(str(error) or type(error).__name__)
            marks = {"": Mark(f"not run: {cause}", cause)}
            print(marks[""].state, file=sys.stderr)
        yield [
            (name, exercise, mark.state, _in_brief(mark.cause), student) for exercise, mark in marks.items()
        ]


def _table(rows: list[tuple[str, ...]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.join(totals(table)["total"], on="student")


def totals(table: pd.DataFrame) -> pd.DataFrame:
    """Each student's right answers, of the exercises handed in. An exercise counts once."""
    rows = {}
    for student, marks in table.groupby("student"):
        exercises = marks["exercise"]
        rows[student] = {
            "total": exercises[marks["state"] == "right"].nunique(),
            "of": exercises[exercises != ""].nunique(),
        }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["total", "of"]).rename_axis("student")


def _printable(text: str) -> str:
    """A student's text must not steer the teacher's terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _in_brief(cause: str) -> str:
    line = " ".join(_printable(cause).split())
    if len(line) > LONGEST_CAUSE:
        return f"{line[:LONGEST_CAUSE]}…"
    return line


def _positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("it must be more than 0")
    return float(text)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="make grade", description=__doc__)
    parser.add_argument("folder", type=Path, help="searched with its subfolders")
    parser.add_argument("--out", type=Path, help="also write the marks to a .csv or .xlsx file")
    for flag, default, meaning in (
        ("--timeout", Limits.cell_seconds, "seconds that one cell may take"),
        ("--notebook-timeout", Limits.notebook_seconds, "seconds that one notebook may take"),
        ("--memory", Limits.gigabytes, "gigabytes that one notebook may use"),
    ):
        parser.add_argument(flag, type=_positive, default=default, help=f"{meaning} (default {default})")
    given = parser.parse_args(arguments)

    folder = given.folder.expanduser()
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    if not find_notebooks(folder):
        parser.error(f"there are no notebooks in {folder}")
    if given.out:
        try:
            check_output(given.out.expanduser())
        except (OSError, ValueError) as error:
            parser.error(str(error))

    table = grade_folder(folder, given.timeout, given.notebook_timeout, given.memory, given.out)
    layout = {"tablefmt": "plain", "disable_numparse": True}  # or the student 007 would be shown as 7
    print(table[["notebook", "exercise", "state", "cause"]].to_markdown(index=False, **layout))
    print()
    print(totals(table).to_markdown(**layout))


if __name__ == "__main__":
    main()
