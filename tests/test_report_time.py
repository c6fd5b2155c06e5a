"""Dates, periods and trends."""

import numpy as np
import pandas as pd
import pytest
from report_tables import RISING, analysed, without_the_encoder, words, written, year

from absa_utils.app.report.dates import read_dates
from absa_utils.app.report.periods import timeline
from absa_utils.app.report.trends import find_trends

NO_SEGMENTS = pd.DataFrame({"review": [], "segment": []}, dtype=int)


@pytest.fixture(autouse=True)
def quick_reasons(monkeypatch):
    without_the_encoder(monkeypatch)


def days(*cells, name="when", **options):
    dates = read_dates(pd.Series(cells, name=name, dtype="string"), **options)
    return dates and dates.days.dt.strftime("%Y-%m-%d").fillna("").tolist()


@pytest.mark.parametrize(
    "cell",
    [
        "2025-08-24",
        "2025-08-24T23:59:59.123-07:00",
        "2025-08-24T00:10Z",
        "2025/08/24",
        "2025.08.24",
        "20250824",
        "2025/08/24 10:15:00 AM GMT+1",
        "24/08/2025",
        "24.8.2025, 10:15",
        "24.08.25",
        "24-08-2025",
        "8/24/25",
        "8/24/2025 3:05 PM",
        "24 Aug 2025",
        "24-Aug-25",
        "August 24th, 2025",
        "Sunday, 24 August 2025 at 10:15",
        "Sun Aug 24 20:19:24 +0000 2025",
        "Sun Aug 24 2025 10:15:00 GMT+0100 (British Summer Time)",
        "Reviewed in India on 24 August 2025",
        "2025年8月24日",
    ],
)
def test_the_usual_spellings_of_a_day(cell):
    assert days(cell) == ["2025-08-24"]


def test_serial_numbers_are_dates_only_in_a_column_that_is_named_so():
    cells = ["45893", "45893.6", "1756030000", "1756030000000"]
    assert days(*cells, name="Review date") == ["2025-08-24"] * 4
    assert days(*cells, name="postcode") is None


@pytest.mark.parametrize("cell", ["Aug 2025", "August, 2025", "Aug-25", "2025-08", "08/2025"])
def test_months_without_a_day_are_never_put_in_weeks(cell):
    dates = read_dates(pd.Series([cell], name="when"))
    assert (dates.days[0], dates.finest) == (pd.Timestamp("2025-08-01"), "month")


@pytest.mark.parametrize(
    "cells",
    [
        ["1001-22-33", "1001-02-03"],
        ["3.1.12", "3.2.10"],
        ["1", "2", "12"],
        ["4.5", "2020.5"],
        ["May", "June"],
        ["Air 2020", "13 Pro 2021", "Max 2022"],
        ["Leeds", "York", "May 2020"],
        ["", ""],
    ],
)
def test_what_is_no_column_of_dates(cells):
    assert days(*cells) is None


def test_one_cell_settles_the_order_of_the_whole_column():
    assert days("03/04/2025", "24/08/2025", "N/A", "") == ["2025-04-03", "2025-08-24", "", ""]
    assert days("03/04/2025", "1/31/25", "2025-02-01") == ["2025-03-04", "2025-01-31", "2025-02-01"]
    assert days(*(f"25/08/{day:02}" for day in range(1, 20)))[:2] == ["2025-08-01", "2025-08-02"]


def test_an_order_that_the_column_does_not_settle_takes_a_flag():
    with pytest.raises(ValueError, match="'03/04/2025'. Pass --day-first or --month-first"):
        days("01/01/2025", "03/04/2025")
    with pytest.raises(ValueError, match="day first in '24/08/2025', and the month first in '08/24/2025'"):
        days("24/08/2025", "08/24/2025")
    assert days("03/04/2025", day_first=True) == ["2025-04-03"]
    assert days("03/04/2025", "24/08/2025", day_first=False) == ["2025-03-04", ""]


def test_months_in_another_language_are_refused_and_not_half_read():
    with pytest.raises(ValueError, match="Cannot read the date '3. März 2025'"):
        days("1. April 2025", "2. August 2025", "3. März 2025", "4. Mai 2025")


@pytest.mark.parametrize(
    ("last", "count", "first_names"),
    [
        ("2025-03-02", 400, ["week of 2025-01-06", "week of 2025-01-13"]),
        ("2025-12-31", 6000, ["2025-01", "2025-02"]),
        ("2025-12-31", 400, ["2025-01", "2025-02"]),
        ("2025-12-31", 100, ["2025 Q1", "2025 Q2"]),
        ("2025-03-02", 10, ["2025-01", "2025-02"]),
        ("2040-12-31", 6000, ["2025", "2026"]),
    ],
)
def test_the_periods_are_the_shortest_with_enough_reviews(last, count, first_names):
    dates = pd.Series(pd.date_range("2025-01-06", last, periods=count)[::-1])
    assert timeline("when", dates, "week").names[:2] == first_names


def test_a_climb_is_said_in_words_and_undated_reviews_are_counted(tmp_path):
    frame = year({"A": RISING})
    frame.loc[300, "date"] = "N/A"
    with pytest.warns(UserWarning, match="No date in 'date' for 1 of 600 reviews"):
        page = words(written(tmp_path, frame, by="date"))
    assert "Battery is getting worse: from 30% to 82%. " in page
    assert "15 of 50 in 2025-01, and 41 of 50 in 2025-12." in page
    assert "Left out for want of a date: 1 review." in page


def test_one_product_is_followed_over_time(tmp_path):
    page = words(written(tmp_path, year({"A": RISING, "B": RISING[::-1]}), by=["product", "date"]))
    assert "No theme rises or falls" in page
    assert "Battery is getting worse in A: from 30% to 82%." in page
    assert "Battery is getting better in B: from 82% to 30%." in page


def test_one_bad_month_is_shown_and_is_no_trend(tmp_path):
    page = words(written(tmp_path, year({"A": [10] * 5 + [45] + [10] * 6}), by="date"))
    assert "battery: ▲ more criticised 2025-06 90% of 50" in page
    assert "is getting" not in page


def test_ends_that_go_against_a_trend_are_not_quoted_for_it(tmp_path):
    page = words(written(tmp_path, year({"A": [26, *[5] * 5, *[45] * 5, 24]}), by="date"))
    assert "getting worse: from 17% to 83%. " in page
    assert "51 of 300 from 2025-01 to 2025-06" in page


def test_a_single_period_has_nothing_to_compare(tmp_path):
    assert "Too few to compare" in words(
        written(tmp_path, year({"A": [25]}).assign(date="Jan 2025"), by="date")
    )


def test_copies_do_not_make_up_a_trend(tmp_path):
    """Only the complaints have copies, all from January."""
    months = [f"2025-{i % 12 + 1:02}" for i in range(120)]
    complaints = [f"The [battery|-] of unit {i} gave up" for i in range(120)]
    frame = analysed(*complaints * 2, *["[Battery|+]"] * 120, date=months + ["2025-01"] * 120 + months)
    assert "No theme rises or falls" in words(written(tmp_path, frame, by="date"))


def test_shuffled_dates_rarely_make_a_trend():
    """Without the correction, one of these 8 themes would have a trend in about 1 report in 3."""
    dice = np.random.default_rng(0)
    opinions = pd.DataFrame({"review": range(480), "theme": list("abcdefgh") * 60})
    opinions["critical"] = dice.random(480) < 0.4
    claims = 0
    for _ in range(40):
        trends = find_trends(opinions.assign(period=dice.integers(12, size=480)), NO_SEGMENTS)
        assert trends.themes_tested == 8
        claims += bool(trends.overall)
    assert claims <= 4
