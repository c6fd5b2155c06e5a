"""Every review here is model-written. Brackets mark the aspect."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_utils.app.model.encoders import encoder_for
from absa_utils.app.report import grouping
from absa_utils.app.report.clauses import clause_around, clause_spans
from absa_utils.app.report.gist import gist, product_words
from absa_utils.app.report.reasons import find_reasons, unnamed_complaints
from absa_utils.support.checkpoints import MINILM, MULTILINGUAL_MINILM

SHORT_LIFE = [
    "The [battery] dies before lunch.",
    "[Battery life] is very short.",
    "I get barely two hours from the [battery].",
    "[Battery] drains really fast.",
    "Poor [battery backup].",
    "The [battery] doesn't last a working day.",
    "The [battery] runs out in about 3 hours.",
    "Nice screen but the [battery] is weak.",
    "Wish the [battery] lasted longer.",
    "The [battery] won't hold a charge for long.",
]
FAILED_CHARGER = [
    "The [charger] stopped working after a month.",
    "Lovely keys. My [charger] died in the second week.",
    "The [charger] failed and I had to buy another.",
    "[Charger] is dead already.",
]


def table(lines, verdict=None):
    rows = []
    for index, line in enumerate(lines):
        row = {"review_index": index, "text": re.sub(r"[][]", "", line), "overall_verdict": verdict}
        mark = re.search(r"\[(.*)\]", line)
        if mark:
            row |= {"start": mark.start(), "end": mark.end() - 2, "aspect": mark[1], "sentiment": "negative"}
        rows.append(row)
    columns = ["review_index", "text", "start", "end", "aspect", "sentiment", "overall_verdict"]
    return pd.DataFrame(rows, columns=columns)


def reviews_of(reasons):
    return [{clause.review_index for clause in reason.clauses} for reason in reasons]


@pytest.mark.parametrize(
    ("line", "quote"),
    [
        ("Great screen, but the [fan] is loud. Fast delivery.", "the fan is loud"),
        ("The [fan] is loud and the keys stick", "The fan is loud"),
        ("The [fan] and the disk are loud.", "The fan and the disk are loud"),
        ("The [fan] is awful, it whines all day!", "The fan is awful, it whines all day"),
        ("All good except the [fan]", "All good except the fan"),
        ("Cons: 1) heavy 2) noisy [fan] 3) slow", "noisy fan"),
        ("The [price] of 1,200 is steep 😡 avoid", "The price of 1,200 is steep"),
        ("Buena pantalla, pero la [batería] dura poco.", "la batería dura poco"),
        ("屏幕不错，但是[电池]掉电很快。", "电池掉电很快"),
        ("so " * 30 + "[fan]" + " loud" * 30, "so " * 10 + "fan" + " loud" * 10),
    ],
)
def test_a_quote_is_the_clause_about_its_aspect(line, quote):
    row = table([line]).iloc[0]
    _, (start, end) = clause_around(row.text, (row.start, row.end))
    assert row.text[start:end] == quote


@given(st.lists(st.sampled_from(["fan", " ", "but ", " and ", ",", ". ", "\n", "<br>", "😡", "电", "1) "])))
def test_clauses_never_overlap_and_a_quote_holds_its_aspect(pieces):
    text = "".join(pieces)
    ends = [position for span in clause_spans(text) for position in span]
    assert ends == sorted(ends)
    for aspect in re.finditer("fan", text):
        for start, end in clause_around(text, aspect.span()):
            assert 0 <= start <= aspect.start() < aspect.end() <= end <= len(text)


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        (("The ", "screen", " is really not good at all"), ("screen", True)),
        (("", "Screen quality", " 2/5"), ("screen quality", True)),
        (
            ("This laptop's ", "fan", " stopped working after two weeks"),
            ("laptop's fan stopped working", False),
        ),
        (("The ", "fan", " of this laptop is not spinning"), ("fan not spinning", False)),
    ],
)
def test_the_gist_keeps_what_says_why(clause, expected):
    assert gist(*clause, product={"laptop"}) == expected


def test_the_product_is_what_many_reviewers_point_at():
    texts = ["I like this kettle", "This kettle leaks", "Avoid this kettle", "Not this time"]
    assert product_words(texts) == {"kettle"}


def test_a_small_distinct_reason_shows_beside_a_large_one():
    mentions = table(SHORT_LIFE * 4 + FAILED_CHARGER)
    reasons = find_reasons(mentions)
    assert reviews_of(reasons) == [set(range(40)), {40, 41, 42, 43}]
    for reason in reasons:
        assert reason.typical == reason.clauses[0]
        for clause in reason.clauses:
            assert mentions["text"][clause.review_index][clause.start : clause.end] == clause.text


def test_one_term_can_have_several_reasons():
    small = ["The [room] was tiny.", "Very small [room].", "The [rooms] are too small for two."]
    dirty = ["The [room] was dirty.", "Filthy [room].", "The [room] had not been cleaned."]
    assert reviews_of(find_reasons(table(small * 2 + dirty))) == [set(range(6)), {6, 7, 8}]


def test_there_are_five_reasons_at_most_and_the_largest_is_first():
    faults = ["flickers", "is cracked", "is too small", "reflects the sun", "has dead pixels", "looks yellow"]
    lines = [f"The [screen] {fault}" for count, fault in enumerate(faults, 2) for _ in range(count)]
    assert [len(reason.clauses) for reason in find_reasons(table(lines))] == [7, 6, 5, 4, 3]


def test_a_review_counts_once_and_one_review_is_no_reason():
    mentions = table(["The [fan] is loud.", "The [fan] is loud.", "Loud [fan]."])
    assert [len(reason.clauses) for reason in find_reasons(mentions.assign(review_index=[0, 0, 1]))] == [2]
    assert find_reasons(mentions.assign(review_index=0)) == []
    assert find_reasons(mentions[:0]) == []


def test_an_implied_aspect_is_quoted_by_the_clause_that_is_about_it():
    texts = ["We came on Friday. Far too expensive.", "Too expensive, but the view is lovely."]
    [reason] = find_reasons(table(texts).assign(aspect="price", sentiment="negative"))
    assert {clause.text for clause in reason.clauses} == {"Far too expensive", "Too expensive"}


def test_clauses_beyond_those_that_are_clustered_are_still_counted(monkeypatch):
    monkeypatch.setattr(grouping, "SEEDS", 20)
    vectors = np.eye(2)[[0] * 70 + [1] * 30]
    groups = grouping.group_by_meaning(vectors, np.zeros(100, bool), grouping.LIKENESS[MINILM])
    assert [set(group) for group in groups] == [set(range(70)), set(range(70, 100))]


def test_complaints_without_an_aspect_are_grouped_and_bare_verdicts_are_not():
    hangs = ["It hangs all the time", "Hangs a lot.", "The [fan] is loud. It also hangs every day."]
    late = ["It arrived three weeks late.", "Arrived very late"]
    others = [
        "Worst ever",
        "Worst ever!",
        "Do not buy.",
        "Don't buy it",
        "I bought it in May.",
        "Bought in May",
    ]
    others += ["It never hangs.", "Works well.", "It works well", "The [app] hangs all the time.", ""]
    assert reviews_of(unnamed_complaints(table(hangs + late + others, "negative"))) == [{0, 1, 2}, {3, 4}]


def test_a_table_with_no_complaints_or_no_offsets_has_none():
    assert unnamed_complaints(table(["Love it", "Love it!"], "positive")) == []
    assert unnamed_complaints(table(["Worst ever", "Awful"]).drop(columns=["start", "overall_verdict"])) == []


@pytest.mark.parametrize(
    ("weak", "broken"),
    [
        (
            [
                "La [batería] dura muy poco.",
                "La [batería] se agota en dos horas.",
                "La [batería] no aguanta.",
            ],
            ["El [cargador] dejó de funcionar al mes.", "El [cargador] ya no funciona."],
        ),
        (
            ["[电池]很不耐用。", "[电池]两个小时就没电了。", "[电池]用不了多久。"],
            ["[充电器]用了一个月就坏了。", "[充电器]坏了。"],
        ),
    ],
)
def test_reasons_in_other_languages(weak, broken):
    assert reviews_of(find_reasons(table(weak + broken))) == [{0, 1, 2}, {3, 4}]


@pytest.mark.parametrize(
    "texts",
    [
        ["Llegó con dos semanas de retraso.", "Llegó muy tarde.", "Lo peor.", "No lo compren.", "Lo peor."],
        ["太慢了。", "反应很慢，太差了。", "太差了。", "千万别买。", "千万别买。"],
    ],
)
def test_complaints_in_other_languages(texts):
    assert reviews_of(unnamed_complaints(table(texts, "negative"))) == [{0, 1}]


def test_the_multilingual_encoder_is_for_a_fair_share_of_foreign_texts():
    english = [f"The battery was empty after {hours} hours of work." for hours in range(20)]
    spanish = [f"La batería se agotó después de {hours} horas de trabajo." for hours in range(5)]
    assert encoder_for(english + spanish[:1]) == MINILM
    assert encoder_for(english + spanish) == MULTILINGUAL_MINILM
