"""Find a named aspect in a review, in the singular or the plural."""

import regex

from absa_utils.app.model.cleaning import EDITION, clean
from absa_utils.app.model.words import UNSPACED
from absa_utils.reviews import Span

_IRREGULAR = {"knife": "knives", "shelf": "shelves", "mouse": "mice", "child": "children", "tooth": "teeth"}
_NOT_PLURALS = {"news", "goods", "means", "shorts", "overalls", "lens", "tights", "odds"}
_INSIDE_WORD = rf"(?<=(?!{UNSPACED})\w)(?!{UNSPACED})\w"


def word_forms(term: str) -> set[str]:
    """A term in lower case, with its plurals and the singulars whose plural it is."""
    head, space, word = " ".join(term.lower().split()).rpartition(" ")
    guesses = [word[:-1], word[:-2], word[:-3] + "y", *_IRREGULAR]
    singulars = {guess for guess in guesses if word in _plurals(guess)}
    return {head + space + form for form in {word, *_plurals(word), *singulars}}


def _plurals(word: str) -> set[str]:
    if len(word) < 2:
        return set()
    if word in _IRREGULAR:
        return {_IRREGULAR[word]}
    if word.endswith(("s", "x", "z", "sh")):
        return {word + "es"}
    if word.endswith(("ch", "o")):
        return {word + "es", word + "s"}
    if word.endswith("y") and word[-2] not in "aeiou":
        return {word[:-1] + "ies"}
    if len(word) == 2 and word[-1] in "aeiou":  # "hi" and "his"
        return set()
    return {word + "s"} - _NOT_PLURALS


def mentions(text: str, term: str, edition: int = EDITION) -> list[Span]:
    """Where one of a term's forms stands as whole words, in any letter case."""
    forms = sorted(word_forms(term), key=len, reverse=True)
    either = "|".join(r"\s+".join(map(regex.escape, form.split())) for form in forms)
    pattern = f"(?!{_INSIDE_WORD})(?:{either})(?!{_INSIDE_WORD})"
    cleaned = clean(text, edition)
    found = regex.finditer(pattern, cleaned.text, regex.IGNORECASE)
    return [(cleaned.origin[match.start()], cleaned.origin[match.end()]) for match in found]
