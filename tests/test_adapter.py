"""From the corpus's lines to the network's inputs, and the notebook that trains on them."""

import random
import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_utils import Analyzer
from absa_utils.app.model.adapters import bare_network, load_network, read_adapter
from absa_utils.app.model.corpus_training import retyped
from absa_utils.app.model.decoding import best_tags
from absa_utils.app.model.loss import targets
from absa_utils.app.model.marked_lines import LANGUAGES, corpus_lines, parse
from absa_utils.app.model.network import TAGS
from absa_utils.app.model.passages import LONGEST, passages
from absa_utils.app.model.words import words_in
from absa_utils.app.saving import ADAPTERS, SHIPPED
from absa_utils.experiments.execute import execute
from absa_utils.reviews import Aspect
from absa_utils.support.checkpoints import MULTILINGUAL_NLI
from absa_utils.support.paths import ROOT

PIECES = [
    "lid",
    "Handle",
    "USB-C",
    " ",
    " ",
    ".",
    "!",
    "\n",
    "\\n",
    "<br />",
    "&quot;",
    "👎🏽",
    "é",
    "[SEP]",
    "\0",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


@pytest.fixture(scope="module")
def network():
    return load_network(SHIPPED, "cpu")


def test_marks_become_spans_of_the_text_without_them():
    review = parse("Soft [cup holder|+] ¶ bad [lid|-]. Avoid. {-} {price|?}")
    assert review.text == "Soft cup holder\nbad lid. Avoid."
    assert review.aspects == (Aspect("cup holder", (5, 15), "positive"), Aspect("lid", (20, 23), "negative"))
    assert [(a.term, a.sentiment) for a in review.categories] == [
        ("overall", "negative"),
        ("price", "not mentioned"),
    ]


@pytest.mark.parametrize("line", ["A [lid]", "A [lid|x]", "A [lid|+", "Bad {0}", "A [big [lid|+]|+]"])
def test_a_mistyped_mark_is_refused(line):
    with pytest.raises(ValueError, match="A mark in this line"):
        parse(line)


def test_the_corpus_parses_and_its_terms_stand_on_the_edges_of_words():
    off = []
    for line in (
        line for lines in (corpus_lines() | corpus_lines(folder=LANGUAGES)).values() for line in lines
    ):
        review = parse(line)
        starts, ends = zip(*(word.span for word in words_in(review.text)), strict=True)
        off += [line for start, end in review.spans if start not in starts or end not in ends]
    assert [
        line for line in off if not re.search(r"\]\w|\w\[", line)
    ] == []  # but for words typed with no gap


def test_retyping_keeps_every_label():
    lines = corpus_lines()["hotels"]
    before, after = (
        {(a.term, a.sentiment) for line in each for a in parse(line).aspects}
        for each in (lines, retyped(lines, random.Random(0)))
    )
    assert before == after


@given(TEXT, st.integers(1, 12), st.booleans())
def test_every_word_is_in_one_passage_and_has_a_token(network, text, times, apart):
    words = words_in(text * times)
    edges = [edge for word in words for edge in word.span]
    assert edges == sorted(edges)
    places = [(passage, start) for passage in passages(words, apart=apart) for start in passage.starts]
    assert all(
        p.text.startswith(word.form.lower(), start) for word, (p, start) in zip(words, places, strict=True)
    )
    for passage in passages(words, apart=apart):
        ids, positions = network.encode(passage)
        assert len(passage.starts) == len(positions) - 1 <= LONGEST and max(positions) < len(ids)


@given(st.lists(st.tuples(*[st.integers(-9, 9)] * 3), max_size=5))
def test_the_best_tags_are_the_best_of_all_that_are_well_formed(logits):
    def total(tags):
        return sum(row[TAGS.index(tag)] for row, tag in zip(logits, tags, strict=True))

    allowed = [tags for tags in product(TAGS, repeat=len(logits)) if "OI" not in "O" + "".join(tags)]
    found = tuple(best_tags(np.array(logits)))
    assert found in allowed and total(found) == max(map(total, allowed))


def test_a_lines_targets(network):
    (target,) = targets(network, parse("Bad [cup holder|-], avoid {-}"), verdict=True)
    assert [TAGS[tag] for tag in target.tags] == ["O", "B", "I", "O", "O"]
    assert (target.sentiments, target.verdict) == ([([1, 2], 1)], [0, 1])


def test_merging_the_adapter_changes_no_logit(network):
    asked = [(passage, None) for passage in passages(words_in("Great screen, awful battery"))]
    merged = bare_network(read_adapter(SHIPPED)[1]).merged(network.adapter())
    assert merged.read(asked)[0] == pytest.approx(network.read(asked)[0], abs=1e-3)


def test_the_shipped_adapters_are_small_and_know_the_whole_corpus():
    for path in ADAPTERS.values():
        assert path.stat().st_size < 12e6
        assert read_adapter(path)[1]["without"] == []
    assert read_adapter(ADAPTERS["multilingual"])[1]["encoder"] == MULTILINGUAL_NLI


def test_the_notebook_makes_an_adapter_that_the_analyzer_takes(tmp_path):
    given = {"scale": "smoke", "out": str(tmp_path), "first_epochs": 1, "second_epochs": 1, "rank": 2}
    execute(ROOT / "notebooks/experiments/adapter.ipynb", tmp_path / "report.ipynb", given)
    about = read_adapter(tmp_path / "adapter.safetensors")[1]
    assert about["lines"] == len(corpus_lines()) and "laptops" in about["after"]["after"]["without"]
    assert Analyzer(adapter=tmp_path / "adapter.safetensors").classify("Nice lid", "lid")[
        "start"
    ].tolist() == [5]
