"""From a review to what the network reads. No model is loaded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_utils.app.model.languages import is_foreign, mostly_foreign
from absa_utils.app.model.passages import passages
from absa_utils.app.model.plurals import mentions
from absa_utils.app.model.words import sentences, words_in
from absa_utils.app.validation import as_texts


def as_read(text, **options):
    return [passage.text for passage in passages(words_in(text), **options)]


def garbled(text):
    return text.encode().decode("sloppy-windows-1252")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Nice lid<br />Handle is &quot;ok&quot;", 'nice lid; handle is "ok"'),
        ("GOOD SCREEN.USB 3.0 👎", "good screen. usb 3.0 (thumbs down sign)"),
        ("Great coffeeService, my iPhone says", "great coffee service, my iphone says"),
        ("See https://example.org/a for <b>more</b> if 2 < 3", "see for more if 2 < 3"),
        ("The zip doesnâ€™t work.", "the zip doesn't work."),
        (
            "Nice pool.\n(Translated by Google) Dirty room.\n(Original)\nChambre sale.",
            "nice pool. dirty room.",
        ),
        ("Graphics\n☐ Stunning\n☐ Fine\n☑ Ugly", "graphics; ugly"),
        ("Graphics: ☐ Stunning ☒ Ugly ☐ Fine", "graphics: ugly"),
        ("Sound\n[ ] Rich\n[x] Tinny", "sound; tinny"),
        ("Bent fork.\n\nOn Mon, 2 Mar 2026, Support wrote:\n> Our delivery is fast.", "bent fork."),
        ("On 2 Mar 2026, Support wrote:\r\n> Happy?\r\n> Tell us.\r\nNo, bent fork.", "no, bent fork."),
        ("Mal.\nEl 2 mar 2026, Ayuda escribió:\n\n> Envío rápido", "mal."),
        ("Bent fork.\n-----Original Message-----\nOur delivery is fast.", "bent fork."),
        ("Bent fork.\nFrom: Support\nSent: Monday\nOur delivery is fast.", "bent fork."),
        ("Bent fork.\nOn 2 March, Support wrote:\nOur delivery is fast.", "bent fork."),
        ("Pros:\n> light\n> cheap", "pros: > light; > cheap"),
        ("My 2 complaints:\n> heavy", "my 2 complaints: > heavy"),
        ("电池很差，屏幕很好。", "电池很差，屏幕很好。"),
        ("बैटरी ख़राब है", "बैटरी ख़राब है"),
    ],
)
def test_what_the_model_reads(text, read):
    assert as_read(text) == [read]


def test_an_adapter_of_the_first_edition_reads_letter_case():
    assert as_read("Nice USB LID", edition=1) == ["Nice USB LID"]


@pytest.mark.parametrize("apart", [False, True])
def test_a_list_stays_with_its_heading(apart):
    text = "We had bought it in May. " * 8 + "Cons:\nBattery\nScreen\nPrice"
    assert as_read(text, apart=apart)[-1] == "cons: battery; screen; price"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Nice lid. Bad cord!! Paid $4.50.", ["nice lid.", "bad cord!!", "paid $4.50."]),
        ("很好。很差", ["很好。", "很差"]),
        ("The soup... was cold. Pity.", ["the soup... was cold.", "pity."]),
        ("So so. Cons: lid. Cord.", ["so so.", "cons: lid. cord."]),
        ("Worst part? The lid. The cord.", ["worst part? the lid. the cord."]),
        ("Cons\nLid.\nCord.", ["cons; lid. cord."]),
    ],
)
def test_only_plain_sentences_are_read_apart(text, read):
    assert as_read(text, apart=True) == read


@given(
    st.lists(st.sampled_from(["café", "doesn’t", "lid", "très", "экран", "👎", "“ok”", "purée,"]), max_size=8)
)
def test_garbled_words_are_read_mended_at_their_offsets_in_the_garbled_text(parts):
    text = " ".join([*parts, "isn’t"])
    found, expected = words_in(garbled(text)), words_in(text)
    assert [word.form for word in found] == [word.form for word in expected]
    assert [garbled(text)[slice(*word.span)] for word in found] == [
        garbled(text[slice(*word.span)]) for word in expected
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("电池差ok", ["电", "池", "差", "ok"]),
        ("बैटरी ख़राब", ["बैटरी", "ख़राब"]),
        ("l’accueil", ["l", "’", "accueil"]),
    ],
)
def test_words_in_other_scripts(text, words):
    assert [text[slice(*word.span)] for word in words_in(text)] == words


def test_sentences_end_where_hasty_writers_end_them():
    text = " Paid $4.50. Good screen..bad fan\r\nnice keys! ¡Qué bien! 很好。很差"
    expected = ["Paid $4.50.", "Good screen..", "bad fan", "nice keys!", "¡Qué bien!", "很好。", "很差"]
    assert [text[start:end] for start, end in sentences(text)] == expected


@pytest.mark.parametrize(
    ("text", "term", "found"),
    [
        ("Batteries, a battery", "battery", ["Batteries", "battery"]),
        ("a keyboard key", "keys", ["key"]),
        ("two boxes of knives", "box", ["boxes"]),
        ("two boxes of knives", "knife", ["knives"]),
        ("USB  ports", "usb port", ["USB  ports"]),
        ("C++ is (fine)", "c++", ["C++"]),
        ("这个电池很差", "电池", ["电池"]),
        ("Nobody cares", "car", []),
        ("a new phone", "news", []),
        ("the news", "new", []),
        ("my plan", "planes", []),
        ("the gla", "glass", []),
        ("see https://example.org/price", "price", []),
    ],
)
def test_a_named_aspect_matches_its_own_forms_alone(text, term, found):
    assert [text[start:end] for start, end in mentions(text, term)] == found


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Der Akku hält leider nur zwei Stunden.", True),
        ("La batería dura muy poco y se calienta.", True),
        ("Pantalla excelente", True),
        ("电池很差，屏幕很好。", True),
        ("The battery only lasts two hours.", False),
        ("Tasty curry Delivery was late", False),
        ("Hidden gem", False),
        ("Wifi problem", False),
        ("Crisp fries, soggy burger.", False),
        ("(Translated by Google) Dirty room.\n(Original)\nLa chambre était vraiment très sale.", False),
        ("👍👍", False),
        ("", False),
    ],
)
def test_other_languages_are_noticed(text, foreign):
    assert is_foreign(text) == foreign


def test_texts_too_short_to_tell_do_not_count_towards_a_files_language():
    assert mostly_foreign(["La batería dura muy poco.", "Ok", "Genial", ""])
    assert not mostly_foreign(["La batería dura muy poco.", "The lid is loose.", "We liked the soup."])


def test_what_counts_as_a_list_of_reviews():
    assert as_texts("one review") == ["one review"]
    assert as_texts(["a", None, float("nan"), 5]) == ["a", "", "", "5"]
    with pytest.raises(ValueError, match="Review 1 has 100,001 characters"):
        as_texts(["a", "b" * 100_001])
    with pytest.raises(TypeError, match="Review 0 is a list"):
        as_texts([["a"]])
