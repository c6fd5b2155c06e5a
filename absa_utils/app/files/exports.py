"""The spans that people marked in doccano or Label Studio.

Both tools copy the imported columns into their exports. Those hold the old guesses, and are never read.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from absa_utils.app.files.headers import key
from absa_utils.app.files.mentions import Mention, as_label
from absa_utils.app.files.table import Table
from absa_utils.app.validation import note

Cells = dict[str, str]  # one row, by column name
_SPANS = re.compile(r'\s*\[\s*(\[\s*\d|\{.*"start(_offset)?"\s*:)', re.DOTALL)
_NOT_SUBMITTED = {"predictions", "drafts", "tokens"}
_NAMES_NO_SENTIMENT = {"aspect", "aspects", "aspectterm", "asp", "term", "target", "feature"}
_NO_ASPECTS = {"none", "noaspect", "noaspects"}


@dataclass
class _Region:
    """A marked stretch of text, with each label and choice that it was given."""

    words: str | None = None
    labels: list[str] = field(default_factory=list)


def span_columns(table: Table, rows: dict[int, Cells]) -> list[str] | None:
    """The columns that hold a tool's spans, or None if this is no export of a labelling tool."""
    if "annotations" in table.columns and table.text.startswith("data."):  # Label Studio's full JSON
        return ["annotations"]
    columns = []
    for name in table.columns:
        if name == table.text or name in _NOT_SUBMITTED or name.startswith("input_"):
            continue
        cells = {row[name] for row in rows.values()}
        nothing_marked = name in ("label", "labels", "entities") and cells == {"[]"}
        if nothing_marked or any(map(_SPANS.match, cells)):
            columns.append(name)
    if columns or {"annotation_id", "lead_time"} <= set(table.columns):
        return columns
    return None


def exported_mentions(table: Table, rows: dict[int, Cells], columns: list[str]) -> list[Mention]:
    regions = {
        number: _regions(row, columns, f"Row {number} of {table.name}") for number, row in rows.items()
    }
    if not any(regions.values()):
        raise ValueError(f"Nobody has marked a span in {table.name}. Label its texts, and export it again.")
    _add_loose_choices(table, rows, regions)
    unopened = _unopened(table, rows, regions)
    if unopened:
        note(
            f"Rows are left out, {len(unopened):,} in all, as they have no submitted annotation: "
            f"{sorted(unopened)[:20]}. To say that a text has no aspects, mark any word of it as 'none'."
        )

    mentions = []
    for number, row in rows.items():
        if number in unopened:
            continue
        mentions.append(Mention(number, row[table.text]))
        for (start, end), region in regions[number].items():
            for sentiment in _sentiments(region):
                mentions.append(Mention(number, row[table.text], region.words, sentiment, start, end))
    if not any(mention.sentiment for mention in mentions):
        note(f"The spans of {table.name} have no sentiment, and train extraction only.")
    return mentions


def _regions(row: Cells, columns: list[str], where: str) -> dict[tuple[str, str], _Region]:
    """By their offsets. Label Studio lists a region once for its label, and again for its choice."""
    regions: dict[tuple[str, str], _Region] = {}
    for name in columns:
        if not _SPANS.match(row[name]):
            continue
        try:
            spans = list(_spans(json.loads(row[name])))
        except (json.JSONDecodeError, RecursionError):
            raise ValueError(f"{where} has damaged JSON in its column {name!r}. Export it again.") from None
        for start, end, words, labels in spans:
            region = regions.setdefault((str(start), str(end)), _Region())
            region.labels += [str(label) for label in labels if label]
            if isinstance(words, str) and words.strip():
                region.words = words.strip()
    return regions


def _spans(value: Any) -> Iterator[tuple[Any, Any, Any, list[Any]]]:
    """Start, end, words and labels: from doccano's two layouts, and Label Studio's short and full ones."""
    match value:
        case [int(start), int(end), label] | {"start_offset": start, "end_offset": end, "label": label}:
            yield start, end, None, [label]
        case {"start": start, "end": end}:
            labels = []
            for name in ("labels", "choices", "label", "sentiment", "polarity"):
                given = value.get(name)
                labels += given if isinstance(given, list) else [given]
            yield start, end, value.get("text"), labels
        case {"result": inner} | {"value": inner} if not value.get("was_cancelled"):
            yield from _spans(inner)
        case list():
            for each in value:
                yield from _spans(each)


def _sentiments(region: _Region) -> list[str]:
    """One for each mention that the region stands for. An unknown label is passed on, to be reported."""
    if any(key(label) in _NO_ASPECTS for label in region.labels):
        return []
    sentiments = [label for label in region.labels if as_label(label)]
    unknown = [label for label in region.labels if key(label) not in _NAMES_NO_SENTIMENT]
    return sentiments or unknown[:1] or [""]


def _add_loose_choices(table: Table, rows: dict[int, Cells], regions: dict[int, dict[Any, _Region]]) -> None:
    """Label Studio's short exports list per-region choices in a column of their own, with no offsets."""
    labels = [label for row in regions.values() for region in row.values() for label in region.labels]
    if any(map(as_label, labels)) or table.text.startswith("data."):
        return
    columns = []
    for name in table.columns:
        choices = [choice for row in rows.values() for choice in _choices(row[name])]
        if choices and all(map(as_label, choices)):
            columns.append(name)

    advice = "Export the project as JSON, which ties each choice to its span"
    imported_aspects = "aspect" in table.columns and not any(_SPANS.match(r["aspect"]) for r in rows.values())
    if imported_aspects:  # then "sentiment" came with them, unless the choices were written over it
        columns = [name for name in columns if name != "overall_verdict"]
        if columns == ["sentiment"]:
            raise ValueError(f"The sentiments in {table.name} may be those that were imported. {advice}.")
        columns = [name for name in columns if name != "sentiment"]
    if not columns:
        return
    if len(columns) > 1:
        raise ValueError(f"Any of {columns} in {table.name} could hold the spans' sentiments. {advice}.")

    for number, row in rows.items():
        choices = _choices(row[columns[0]])
        if not choices or not regions[number]:
            continue
        if len(choices) != len(regions[number]):
            counts = f"{len(regions[number])} spans and {len(choices)} sentiments"
            raise ValueError(f"Row {number} of {table.name} has {counts}. {advice}.")
        for region, choice in zip(regions[number].values(), choices, strict=True):
            region.labels.append(choice)


def _choices(cell: str) -> list[str]:
    """One choice stands by itself, and several make a JSON list."""
    if cell.startswith("["):
        return re.findall(r'"([^"]*)"', cell)
    return [cell] if cell.strip() else []


def _unopened(table: Table, rows: dict[int, Cells], regions: dict[int, dict[Any, _Region]]) -> set[int]:
    """The rows with no span whose text nobody seems to have read. They must not teach "no aspects"."""
    marked: dict[str, bool] = {}  # for each distinct text, in order
    for number, row in rows.items():
        marked[row[table.text]] = marked.get(row[table.text], False) or bool(regions[number])
    passed = _passed_on_the_way(marked)

    unopened = set()
    for number, row in rows.items():
        submitted = _submitted(table, row)
        if submitted is None:
            submitted = row[table.text] in passed
        if not submitted and not marked[row[table.text]]:
            unopened.add(number)
    return unopened


def _submitted(table: Table, row: Cells) -> bool | None:
    """Whether someone submitted the task, or None if the export does not say."""
    if "annotations" in row and table.text.startswith("data."):
        annotations = json.loads(row["annotations"] or "[]")
        return any(isinstance(each, dict) and not each.get("was_cancelled") for each in annotations)
    if row.get("was_cancelled", "").lower() == "true":
        return False
    if "annotation_id" in row:
        return bool(row["annotation_id"])
    if row.get("annotator") or row.get("annotation_approver"):
        return True
    return None


def _passed_on_the_way(marked: dict[str, bool]) -> set[str]:
    """doccano does not record what was opened. A lone text among marked ones was read on the way to them."""
    if sum(marked.values()) < len(marked) / 2:
        return set()
    flags = [True, *marked.values(), True]
    return {text for i, text in enumerate(marked, 1) if flags[i - 1] and flags[i + 1]}
