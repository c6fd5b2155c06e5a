"""Tell a file's format, and hand it to that format's reader."""

import re
import zipfile
from itertools import chain
from pathlib import Path

from absa_utils.app.files import research
from absa_utils.app.files.delimited import from_delimited
from absa_utils.app.files.grid import Grid
from absa_utils.app.files.json_rows import from_json, from_json_lines
from absa_utils.app.files.text_file import File, TextFile
from absa_utils.app.files.workbooks import check_unpacked_size, from_excel
from absa_utils.app.validation import note
from absa_utils.reviews import Review
from absa_utils.semeval import read_sentences

MAX_DOCUMENT = 150_000_000  # bytes of JSON or XML, which are read whole

_XML = re.compile(r"\s*<(\?xml|sentences|Reviews)\b")
_JSON = re.compile(r'[\s\[]*\{\s*"\w+":')
# People mix up .json and .jsonl, so the content decides: does a line with a whole value have another below?
_JSON_LINES = re.compile(r'\s*(\{[^\r\n]*\}|"[^\r\n]*"|null)[ \t]*[\r\n]\s*\S')


def from_file(path: Path, column: str | None, encoding: str | None) -> Grid:
    """The name of the text column tells the separator, the sheet, or the list that holds the reviews."""
    if not path.exists():
        raise FileNotFoundError(f"{path} does not exist.")
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not a file.")
    if path.suffix.lower() != ".zip":
        return _read(path, path.stat().st_size, column, encoding)

    members = _members(path)
    if len(members) == 1:
        ((file, size),) = members.items()
        return _read(file, size, column, encoding)
    if not members or any(file.suffix.lower() != ".jsonl" for file in members):
        names = [file.name for file in members][:20]
        raise ValueError(f"{path} holds {names}. Unpack it, and pass the one file that you mean.")
    note(f"The {len(members)} files in {path} are read as one.")  # doccano writes one for each annotator
    texts = [TextFile(file, encoding) for file in members]
    return from_json_lines(str(path), lambda: chain.from_iterable(text.lines() for text in texts), column)


def _members(path: Path) -> dict[zipfile.Path, int]:
    """The files in a ZIP, with their sizes. They are read where they are, and never unpacked to disk."""
    try:
        archive = zipfile.ZipFile(path)
        check_unpacked_size(archive, path.stat().st_size)
        damaged = archive.testzip()
    except Exception as error:  # each way to compress or encrypt has errors of its own
        raise ValueError(f"{path} cannot be read as a ZIP file: {error}. Unpack it first.") from error
    if damaged:
        raise ValueError(f"{damaged} in {path} is damaged. Export it again.")
    members = {zipfile.Path(archive, each.filename): each.file_size for each in archive.infolist()}
    return {file: size for file, size in members.items() if file.is_file() and not file.name.startswith(".")}


def _read(file: File, size: int, column: str | None, encoding: str | None) -> Grid:
    name, suffix = str(file), file.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return from_excel(file.read_bytes(), name, column)
    text = TextFile(file, encoding)

    if suffix == ".xml" or _XML.match(text.start):
        _check_document(name, size)
        return _from_xml(file)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text.start):
        if _JSON_LINES.match(text.start) or not text.start.strip():
            return from_json_lines(name, text.lines, column)
        _check_document(name, size)
        return from_json(name, "".join(text.lines(MAX_DOCUMENT)), column)
    if research.is_triplets(text.start):
        return _from_reviews(list(research.read_triplets(text.lines(), name)))
    layout = research.token_layout(text.start)
    if layout and not column:
        return _from_reviews(list(research.read_tokens(text.lines(), layout, name)))
    return from_delimited(name, text.start, text.lines, column, plain=suffix == ".txt")


def _check_document(name: str, size: int) -> None:
    if size > MAX_DOCUMENT:
        raise ValueError(f"{name} is over the limit of {MAX_DOCUMENT:,} bytes. Save it as CSV or JSON Lines.")


def _from_xml(file: File) -> Grid:
    if not isinstance(file, Path):
        raise ValueError(f"{file} is XML inside a ZIP file. Unpack it first.")
    sentences = [[id, node.findtext("text") or ""] for id, node in read_sentences(file)]
    return Grid("xml", lambda: enumerate(sentences), ["id", "text"])


def _from_reviews(reviews: list[Review]) -> Grid:
    rows = [(number, [review.text]) for number, review in enumerate(reviews, 1)]
    return Grid("research", lambda: rows, ["text"], reviews)
