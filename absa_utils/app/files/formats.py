"""Turn a file of any supported format into rows of text cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import chardet

from absa_utils.app.files import research
from absa_utils.app.files.headers import Grid, Row, find_header, first_rows
from absa_utils.app.files.records import from_json
from absa_utils.app.files.workbooks import from_excel
from absa_utils.app.validation import note
from absa_utils.reviews import Review
from absa_utils.semeval import read_sentences

MAX_LINE = 5_000_000  # characters in a line or a cell
MAX_DOCUMENT = 150_000_000  # bytes of JSON or XML, which are read whole
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ONE_COLUMN = "\ud800"  # a separator that no decoded text holds
# People mix up .json and .jsonl, so the content decides: does a line with a whole value have another below?
_JSON_LINES = re.compile(r'\s*(\{[^\r\n]*\}|"[^\r\n]*"|null)[ \t]*[\r\n]\s*\S')
csv.field_size_limit(MAX_LINE)


def from_file(path: Path, column: str | None, encoding: str | None = None) -> Grid:
    """The name of the text column tells the separator, the sheet, or the list that holds the reviews."""
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
    if (suffix := path.suffix.lower()) in (".xlsx", ".xlsm"):
        return from_excel(path, column)
    with path.open("rb") as file:
        sample = file.read(50_000_000)
    encoding = (
        encoding
        or chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)["encoding"]
    )
    if not encoding or suffix == ".rtf":
        raise ValueError(f"{path} is not a text file or an .xlsx workbook. Save it as .xlsx or CSV.")
    if encoding == "Windows-1252":
        note(f"{path} is not UTF-8, and is read as Windows-1252. If letters look wrong, save it as UTF-8.")
    start = sample[:MAX_LINE].decode(encoding, "ignore")
    lines = partial(_lines, path, encoding.replace("ascii", "utf-8"))
    del sample
    is_xml = suffix == ".xml" or re.match(r"\s*<(\?xml|sentences|Reviews)\b", start)
    if not (is_xml or suffix in (".json", ".jsonl", ".ndjson") or re.match(r'[\s\[]*\{\s*"\w+":', start)):
        if research.is_triplets(start):
            return _labelled(list(research.read_triplets(lines(), str(path))))
        if not column and (layout := research.token_layout(start[:50_000])):
            return _labelled(list(research.read_tokens(lines(), layout, str(path))))
        return _delimited(path, start[:500_000], lines, column)
    if _JSON_LINES.match(start) or not start.strip():
        return from_json(path, lambda: enumerate(lines(), 1), column)
    if path.stat().st_size > MAX_DOCUMENT:
        raise ValueError(f"{path} is over the limit of {MAX_DOCUMENT:,} bytes. Save it as CSV or JSON Lines.")
    if not is_xml:
        return from_json(path, "".join(lines(MAX_DOCUMENT)), column)
    sentences = [[name, node.findtext("text") or ""] for name, node in read_sentences(path)]
    return Grid("xml", lambda: enumerate(sentences), ["id", "text"])


def _labelled(reviews: list[Review]) -> Grid:
    rows = [(number, [review.text]) for number, review in enumerate(reviews, 1)]
    return Grid("research", lambda: rows, ["text"], reviews)


def _lines(path: Path, encoding: str, limit: int = MAX_LINE) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                if len(line) > limit:
                    raise ValueError(f"Line {number} of {path} is over the limit of {limit:,} characters.")
                yield line
    except UnicodeError as error:
        raise ValueError(f"{path} is damaged, or in an unknown encoding. Save it as UTF-8.") from error


def _delimited(path: Path, start: str, lines: Callable[[], Iterator[str]], column: str | None) -> Grid:
    """`pandas.read_csv` would cut a cell at a NUL, take a surplus cell for an index, and pad a short row."""
    heads = {m: first_rows(enumerate(csv.reader(io.StringIO(start, ""), delimiter=m), 1)) for m in "\t,;|"}
    headers = {mark: (find_header(head, column) or (0, []))[1] for mark, head in heads.items()}
    mark = max(headers, key=lambda mark: len(headers[mark]))
    header, plain = headers[mark], path.suffix.lower() == ".txt"
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    if len(header) < 2:  # Unknown names, or one column: in prose, a space follows each comma.
        splits = {m: sum(len(c) > 1 and c[1][:1] != " " for _, c in head) for m, head in heads.items()}
        mark = max(splits, key=splits.__getitem__)
        enough = max(len(heads[mark]) - 1, 1) if plain else len(heads[mark]) / 2
        mark = mark if splits[mark] > enough else _ONE_COLUMN
    if plain and (spaced or mark == _ONE_COLUMN):
        prose = partial(map, lambda line: [line.rstrip("\r\n")])
        return Grid("text", lambda: (r for r in enumerate(prose(lines()), 1) if r[1][0].strip()), ["text"])

    def rows(quote: str | None = '"') -> Iterator[Row]:
        reader = csv.reader(lines(), delimiter=mark, quotechar=quote, skipinitialspace=spaced, strict=True)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if cells != ["```"]:  # the end of a table that was copied with its code fence
                    yield number, cells
        except csv.Error as error:
            raise ValueError(
                f"Row {number + 1} of {path} has a quotation mark that is not closed, or text after the "
                f'closing one, or a cell over the limit of {MAX_LINE:,} characters. In quotes, write " as "".'
            ) from error

    # Many programs write tabs with no quoting. Then each line is a whole row, which quotes must not join.
    if mark == "\t" and len({len(cells) for _, cells in rows(None) if cells}) == 1:
        with suppress(ValueError):
            if sum(1 for _ in rows()) == sum(1 for _ in rows(None)) or start.startswith('"'):
                return Grid("csv", rows)
        return Grid("csv", partial(rows, None))
    return Grid("csv", rows)
