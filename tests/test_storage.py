"""The one rule for a place that a user names: what stands there is kept."""

import os
import stat

import pytest

from absa_utils.support.storage import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")


def write(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text)


def write_folder(path, text):
    with replacing(path) as scratch:
        scratch.mkdir(exist_ok=True)
        (scratch / "weights").write_text(text)


def contents(folder):
    files = [each for each in folder.rglob("*") if each.is_file()]
    return {each.relative_to(folder).as_posix(): each.read_text() for each in files}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_each_earlier_file_gets_a_number_and_one_line(tmp_path, capsys):
    for text in ("first", "second", "third"):
        write(tmp_path / "aspects.csv", text)
    assert contents(tmp_path) == {"aspects.1.csv": "first", "aspects.2.csv": "second", "aspects.csv": "third"}
    assert capsys.readouterr().err.splitlines() == [
        "Kept the earlier aspects.csv as aspects.1.csv.",
        "Kept the earlier aspects.csv as aspects.2.csv.",
    ]


def test_an_earlier_folder_is_kept_whole(tmp_path):
    write_folder(tmp_path / "model.v2", "first")
    write_folder(tmp_path / "model.v2", "second")
    assert contents(tmp_path) == {"model.v2.1/weights": "first", "model.v2/weights": "second"}


def test_nothing_is_kept_or_said_if_the_content_is_the_same(tmp_path, capsys):
    for _ in range(2):
        write(tmp_path / "aspects.csv", "same")
        write_folder(tmp_path / "model", "same")
    assert contents(tmp_path) == {"aspects.csv": "same", "model/weights": "same"}
    assert capsys.readouterr().err == ""


def test_a_failed_write_moves_nothing(tmp_path):
    write(tmp_path / "aspects.csv", "first")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "aspects.csv") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"aspects.csv": "first"}


@posix
@pytest.mark.parametrize("wanted", [0o600, 0o640, 0o666])
def test_a_file_keeps_its_mode_and_is_never_more_open(tmp_path, wanted):
    path = tmp_path / "aspects.csv"
    write(path, "first")
    path.chmod(wanted)
    with replacing(path) as scratch:
        scratch.write_text("second")
        assert scratch.parent == tmp_path
        assert mode(scratch) & ~wanted == 0
    assert mode(path) == mode(tmp_path / "aspects.1.csv") == wanted


@posix
def test_a_private_folder_stays_private(tmp_path):
    write_folder(tmp_path / "model", "first")
    (tmp_path / "model").chmod(0o700)
    with replacing(tmp_path / "model") as scratch:
        assert mode(scratch) == 0o700
        (scratch / "weights").write_text("second")
    assert mode(tmp_path / "model") == 0o700


@posix
def test_a_link_goes_on_pointing_at_the_newest(tmp_path):
    write(tmp_path / "real.csv", "first")
    (tmp_path / "link.csv").symlink_to("real.csv")
    write(tmp_path / "link.csv", "second")
    assert contents(tmp_path) == {"real.1.csv": "first", "real.csv": "second", "link.csv": "second"}


def test_an_empty_file_or_folder_is_not_kept(tmp_path):
    (tmp_path / "aspects.csv").touch()
    (tmp_path / "model").mkdir()
    write(tmp_path / "aspects.csv", "new")
    write_folder(tmp_path / "model", "new")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["aspects.csv", "model"]
