import os
import subprocess
import sys

import pytest

from absa_utils.app.files.output import read_aspects


def make_run(tmp_path, *arguments):
    command = [sys.executable, "-m", "absa_utils.app.run_notebook", *arguments]
    environment = os.environ | {"ABSA_OUTPUTS": str(tmp_path), "ABSA_SCALE": ""}
    return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)


def test_a_file_of_reviews_becomes_a_table_and_a_report_and_earlier_work_is_kept(tmp_path):
    (tmp_path / "mine.csv").write_text('id,said,shop\n007,"Great screen, awful battery",A\n008,,B\n')
    (tmp_path / "reviews").mkdir()
    for name in ("aspects.csv", "report.html", "notebook.ipynb"):
        (tmp_path / "reviews" / name).write_text("my own work")
    done = make_run(tmp_path, "--reviews", "mine.csv", "--column", "said")
    assert done.returncode == 0, done.stderr
    assert done.stderr.splitlines() == [
        "note: 1 of 2 rows had no text. Each keeps its row, with no aspect.",
        "Kept the earlier aspects.csv as aspects.1.csv.",
        "Kept the earlier report.html as report.1.html.",
        "Kept the earlier notebook.ipynb as notebook.1.ipynb.",
    ]
    assert [path.read_text() for path in tmp_path.glob("reviews/*.1.*")] == ["my own work"] * 3
    found = read_aspects(tmp_path / "reviews" / "aspects.csv").dropna(subset="aspect")
    expected = [["007", "screen", "positive"], ["007", "battery", "negative"]]
    assert found[["id", "aspect", "sentiment"]].to_numpy().tolist() == expected
    assert 'data-theme="battery"' in (tmp_path / "reviews" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("flag", "name"), [("--reviews", "absent.csv"), ("--labels", "empty.csv")])
def test_a_bad_file_gives_one_line(tmp_path, flag, name):
    (tmp_path / "empty.csv").touch()
    done = make_run(tmp_path, flag, name)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and line.startswith("error: ") and name in line


def test_an_output_folder_that_cannot_be_written_gives_one_line(tmp_path):
    (tmp_path / "reviews").touch()  # a file in the folder's place stops even the root user
    done = make_run(tmp_path)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and line.startswith("error: Cannot write")
