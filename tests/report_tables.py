"""Tables as `absa analyze` writes them, and a report's text, for the report's tests."""

import html
import re

import pandas as pd

from absa_utils.app.model.marked_lines import parse
from absa_utils.app.report import write_report
from absa_utils.app.report.reasons import Clause, Reason

MODEL = "saved-0123abcd"
THEMES = pd.DataFrame(
    [("battery", "Power"), ("charger", "Power"), ("screen", "Screen"), ("box", "")],
    columns=["aspect", "theme"],
)


def analysed(*lines, **columns):
    """What `absa analyze` would write about these marked lines, with a value per line in each column."""
    rows = []
    for index, review in enumerate(map(parse, lines)):
        shared = {"review_index": index, "text": review.text}
        shared["overall_verdict"] = next((each.sentiment for each in review.categories), "")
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


def year(critics_by_product):
    """Each product has 50 reviews of its battery a month, with so many critics among them."""
    rows = []
    for product, critics in critics_by_product.items():
        for month, count in enumerate(critics, 1):
            for i in range(50):
                rows.append((f"[Battery|{'-' if i < count else '+'}]", product, f"{i % 28 + 1}/{month}/2025"))
    lines, products, dates = zip(*rows, strict=True)
    return analysed(*lines, product=products, date=dates)


RISING = [15, 17, 20, 22, 24, 27, 29, 32, 34, 36, 39, 41]  # from 30% to 82%


def reasons_by_first_word(rows):
    """Stands in for the grouping by meaning, which has tests of its own: whole texts, by their first word."""
    groups = {}
    for row in rows.drop_duplicates("review_index").itertuples():
        groups.setdefault(row.text.split()[0], []).append(
            Clause(row.review_index, 0, len(row.text), row.text)
        )
    largest = sorted(groups.values(), key=len, reverse=True)[:5]
    return [Reason(clauses[0], clauses) for clauses in largest if len(clauses) > 1]


def without_the_encoder(monkeypatch):
    def unnamed(rows):
        return reasons_by_first_word(rows[rows["aspect"].isna() & (rows["overall_verdict"] == "negative")])

    monkeypatch.setattr("absa_utils.app.report.leading.find_reasons", reasons_by_first_word)
    monkeypatch.setattr("absa_utils.app.report.leading.unnamed_complaints", unnamed)


def written(folder, frame, themes=None, **options):
    """The report's HTML. Without `themes`, each term is its own."""
    if themes is None:
        terms = frame["aspect"].dropna().astype(str).str.lower().unique()
        themes = pd.DataFrame({"aspect": [*terms, "unused"], "theme": [*terms, "unused"]})
    write_report(frame, folder / "report.html", themes=themes, **options)
    return (folder / "report.html").read_text(encoding="utf-8")


def words(page):
    """What a reader sees without scripts."""
    body = re.sub(r"</?(?:a|b|bdi|button)\b[^>]*>", "", page[page.index("<main>") : page.index("</main>")])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())
