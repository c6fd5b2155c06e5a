"""How an answer differs from the expected one: in its values, or in the types that hold them.

Each difference is a sentence for the student. `place` names a part of the answer, such as `yours[0]`.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import astuple, fields, is_dataclass
from numbers import Real
from pprint import pformat
from typing import Any

import numpy as np
import pandas as pd

WHOLE = "yours"  # the place of the whole answer
CUTS_THE_GRADIENT = "A value loses its gradient in .item(), .detach(), .numpy(), torch.tensor() and no_grad."
NAMES = [  # the first that fits, since a bool is an int too
    ((bool, np.bool_), "a True or False"),
    ((int, np.integer), "an int"),
    ((float, np.floating), "a float"),
    (str, "a string"),
    (list, "a list"),
    (tuple, "a tuple"),
    (Set, "a set"),
    (dict, "a dictionary"),
    (np.ndarray, "a NumPy array"),
    (Iterator, "a generator or another iterator"),
    (type(None), "None"),
]


def is_tensor(value: Any) -> bool:
    """Without importing torch, which the first lesson does not need."""
    return hasattr(value, "requires_grad") and hasattr(value, "shape")


def kind(value: Any) -> str:
    """A value's type in words, such as "a list"."""
    if is_tensor(value):
        return "a tensor"
    for types, name in NAMES:
        if isinstance(value, types):  # type: ignore[arg-type]
            return name
    name = type(value).__name__
    article = "an" if name[0] in "AEIOUaeiou" else "a"
    return f"{article} {name}"


def show(value: Any) -> str:
    if hasattr(value, "name_or_path"):  # a model's or a tokenizer's own repr fills a screen
        return f"<{type(value).__name__} of {value.name_or_path}>"
    if isinstance(value, str):
        text = repr(value)  # pformat would cut it into pieces, which look like a tuple
    elif isinstance(value, pd.DataFrame):
        text = f"a DataFrame:\n{value}"  # on its own lines, so that the columns stay in line
    else:
        text = pformat(value, width=100, compact=True, sort_dicts=False)
    if is_tensor(value):
        text += f", of shape {tuple(value.shape)}"
    if len(text) > 900:
        return f"{text[:700]} … {text[-150:]}"
    return text


def plain(value: Any) -> Any:
    """The values alone, in lists and dictionaries, whatever held them."""
    if isinstance(value, pd.DataFrame | pd.Series):
        value = value.to_dict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    elif is_dataclass(value) and not isinstance(value, type):
        value = astuple(value)
    elif isinstance(value, Set):
        value = sorted(value, key=repr)

    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def same(expected: Any, found: Any) -> bool:
    """Equal values, but for rounding. The types that hold them play no part."""
    return not any(value_differences(plain(expected), plain(found)))


def value_differences(expected: Any, found: Any, place: str = WHOLE) -> Iterator[str]:
    """Compare two results of `plain`."""
    if isinstance(expected, dict) and isinstance(found, dict):
        if set(expected) != set(found):
            yield f"{_subject(place)} has the keys {list(found)}. It should have {list(expected)}."
            return
        for key in expected:
            yield from value_differences(expected[key], found[key], f"{place}[{key!r}]")
    elif isinstance(expected, list) and isinstance(found, list):
        if len(expected) != len(found):
            items = "item" if len(found) == 1 else "items"
            yield f"{_subject(place)} has {len(found)} {items}. It should have {len(expected)}."
        elif _is_reordered(expected, found):
            yield f"{_subject(place)} has the expected items, in another order."
        else:
            for position, (ours, theirs) in enumerate(zip(expected, found, strict=True)):
                yield from value_differences(ours, theirs, f"{place}[{position}]")
    elif not _equal(expected, found):
        yield f"{_subject(place)} is {_briefly(found)}. It should be {_briefly(expected)}."


def type_differences(expected: Any, found: Any, place: str = WHOLE) -> Iterator[str]:
    """What the lesson could stumble over, even if every value is right."""
    if kind(found) != kind(expected) and (kind(found), kind(expected)) != ("an int", "a float"):
        yield f"{_subject(place)} is {kind(found)}. The lesson needs {kind(expected)}."
    elif is_tensor(expected):
        yield from _tensor_differences(expected, found, place)
    elif isinstance(expected, pd.DataFrame):
        numbers = found.select_dtypes("number").columns
        if any(name in found and name not in numbers for name in expected.select_dtypes("number")):
            yield "Your table's columns have no numeric dtype. The lesson needs floats: use .astype(float)."
    else:
        yield from part_differences(expected, found, place)


def part_differences(expected: Any, found: Any, place: str = WHOLE) -> Iterator[str]:
    """The `type_differences` of the items of two containers."""
    if isinstance(expected, Mapping):
        for key in expected:
            if key in found:
                yield from type_differences(expected[key], found[key], f"{place}[{key!r}]")
    elif isinstance(expected, list | tuple):
        for position, (ours, theirs) in enumerate(zip(expected, found, strict=False)):
            yield from type_differences(ours, theirs, f"{place}[{position}]")
    elif is_dataclass(expected):
        for field in fields(expected):
            ours, theirs = getattr(expected, field.name), getattr(found, field.name)
            yield from type_differences(ours, theirs, f"{place}.{field.name}")


def _tensor_differences(expected: Any, found: Any, place: str) -> Iterator[str]:
    subject = _subject(place)
    if found.shape != expected.shape:
        yield f"{subject} has the shape {tuple(found.shape)}. The lesson needs {tuple(expected.shape)}."
    if expected.requires_grad and not found.requires_grad:
        yield f"{subject} has no gradient. The lesson needs one. {CUTS_THE_GRADIENT}"
    if found.requires_grad and not expected.requires_grad:
        yield f"{subject} keeps the bookkeeping for gradients. Compute it inside `with torch.no_grad():`."
    if found.dtype != expected.dtype:
        yield f"{subject} has the dtype {found.dtype}. The lesson needs {expected.dtype}."


def _is_reordered(expected: list[Any], found: list[Any]) -> bool:
    ours, theirs = list(map(repr, expected)), list(map(repr, found))
    return ours != theirs and sorted(ours) == sorted(theirs)


def _briefly(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else show(value)


def _equal(expected: Any, found: Any) -> bool:
    if isinstance(expected, int) and isinstance(found, Real):  # a position or a count is never rounded
        return expected == found
    if isinstance(expected, Real) and isinstance(found, Real):
        return bool(np.isclose(float(found), float(expected), rtol=1e-4, atol=1e-5, equal_nan=True))
    return isinstance(found, type(expected)) and bool(found == expected)


def _subject(place: str) -> str:
    return "Your result" if place == WHOLE else place
