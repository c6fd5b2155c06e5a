import pandas as pd
import pytest

from absa_utils.app import themes as themes_module
from absa_utils.app.files.output import write_aspects
from absa_utils.app.themes import assign_themes, commonest_spellings, find_themes, read_themes


def found(*reviews):
    rows = [(i, "text", term, "positive") for i, terms in enumerate(reviews) for term in terms.split(",")]
    return pd.DataFrame(rows, columns=["review_index", "text", "aspect", "sentiment"])


def test_terms_are_grouped_by_meaning_under_the_commonest():
    frame = found(
        *["Battery,battery,screen", "battery,price", "battery,display", "battery life,screen,cost"],
        *["battery  backup,price", "delivery", "keyboard"],
    )
    assert find_themes(frame).values.tolist() == [
        ["battery", "battery", 3],
        ["battery backup", "battery", 1],
        ["battery life", "battery", 1],
        ["price", "price", 2],
        ["cost", "price", 1],
        ["screen", "screen", 2],
        ["display", "screen", 1],
        ["delivery", "delivery", 1],
        ["keyboard", "keyboard", 1],
    ]


def test_the_words_round_a_term_help_to_place_it():
    uses = {
        "cooling": "The {} keeps it under {} degrees",
        "fan": "The {} keeps it under {} degrees",
        "keyboard": "Typing on this {} for {} pages is comfortable",
        "delivery": "The courier's {} came {} days late",
        "speakers": "Music on the {} at volume {} is tinny",
    }
    rows = [(use.format(term, n), term, "positive") for term, use in uses.items() for n in range(20)]
    frame = pd.DataFrame(rows, columns=["text", "aspect", "sentiment"]).reset_index(names="review_index")
    assert list(find_themes(frame)["theme"]) == ["cooling", "cooling", "delivery", "keyboard", "speakers"]
    assert find_themes(frame.assign(text="text"))["theme"].is_unique


def test_the_quality_of_a_thing_goes_with_the_thing():
    themes = find_themes(found("quality,battery,screen", "quality,battery", "quality of the battery,price"))
    assert themes.set_index("aspect")["theme"]["quality of the battery"] == "battery"


@pytest.mark.parametrize("reviews", [1, 2])
def test_aspects_that_the_user_named_stay_apart(reviews):
    assert list(find_themes(found(*["price,cost"] * reviews))["theme"]) == ["cost", "price"]


def test_named_aspects_stay_apart_after_rows_are_deleted():
    frame = found("price,cost", "price", "cost").assign(implied=[False, True, True, False])
    assert list(find_themes(frame)["theme"]) == ["cost", "price"]


def test_a_term_that_follows_this_is_a_term_like_any_other():
    frame = found(*["keyboard"] * 6, "keyboard layout", "keyboards", "fan", "price")
    frame["text"] = [f"I hate this {term}, day {day}" for day, term in enumerate(frame["aspect"])]
    theme = find_themes(frame).set_index("aspect")["theme"]
    assert set(theme[["keyboard", "keyboard layout", "keyboards"]]) == {"keyboard"}


def test_the_word_product_draws_no_theme_to_itself():
    themes = find_themes(
        found("product", "product", "product,delivery", "delivery", "product delivery,price")
    )
    assert dict(themes[["aspect", "theme"]].values) == {
        "product": "product",
        "delivery": "delivery",
        "product delivery": "delivery",
        "price": "price",
    }


@pytest.mark.parametrize(
    ("sentence", "groups"),
    [
        (
            "No me ha gustado nada esto: {}",
            [["precio", "coste"], ["batería", "duración de la batería"], ["camarero", "camarera"], ["envío"]],
        ),
        ("我对这里的{}很不满意", [["价格", "价钱"], ["电池", "电池续航"], ["屏幕", "显示屏"], ["房间"]]),
    ],
)
def test_terms_are_grouped_in_other_languages(sentence, groups):
    frame = found(*[term for group in groups for term in group])
    themes = find_themes(frame.assign(text=frame["aspect"].map(sentence.format)))
    assert {frozenset(terms) for _, terms in themes.groupby("theme")["aspect"]} == set(map(frozenset, groups))


def test_spellings_differ_in_case_spacing_and_number_only():
    terms = ["Battery", "Battery", "batteries", "fan  noise", "Fan noise", "new", "news", "car", "cares"]
    assert commonest_spellings(terms) == {
        "Battery": "Battery",
        "batteries": "Battery",
        "fan  noise": "fan noise",
        "Fan noise": "fan noise",
        "new": "new",
        "news": "news",
        "car": "car",
        "cares": "cares",
    }


def test_a_term_that_the_file_lacks_joins_the_theme_of_its_name():
    themes = pd.DataFrame({"aspect": ["battery life", "key"], "theme": ["Battery", "Keyboard"]})
    mentions = assign_themes(found("battery life,battery", "Batteries,keys"), themes)
    assert list(mentions["theme"]) == ["Battery", "Battery", "Battery", "Keyboard"]


def test_a_theme_may_be_spelled_in_several_ways():
    names = ["Battery", "battery.", "Ｂａｔｔｅｒｙ "]
    themes = read_themes(pd.DataFrame({"aspect": ["cell", "charge", "backup"], "theme": names}))
    assert set(themes.values()) == {"Battery"}


def test_without_the_embedder_a_report_still_has_its_terms(monkeypatch):
    def offline(*_):
        raise OSError("no network")

    monkeypatch.setattr(themes_module, "load_encoder", offline)
    with pytest.warns(UserWarning, match="each term is a theme of its own"):
        assert list(assign_themes(found("Price", "cost"), None)["theme"]) == ["price", "cost"]


@pytest.mark.parametrize("name", ["themes.csv", "themes.xlsx"])
def test_what_is_written_is_read_back(tmp_path, name):
    themes = {"=price": "=price", "na": "NA", "1080": "1080", 'a 15", lid': "lid", "écran": "屏"}
    write_aspects(pd.DataFrame(themes.items(), columns=["aspect", "theme"]), tmp_path / name)
    assert read_themes(tmp_path / name) == themes


def test_edits_in_a_spreadsheet_are_obeyed(tmp_path):
    edited = "\ufeffnote;Theme;Aspect \r\n;Power;Battery \r\n;;\r\nmine;power ;charger\r\n;;box\r\n"
    (tmp_path / "themes.csv").write_text(edited, encoding="utf-8", newline="")
    with pytest.warns(UserWarning, match="lack 1 of the terms, such as 'fan'"):
        mentions = assign_themes(found("battery,Charger", "box,fan"), tmp_path / "themes.csv")
    assert list(mentions["theme"]) == ["Power", "Power", "", "fan"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("aspect,theme\nfan,Noise\nlid,Build\nFan,Heat\n", "row 2: 'fan' in 'Noise', row 4: 'fan' in 'Heat'"),
        ("aspect,group\nfan,Noise\n", "no column 'theme'"),
    ],
)
def test_an_unclear_themes_file_is_refused(tmp_path, content, message):
    (tmp_path / "themes.csv").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read_themes(tmp_path / "themes.csv")
