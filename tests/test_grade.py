"""`make grade`, on small notebooks that go wrong as students' do."""

import json
import os
import time
from pathlib import Path

import pandas as pd
import pytest
from lesson_sources import find, read

from absa_utils.checks import grade
from absa_utils.checks.handed_in import Cell, own_cells
from absa_utils.checks.limits import Limits, Stopped, limited_kernel

IMPORTS = "from absa_utils import metrics, reviews\nfrom absa_utils.checks import lesson01"


def answer(name, body):
    return f"def {name}(*given):\n    {body}\n\n{name} = lesson01.{name}.check({name})"


def write(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [{"cell_type": "code", "source": source} for source in sources]
    path.write_text(json.dumps({"cells": [{"cell_type": "code"}, *cells]}))  # the first has no source


def test_marks_survive_scratch_cells_and_a_kernel_that_dies(tmp_path):
    write(
        tmp_path / "ann" / "01.ipynb",
        IMPORTS,
        answer("spans_to_tags", "return reviews.spans_to_tags(*given)"),
        "lesson01.spans_to_tags.check(lambda words, spans: [])",
        answer("tags_to_spans", "return [list(span) for span in reviews.tags_to_spans(*given)]"),
        "lesson01.tags_to_spans.check(reviews.tags_to_spans)",
        "import os; os._exit(1)",
        answer("span_scores", "return metrics.match_scores(*given)"),
    )
    table = grade.grade_folder(tmp_path)
    assert list(table.state) == ["right", "wrong", "right"]
    assert "needs a tuple" in table.cause[1]
    assert set(table.student) == {"ann"} and set(table.total) == {2}


def test_each_failure_has_its_cause_and_no_file_stops_the_rest(tmp_path, capsys):
    folder, out = tmp_path / "class", tmp_path / "new" / "marks.csv"
    write(
        folder / "cy.ipynb",
        f"import no_such_module\n{IMPORTS}",
        answer("spans_to_tags", "return []"),
        answer("tags_to_spans", "return ["),
        "while True: pass\n" + answer("span_scores", "return 0"),
    )
    (folder / "=al.ipynb").write_text("not a notebook")
    write(folder / "bob.ipynb" / "01.ipynb", "print('no checks')")
    write(folder / "__MACOSX" / "._01.ipynb")
    write(folder / ".ipynb_checkpoints" / "cy-checkpoint.ipynb")

    grade.main([str(folder), "--out", str(out), "--timeout", "3"])

    table = pd.read_csv(out)
    assert list(table.notebook) == ["'=al.ipynb", "bob.ipynb/01.ipynb", *["cy.ipynb"] * 3]
    assert list(table.state.str.partition(":")[0]) == ["not run"] * 2 + ["not checked"] * 3
    causes = [
        "not a Jupyter notebook",
        "no checks",
        "cell 2: ModuleNotFoundError",
        "SyntaxError",
        "timed out",
    ]
    assert [cause for cause, found in zip(causes, table.cause, strict=True) if cause not in found] == []
    printed = capsys.readouterr()
    assert "[3/3] cy.ipynb: 0 of 3 right" in printed.err
    assert printed.out.splitlines()[-1].split() == ["cy", "0", "3"]


def test_an_output_that_cannot_be_written_is_refused_before_anything_runs(tmp_path, capsys):
    write(tmp_path / "ann.ipynb", IMPORTS)
    with pytest.raises(SystemExit):
        grade.main([str(tmp_path), "--out", str(tmp_path / "ann.ipynb" / "marks.csv")])
    printed = capsys.readouterr().err
    assert "Cannot write" in printed and "[1/1]" not in printed


def test_the_cell_that_was_handed_out_comes_before_its_copies():
    source, position = find("lesson01", "span_scores")
    code = answer("span_scores", "return 0")
    draft, own = Cell(1, code, "pasted"), Cell(2, code, read(source).cells[position].id)
    comment = Cell(3, "# lesson01.tags_to_spans.check(tags_to_spans)")
    found = own_cells([draft, own, comment])
    assert found["lesson01.span_scores"] == [own, draft] and found["lesson01.tags_to_spans"] == []


def test_an_exercise_that_is_handed_in_twice_counts_once():
    rows = [("ann", "a", "right"), ("ann", "a", "right"), ("ann", "b", "wrong"), ("bo", "", "not run: …")]
    found = grade.totals(pd.DataFrame(rows, columns=["student", "exercise", "state"]))
    assert found.to_dict("index") == {"ann": {"total": 1, "of": 2}, "bo": {"total": 0, "of": 0}}


def test_a_kernel_has_its_own_folder_and_variables_and_limited_memory(monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "private")
    deadline = time.monotonic() + 600
    with limited_kernel(Limits(gigabytes=0.25)) as kernel:
        outputs = kernel.run("import json, os; print(json.dumps([os.getcwd(), list(os.environ)]))", deadline)
        folder, variables = json.loads("".join(content.get("text", "") for _, content in outputs))
        assert "TEACHERS_SETTING" not in variables and folder != os.fspath(Path.cwd())
        with pytest.raises(Stopped, match="more than 0.25 GB of memory"):
            list(kernel.run("import time; held = b'x' * 300_000_000; time.sleep(60)", deadline))
    assert not Path(folder).exists()
