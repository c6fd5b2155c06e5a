"""The report, opened offline in Chromium or Chrome: what a reader sees, and what a click does."""

import re

import pytest
from playwright.sync_api import expect
from report_tables import MODEL, RISING, THEMES, analysed, shop, without_the_encoder, year

from absa_utils.app.report import write_report

expect.set_options(timeout=60_000)


@pytest.fixture
def report(browser, tmp_path, monkeypatch):
    """Opens the report on a table. Any request or script error fails the test."""
    without_the_encoder(monkeypatch)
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


def open_tables(page):
    for summary in page.locator("summary").all():
        summary.click()


def quotes(page):
    return page.locator("#quotes p")


def test_it_opens_with_themes_counted_in_reviews_and_a_bar_or_a_name_leads_to_its_quotes(report):
    page = report(shop())
    assert rows(page, "#most-positive") == ["Power 23 51%", "Screen 1 2%"]
    assert rows(page, "#most-negative") == ["Power 20 44%"]
    assert "0 positive (0%), 1 negative (2%)" in page.inner_text("#verdicts")
    assert re.search(f"{MODEL}.*not scored on your labels.*out 1 mention", page.inner_text("#about"), re.S)
    page.get_by_label("Power: criticised in 20 reviews").click()
    expect(quotes(page)).to_have_count(20)
    assert quotes(page).first.locator("mark.negative").all_inner_texts() == ["Battery", "charger"]
    page.fill("#search", "NO14 batt")
    assert quotes(page).all_inner_texts() == ["😀 Battery, charger no14"]
    page.click("#close")
    page.locator("#themes").get_by_text("Power").click()
    expect(quotes(page)).to_have_count(43)
    page.click("#close")
    page.get_by_role("button", name="1 negative").click()
    assert quotes(page).all_inner_texts() == ["Died in a week"]


def test_a_reason_opens_its_own_quotes(report):
    lines = ["Weak [battery|-]", "Weak 😀 [battery|-] too", "Hot [charger|-]", "Hangs {-}", "Hangs a lot {-}"]
    page = report(analysed(*lines))
    page.get_by_role("button", name="“Weak battery”").click()
    assert quotes(page).locator("mark.negative").all_inner_texts() == ["Weak battery", "Weak 😀 battery too"]
    page.keyboard.press("Escape")
    page.get_by_role("button", name="“Hangs”").click()
    assert quotes(page).all_inner_texts() == ["Hangs", "Hangs a lot"]


def test_segments_and_stars_have_intervals_or_too_few_reviews(report):
    page = report(shop(), by="Product", rating="stars")
    open_tables(page)
    assert rows(page, ".by-segment details") == [  # Wilson's intervals
        "A 21 20 75% (53% to 89%)",
        "B 21 20 10% (3% to 30%)",
        "C 3 3 too few to tell",
    ]
    assert rows(page, ".differences") == [
        "Power: ▽ less criticised B 10% of 20 3% to 30% 78%",
        "Power: ▲ more criticised A 75% of 20 53% to 89% 22%",
    ]
    assert page.locator(".where li").all_inner_texts() == [
        "A\n15 critics: 75% of its opinions, against 22% elsewhere"
    ]
    assert rows(page, "#star-table") == [
        "Power 1.60 ± 0.24 (20) 4.35 ± 0.21 (23)",
        "Screen too few to tell too few to tell",
    ]
    assert re.search("not a cause.*can be read: 1 review", page.inner_text("body"), re.S)
    page.select_option(".by-segment select", "Screen")
    expect(page.locator(".chart-note")).to_have_text("Too few reviews to tell in 3 of 3.")
    expect(page.locator(".by-segment .dot")).to_have_count(0)


def test_a_share_has_one_rounding_and_opens_the_reviews_that_it_is_taken_of(report):
    lines = ["[Battery|-]"] * 2 + ["[Battery|+]"] * 14 + ["[Battery|0]"] + ["[Battery|-]"] * 15
    page = report(analysed(*lines, product="A" * 17 + "B" * 15), by="product")
    assert "13% of 16" in page.inner_text(".differences")
    page.locator(".chart").get_by_text("13% of 16").click()
    expect(quotes(page)).to_have_count(16)


def test_the_critics_stars_are_drawn_without_the_admirers(report):
    lines = ["[Battery|-]"] * 20 + ["[Battery|+]"] * 3
    page = report(analysed(*lines, stars=[""] + [2] * 19 + [5] * 3), rating="stars")
    dot, track = page.locator("#stars .chart .dot"), page.locator("#stars .scale").bounding_box()
    box = dot.bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(track["x"] + track["width"] / 4, abs=2)
    dot.click()
    expect(quotes(page)).to_have_count(19)


def test_a_trend_leads_to_its_chart_and_a_period_to_its_quotes(report):
    page = report(year({"A": RISING, "B": [25] * 12}), by=["product", "date"])
    open_tables(page)
    assert rows(page, "#time details")[0] == "2025-01 100 40% (31% to 50%)"
    page.locator("#segment-trends a").click()
    assert rows(page, "#time details")[::11] == ["2025-01 50 30% (19% to 44%)", "2025-12 50 82% (69% to 90%)"]
    page.get_by_label("2025-12: 82%").click()
    expect(page.locator("#heading")).to_have_text("Power · A · 2025-12")
    expect(page.locator("#quotes mark.negative")).to_have_count(41)


def test_the_list_of_quotes_starts_at_the_top_keeps_the_focus_and_prints(report):
    page = report(analysed(*["[Battery|-]"] * 70, *["[Screen|+]"] * 70))
    page.locator("#most-negative button").click()
    page.locator("#more").press("Enter")
    expect(quotes(page).nth(50)).to_be_focused()
    assert page.evaluate("document.getElementById('quotes').scrollTop") > 0
    page.keyboard.press("Escape")
    page.locator("#most-positive button").click()
    expect(quotes(page).first).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0

    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    sheet, last = page.locator("dialog").bounding_box(), quotes(page).last.bounding_box()
    assert last["y"] + last["height"] <= sheet["y"] + sheet["height"]


def test_it_is_dark_on_a_dark_screen_and_light_on_paper(report):
    page = report(shop())
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 25, 30)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_every_row_is_accounted_for(report):
    long, french = "The [screen|+] is as sharp as I hoped", "La chambre était vraiment sale."
    lines = [long, long, long, "Good [screen|+]", "Good [screen|+]", "", " ", french, "Awesome"]
    frame = analysed(*lines, input_model="AABABAAAA", model=[MODEL] * 9)
    page = report(frame, by="model")
    counts = {row.split()[0]: row.split()[-1] for row in rows(page, "#rows")}
    assert counts == {"In": "9", "Empty": "2", "Duplicates": "1", "Copies": "1", "Reviews": "5", "Of": "1"}
    assert rows(page, "#most-positive") == ["Screen 3 60%"]
    open_tables(page)
    assert rows(page, ".by-segment details") == ["A 4 2 too few to tell", "B 2 2 too few to tell"]
    page.get_by_role("button", name="not English").click()
    expect(page.locator("#quotes")).to_contain_text(french)
    assert rows(report(frame, keep_duplicates=True), "#most-positive") == ["Screen 5 71%"]


def test_text_stays_text_and_fits_a_phone(report):
    odd = "</script><!--<img src=x> &amp; \"'`${x} " + "w" * 90
    frame = shop().replace({"product": {"A": odd, "B": "__proto__"}}).rename(columns={"product": odd})
    frame = frame.assign(text=frame["text"] + "\u2028" + odd, day=frame["review_index"] % 2)
    frame["day"] = frame["day"].map({0: "Jan 2025", 1: "Feb 2025"})
    page = report(
        frame, 360, THEMES.replace("Power", odd), by=[odd, "day"], rating="stars", keep_duplicates=True
    )
    expect(page.locator(".dot:is(button)")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#most-negative button").click()
    assert page.locator("#heading").text_content() == odd
    assert quotes(page).first.text_content() == f"😀 Battery, charger no0\u2028{odd}1 ★ · {odd} · 2025-01"
    expect(page.locator("img")).to_have_count(0)


def test_a_page_with_few_quotes_says_so_and_one_with_none_has_no_links_to_them(report):
    page = report(shop(), limit=2)
    page.locator("#most-negative button").click()
    expect(page.locator("form .note")).to_contain_text("2 reviews This page holds only 2 of the 45")
    page = report(shop(), quotes=0, by="product", rating="stars")
    expect(page.locator("main button:enabled")).to_have_count(0)
    expect(page.locator(".by-segment .dot")).to_have_count(2)
