"""Where the models of formats 1 and 2 cut a review."""

from hypothesis import given
from hypothesis import strategies as st

from absa_utils.app.old_formats.contexts import LONGEST, mentions, pieces, questions, sentences

TEXTS = st.lists(
    st.sampled_from([*"ab .,!?\r\n\u00a0é“😍", "menu", " but ", "word " * 120]), max_size=30
).map("".join)


def test_sentences_end_where_hasty_writers_end_them():
    text = "  Dr. Oz paid $4.50 at shop.com. Good screen..bad fan\r\nnice keys.weak hinge!"
    expected = ["Dr. Oz paid $4.50 at shop.com.", "Good screen..", "bad fan", "nice keys.", "weak hinge!"]
    assert [text[a:b] for a, b in sentences(text)] == expected


@given(TEXTS)
def test_pieces_are_in_order_and_lose_no_letter(text):
    spans = pieces(text)
    assert all(a[1] <= b[0] for a, b in zip(spans, spans[1:], strict=False))
    assert all(0 < end - start <= LONGEST for start, end in spans)
    assert list(filter(str.isalnum, "".join(text[a:b] for a, b in spans))) == list(filter(str.isalnum, text))


@given(TEXTS, TEXTS, TEXTS)
def test_a_labelled_span_is_in_its_question(before, middle, after):
    term = f"a{middle[:20]}b"
    text, span = before + term + after, (len(before), len(before) + len(term))
    (question,) = questions(text, [span])
    assert question.text[slice(*question.span)] == question.aspect == term


def test_each_mention_of_a_word_is_read_in_its_own_clause():
    text = "We came late. The lunch menu is great but the dinner menu is dull."
    asked = questions(text, mentions(text, "menu"))
    assert [each.text for each in asked] == ["The lunch menu is great", "the dinner menu is dull."]


def test_an_aspect_alone_is_read_with_the_next_sentence():
    assert questions("Battery? Terrible. Screen fine.", [(0, 7)])[0].text == "Battery? Terrible."


def test_mentions_are_whole_words_singular_or_plural():
    assert mentions("steak and Tea", "tea") == [(10, 13)]
    assert mentions("weak batteries", "battery") == mentions("weak batteries.", "batteries") == [(5, 14)]
    assert mentions("one speaker", "speakers") == [(4, 11)]
