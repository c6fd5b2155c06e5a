"""Triplets, a token a line and quadruples give character spans of their text."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from absa_utils import read_labels, read_reviews
from absa_utils.app.validation import InputWarning
from absa_utils.reviews import Aspect
from absa_utils.support.downloads import DataUnavailable, fetch

pytestmark = pytest.mark.filterwarnings("error::absa_utils.app.validation.InputWarning")
TEXT = "Long spare battery life , dim screen ."
ASPECTS = (Aspect("spare battery life", (5, 23), "positive"), Aspect("screen", (30, 36), "negative"))


def tagged(tags, separator="\t", more=""):
    pairs = zip(TEXT.split(), tags.split(), strict=True)
    return "".join(f"{word}{separator}{tag}{more}\n" for word, tag in pairs)


def quadruples(past_the_end=1):
    def one(first, term, sentiment):
        last = first + len(term) - 1 + past_the_end
        return {
            "aspect": {"from": first, "to": last, "term": term},
            "category": "A#B",
            "sentiment": sentiment,
        }

    listed = [
        one(1, ["spare", "battery", "life"], "POS"),
        one(6, ["screen"], "NEG"),
        one(-1, ["NULL"], "POS"),
    ]
    return {"raw_words": TEXT, "task": "ACOS", "quadruples": listed}


@pytest.mark.parametrize(
    "name, content",
    [
        ("every word.txt", f"{TEXT}####[([1, 2, 3], [0], 'POS'), ([6], [5], 'NEG')]\n"),
        ("first and last.txt", f"{TEXT}####[([6], [5], 'NEG'), ([1, 3], [0], 'POS')]####Laptops\r\n"),
        ("implied.txt", f"{TEXT}####[([1, 3], [-1], 'POS'), ([-1], [0], 'NEU'), ([6], [5], 'NEG')]"),
        (
            "spelt.txt",
            f"{TEXT}####[['spare battery life', 'a', 'positive', 'b'], ['screen', 'a', 'NEG', 'b']]",
        ),
        ("runs.txt", tagged("O T-POS T-POS T-POS O O T-NEG O", more="\tNIL")),
        ("bio.conll", "-DOCSTART- O\n\n" + tagged("O B-POS I-POS I-POS O O B-NEG O", " ")),
        ("bioes.tsv", tagged("B-OP B-positive I-positive E-positive O B-OP S-negative O", "\tNN\t")),
        (
            "further.txt",
            tagged("O B,Positive I,Positive I,Positive O O B-ASP,Negative O", " ")
            .replace(",P", " P")
            .replace(",N", " N"),
        ),
        ("list.json", json.dumps([quadruples()], indent=1)),
        ("inclusive.jsonl", json.dumps(quadruples(0))),
    ],
    ids=lambda value: value[:12],
)
def test_each_format_gives_the_same_review(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    (review,) = read_labels(tmp_path / name)
    assert (review.text, review.aspects) == (TEXT, ASPECTS)
    assert [TEXT[start:end] for start, end in review.words] == TEXT.split()
    assert read_reviews(tmp_path / name) == [TEXT]


def test_an_aspect_in_several_triplets_is_one(tmp_path):
    triplets = "[([0], [1], 'POS'), ([0], [2], 'POS'), ([3], [4], 'POS'), ([3], [5], 'NEG')]"
    (tmp_path / "a.txt").write_text(f"Tea hot sweet jam cheap sour####{triplets}\n\nWe left ####[]\n")
    first, second = read_labels(tmp_path / "a.txt")
    assert first.aspects == (Aspect("Tea", (0, 3), "positive"), Aspect("jam", (14, 17), "conflict"))
    assert second.aspects == ()


def test_tags_split_neighbours_and_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("tea\tB\njam\tB\npot\tI\n#\tO\n\n\ntea\tT-POS\njam\tT-NEG\n")
    first, second = read_labels(tmp_path / "a.txt")
    assert (first.text, first.aspects) == (
        "tea jam pot #",
        (Aspect("tea", (0, 3)), Aspect("jam pot", (4, 11))),
    )
    assert [aspect.sentiment for aspect in second.aspects] == ["positive", "negative"]


def test_a_tag_that_names_no_sentiment_is_noted(tmp_path):
    (tmp_path / "a.txt").write_text("Hot\tO\ntea\tB-DRINK\n")
    with pytest.warns(InputWarning, match="'drink'.* extraction only"):
        assert read_labels(tmp_path / "a.txt")[0].aspects == (Aspect("tea", (4, 7)),)


def test_a_table_with_a_column_of_letters_is_still_a_table(tmp_path):
    (tmp_path / "a.tsv").write_text("text\tgroup\nGood\tO\nBad\tB\nFine\tO\nPoor\tO\n")
    assert read_reviews(tmp_path / "a.tsv") == ["Good", "Bad", "Fine", "Poor"]
    (tmp_path / "a.txt").write_text("Nice T-shirt\nToday I left\n")
    assert read_reviews(tmp_path / "a.txt") == ["Nice T-shirt", "Today I left"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("Hot tea####[]\nHot tea####[([2], [0], 'POS')]", "Line 2 .* between 0 and 1"),
        ("Hot tea####[([-2], [0], 'POS')]", "Line 1 .* between 0 and 1"),
        ("Hot tea####[([1, 0], [0], 'POS')]", "run backwards"),
        ("Hot tea####[([1], [0], 'GOOD')]", "unknown sentiment 'GOOD'"),
        ("Hot tea####[([1], 'POS')]", "should be .aspect, opinion, sentiment"),
        ("Hot tea####[([1], [0], 'POS')], 5", "Line 1"),
        ("Hot tea####[([1], [0], str('POS'))]", "is not a list of triplets"),
        ("Hot tea####[]\nCold tea", "Line 2 .* then ####"),
        (tagged("O B I I O O X O"), "Line 7 .* a token and a tag"),
        (json.dumps(quadruples()).replace('"from": 6', '"from": 5'), "Record 1 .* positions mark 'dim'"),
    ],
    ids=lambda value: value[-14:],
)
def test_a_bad_line_is_named(tmp_path, content, message):
    (tmp_path / "a.txt").write_text(content)
    with pytest.raises(ValueError, match=message):
        read_labels(tmp_path / "a.txt")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(["tea", "é", "😍", '"', "#", ",", "O", "[", "1"]), min_size=1), st.data())
def test_word_positions_become_the_same_span_in_both_formats(tmp_path_factory, words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first, len(words) - 1))
    tags = ["T-POS" if first <= i <= last else "O" for i in range(len(words))]
    triplet = f"{' '.join(words)}####[([{first}, {last}], [0], 'POS')]"
    tokens = "".join(f"{word}\t{tag}\n" for word, tag in zip(words, tags, strict=True))
    term, start = " ".join(words[first : last + 1]), sum(len(word) + 1 for word in words[:first])
    path = tmp_path_factory.mktemp("research") / "a.txt"
    for content in (triplet, tokens):
        path.write_text(content, encoding="utf-8")
        assert read_labels(path)[0].aspects == (Aspect(term, (start, start + len(term)), "positive"),)


@pytest.mark.parametrize(
    "name, texts, counts",
    [
        ("dmaste/beauty_test.txt", 154, {"positive": 228, "negative": 39, "neutral": 7, "conflict": 6}),
        ("semeval2016/es_test.txt", 881, {"positive": 507, "negative": 173, "neutral": 33}),
    ],
)
def test_published_files(name, texts, counts):
    try:
        reviews = read_labels(fetch(name))
    except DataUnavailable:
        pytest.skip(f"{name} is not on this machine")
    assert len(reviews) == texts
    assert Counter(aspect.sentiment for review in reviews for aspect in review.aspects) == counts
