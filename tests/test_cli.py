"""The command and its long jobs, with a keyword matcher in place of the models."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import absa_utils
from absa_utils.app.cli import main
from absa_utils.app.files.output import read_aspects
from absa_utils.app.resumable import CHUNK, analyze_file
from absa_utils.app.saving import model_id
from absa_utils.app.validation import has_words, warn_of_blanks

COUNT = 2 * CHUNK + 10


class Keywords:
    def __init__(self, second_chunk=lambda: None):
        self.sizes, self.lead_ins, self.second_chunk = [], [], second_chunk

    def analyze(self, texts, aspects=None, progress=True, lead_in=""):
        if len(self.sizes) == 1:
            self.second_chunk()
        self.sizes.append(len(texts))
        self.lead_ins.append(lead_in)
        self.texts = texts
        warn_of_blanks(sum(not has_words(text) for text in texts), len(texts))
        rows = []
        for i, text in enumerate(texts):
            matches = re.finditer("|".join(aspects or ["fan", "keys"]), text)
            rows += [(i, text, *m.span(), m[0], "positive", 0.1 + 0.2) for m in matches] or [(i, text)]
        columns = ["review_index", "text", "start", "end", "aspect", "sentiment", "confidence"]
        frame = pd.DataFrame([dict(zip(columns, row, strict=False)) for row in rows], columns=columns)
        return frame.astype({"start": "Int64", "end": "Int64"})

    def fit(self, labels, **options):
        self.fitted = labels, options
        return self

    def save(self, path):
        self.saved = path


def interrupt():
    raise KeyboardInterrupt


@pytest.fixture(autouse=True)
def reviews(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ABSA_PROGRESS", "0")
    rows = "".join(f"{i:04},The fan and keys of number {i},x\n" for i in range(COUNT))
    Path("in.csv").write_text(f"id,review,aspect\n{rows}")


@pytest.fixture
def analyzer(monkeypatch):
    analyzer = Keywords()

    def make(adapter, device):
        analyzer.adapter = adapter
        return analyzer

    monkeypatch.setitem(vars(absa_utils), "Analyzer", make)
    return analyzer


def files():
    return sorted(path.name for path in Path().iterdir())


def test_analyze_keeps_other_columns_and_writes_a_report(analyzer, capsys):
    with Path("in.csv").open("a") as file:
        file.write("last,,x\n")
    assert main(["analyze", "in.csv", "--out", "a.csv", "--report", "r.html", "--aspects", " keys,"]) == 0
    frame = read_aspects("a.csv")
    assert frame["review_index"].tolist() == list(range(COUNT + 1))
    assert frame.loc[300, ["id", "aspect", "input_aspect", "start"]].tolist() == ["0300", "keys", "x", 12]
    assert (
        capsys.readouterr().err
        == f"note: 1 of {COUNT + 1} rows had no text. Each keeps its row, with no aspect.\n"
    )
    assert f"keys: praised in {COUNT} reviews" in Path("r.html").read_text(encoding="utf-8")
    assert files() == ["a.csv", "in.csv", "r.html"]


def test_themes_are_written_once_and_the_report_obeys_their_edits(analyzer, capsys):
    assert main(["analyze", "in.csv", "--out", "a.csv", "--aspects", "keys"]) == 0
    assert main(["themes", "a.csv", "--out", "t.csv"]) == 0
    assert pd.read_csv("t.csv").to_dict("records") == [{"aspect": "keys", "theme": "keys", "reviews": COUNT}]
    Path("t.csv").write_text("aspect,theme\nkeys,Typing\n")
    assert main(["themes", "a.csv", "--out", "t.csv"]) == 1
    assert "may hold your edits" in capsys.readouterr().err
    assert main(["report", "a.csv", "--out", "r.html", "--themes", "t.csv"]) == 0
    assert f"Typing: praised in {COUNT} reviews" in Path("r.html").read_text(encoding="utf-8")


def test_corrections_in_an_output_survive_the_next_run(analyzer, capsys):
    command = ["analyze", "in.csv", "--out", "a.csv"]
    assert main(command) == main(command) == 0
    assert files() == ["a.csv", "in.csv"]
    fresh = Path("a.csv").read_bytes()
    corrected = fresh.replace(b"positive", b"negative", 1)
    Path("a.csv").write_bytes(corrected)
    assert main(command) == 0
    assert (Path("a.csv").read_bytes(), Path("a.1.csv").read_bytes()) == (fresh, corrected)
    assert capsys.readouterr().err == "Kept the earlier a.csv as a.1.csv.\n"


@pytest.mark.parametrize(
    ("spanish", "flags", "adapter", "notes"),
    [(3, [], "multilingual", 1), (1, [], None, 0), (3, ["--adapter", "english"], "english", 0)],
)
def test_a_file_that_is_mostly_not_english_goes_to_the_multilingual_model(
    analyzer, capsys, spanish, flags, adapter, notes
):
    lines = ["La habitación estaba muy sucia y el desayuno llegó frío."] * spanish
    Path("mixed.csv").write_text("\n".join(["review", *lines, *["The fan is far too loud"] * 2]), "utf-8")
    assert main(["analyze", "mixed.csv", "--out", "a.csv", *flags]) == 0
    assert analyzer.adapter == adapter
    assert set(read_aspects("a.csv")["model"]) == {model_id(adapter=adapter)}
    assert capsys.readouterr().err.count("not English") == notes


def test_a_named_encoding_is_used(analyzer):
    Path("czech.csv").write_text("review,text of aspect\nHlučný větrák,x\n", encoding="cp1250")
    assert main(["analyze", "czech.csv", "--out", "a.csv", "--encoding", "cp1250"]) == 0
    assert analyzer.texts == ["Hlučný větrák"]
    Path("labels.csv").write_text("text,aspect,sentiment\nHlučný větrák,větrák,neg\n", encoding="cp1250")
    assert main(["fit", "labels.csv", "--out", "model", "--encoding", "cp1250"]) == 0
    assert analyzer.fitted[0][0].aspects[0].term == "větrák"


def test_a_header_that_asks_for_dislikes_is_the_lead_in_and_a_new_question(analyzer, capsys):
    with pytest.raises(KeyboardInterrupt):
        analyze_file("in.csv", "a.csv", Keywords(interrupt), model_id=model_id())
    Path("in.csv").write_text(Path("in.csv").read_text().replace("review", "Negative_Review"))
    assert main(["analyze", "in.csv", "--out", "a.csv", "--column", "Negative_Review"]) == 0
    assert analyzer.lead_ins == ["Disliked:"] * 3
    (line,) = capsys.readouterr().err.splitlines()
    assert '"Disliked:"' in line


def test_progress_shows_the_time_left(monkeypatch, capsys):
    monkeypatch.setenv("ABSA_PROGRESS", "1")
    analyze_file("in.csv", "a.csv", Keywords())
    assert re.search(rf"{COUNT}/{COUNT} \[[\d:]+<[\d:]+", capsys.readouterr().err)


def test_a_killed_job_goes_on_and_gives_the_same_file():
    job = (
        "import os, sys; sys.path.insert(0, sys.argv[1]); from test_cli import Keywords, analyze_file;"
        "analyze_file('in.csv', 'a.csv', Keywords(lambda: os.kill(os.getpid(), 9)), model_id='m')"
    )
    assert subprocess.run([sys.executable, "-c", job, Path(__file__).parent]).returncode in (-9, 9)
    assert "a.csv" not in files()
    analyzer = Keywords()
    with pytest.warns(UserWarning, match=f"Resuming: {CHUNK} of {COUNT}"):
        analyze_file("in.csv", "a.csv", analyzer, model_id="m")
    assert analyzer.sizes == [CHUNK, 10]
    analyze_file("in.csv", "whole.csv", Keywords(), model_id="m")
    assert Path("a.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert files() == ["a.csv", "in.csv", "whole.csv"]


def test_ctrl_c_keeps_the_old_output_and_the_work(analyzer, capsys):
    Path("a.csv").write_text("old")
    analyzer.second_chunk = interrupt
    assert main(["analyze", "in.csv", "--out", "a.csv"]) == 130
    assert capsys.readouterr().err == "Stopped. Run the same command to go on from here.\n"
    assert Path("a.csv").read_text() == "old"
    assert os.name == "nt" or Path(".a.csv.unfinished").stat().st_mode & 0o077 == 0
    analyzer.second_chunk = lambda: None
    assert main(["analyze", "in.csv", "--out", "a.csv"]) == 0
    assert analyzer.sizes == [CHUNK, CHUNK, 10]


@pytest.mark.parametrize("change", [{"model_id": "new"}, {"model_id": None}, {"aspects": ["fan"]}, {}])
def test_old_answers_are_not_used_for_new_questions(change):
    with pytest.raises(KeyboardInterrupt):
        analyze_file("in.csv", "a.csv", Keywords(interrupt), model_id="m")
    if not change:
        Path("in.csv").write_text(Path("in.csv").read_text().replace("number 3,", "mine,"))
    analyzer = Keywords()
    analyze_file("in.csv", "a.csv", analyzer, **{"model_id": "m", **change})
    assert analyzer.sizes == [CHUNK, CHUNK, 10]


def test_the_output_names_its_model_beside_the_users_own_column():
    Path("in.csv").write_text("Model,review\nX200,Good fan\n")
    analyze_file("in.csv", "a.csv", Keywords(), model_id="m")
    assert read_aspects("a.csv").loc[0, ["model", "input_Model"]].tolist() == ["m", "X200"]


def test_an_input_that_changes_during_the_job_is_refused():
    def append():
        with Path("in.csv").open("a") as file:
            file.write("new,Good fan,x\n")

    with pytest.raises(ValueError, match="changed while"):
        analyze_file("in.csv", "a.csv", Keywords(append))
    assert "a.csv" not in files()


def test_a_second_job_on_one_output_is_refused():
    def second_job():
        with pytest.raises(OSError, match="Another job is writing"):
            analyze_file("in.csv", "a.csv", Keywords())

    analyze_file("in.csv", "a.csv", Keywords(second_job))
    assert len(read_aspects("a.csv")) == 2 * COUNT


@pytest.mark.parametrize(
    "command, message",
    [
        ("analyze missing.csv --out a.csv", "missing.csv does not exist"),
        ("analyze in.csv --out in.csv", "overwrite the input"),
        ("analyze in.csv --out a.csv --report a.pdf", "should end in .html"),
        ("analyze in.csv --out a.csv --column body", "'id', 'review', 'aspect'"),
        ("analyze in.csv --out a.csv --model modle", "model folder modle does not exist"),
        ("analyze in.csv --out a.csv --model .", "not a saved model"),
        ("analyze in.csv --out a.csv --aspects ,", "names no aspect"),
        ("analyze in.csv --out a.csv --adapter spanish", "Or name: english, multilingual"),
        ("analyze in.csv --out a.csv --encoding klingon", "klingon"),
        ("suggest in.csv --out a.csv --check a.csv", "the same file"),
        ("suggest in.csv --out a.csv --check labels.csv", "may hold your corrections"),
        ("suggest in.csv --out a.csv --check b.csv --check-n 0", "at least one review"),
        ("score labels.csv --out labels.csv", "overwrite the input"),
        ("score labels.csv --model modle", "model folder modle does not exist"),
        ("analyze bad.csv --out a.csv", f"Row {COUNT + 2} of bad.csv"),
        ("analyze long.txt --out a.xlsx", "32,767 characters"),
        ("fit missing.csv --out model", "missing.csv does not exist"),
        ("fit labels.csv --out in.csv", "in.csv"),
    ],
)
def test_errors_are_short_and_come_before_any_model(monkeypatch, capsys, command, message):
    monkeypatch.setitem(vars(absa_utils), "Analyzer", lambda **_: pytest.fail("a model was loaded"))
    Path("bad.csv").write_text(Path("in.csv").read_text() + "1,2,3,4\n")
    Path("long.txt").write_text("the fan " * 5000)
    Path("labels.csv").write_text("text,aspect,sentiment\nGood fan,fan,pos\n")
    assert main(command.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("error: ") and message in line
    assert files() == ["bad.csv", "in.csv", "labels.csv", "long.txt"]


def test_fit_passes_on_its_options(analyzer):
    Path("labels.csv").write_text("text,aspect,sentiment\nGood fan,fan,pos\n")
    options = ["--seed", "3", "--incomplete", "--adapter", "multilingual"]
    assert main(["fit", "labels.csv", "--out", "model", *options]) == 0
    labels, passed = analyzer.fitted
    assert labels[0].spans == [(5, 8)] and analyzer.saved == Path("model")
    assert passed == {"seed": 3, "complete": False} and analyzer.adapter == "multilingual"


@pytest.mark.parametrize(
    "command", ["analyze in.csv", "analyze in.csv --out a.csv --model m --adapter english"]
)
def test_a_usage_error_is_one_line(capsys, command):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    assert capsys.readouterr().err.count("\n") == 1


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "absa_utils.app.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "analyze" in result.stdout
    assert not re.search("pandas|numpy|torch", result.stderr)
