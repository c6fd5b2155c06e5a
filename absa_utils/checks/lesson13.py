"""Lesson 13: a prompt for a chat model, and from its answer to spans."""

import re
from collections.abc import Iterator
from typing import Any

from absa_utils.checks.core import exercise
from absa_utils.reviews import Span

Solved = list[tuple[str, list[str]]]
Located = tuple[list[Span], list[str]]


def _prompt_cases() -> Iterator[tuple[Any, ...]]:
    yield "Which parts?", "Loud fan.", []
    yield "Which parts?", "Loud fan.", [("Nice keys, dim screen.", ["keys", "screen"])]
    yield "What is judged?", "Cold soup.", [("We went twice.", []), ("Kind staff.", ["staff"])]


def _leaves_out_the_examples(question: str, text: str, solved: Solved) -> str:
    """You leave out the solved examples. Each gets a block of its own, before the new review's."""
    return write_prompt.reference(question, text, [])


def _leaves_an_answer_empty(question: str, text: str, solved: Solved) -> str:
    """You give an example with no terms an empty answer. Its answer is the word none."""
    return write_prompt.reference(question, text, solved).replace("\nnone\n", "\n\n")


def _ends_with_a_line_break(question: str, text: str, solved: Solved) -> str:
    """Your prompt ends with a line break. It should end with the question."""
    return write_prompt.reference(question, text, solved) + "\n"


@exercise(
    minutes=6,
    hints=[
        "Build a list of blocks: one for each solved example, and a last one for the new review. Then join "
        "the blocks.",
        'A line break is `"\\n"`, so an empty line between blocks is `"\\n\\n".join(blocks)`.',
        'An example\'s answer is `", ".join(terms) or "none"`, because an empty string counts as false.',
    ],
    cases=_prompt_cases,
    mistakes=[_leaves_out_the_examples, _leaves_an_answer_empty, _ends_with_a_line_break],
)
def write_prompt(question: str, text: str, solved: Solved) -> str:
    blocks = []
    for example, terms in solved:
        answer = ", ".join(terms) or "none"
        blocks.append(f"Review: {example}\n{question}\n{answer}")
    return "\n\n".join([*blocks, f"Review: {text}\n{question}"])


def _answer_cases() -> Iterator[tuple[Any, ...]]:
    for answer in (
        "screen",
        "screen, battery life",
        "The screen and a fan.",
        "None",
        "a laptop, keys, and the keys",
        "stand, handle, audio, theme, end of the cable",
        "And the fan,and keys",
        "an SSD, the fan.",
        "a/c adapter",
        "",
    ):
        yield answer, {"none", "laptop"}


def _terms(
    answer: str, ignore: set[str], cut: str = r",|\band\b", article: str = "^(a|an|the) "
) -> list[str]:
    terms = []
    for piece in re.split(cut, answer.lower()):
        term = re.sub(article, "", piece.strip(" .")).strip()
        if term and term not in ignore and term not in terms:
            terms.append(term)
    return terms


def _cuts_inside_words(answer: str, ignore: set[str]) -> list[str]:
    """You cut at the letters "and" inside a word. In a pattern, \\b marks the edge of a word."""
    return _terms(answer, ignore, cut=",|and")


def _wants_spaces_around_and(answer: str, ignore: set[str]) -> list[str]:
    """You miss an "and" that has no space before it. In a pattern, \\b marks the edge of a word."""
    return _terms(answer, ignore, cut=",| and ")


def _cuts_the_start_of_words(answer: str, ignore: set[str]) -> list[str]:
    """You cut an article's letters off words such as "audio". An article has a space after it."""
    return _terms(answer, ignore, article="^(a|an|the)")


def _cuts_an_article_before_a_sign(answer: str, ignore: set[str]) -> list[str]:
    """You cut the "a" off "a/c". An article has a space after it, and \\b also matches before a sign."""
    return _terms(answer, ignore, article=r"^(a|an|the)\b")


def _ignores_nothing(answer: str, ignore: set[str]) -> list[str]:
    """You keep a term that is in `ignore`. Compare after lower-casing it and dropping its article."""
    return _terms(answer, set())


def _cuts_at_commas_only(answer: str, ignore: set[str]) -> list[str]:
    """You cut at commas only. The word "and" separates terms too."""
    return _terms(answer, ignore, cut=",")


@exercise(
    minutes=10,
    hints=[
        "Lower-case the answer and cut it into pieces. Then clean each piece in a loop. Skip a piece that is "
        "empty, is in `ignore`, or is in your list already.",
        '`re.split(r",|\\band\\b", answer)` cuts at a comma or at the whole word. `piece.strip(" .")` takes '
        "spaces and full stops off both ends.",
        'After stripping, `re.sub(r"^(a|an|the) ", "", piece)` drops an article. The `^` means "at the '
        'start", and the space saves "audio" and "theme".',
    ],
    cases=_answer_cases,
    mistakes=[
        _cuts_inside_words,
        _wants_spaces_around_and,
        _cuts_the_start_of_words,
        _cuts_an_article_before_a_sign,
        _ignores_nothing,
        _cuts_at_commas_only,
    ],
)
def read_terms(answer: str, ignore: set[str]) -> list[str]:
    return _terms(answer, ignore)


def _term_cases() -> Iterator[tuple[Any, ...]]:
    yield "A loud fan.", ["fan"]
    yield "A loud fan.", ["noise", "fan", "cooling"]
    yield "Keys are fine, the screen is not.", ["screen", "keys"]
    yield "One port works, one port is dead.", ["port"]
    yield "Portable, with good support.", ["port"]
    yield "Its C++ tools (beta) crash.", ["c++", "tools (beta"]
    yield "Screen is fine", ["screen", "fine"]
    yield "I bought it in May.", []


def _takes_the_first_only(text: str, terms: list[str]) -> Located:
    """You stop at a term's first occurrence. `re.finditer` gives them all."""
    spans = []
    for term in terms:
        places, _ = locate.reference(text, [term])
        spans += places[:1]
    _, invented = locate.reference(text, terms)
    return sorted(spans), invented


def _matches_inside_words(text: str, terms: list[str]) -> Located:
    """You find a term inside a longer word."""
    spans = [match.span() for term in terms for match in re.finditer(re.escape(term), text.lower())]
    return sorted(spans), [term for term in terms if term not in text.lower()]


def _uses_word_boundaries(text: str, terms: list[str]) -> Located:
    """You miss a term that ends in a sign. \\b needs a letter or digit on one side, and "c++ " has none."""
    spans, _ = locate.reference(text, [term for term in terms if term[-1].isalnum()])
    found = {text[start:end].lower() for start, end in spans}
    return spans, [term for term in terms if term not in found]


def _minds_capitals(text: str, terms: list[str]) -> Located:
    """You miss a term that the review writes with a capital. Pass `re.IGNORECASE`."""
    return locate.reference(re.sub("[A-Z]", "X", text), terms)


@exercise(
    minutes=10,
    hints=[
        "Take the terms one at a time, and list the places where each occurs. If there are none, it was "
        "invented. Sort the spans at the end.",
        "`re.finditer(pattern, text, re.IGNORECASE)` gives every match, and `match.span()` is its "
        "`(start, end)`. Put the term through `re.escape`, or a + or a bracket in it is read as syntax.",
        '`\\b` fails after a term such as "c++". Put `(?<!\\w)` before the escaped term and `(?!\\w)` after '
        'it: "no letter, digit or underscore here".',
    ],
    cases=_term_cases,
    also_accepts=(list,),
    mistakes=[_takes_the_first_only, _matches_inside_words, _uses_word_boundaries, _minds_capitals],
)
def locate(text: str, terms: list[str]) -> Located:
    spans, invented = [], []
    for term in terms:
        pattern = rf"(?<!\w){re.escape(term)}(?!\w)"
        places = [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]
        spans += places
        if not places:
            invented.append(term)
    return sorted(spans), invented
