import io
import re

import pandas as pd
import pytest

from absa_utils.app.report import chart, highlight, summarise


def table(*rows):
    columns = ["review_index", "text", "start", "end", "aspect", "sentiment"]
    return pd.DataFrame(rows, columns=columns).astype({"start": "Int64", "end": "Int64"})


def mentions(*pairs):
    return table(*((i, aspect, 0, len(aspect), aspect, label) for i, (aspect, label) in enumerate(pairs)))


def test_variants_are_grouped_under_the_commonest_spelling():
    praised = ["Batteries", "battery", "battery", "BATTERY", "glass", "USB  ports", "usb port", "graphics"]
    others = [("batteries", "negative"), ("glasses", "neutral"), ("price", "not mentioned")]
    assert summarise(mentions(*((aspect, "positive") for aspect in praised), *others)).values.tolist() == [
        ["battery", 4, 1, 0, 5],
        ["USB ports", 2, 0, 0, 2],
        ["glass", 1, 0, 1, 2],
        ["graphics", 1, 0, 0, 1],
    ]


@pytest.mark.filterwarnings("error:Glyph")
def test_the_chart_draws_any_text_as_text():
    figure = chart(mentions((r"$\oops{$", "positive"), ("屏 🔋", "negative"), *[("fan", "negative")] * 2))
    figure.savefig(io.BytesIO())
    names = [[label.get_text() for label in ax.get_yticklabels()] for ax in figure.axes]
    assert names == [[r"$\oops{$"], ["fan", "□ □"]]
    assert [bar.get_width() for bar in figure.axes[1].patches] == [2, 1]


def test_highlights_read_without_their_styles():
    text = "<b>Good</b> battery life\nfor $5"
    html = highlight(
        table(
            (0, text, None, None, "<price>", "negative"),
            (0, text, 12, 24, "battery life", "positive"),
            (0, text, 20, 24, "life", "neutral"),
            (0, text, None, None, "service", "not mentioned"),
        )
    )
    assert re.sub(r' (style|title|dir)="[^"]*"', "", html).splitlines()[1] == (
        "<p>&lt;b&gt;Good&lt;/b&gt; <mark>battery life<b>&nbsp;+</b></mark><br>for <span>$</span>5 "
        "<em>Also about:</em> <mark>life<b>&nbsp;○</b></mark> <mark>&lt;price&gt;<b>&nbsp;−</b></mark></p>"
    )


def test_the_chart_counts_reviews_and_leaves_no_aspect_out():
    text = "I love this kettle, the best kettle at this price"
    rows = [(i, text, aspect, "positive") for i in range(6) for aspect in ("kettle", "kettle", "price")]
    panel = chart(pd.DataFrame(rows, columns=["review_index", "text", "aspect", "sentiment"])).axes[0]
    assert [label.get_text() for label in panel.get_yticklabels()] == ["kettle", "price"]
    assert [bar.get_width() for bar in panel.patches] == [6, 6]
