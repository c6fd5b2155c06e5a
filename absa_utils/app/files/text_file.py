"""Lines of text from a file. chardet names the encoding, and what might come out garbled is refused."""

import codecs
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

import chardet
import ftfy

from absa_utils.app.validation import note

File: TypeAlias = Path | zipfile.Path
MAX_LINE = 5_000_000  # characters in a line or a cell
_SAMPLE, _START = 50_000_000, 500_000  # bytes that the encoding is told from, and the format
_UNDECODED = re.compile("[\udc80-\udcff]")  # how Python's "surrogateescape" marks a byte
# A Mac's quotes, dashes and dots come out as capitals, where no writer puts one: "doesnÕt", "goodÉ".
_FROM_A_MAC = re.compile(r"[a-z][ÉÊÐÑÒ-ÕŽ](?![a-z]{3})")

_UNASKED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CODE_PAGES = (  # those that Excel saves CSV files in
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "cp949", "gb18030", "big5", "mac_roman", "mac_cyrillic", "cp850"),
)


class TextFile:
    """A text file: its `start`, and its `lines` as often as they are asked for."""

    def __init__(self, file: File, encoding: str | None) -> None:
        with file.open("rb") as stream:
            sample = stream.read(_SAMPLE)
        chosen = encoding or _guess(sample, _UNASKED)
        if not chosen or file.suffix.lower() == ".rtf":
            raise ValueError(f"{file} is not a text file or an .xlsx workbook. Save it as .xlsx or CSV.")
        try:
            codec = codecs.lookup(chosen).name
            self.encoding = "utf-8-sig" if codec in ("ascii", "utf-8") else codec
            self.start = sample[:_START].decode(self.encoding, "ignore").removeprefix("\ufeff")
        except LookupError:
            raise ValueError(f"{chosen!r} is not an encoding. Try utf-8, cp1252 or mac_roman.") from None
        self.file = file
        if sample.startswith(codecs.BOM_UTF8) and self.encoding != "utf-8-sig":
            raise ValueError(
                f"{file} is marked as UTF-8, and {chosen} would garble it. Leave out --encoding."
            )
        if not encoding and not self.encoding.startswith("utf"):
            _refuse_unless_western(file, sample)
            note(f"{file} is not UTF-8, and is read as Windows-1252. --encoding (encoding=) names another.")

    def lines(self, limit: int = MAX_LINE) -> Iterator[str]:
        number = 0
        try:
            with self.file.open(encoding=self.encoding, errors="surrogateescape", newline="") as stream:
                for number, line in enumerate(iter(partial(stream.readline, limit + 1), ""), 1):
                    if len(line) > limit:
                        where = f"Line {number} of {self.file}"
                        raise ValueError(f"{where} is over the limit of {limit:,} characters.")
                    if _UNDECODED.search(line):
                        raise self._refusal(f"Line {number}")
                    yield line.removeprefix("\ufeff") if number == 1 else line
        except UnicodeError as error:
            raise self._refusal(f"The text after line {number}") from error

    def _refusal(self, where: str) -> ValueError:
        return ValueError(
            f"{where} of {self.file} is not {self.encoding.removesuffix('-sig')}. Retype it, or name the "
            "file's encoding with --encoding (encoding= in Python). Excel's Western CSV is cp1252."
        )


def _guess(sample: bytes, choices: tuple[str, ...]) -> str | None:
    return chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=choices)["encoding"]


def _refuse_unless_western(file: File, sample: bytes) -> None:
    """Any bytes can be read as Windows-1252, with no error, even where that garbles them."""
    accented = {number: line for number, line in enumerate(sample.splitlines(), 1) if not line.isascii()}
    as_utf_8 = ((number, line.decode(errors="surrogateescape")) for number, line in accented.items())
    first = next((number for number, line in as_utf_8 if _UNDECODED.search(line)), 1)

    western = (line.decode("cp1252", "replace") for line in accented.values())
    if any(ftfy.fix_encoding(line) != line for line in western if "\ufffd" not in line):
        raise ValueError(
            f"Line {first} of {file} is not UTF-8, though other text in the file is. Retype that line, "
            "or name one encoding for the whole file with --encoding (encoding= in Python)."
        )
    # Amid much plain English, chardet says Western whatever the few accents are. So ask about those alone.
    lines = b"\n".join(accented.values())
    lines = lines.replace(b"\xa0", b" ")  # a no-break space is common, and would be taken for a letter
    likelier = _guess(lines, _CODE_PAGES) or "cp1252"
    if likelier.lower() in ("cp1252", "windows-1252") and _FROM_A_MAC.search(
        lines.decode("cp1252", "replace")
    ):
        likelier = "mac_roman"
    if lines.decode(likelier, "replace") != lines.decode("cp1252", "replace"):
        raise ValueError(
            f"Line {first} of {file} is not UTF-8. The file may be in {likelier}: if so, pass --encoding "
            f"{likelier} (encoding= in Python). Excel's Western CSV is cp1252. Or save it as CSV UTF-8."
        )
