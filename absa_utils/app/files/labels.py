"""Read a labels file: one row per aspect mention, or the spans that a labelling tool exports."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from absa_utils.app.files.headers import key
from absa_utils.app.files.research import read_quadruples
from absa_utils.app.files.spans import carry, locate, marked, readings
from absa_utils.app.files.table import Source, Table
from absa_utils.app.validation import MAX_ASPECT, note
from absa_utils.reviews import SENTIMENTS, Aspect, Review
from absa_utils.semeval import read_semeval

_COLUMNS = {  # the first name that a table has is used
    "aspect": ("aspect", "aspects", "aspectterm", "term", "target", "span", "feature"),
    "sentiment": ("sentiment", "sentiments", "polarity", "label", "labels", "sentimentlabel"),
    "start": ("start", "from", "begin", "offset", "startoffset"),
    "end": ("end", "to", "endoffset"),
    "implied": ("implied", "implicit"),
}
_ACCEPTED = (*SENTIMENTS, "conflict", "not mentioned")
_LABELS = {key(label): label for label in _ACCEPTED} | {label[:3]: label for label in SENTIMENTS}
_YES = {"true", "yes", "y", "x", "1", "1.0", "wahr", "vrai", "verdadero"}  # spreadsheets translate TRUE
_NO = {"", "false", "no", "n", "0", "0.0", "falsch", "faux", "falso"}
_NOTHING = re.compile(r"[-–—/?.]*|#?n[/.]?a\.?|nan|none|null|no aspects?", re.IGNORECASE)
_SPANS = re.compile(r'\[\[\d|\[\{.*"start(_offset)?":', re.DOTALL)  # a cell of a labelling tool's JSON
Cells = dict[str, str]


def read_labels(source: Source, encoding: str | None = None) -> list[Review]:
    """Labelled reviews from a file or a DataFrame with the columns text, aspect and sentiment.

    `start` is needed only where an aspect is in its text twice. Whatever `analyze` writes is accepted, as
    are SemEval XML and the exports of doccano and Label Studio. One ValueError lists every bad row.
    """
    table = Table(source, encoding=encoding)
    if table.grid.labelled:
        return table.grid.labelled
    if {"raw_words", "quadruples"} <= set(table.columns):
        text_at, labels_at = table.columns.index("raw_words"), table.columns.index("quadruples")
        return list(read_quadruples(((i, c[text_at], c[labels_at]) for i, c in table.rows()), table.name))
    if table.grid.format == "xml":
        return _semeval(Path(table.name).expanduser())
    found: dict[str, tuple[str, dict[object, Aspect]]] = {}
    problems, disputed, unused = [], [], []
    for number, text, cells in _mentions(table):
        try:
            aspect = _aspect(text, cells)
        except ValueError as error:
            problems.append(f"  row {number}: {error}")
            continue
        if not aspect and key(cells.get("sentiment", "")) in _LABELS:
            unused.append(number)
        if text.strip() and not (aspect and aspect.sentiment == "not mentioned"):
            first, aspects = found.setdefault(" ".join(text.split()), (text, {}))
            if aspect and aspect.span and text != first:
                span = carry(aspect.span, text, first)
                aspect = Aspect(first[span[0] : span[1]], span, aspect.sentiment)
            if aspect and not _add(aspects, aspect):
                disputed.append(number)
    if problems:
        count = "1 row" if len(problems) == 1 else f"{len(problems):,} rows"
        raise ValueError("\n".join([f"{count} of {table.name} cannot be used:", *problems]))
    if not found:
        raise ValueError(f"There are no labelled texts in {table.name}.")
    if disputed:
        note(f"Rows that disagree with another on the same mention: {disputed}. It counts as 'conflict'.")
    if unused:
        note(f"Rows with a sentiment and no aspect: {unused}. The sentiment is not used.")
    return [Review(str(i), text, tuple(each.values())) for i, (text, each) in enumerate(found.values())]


def _semeval(path: Path) -> list[Review]:
    reviews = read_semeval(path)
    if bad := [r.id for r in reviews if any(a.sentiment not in (*_ACCEPTED[:4], None) for a in r.aspects)]:
        raise ValueError(f"Sentences {bad} of {path} have a polarity other than {', '.join(_ACCEPTED[:4])}.")
    return reviews


def _mentions(table: Table) -> Iterator[tuple[int, str, Cells]]:
    """Each mention's row number, text and cells. A row may hold several: in JSON, or as "aspect 2"."""
    rows = {number: dict(zip(table.columns, cells, strict=True)) for number, cells in table.rows()}
    tools = {name for row in rows.values() for name in row if _SPANS.match(row[name])}
    tools -= {table.text, "predictions", "drafts"}  # Label Studio's, which nobody has submitted
    endings = dict.fromkeys(re.sub(r"^\D*", "", key(name)) for name in table.columns)
    groups = [_columns(table, ending, tools) for ending in endings]
    if not (groups := [g for g in groups if "aspect" in g or {"start", "end"} <= set(g)]) and not tools:
        raise ValueError(f"Labels need text, aspect and sentiment columns. {table.name} has {table.columns}.")
    if any("sentiment" not in group for group in groups):
        note(f"An aspect column among {table.columns} has no sentiment column, and trains extraction only.")
    skipped = []
    for number, row in rows.items():
        mentions = [{role: row[name] for role, name in group.items()} for group in groups]
        exported = {} if groups else {name: json.loads(row[name] or "[]") for name in sorted(tools)}
        submitted = (not each.get("was_cancelled") for each in exported.get("annotations", []))
        if table.text.startswith("data.") and not groups and not any(submitted):
            skipped.append(number)
            continue
        for cells in mentions or [*_exported([*exported.values()])] or [{}]:
            yield number, row[table.text], cells
    if skipped:
        note(f"{len(skipped):,} tasks are left out, as they have no submitted annotation: {skipped[:20]}.")


def _columns(table: Table, ending: str, taken: set[str]) -> dict[str, str]:
    columns = {}
    for role, names in _COLUMNS.items():
        matches = [c for name in names for c in table.columns if key(c) == name + ending and c not in taken]
        if len(matches) > 1 and key(matches[0]) == key(matches[1]):
            raise ValueError(f"{table.name} has two {role} columns: {matches[:2]}. Rename or remove one.")
        if matches:
            columns[role] = matches[0]
    return columns


def _exported(value: Any) -> Iterator[Cells]:
    """The spans in doccano's two layouts, and in Label Studio's short and full ones."""
    match value:
        case [int(start), int(end), label] | {"start_offset": start, "end_offset": end, "label": label}:
            yield {"start": str(start), "end": str(end), "sentiment": str(label)}
        case {"start": start, "end": end}:
            span = {"start": str(start), "end": str(end), "aspect": value.get("text")}
            for label in value.get("labels") or value.get("choices") or [value.get("label", "")]:
                yield {name: str(cell) for name, cell in span.items() if cell} | {"sentiment": str(label)}
        case {"result": inner} | {"value": inner} if not value.get("was_cancelled"):
            yield from _exported(inner)
        case list():
            yield from (cells for each in value for cells in _exported(each))


def _add(aspects: dict[object, Aspect], new: Aspect) -> bool:
    """Keep each mention once, as a review may be repeated. False if its sentiments disagree."""
    old = aspects.get(new.span or new.term, new)
    sentiments = {old.sentiment, new.sentiment} - {None}
    sentiment = "conflict" if len(sentiments) > 1 else old.sentiment or new.sentiment
    aspects[new.span or new.term] = replace(old, sentiment=sentiment)
    return len(sentiments) < 2


def _aspect(text: str, cells: Cells) -> Aspect | None:
    aspect, sentiment, start, end, implied = (cells.get(role, "").strip() for role in _COLUMNS)
    label, given = _LABELS.get(key(sentiment)), readings(text, start, end, aspect)
    if "aspect" not in cells and (start or end):
        aspect = marked(text, given)
    # A word for "no aspect" is an aspect where offsets mark it, or where it is judged: "The nan was soft."
    words = [text[a:b] for a, b in given] + (re.findall(r"\w+", text) if label else [])
    if _NOTHING.fullmatch(aspect) and aspect.lower() not in map(str.lower, words):
        return None
    if sentiment and not label:
        raise ValueError(f"unknown sentiment {sentiment!r}; the accepted labels are {', '.join(_ACCEPTED)}")
    if len(aspect) > MAX_ASPECT:
        raise ValueError(f"the aspect has {len(aspect):,} characters, and the limit is {MAX_ASPECT}")
    if implied.lower() not in _YES | _NO:
        raise ValueError(f"implied is {implied!r}, and should be true, false or empty")
    if implied.lower() in _YES or label == "not mentioned":
        return Aspect(aspect, None, label)
    if not text.strip():
        raise ValueError(f"there is no text for the aspect {aspect!r}; repeat the text in each of its rows")
    span = locate(text, aspect, given)
    return Aspect(text[span[0] : span[1]], span, label)
