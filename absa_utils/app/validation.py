"""Check what is passed as reviews, before any model reads it."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

MAX_REVIEW = 100_000  # characters: about 40 pages
MAX_ASPECT = 200


class InputWarning(UserWarning):
    """The input can be used, but probably not to the effect that was meant."""


def note(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


def as_texts(texts: Any) -> list[str]:
    """A list of strings, in input order. One string is one review; a missing value is an empty one."""
    if isinstance(texts, pd.DataFrame | Mapping | bytes):
        raise TypeError(f"Expected the reviews' texts, not a {type(texts).__name__}. Pass one column of it.")
    cells = texts if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    found = []
    for position, cell in enumerate(cells):
        if not pd.api.types.is_scalar(cell) or isinstance(cell, bytes):
            raise TypeError(f"Review {position} is a {type(cell).__name__}, not a string.")
        found.append("" if pd.isna(cell) else str(cell))
        check_length(found[-1], f"Review {position}")
    return found


def as_aspects(aspects: Any) -> list[str]:
    names = [aspects] if isinstance(aspects, str) else list(aspects)
    for position, name in enumerate(names):
        if not (isinstance(name, str) and 0 < len(name.strip()) <= MAX_ASPECT):
            raise ValueError(
                f"Aspect {position} must be text of 1 to {MAX_ASPECT} characters, not {name!r:.60}."
            )
    return [name.strip() for name in names]


def check_length(text: str, where: str) -> None:
    if len(text) > MAX_REVIEW:
        raise ValueError(f"{where} has {len(text):,} characters. The limit is {MAX_REVIEW:,}: split it.")


def has_words(text: str) -> bool:
    return any(character.isalpha() for character in text)


def warn_of_blanks(blank: int, total: int) -> None:
    if blank:
        message = f"{blank:,} of {total:,} rows had no text. Each keeps its row, with no aspect."
        warnings.warn(message, InputWarning, stacklevel=3)
