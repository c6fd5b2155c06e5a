"""Rows from JSON and JSON Lines, however an export wraps its records."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pandas as pd

from absa_utils.app.files.grid import Grid, Row, as_cell
from absa_utils.app.files.headers import names_text

MAX_DEPTH = 100
_WRAPPER = re.compile(r"(data|items|payload|records|response|results?|reviews|rows)\b", re.IGNORECASE)
Record = dict[str, Any]


def from_json(name: str, document: str, column: str | None) -> Grid:
    with _parsing(name):
        values = _listed(json.loads(document), column)
        records = [record for value in values for record in _records(value, column)]
    return _grid(lambda: enumerate(records, 1))


def from_json_lines(name: str, lines: Callable[[], Iterable[str]], column: str | None) -> Grid:
    def records() -> Iterator[tuple[int, Record]]:
        for number, line in enumerate(lines(), 1):
            if not line.strip():
                continue
            with _parsing(name, number):
                found = _records(json.loads(line), column)
            for record in found:
                yield number, record

    return _grid(records)


@contextmanager
def _parsing(name: str, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise ValueError(f"Line {line or error.lineno} of {name} is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise ValueError(f"{name} is nested too deeply. The limit is {MAX_DEPTH} levels.") from None


def _grid(records: Callable[[], Iterable[tuple[int, Record]]]) -> Grid:
    """Every key that any record has is a column."""
    names = list(dict.fromkeys(name for _, record in records() for name in record))

    def rows() -> Iterator[Row]:
        for number, record in records():
            yield number, [as_cell(record.get(name)) for name in names]

    return Grid("json", rows, names)


def _listed(data: Any, column: str | None) -> list[Any]:
    """What a document lists: by itself, inside an object, or in one of pandas' layouts."""
    if isinstance(data, list):
        return data
    if not isinstance(data, dict):
        return [data]
    flat = _flatten(data)
    if _own_text(flat, column) or len(_inner_lists(flat, column)) == 1:
        return [data]

    lists = [value for value in data.values() if isinstance(value, list)]
    with suppress(ValueError, TypeError):
        if {"columns", "data"} <= set(data):  # orient="split"
            return [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
        if len(lists) == 1:
            return lists[0]
        if any(names_text(name, column) for name in data):  # orient="columns"
            return pd.DataFrame(data, dtype=object).to_dict("records")
        if all(isinstance(value, dict) for value in data.values()):  # orient="index"
            return [{"key": name, **value} for name, value in data.items()]
    raise ValueError(f"The JSON should hold one list of records, but has the keys {list(flat)[:20]}.")


def _records(value: Any, column: str | None) -> list[Record]:
    """The value as one flat record or, where it is a product or a page that lists reviews, those."""
    flat = _flatten(value)
    own, inner = _own_text(flat, column), _inner_lists(flat, column)
    if len(inner) != 1:
        return [flat]
    if own and not _WRAPPER.match(inner[0]):  # a review's replies are no reviews
        return [flat]

    shared = {name: cell for name, cell in flat.items() if name not in own and not isinstance(cell, list)}
    records = []
    for item in flat[inner[0]]:
        for record in _records(item, column):
            inherited = {f"parent.{name}" if name in record else name: cell for name, cell in shared.items()}
            records.append(inherited | record)
    return records


def _own_text(flat: Record, column: str | None) -> list[str]:
    return [name for name, cell in flat.items() if not isinstance(cell, list) and names_text(name, column)]


def _inner_lists(flat: Record, column: str | None) -> list[str]:
    """The keys of lists whose first record has a text. A marked span has one too, but is no review."""
    names = []
    for name, cell in flat.items():
        first = cell[0] if cell and isinstance(cell, list) else None
        if not isinstance(first, dict) or {"start", "end", "labels"} <= set(first):
            continue
        if _own_text(_flatten(first), column):
            names.append(name)
    return names


def _flatten(value: Any) -> Record:
    """Nested keys become one name, such as "review.text". A bare string is a text."""
    if isinstance(value, list):
        raise ValueError(f"Each JSON record should be an object or a string, not a list: {value!r:.60}")
    if isinstance(value, dict):
        return dict(_leaves(value, "", 1))
    if value is None:
        return {}
    return {"text": value}


def _leaves(record: Record, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    if depth > MAX_DEPTH:
        raise RecursionError
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.", depth + 1)
        else:
            yield f"{prefix}{name}", value
