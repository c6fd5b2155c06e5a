"""Bytes become the text that was saved, or a refusal that names the line and the way out."""

import re

import pytest

from absa_utils import read_labels, read_reviews
from absa_utils.app.files.output import read_aspects
from absa_utils.app.validation import InputWarning

pytestmark = pytest.mark.filterwarnings("error::absa_utils.app.validation.InputWarning")
ENGLISH = ["The café’s terrace is lovely.", "It cost £20 – too much.", "Don’t buy the “pro” model."]
FRENCH = ["Très bon accueil, mais la chambre était sale.", "Le déjeuner coûte cher."]
RUSSIAN = ["Отличный экран, но батарея слабая.", "Доставка была быстрой."]


def as_csv(texts, encoding):
    return "".join(["id,review\r\n", *(f'{i},"{text}"\r\n' for i, text in enumerate(texts))]).encode(encoding)


@pytest.mark.parametrize("plain", [0, 40_000])
@pytest.mark.parametrize(
    "texts", [ENGLISH, FRENCH, ["Die Größe passt nicht."], ["Good\xa0value"]], ids=["en", "fr", "de", "space"]
)
def test_excels_western_csv(tmp_path, texts, plain):
    path = tmp_path / "r.csv"
    path.write_bytes(as_csv(["Fine."] * plain + texts, "cp1252"))
    with pytest.warns(InputWarning, match="is read as Windows-1252"):
        assert read_reviews(path)[plain:] == texts


@pytest.mark.parametrize("plain", [0, 2000])
@pytest.mark.parametrize(
    "encoding, texts",
    [
        ("cp1250", ["Obsługa była miła, ale pokój był brudny."]),
        ("cp1250", ["Jídlo bylo výborné, ale obsluha příliš pomalá."]),
        ("cp1251", RUSSIAN),
        ("cp1253", ["Το φαγητό ήταν πολύ καλό."]),
        ("cp1254", ["Yemekler çok güzeldi ama servis yavaştı."]),
        ("cp932", ["画面はきれいですが、電池が弱いです。"]),
        ("mac_roman", ENGLISH),
        ("mac_roman", FRENCH),
        ("mac_roman", ["Screen is good…"]),
        ("mac_cyrillic", RUSSIAN),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_code_page_is_refused_with_the_flag_that_reads_it(tmp_path, encoding, texts, plain):
    path = tmp_path / "r.csv"
    path.write_bytes(as_csv(["Fine."] * plain + texts, encoding))
    with pytest.raises(ValueError, match=f"Line {plain + 2} .* pass --encoding") as refusal:
        read_reviews(path)
    advised = re.search(r"--encoding (\S+)", str(refusal.value))[1]
    assert read_reviews(path, encoding=advised)[plain:] == texts


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize("texts", [ENGLISH[:1], FRENCH, RUSSIAN], ids=["en", "fr", "ru"])
def test_a_stray_byte_in_utf_8_is_named(tmp_path, texts, encoding):
    path = tmp_path / "r.csv"
    path.write_bytes(as_csv(texts, "utf-8") + b"7,It\x92s fine.\r\n")
    with pytest.raises(ValueError, match=f"Line {len(texts) + 2} .* is not (utf|UTF)-8.*--encoding"):
        read_reviews(path, encoding=encoding)


def test_every_reader_takes_an_encoding(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes("text,aspect,sentiment\nGood café,café,positive\n".encode("cp850"))
    assert read_labels(path, encoding="cp850")[0].aspects[0].term == "café"
    assert read_aspects(path, encoding="cp850")["text"].tolist() == ["Good café"]


@pytest.mark.parametrize("saved, named", [("utf-8-sig", "UTF8"), ("utf-16", "utf-16-le")])
def test_a_byte_order_mark_is_no_part_of_the_text(tmp_path, saved, named):
    (tmp_path / "r.txt").write_text("Good café\n", encoding=saved)
    assert read_reviews(tmp_path / "r.txt", encoding=named) == ["Good café"]


@pytest.mark.parametrize("encoding", ["western", "hex"])
def test_an_unknown_encoding(tmp_path, encoding):
    (tmp_path / "r.txt").write_text("Good")
    with pytest.raises(ValueError, match=f"'{encoding}' is not an encoding"):
        read_reviews(tmp_path / "r.txt", encoding=encoding)


def test_a_file_that_is_marked_as_utf_8_is_not_read_in_a_code_page(tmp_path):
    (tmp_path / "r.txt").write_text("Good café", encoding="utf-8-sig")
    with pytest.raises(ValueError, match="is marked as UTF-8"):
        read_reviews(tmp_path / "r.txt", encoding="cp1250")
