"""Bytes become the text that was saved, or a refusal that names the line and the way out."""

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


@pytest.mark.parametrize(
    "encoding, texts",
    [
        ("cp1252", ENGLISH),
        ("cp1252", FRENCH),
        ("cp1252", ["Die Größe passt, aber die Qualität ist schlecht."]),
        ("cp1252", ["Fine."] * 5000 + ["Café’s fine."]),
        ("cp1250", ["Obsługa była miła, ale pokój był brudny."]),
        ("cp1250", ["Jídlo bylo výborné, ale obsluha příliš pomalá."]),
        ("cp1251", RUSSIAN),
        ("cp1253", ["Το φαγητό ήταν πολύ καλό."]),
        ("cp1254", ["Yemekler çok güzeldi ama servis yavaştı."]),
        ("cp932", ["画面はきれいですが、電池が弱いです。"]),
        ("mac_roman", ENGLISH),
        ("mac_roman", FRENCH),
        ("mac_cyrillic", RUSSIAN),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_excels_code_pages(tmp_path, encoding, texts):
    path = tmp_path / "r.csv"
    path.write_bytes(as_csv(texts, encoding))
    with pytest.warns(InputWarning, match="is not UTF-8, and is read as"):
        assert read_reviews(path) == texts
    assert read_reviews(path, encoding=encoding) == texts


@pytest.mark.parametrize("rows, encoding", [(10_000, None), (2, "utf-8")])
def test_a_stray_byte_in_utf_8_is_named(tmp_path, rows, encoding):
    path = tmp_path / "r.csv"
    path.write_bytes(as_csv([ENGLISH[0]] * rows, "utf-8") + b"7,It\x92s fine.\r\n")
    with pytest.raises(ValueError, match=f"Line {rows + 2} .* is not utf-8.*--encoding"):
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
