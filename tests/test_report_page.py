"""The report, opened offline in Chromium or Chrome: what a reader sees, and what a click does."""

import os
import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from absa_utils.app.model.marked_lines import parse
from absa_utils.app.report import write_report

expect.set_options(timeout=60_000)
THEMES = pd.DataFrame(
    [("battery", "Power"), ("charger", "Power"), ("screen", "Screen"), ("box", "")],
    columns=["aspect", "theme"],
)
MODEL = "saved-0123abcd"


def analysed(*lines, **columns):
    """What `absa analyze` would write about these marked lines, with a value per line in each column."""
    rows = []
    for index, review in enumerate(map(parse, lines)):
        shared = {"review_index": index, "text": review.text}
        shared |= {"overall_verdict": next((each.sentiment for each in review.categories), "")}
        shared |= {name: values[index] for name, values in columns.items()}
        found = [(*each.span, review.text[slice(*each.span)], each.sentiment) for each in review.aspects]
        names = ["start", "end", "aspect", "sentiment"]
        rows += [shared | dict(zip(names, row, strict=True)) for row in found or [[None] * 4]]
    return pd.DataFrame(rows)


def shop():
    """A's battery is criticised in 15 of 20 reviews, B's in 2 of 20 and C's in 3 of 3."""
    groups = [("A", "-", 1, 5), ("A", "-", 2, 10), ("A", "+", 5, 5), ("B", "-", 2, 2), ("B", "+", 4, 15)]
    groups += [("B", "+", 5, 3), ("C", "-", 1, 3)]
    rows = [(product, sign, stars) for product, sign, stars, count in groups for _ in range(count)]
    rows = [(f"😀 [Battery|{s}], [charger|{s}] no{i}", p, stars) for i, (p, s, stars) in enumerate(rows)]
    rows += [("Fine [screen|+], torn [box|-]", "A", "n/a"), ("Died in a week {-}", "B", "1/5")]
    lines, products, stars = zip(*rows, strict=True)
    return analysed(*lines, product=products, stars=stars, model=[MODEL] * len(rows))


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium or google-chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def report(browser, tmp_path):
    """Opens the report on a table. Any request or script error fails the test."""
    page, trouble = browser.new_page(offline=True), []
    page.set_default_timeout(120_000)  # a busy machine is no failure
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.endswith("/report.html") or trouble.append(request.url))

    def open_report(frame, width=900, themes=THEMES, **options):
        write_report(frame, tmp_path / "report.html", themes=themes, **options)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_report
    page.close()
    assert trouble == []


def rows(page, table):
    return [" ".join(text.split()) for text in page.locator(f"{table} tr:has(td)").all_inner_texts()]


def test_it_opens_with_themes_counted_in_reviews_and_a_bar_leads_to_its_quotes(report):
    page = report(shop())
    assert rows(page, "#most-positive") == ["Power 23 51%", "Screen 1 2%"]
    assert rows(page, "#most-negative") == ["Power 20 44%"]
    assert "0 positive (0%), 1 negative (2%)" in page.inner_text("#verdicts")
    assert re.search(f"{MODEL}.*not scored on your labels.*out 1 mention", page.inner_text("#about"), re.S)
    page.get_by_label("Power: Criticised in 20 reviews").click()
    expect(page.locator("#quotes p")).to_have_count(20)
    assert page.locator("#quotes p").first.locator("mark.negative").all_inner_texts() == [
        "Battery",
        "charger",
    ]
    page.fill("#search", "NO14 batt")
    assert page.locator("#quotes p").all_inner_texts() == ["😀 Battery, charger no14"]
    page.click("#close")
    page.get_by_role("button", name="1 negative").click()
    assert page.locator("#quotes p").all_inner_texts() == ["Died in a week"]


def test_segments_and_stars_have_intervals_or_too_few_reviews(report):
    page = report(shop(), by="Product", rating="stars")
    for summary in page.locator("summary").all():
        summary.click()
    assert rows(page, "#segment-table") == [  # Wilson's intervals
        "A 21 20 75% (53% to 89%)",
        "B 21 20 10% (3% to 30%)",
        "C 3 3 too few to tell",
    ]
    assert rows(page, "#differences") == [
        "Power: ▽ less criticised B 10% of 20 3% to 30% 78%",
        "Power: ▲ more criticised A 75% of 20 53% to 89% 22%",
    ]
    assert rows(page, "#star-table") == [
        "Power 1.60 ± 0.24 (20) 4.35 ± 0.21 (23)",
        "Screen too few to tell too few to tell",
    ]
    assert re.search("not a cause.*can be read: 1 review", page.inner_text("body"), re.S)
    page.get_by_label("B: 10% (3% to 30%)").click()
    expect(page.locator("#quotes p")).to_have_count(20)
    page.keyboard.press("Escape")
    page.select_option("#compared", "Screen")
    expect(page.locator("#segments-note")).to_have_text("Too few reviews to tell in 3 of 3.")
    expect(page.locator("#segments svg")).to_have_count(0)


def test_every_row_is_accounted_for(report):
    long, french = "The [screen|+] is as sharp as I hoped", "La chambre était vraiment sale."
    lines = [long, long, long, "Good [screen|+]", "Good [screen|+]", "", " ", french, "Awesome"]
    frame = analysed(*lines, input_model="AABABAAAA", model=[MODEL] * 9)
    page = report(frame, by="model")
    counts = {row.split()[0]: row.split()[-1] for row in rows(page, "#rows")}
    assert counts == {"In": "9", "Empty": "2", "Duplicates": "1", "Copies": "1", "Reviews": "5", "Of": "1"}
    assert rows(page, "#most-positive") == ["Screen 3 60%"]
    page.locator("summary").last.click()
    assert rows(page, "#segment-table") == ["A 4 2 too few to tell", "B 2 2 too few to tell"]
    page.get_by_role("button", name="not English").click()
    expect(page.locator("#quotes")).to_contain_text(french)
    assert rows(report(frame, keep_duplicates=True), "#most-positive") == ["Screen 5 71%"]


def test_text_stays_text_and_fits_a_phone(report):
    odd = "</script><!--<img src=x> &amp; \"'`${x} \u2028" + "w" * 90
    frame = shop().replace({"product": {"A": odd, "B": "__proto__"}}).rename(columns={"product": odd})
    frame["text"] += odd
    page = report(frame, 360, THEMES.replace("Power", odd), by=odd, rating="stars")
    expect(page.locator(".chart svg")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#most-negative button").click()
    assert page.locator("#heading").text_content() == odd
    assert page.locator("#quotes p").first.text_content() == f"😀 Battery, charger no0{odd}1 ★ · {odd}"
    expect(page.locator("img")).to_have_count(0)


def test_scores_are_shown_only_for_the_model_that_answered(report):
    scores = pd.DataFrame({"model": ["shipped-00000000", MODEL], "score": [65.0, 71.5], "trained_on": [0, 7]})
    scores = scores.assign(measure="joint_f1", low=62.0, high=80.1, texts=80)
    page = report(shop(), scores=scores)
    assert rows(page, "#scores") == ["Both at once (F1) 71.5 62.0 to 80.1"]
    assert re.search("scored on 80 texts.*trained on 7 of them", page.inner_text("#about"))
    older = shop().drop(columns="overall_verdict").assign(model="X200")
    with pytest.warns(UserWarning, match="scores are left out"):
        page = report(older, scores=scores)
    assert re.search("no overall verdicts.*which model.*not scored", page.inner_text("body"), re.S)


def test_dates_are_months_and_a_limit_is_stated(report):
    frame = shop().replace({"product": {"A": "2025-02-28 10:00:00", "B": "2024-12-01", "C": ""}})
    page = report(frame, by="product", limit=2)
    page.locator("summary").last.click()
    assert [row.split()[0] for row in rows(page, "#segment-table")] == ["(blank)", "2024-12", "2025-02"]
    page.locator("#most-negative button").click()
    expect(page.locator("dialog .note")).to_contain_text("2 reviews Only the first 2 of 45")


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_report_without_aspects(tmp_path, count):
    write_report(analysed("", "Hello", product="AB")[:count], tmp_path / "report.html", by="product")
    assert "No review praises an aspect." in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_product_itself_is_no_headline(tmp_path):
    frame = analysed(*(f"This [kettle|+] has a nice [lid|+] {i}" for i in range(5)))
    write_report(frame, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.findall(r'data-theme="(\w+)" data-sentiment', page) == ["lid"] and "leave out “kettle”" in page


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"by": "branch"}, "no column 'branch', only 'text', 'product'"),
        ({}, {"rating": "product"}, "'product' holds no ratings"),
        ({"day": "01/02/2025"}, {"by": "day"}, "year first"),
        ({"sentiment": "good"}, {}, "'good' is not one of"),
        ({}, {"scores": THEMES}, "no column 'measure'"),
    ],
)
def test_what_cannot_be_used_is_named(tmp_path, change, options, message):
    with pytest.raises(ValueError, match=message):
        write_report(shop().assign(**change), tmp_path / "report.html", themes=THEMES, **options)
    assert not list(tmp_path.iterdir())
