"""Reduce an English clause to the words that say why.

All the clauses of a theme's critics say that something is bad. Left in, such words would make "the screen is
really bad in sunlight" look more like "the screen is really bad" than like "the screen is dim outdoors".
"""

from collections import Counter
from collections.abc import Iterable

import regex

_WORD = regex.compile(r"\w+(?:['’]\w+)?")
_SCORE = regex.compile(r"\d[\d.]*\s*(?:(?:/|out of|on)\s*(?:5|10)\b|stars?\b)")
_SINCE = regex.compile(r"\b(?:after|within|with in|under|in)\s+(?:\S+\s+){0,2}?(?:day|week|month|year)s?\b")
_THIS = regex.compile(r"\bthis (\w+)")
_GRAMMAR = """
    a an the this that these those i i'm i've we my our me us you your it it's its is are was were be been am
    has have had there here and or of but as which what one some all also even just only still yet
"""
_DEGREE = "very so too really quite pretty bit little much more slightly extremely absolutely totally highly"
_VERDICTS = """
    good great nice excellent awesome amazing best superb fantastic wonderful perfect outstanding super fine
    ok okay decent better well top notch love loved like liked happy satisfied impressive impressed
    bad poor worst worse terrible awful horrible pathetic useless average mediocre
    sucks underwhelming lacklustre lackluster
    disappointing disappointed disappointment dissatisfied improve improved improvement expected
"""
_FRAMES = """
    issue issues problem problems con cons pros drawback downside thing things everything except overall
    quality product item wise could should would need needs think feel felt mark rating segment range
"""
FILLERS = frozenset(f"{_GRAMMAR} {_DEGREE} {_VERDICTS} {_FRAMES}".split())
_TERM_FILLERS = FILLERS - {"quality"}  # without it, "build quality" would be a mere "build"
_LINKS = frozenset("not no isn't wasn't don't didn't up upto to at in on for with about than below".split())  # noqa: SIM905


def product_words(texts: Iterable[str]) -> set[str]:
    """What many reviewers put after "this", such as "laptop". Naming the product gives no reason."""
    distinct = set(texts)
    counts = Counter(word for text in distinct for word in set(_THIS.findall(text.lower())))
    return {word for word, count in counts.items() if count >= max(3, len(distinct) / 100)}


def gist(before: str, aspect: str, after: str, product: set[str]) -> tuple[str, bool]:
    """A clause without its fillers, and whether it was general: nothing but a verdict on the aspect."""
    left, right = _telling_words(before, product), _telling_words(after, product)
    term = aspect.lower().split()
    term = [word for word in term if word not in _TERM_FILLERS] or term
    if _LINKS.issuperset(left + right):
        return " ".join(term), True
    words = [*left, *term, *right]
    while words[-1] in _LINKS and len(words) > 1:  # what is left of "not good" or "at all"
        words.pop()
    return " ".join(words), False


def _telling_words(text: str, product: set[str]) -> list[str]:
    plain = text.lower().replace("’", "'")
    plain = _SCORE.sub(" ", plain)
    plain = _SINCE.sub(" ", plain)  # "after two weeks" says when, and not why
    words = _WORD.findall(plain)
    return [word for word in words if word not in FILLERS and word not in product]
