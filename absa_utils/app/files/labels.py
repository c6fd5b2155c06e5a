"""Read a labels file: one row per aspect mention, a labelling tool's export, or a research format."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from absa_utils.app.files.exports import Cells, exported_mentions, span_columns
from absa_utils.app.files.headers import key
from absa_utils.app.files.mentions import NOT_MENTIONED, Mention, add_aspect, as_aspect
from absa_utils.app.files.research import read_quadruples
from absa_utils.app.files.spans import carry, likeliest_countings
from absa_utils.app.files.table import Source, Table
from absa_utils.app.validation import note
from absa_utils.reviews import SENTIMENTS, Aspect, Review
from absa_utils.semeval import read_semeval

_COLUMNS = {  # for each field of a Mention, the first name that a table has is used
    "aspect": ("aspect", "aspects", "aspectterm", "term", "target", "span", "feature"),
    "sentiment": ("sentiment", "sentiments", "polarity", "label", "labels", "sentimentlabel"),
    "start": ("start", "from", "begin", "offset", "startoffset"),
    "end": ("end", "to", "endoffset"),
    "implied": ("implied", "implicit"),
    "ordinal": ("ordinal",),
    "aspect_confidence": ("aspectconfidence",),
}


def read_labels(source: Source, encoding: str | None = None) -> list[Review]:
    """Labelled reviews from a file or a DataFrame with the columns text, aspect and sentiment.

    `start` is needed only where an aspect is in its text twice. Whatever `analyze` writes is accepted, as
    are the exports of doccano and Label Studio, SemEval XML, triplets, quadruples and a token a line.
    One ValueError lists every bad row.
    """
    table = Table(source, encoding=encoding)
    if table.grid.labelled is not None:
        return table.grid.labelled
    if table.grid.format == "xml":
        return _semeval(Path(table.name).expanduser())

    rows = {number: dict(zip(table.columns, cells, strict=True)) for number, cells in table.rows()}
    if {"raw_words", "quadruples"} <= set(table.columns):
        records = [(number, row["raw_words"], row["quadruples"]) for number, row in rows.items()]
        return list(read_quadruples(records, table.name))
    columns = span_columns(table, rows)
    if columns is not None:
        return _reviews(table.name, exported_mentions(table, rows, columns))

    mentions = _typed_mentions(table, rows)
    reviews = _reviews(table.name, mentions)
    touched = any(mention.aspect or mention.start or mention.sentiment for mention in mentions)
    if not touched and "review_index" not in table.columns:  # `analyze` may truly have found nothing
        raise ValueError(
            f"No row of {table.name} has been filled in. Give each aspect a row, with its sentiment. "
            "Leave a row empty only if its text has no aspects."
        )
    return reviews


def _semeval(path: Path) -> list[Review]:
    reviews = read_semeval(path)
    accepted = (*SENTIMENTS, "conflict")
    bad = [r.id for r in reviews if any(a.sentiment and a.sentiment not in accepted for a in r.aspects)]
    if bad:
        raise ValueError(f"Sentences {bad} of {path} have a polarity other than {', '.join(accepted)}.")
    return reviews


def _typed_mentions(table: Table, rows: dict[int, Cells]) -> list[Mention]:
    """A row holds several mentions where there are columns such as "aspect 2" and "sentiment 2"."""
    endings = dict.fromkeys(re.sub(r"^\D*", "", key(name)) for name in table.columns)
    groups = [_columns(table, ending) for ending in endings]
    groups = [group for group in groups if "aspect" in group or {"start", "end"} <= set(group)]
    if not groups:
        raise ValueError(f"Labels need text, aspect and sentiment columns. {table.name} has {table.columns}.")
    if any("sentiment" not in group for group in groups):
        note(f"An aspect column among {table.columns} has no sentiment column, and trains extraction only.")

    mentions = []
    for number, row in rows.items():
        for group in groups:
            cells = {field: row[name].strip() for field, name in group.items()}
            mentions.append(Mention(number, row[table.text], **cells))
    return mentions


def _columns(table: Table, ending: str) -> dict[str, str]:
    """The column for each field, among those whose names have this ending."""
    columns = {}
    for field, names in _COLUMNS.items():
        matches = [column for name in names for column in table.columns if key(column) == name + ending]
        if len(matches) > 1 and key(matches[0]) == key(matches[1]):
            raise ValueError(f"{table.name} has two {field} columns: {matches[:2]}. Rename or remove one.")
        if matches:
            columns[field] = matches[0]
    return columns


def _reviews(name: str, mentions: list[Mention]) -> list[Review]:
    """Gather the mentions by text. Texts that differ only in white space are one."""
    asked = _asked_by_name(mentions)
    found: dict[str, tuple[str, dict[object, Aspect]]] = {}
    disputed, unused = [], []
    for mention, aspect in zip(mentions, _aspects(name, mentions), strict=True):
        if aspect is None and mention.label:
            unused.append(mention.row)
        says_nothing = aspect is None and mention.text in asked
        if not mention.text.strip() or mention.label == NOT_MENTIONED or says_nothing:
            continue
        text, aspects = found.setdefault(" ".join(mention.text.split()), (mention.text, {}))
        if aspect is None:
            continue
        if mention.text in asked:
            aspect = replace(aspect, span=None)
        if aspect.span and text != mention.text:
            start, end = carry(aspect.span, mention.text, text)
            aspect = Aspect(text[start:end], (start, end), aspect.sentiment)
        if not add_aspect(aspects, aspect):
            disputed.append(mention.row)

    if not found:
        raise ValueError(f"There are no labelled texts in {name}.")
    if disputed:
        note(f"Rows that disagree with another on the same mention: {disputed}. It counts as 'conflict'.")
    if unused:
        note(f"Rows with a sentiment and no aspect: {unused}. The sentiment is not used.")
    return [Review(str(i), text, tuple(each.values())) for i, (text, each) in enumerate(found.values())]


def _aspects(name: str, mentions: list[Mention]) -> list[Aspect | None]:
    """What each mention stands for. One error lists all that are wrong."""
    countings = likeliest_countings((m.text, m.start, m.end) for m in mentions if m.aspect is None and m.end)
    aspects, problems = [], []
    for mention in mentions:
        try:
            aspects.append(as_aspect(mention, countings))
        except ValueError as error:
            problems.append(f"  row {mention.row}: {error}")
    if problems:
        count = "1 row" if len(problems) == 1 else f"{len(problems):,} rows"
        raise ValueError("\n".join([f"{count} of {name} cannot be used:", *problems]))
    return aspects


def _asked_by_name(mentions: list[Mention]) -> set[str]:
    """The texts that were only asked about some aspects, as `--aspects` does.

    Their other aspects are not listed. So their labels get no span, and then train the sentiment alone.
    """
    texts = {mention.text for mention in mentions}
    unmentioned = {mention.text for mention in mentions if mention.label == NOT_MENTIONED}
    pairs = {(mention.text, mention.aspect) for mention in mentions if mention.aspect}
    times_listed = Counter(aspect for _, aspect in pairs).values()
    same_questions = all(count == len(texts) for count in times_listed)

    # `analyze` is certain of an aspect that it was given and finds spelt out, and of no other.
    confidences = {m.aspect_confidence for m in mentions if m.start and m.aspect_confidence}
    certain = bool(confidences) and confidences <= {"1", "1.0"}
    repeated = any(count > 1 for count in times_listed)
    if (unmentioned and (same_questions or certain)) or (certain and repeated):
        return texts
    return unmentioned
