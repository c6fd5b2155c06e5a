"""The Makefile's set-up, with stand-ins for the machine's Python, conda and uname."""

import shutil
import subprocess

import pytest

from absa_utils.support.paths import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

TOOLS = {
    "uname": 'if [ "$1" = -s ]; then echo "$OS"; else echo "$CHIP"; fi',
    "conda": 'echo Linking; echo "conda $*" >> calls; mkdir -p .venv/bin; cp tools/python3 .venv/bin/python',
    "python3": """case "$*" in
        *platform*) echo "$VERSION ${PYTHON_CHIP:-$CHIP}";;
        "-m venv"*) echo venv >> calls; mkdir -p .venv/bin; cp tools/python3 .venv/bin/python;;
        "-m pip install"*) echo pip >> calls; echo "pip says" >&2; test -z "$OFFLINE";;
    esac""",
}


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "environment.yml", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "tools").mkdir()
    for name, script in TOOLS.items():
        (tmp_path / "tools" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "tools" / name).chmod(0o755)

    def run(conda="", **machine):
        usual = {
            "PATH": f"{tmp_path / 'tools'}:/usr/bin:/bin",
            "OS": "Linux",
            "CHIP": "x86_64",
            "VERSION": "3.12",
        }
        command = [shutil.which("make"), "run", f"CONDA={conda}"]
        return subprocess.run(command, cwd=tmp_path, env=usual | machine, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("machine", "cause"),
    [
        ({"VERSION": "3.10"}, "needs Python 3.11 to 3.14, or conda, and found Python 3.10"),
        ({"VERSION": "3.15"}, "found Python 3.15"),
        ({"OS": "Darwin"}, "Intel Mac"),
        ({"OS": "Darwin", "conda": "conda"}, "Intel Mac"),
        ({"OS": "Darwin", "CHIP": "arm64", "PYTHON_CHIP": "x86_64"}, "Intel Python"),
    ],
)
def test_an_unsupported_machine_gets_one_line_before_anything_is_built(make, tmp_path, machine, cause):
    done = make(**machine)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode and cause in line and not list(tmp_path.glob(".venv*"))


@pytest.mark.parametrize(("system", "chip"), [("Linux", "x86_64"), ("Darwin", "arm64")])
def test_only_linux_is_told_of_the_cuda_download(make, system, chip):
    done = make(OS=system, CHIP=chip)
    assert done.returncode == 0 and ("CUDA" in done.stdout) == (system == "Linux")


def test_a_set_up_is_one_line_unless_it_fails(make):
    assert "pip says" in make(conda="conda", OFFLINE="1").stderr
    done = make(conda="conda")
    (line,) = (done.stdout + done.stderr).splitlines()
    assert line.startswith("Setting up .venv/")


def test_a_failed_set_up_is_built_again_and_a_finished_one_is_not(make, tmp_path):
    assert make(OFFLINE="1").returncode
    (tmp_path / ".venv" / "half").touch()
    assert make().returncode == make().returncode == 0
    assert (tmp_path / "calls").read_text().split() == ["venv", "pip", "venv", "pip"]
    assert not (tmp_path / ".venv" / "half").exists()


def test_an_environment_of_ones_own_is_kept(make, tmp_path):
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    shutil.copy(tmp_path / "tools" / "python3", tmp_path / ".venv" / "bin" / "python")
    assert make(OFFLINE="1").returncode and make().returncode == 0
    assert (tmp_path / "calls").read_text().split() == ["pip", "pip"]


def test_conda_brings_its_own_python_from_conda_forge_alone(make, tmp_path):
    assert make(conda="conda", VERSION="3.9").returncode == 0
    call = (tmp_path / "calls").read_text().splitlines()[0]
    assert (
        call.startswith("conda create")
        and "--override-channels --channel conda-forge pip python=3.11" in call
    )
    assert "spacy-model-en_core_web_sm=" in call and "torch" not in call
