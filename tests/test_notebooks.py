"""That the committed lessons are fit to read, and that nbval really checks them."""

import re
import subprocess
import sys

import nbformat
import pytest
from lesson_sources import SOURCES, code_cells, read

from absa_utils.data import load_sample
from absa_utils.support.lesson import Lesson
from absa_utils.support.paths import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SOLUTIONS = sorted((ROOT / "notebooks" / "solutions").glob("*.ipynb"))
QUESTION = re.compile(r"<details>\s*<summary>(.+?)</summary>\n\n.+?\n\n</details>", re.DOTALL)


def text_of(path):
    return "\n\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_notebook_is_committed_executed_and_clean(path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    assert "parameters" in code[0].metadata.tags and "show_benchmark_text = True" not in code[0].source
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert "could not be downloaded" not in output.get("text", "")
    if path in LESSONS:
        assert any("nbval-check-output" in cell.metadata.get("tags", []) for cell in code)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_ends_with_three_questions(path):
    questions = QUESTION.findall(text_of(path).partition("\n## Check your understanding\n")[2])
    assert len(questions) == 3
    assert [each for each in questions if re.search(r"[`*$]", each)] == [], "a <summary> shows no Markdown"


@SOURCES
def test_every_plot_is_described(source):
    for cell in code_cells(source):
        if any("image/png" in output.get("data", {}) for output in cell.outputs):
            description = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
            assert len(description.split()) >= 8, cell.source


def test_every_relative_link_leads_somewhere():
    pages = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
    for path in ROOT.glob("notebooks/**/[!.]*.ipynb"):
        if ".ipynb_checkpoints" not in path.parts:
            pages[path] = text_of(path)
    links = [(path, link) for path, text in pages.items() for link in re.findall(r"\]\(([\w./-]+)[#)]", text)]
    assert len(links) > 50
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []


def test_nbval_fails_on_a_wrong_output(tmp_path):
    cells = [
        nbformat.v4.new_code_cell(
            "print(2 + 2)",
            execution_count=count,
            metadata={"tags": ["nbval-check-output"]},
            outputs=[nbformat.v4.new_output("stream", text=text)],
        )
        for count, text in [(1, "4\n"), (2, "5\n")]
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "sums.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "sums.ipynb"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in finished.stdout


def test_a_lesson_without_the_benchmark_says_so_and_goes_on(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("ABSA_CACHE", str(tmp_path))
    for name in ("ABSA_DATA", "ABSA_SCALE"):
        monkeypatch.delenv(name, raising=False)
    lesson = Lesson({"In": [""]})
    assert lesson.semeval("laptops", "dev") == load_sample("laptops", "test")
    assert "bundled sample" in capsys.readouterr().out and not lesson.on_benchmark
