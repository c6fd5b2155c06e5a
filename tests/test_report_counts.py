"""The report counts what the file holds, and quotes no more than it was told to."""

import re

import pandas as pd
import pytest
from report_tables import MODEL, THEMES, analysed, shop, without_the_encoder, words, written

from absa_utils.app.cli import main
from absa_utils.app.files.output import write_aspects
from absa_utils.app.report.counts import percent
from absa_utils.app.report.ratings import read_ratings


@pytest.fixture(autouse=True)
def quick_reasons(monkeypatch):
    without_the_encoder(monkeypatch)


@pytest.mark.parametrize(
    ("columns", "count"),
    [
        ({}, 40),
        ({"product": "A" * 40, "stars": "1" * 40}, 40),
        ({"product_id": "A" * 40}, 40),
        ({"Response ID": range(40)}, 40),
        ({"Response ID": [*range(20), *range(20)]}, 20),  # an export that was pasted twice
        ({"id": [""] * 40}, 40),
    ],
)
def test_short_identical_answers_are_different_people_unless_they_share_an_id(tmp_path, columns, count):
    page = written(tmp_path, analysed(*["Too [expensive|-]"] * 40, **columns))
    assert f"Of all expensive {count} 100%" in words(page)


def test_an_id_that_different_texts_share_is_a_products(tmp_path):
    page = written(tmp_path, analysed(*["Too [expensive|-]"] * 3, "Fine", id="AAAA"))
    assert "Of all expensive 3 75%" in words(page)


def test_nothing_is_left_out_of_the_opening_lists(tmp_path):
    lines = (
        ["I hate this [keyboard|-]"] * 6 + ["The [keyboard|-] is awful"] * 30 + ["The [fan|-] is loud"] * 3
    )
    assert "Of all keyboard 36 92% fan 3 8%" in words(written(tmp_path, analysed(*lines)))


@pytest.mark.parametrize(
    ("cells", "kept", "outside"),
    [
        (["4"] * 24 + ["96"], [4] * 24, 1),
        (["4", "5", "-1", "99", "2"], [4, 5, 2], 2),
        (["1", "5", "3", "99", "99", "9", "9", "4", "4"], [1, 5, 3, 4, 4], 4),
        (["5", "4", "0", "0", "1"], [5, 4, 1], 2),
        (["4", "3", "0", "0", "1"], [4, 3, 0, 0, 1], 0),
        (["2", "0", "4", "8", "10", "9", "99"], [2, 0, 4, 8, 10, 9], 1),
        (["80", "99", "35", "4", "100", "2400"], [80, 99, 35, 4, 100], 1),
        (["-2", "-1", "0", "2"], [-2, -1, 0, 2], 0),
        (["4/5", "0/5", "3", "7/5", "99", "99"], [4, 0, 3], 3),
        (["3/10", "4 out of 10"], [3, 4], 0),
        (["★★★★", "4★", "★★★★☆", "⭐️⭐️⭐️⭐️", "★ 4", "★★★½"], [4, 4, 4, 4, 4, 3.5], 0),
        (["4,5", "4.0 out of 5 stars", "Rated 4", "4 - Good", "Good (4)", "n/a", ""], [4.5, 4, 4, 4, 4], 0),
    ],
)
def test_ratings_are_kept_within_the_columns_scale(cells, kept, outside):
    ratings = read_ratings(pd.Series(cells, name="stars"))
    assert (ratings.stars.dropna().tolist(), ratings.outside.sum()) == (kept, outside)


@pytest.mark.parametrize(
    "cells",
    [
        ["4/5", "8/10"],
        ["4/5", "5/5", "8", "7"],
        ["★★★★", "★★", "8/10"],
        ["80%", "4/5"],
        ["4", "5", "3", "80", "60", "100"],
    ],
)
def test_mixed_scales_are_refused(cells):
    with pytest.raises(ValueError, match="'stars' mixes scales.*one scale"):
        read_ratings(pd.Series(cells, name="stars"))


def test_a_row_of_totals_is_left_out_of_the_stars_and_counted(tmp_path):
    frame = analysed(*["Good [screen|+]"] * 24, "Total", stars=[4] * 24 + [96])
    with pytest.warns(UserWarning, match="outside the scale of 1 to 5 in 1 of 25 reviews"):
        page = words(written(tmp_path, frame, rating="stars"))
    assert "The mean of all reviews is 4.00" in page
    assert "outside the scale: 1 review." in page


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["leeds", "Leeds", "LEEDS", "Leeds "], ["Leeds"]),
        (
            ["1001-22-33", "1001-22-44", "1001-02-03", ""],
            ["1001-22-33", "1001-22-44", "1001-02-03", "(blank)"],
        ),
    ],
)
def test_segments_ignore_letter_case_and_codes_are_no_dates(tmp_path, cells, names):
    page = written(tmp_path, analysed(*["Bad [fan|-]"] * 4, name=cells), by="name")
    assert re.findall(r'"name":"(.*?)"', page) == names


@pytest.mark.parametrize("products", ["AAAAABBBBB" + "C" * 9, "A" * 19, "A" * 18 + "B"])
def test_where_nothing_was_compared_the_page_says_so(tmp_path, products):
    page = words(
        written(tmp_path, analysed(*["Bad [fan|-]"] * 18, "Bad [lid|-]", product=products), by="product")
    )
    assert "Too few to compare" in page
    assert "No segment differs" not in page


def test_segments_that_were_compared_may_be_alike(tmp_path):
    page = words(written(tmp_path, analysed(*["Bad [fan|-]"] * 20, product="AB" * 10), by="product"))
    assert "No segment differs" in page
    assert "Most complaints, by product A 10 critics B 10 critics" in page


def test_shares_are_rounded_half_up_and_never_to_all_or_none():
    shares = [0, 0.001, 0.125, 0.145, 0.996, 1]
    assert list(map(percent, shares)) == ["0%", "<1%", "13%", "15%", ">99%", "100%"]


def numbered_reviews():
    """Each review has a word of its own. The tenth of each kind speaks of both themes."""
    kinds = ["Weak [battery|-]", "Hot [battery|-]", "Good [battery|+]", "Dim [screen|-]"]
    lines = [f"{kind} {'and [screen|-] ' if i == 0 else ''}" for kind in kinds for i in range(10)]
    lines += ["Hangs daily {-}", "Hangs often {-}", "Nothing much", "A [cable|0]"]
    return analysed(*(re.sub(r"( \{-\})?$", rf" word{i}x\1", line, count=1) for i, line in enumerate(lines)))


@pytest.mark.parametrize("most", [0, 1, 3])
def test_quotes_caps_every_theme_and_side_and_lets_no_other_review_in(tmp_path, most):
    frame = numbered_reviews()
    page = written(tmp_path, frame, quotes=most)
    inside = frame[frame["review_index"].isin(map(int, re.findall(r"word(\d+)x", page)))]
    sides = inside.groupby(["aspect", "sentiment"], dropna=False)["review_index"].nunique()
    expected = [("battery", "negative"), ("battery", "positive"), ("screen", "negative")]
    assert sides.to_dict() == (dict.fromkeys(expected, most) if most else {})
    assert "Of all battery 20 45% screen 13 30%" in words(page)


def test_a_limit_keeps_later_reviews_out_of_every_part_of_the_page(tmp_path):
    lines = ["Fine [screen|+]", *[f"Weak [battery|-], so ring me on 555-010{i} about it" for i in range(3)]]
    page = written(tmp_path, analysed(*lines, "Hangs 555-0107 {-}", "Hangs 555-0108 {-}"), limit=1)
    assert "555-01" not in page
    assert "3 not quoted in this page" in words(page)


def test_a_page_that_withholds_reviews_names_no_rare_term(tmp_path):
    lines = [f"Bad [part{i}|-]" for i in range(25)] * 2 + ["Rude [Mr Quill|-]", "Bad [lid of Ann|-]"]
    frame = analysed(*lines)
    themes = frame[["aspect"]].assign(theme=frame["aspect"].replace("lid of Ann", "part0"))
    assert re.findall("Quill|of ann", words(written(tmp_path, frame, themes))) == ["of ann", "Quill"]
    assert not re.search("quill|of ann", written(tmp_path, frame, themes, quotes=0), re.IGNORECASE)


def test_reasons_are_plain_text_near_the_top(tmp_path):
    page = words(written(tmp_path, numbered_reviews()))
    assert re.search(
        r"Why they are criticised .* battery criticised in 20 reviews, 20 of them for these reasons "
        r"10 “Weak battery and screen word0x” 10 “Hot .* In no theme .* 2 “Hangs daily word40x” "
        r".* Why they are praised battery praised in 10 .* Themes",
        page,
    )


def test_bare_verdicts_are_one_count_beside_the_complaints_that_name_nothing(tmp_path):
    lines = ["Hangs daily {-}", "Hangs a lot {-}", "Worst ever {-}", "Awful {-}", "Bad [fan|-]. Avoid {-}"]
    assert "2 “Hangs daily” 2 other negative verdicts" in words(written(tmp_path, analysed(*lines)))


def test_without_the_encoder_the_page_says_why_it_has_no_reasons(tmp_path, monkeypatch):
    def offline(mentions):
        raise OSError

    monkeypatch.setattr("absa_utils.app.report.leading.find_reasons", offline)
    with pytest.warns(UserWarning, match="gives no reasons"):
        page = words(written(tmp_path, analysed("Weak [battery|-]")))
    assert re.search("encoder could not be loaded.*For example: “Weak battery”", page)


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_report_without_aspects(tmp_path, count):
    page = written(tmp_path, analysed("", "Hello", product="AB")[:count], by="product")
    assert "No review praises an aspect." in page


@pytest.mark.parametrize("line", ["Hello", "A [fan|0]"])
def test_a_report_without_opinions_compares_nothing(tmp_path, line):
    frame = analysed(line, line, product="AB", date=["2025-01-01", "2025-02-01"], stars="45")
    page = words(written(tmp_path, frame, by=["product", "date"], rating="stars"))
    assert page.count("Too few to compare") == 3


def test_scores_are_shown_only_for_the_model_that_answered(tmp_path):
    scores = pd.DataFrame({"model": ["shipped-00000000", MODEL], "score": [65.0, 71.5], "trained_on": [0, 7]})
    scores = scores.assign(measure="joint_f1", low=62.0, high=80.1, texts=80)
    page = words(written(tmp_path, shop(), scores=scores))
    assert re.search(
        r"scored on 80 texts.*trained on 7 of them.*Both at once \(F1\) 71.5 62.0 to 80.1 The", page
    )
    older = shop().drop(columns="overall_verdict").assign(model="X200")
    with pytest.warns(UserWarning, match="scores are left out"):
        page = words(written(tmp_path, older, scores=scores))
    assert re.search("no overall verdicts.*which model.*not scored", page)


@pytest.mark.parametrize("model", ["english-0123abcd", "multilingual-0123abcd", "adapter-0123abcd"])
def test_the_scores_of_a_named_adapter_are_shown(tmp_path, model):
    scores = pd.DataFrame({"model": [model], "measure": "joint_f1", "score": 61.5, "low": 50, "high": 70})
    page = words(written(tmp_path, shop().assign(model=model), scores=scores.assign(texts=80)))
    assert re.search(f"from {model} .*scored on 80 texts.*61.5", page)


def test_the_paired_difference_from_the_shipped_model_is_said_in_words(tmp_path):
    (tmp_path / "scores.csv").write_text(
        "model,measure,score,low,high,gain,gain_low,gain_high,texts,left_out\n"
        "shipped-1a2b3c4d,joint_f1,55.0,47.1,62.3,,,,96,4\n"
        f"{MODEL},joint_f1,63.2,55.9,70.0,8.2,2.5,14.1,96,4\n"
    )
    page = words(written(tmp_path, shop(), scores=tmp_path / "scores.csv"))
    assert re.search(r"96 texts.*none of them.*4 more texts.*63.2 55.9 to 70.0.*labels helped.*\+8.2", page)
    page = words(written(tmp_path, shop().assign(model="shipped-1a2b3c4d"), scores=tmp_path / "scores.csv"))
    assert "55.0 47.1 to 62.3 The rows" in page


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"by": "branch"}, "no column 'branch', only 'text', 'product'"),
        ({}, {"by": "text"}, "not their text"),
        ({}, {"rating": "product"}, "'product' holds no ratings"),
        ({"sent": "2025-01-02", "seen": "2025-01-03"}, {"by": ["sent", "seen"]}, "Both 'sent' and 'seen'"),
        ({"sentiment": "good"}, {}, "'good' is not one of"),
        ({}, {"scores": THEMES}, "no column 'measure'"),
        ({}, {"quotes": -1}, "quotes must be 0 or more"),
    ],
)
def test_what_cannot_be_used_is_named(tmp_path, change, options, message):
    with pytest.raises(ValueError, match=message):
        written(tmp_path, shop().assign(**change), **options)
    assert not list(tmp_path.iterdir())


def test_the_command_takes_two_columns_an_order_of_dates_and_a_cap_on_quotes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_aspects(shop().assign(date="03/04/2025"), "aspects.csv")
    write_aspects(THEMES, "themes.csv")
    command = "report aspects.csv --out r.html --themes themes.csv --by product --by date --quotes 0"
    assert main(command.split()) == 1
    assert "--day-first or --month-first" in capsys.readouterr().err
    assert main([*command.split(), "--month-first"]) == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert re.search("quotes no review.*By product.*Over time", words(page))
    assert '"periods":["week of 2025-03-03"]' in page


def test_the_encoding_is_that_of_a_themes_file_saved_by_excel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_aspects(analysed("Słaby [głośnik|-]"), "aspects.csv")
    (tmp_path / "themes.csv").write_text("aspect,theme\ngłośnik,Dźwięk\n", encoding="cp1250")
    command = "report aspects.csv --out r.html --themes themes.csv --encoding cp1250"
    assert main(command.split()) == 0
    assert re.search("Dźwięk 1 100%.*Słaby głośnik", words((tmp_path / "r.html").read_text(encoding="utf-8")))
