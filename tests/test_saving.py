"""Saving a model, with a tiny one that an earlier release wrote."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from absa_utils import Analyzer
from absa_utils.app import saving
from absa_utils.app.saving import ADAPTERS, check_destination, model_id

TINY = Path(__file__).with_name("released") / "format_3"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's file modes and limits")


@pytest.fixture(scope="module")
def tiny():
    return Analyzer.load(TINY, device="cpu")


def names(folder):
    return sorted(each.name for each in folder.iterdir())


def modes(folder):
    return {stat.S_IMODE(each.stat().st_mode) for each in folder.rglob("*") if each.is_file()}


def test_an_older_model_is_kept_with_the_notes_in_its_folder_and_an_equal_one_is_not(tiny, tmp_path, capsys):
    folder = shutil.copytree(TINY, tmp_path / "model")
    (folder / "notes.txt").write_text("fitted on the March labels")
    tiny.save(folder)
    tiny.save(folder)
    assert names(tmp_path) == ["model", "model.1"]
    assert model_id(tmp_path / "model.1") == model_id(TINY)
    assert (tmp_path / "model.1" / "notes.txt").read_text() == "fitted on the March labels"
    assert capsys.readouterr().err == "Kept the earlier model as model.1.\n"


def test_a_folder_that_holds_no_model_or_holds_the_current_one_is_refused(tmp_path, monkeypatch):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(FileExistsError, match="thesis.tex"):
        check_destination(tmp_path)
    folder = shutil.copytree(TINY, tmp_path / "model")
    monkeypatch.chdir(folder / "encoder")
    with pytest.raises(ValueError, match="current folder"):
        check_destination("..")


def test_a_tilde_is_the_home_folder(tiny, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    tiny.save("~/model")
    assert names(tmp_path) == ["home"]
    assert model_id("~/model") == model_id(tmp_path / "home" / "model")


@posix
def test_the_files_have_one_mode_which_is_that_of_the_older_model(tiny, tmp_path):
    (tmp_path / "plain").touch()
    tiny.save(tmp_path / "model")
    assert modes(tmp_path / "model") == {stat.S_IMODE((tmp_path / "plain").stat().st_mode)}
    (tmp_path / "model" / "analyzer.json").chmod(0o640)
    tiny.save(tmp_path / "model")
    assert modes(tmp_path / "model") == {0o640}


@posix
@pytest.mark.parametrize("room", [1_000, 8_000], ids=["for no adapter", "for no encoder"])
def test_a_disk_without_room_is_one_line_and_leaves_the_older_model(tiny, tmp_path, room):
    import resource

    folder = shutil.copytree(TINY, tmp_path / "model")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        with pytest.raises(OSError) as raised:
            tiny.save(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert str(raised.value) == f"Cannot save a model in {folder}: File too large."
    assert names(tmp_path) == ["model"] and model_id(folder) == model_id(TINY)


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="needs Linux's list of mapped files")
def test_a_loaded_model_keeps_no_file_mapped_as_windows_could_not_move_its_folder(tmp_path):
    folder = shutil.copytree(TINY, tmp_path / "model")
    analyzer = Analyzer.load(folder, device="cpu")
    analyzer.analyze("The fan is loud.")
    assert str(folder) not in Path("/proc/self/maps").read_text()


def test_an_id_covers_the_choice_of_adapter_and_each_shipped_one(monkeypatch):
    choices = [None, "english", "multilingual", TINY / "start.safetensors", TINY / "fitted.safetensors"]
    before = [model_id(adapter=choice) for choice in choices]
    assert len(set(before)) == 5
    monkeypatch.setitem(ADAPTERS, "multilingual", TINY / "start.safetensors")
    changed = [model_id(adapter=choice) != old for choice, old in zip(choices, before, strict=True)]
    assert changed == [True, False, True, False, False]


def test_a_new_recipe_changes_the_id_of_a_model_in_the_current_format(tiny, tmp_path, monkeypatch):
    tiny.save(tmp_path / "model")
    before = model_id(tmp_path / "model")
    monkeypatch.setattr(saving, "RECIPE", saving.RECIPE + 1)
    assert model_id(tmp_path / "model") != before
