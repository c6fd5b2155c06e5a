"""Pass over what is not the review, and mend what was garbled before it reached us."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import ftfy

# An adapter's file names the edition of the words and passages that it learnt from, and always reads that.
# So a saved model keeps its answers. Edition 1 keeps letter case, passes over less, and knows only spaces.
EDITION = 2

_BLOCK_TAGS = r"</?(?:br|p|div|li|[uo]l|h[1-6r]|t[rdh]|table)\b[^<>]{0,300}>"
_INLINE_TAGS = r"</?(?:[abiu]|em|strong|span|img|font|input|video)(?:\s[^<>=]*=[^<>]{0,999})?/?>"
_INVISIBLE = r"[\u200b\u200e\u200f\ufe0f\ufeff\U0001f3fb-\U0001f3ff]|(?<!\w)[\u200c\u200d]"

_LINE_BREAK = re.compile(rf"\r|\\[rn]|(?i:{_BLOCK_TAGS})")
_MARKUP = re.compile(
    rf"(?i:{_INLINE_TAGS})|\[\[[A-Z]+:[^\]]{{0,300}}\]\]|https?://[^\s<]+|\\t|&nbsp;|{_INVISIBLE}"
)
# In a mail, the quoted lines follow a line such as "On 2 March, Support wrote:", in any language.
_QUOTED_MAIL = re.compile(
    r"^(?:On [^\n]{0,200}\n)?[^\n>]{0,200}(?:\d{4}|\d:\d\d|@|wrote)[^\n]{0,200}:"
    r"\s{1,9}(?:(?:>|&gt;)[^\n]*\s{0,9})+",
    re.MULTILINE,
)
# Other mail programs put a header above the earlier mail, and do not mark its lines.
_EARLIER_MAIL = re.compile(
    r"^(?:-+ ?Original Message ?-+"
    r"|From: [^\n]*\n\s{0,9}(?:Sent|Date): "
    r"|On [^\n]{0,200}\d[^\n]{0,200}\n?[^\n]{0,100}wrote: *$).*",
    re.MULTILINE | re.DOTALL,
)
_TRANSLATION_MARK = "(Translated by Google)"
_ORIGINAL = re.compile(r"\(Original\).*", re.DOTALL)
_UNTICKED = re.compile(r"(?:[☐🔲]|(?<!\S)\[ \])[^\n☐🔲☑☒✅✔✓\[]*")
_TICK = re.compile(r"[☑☒✅✔✓]|\[[xX]\]")
_CHUNK = re.compile(r"[^ \n]{1,200} ?|[ \n]")


@dataclass(frozen=True)
class Cleaned:
    text: str
    origin: Sequence[int]  # for each position in `text`, and for its end: the position in the review


def clean(review: str, edition: int = EDITION) -> Cleaned:
    """The writer's own words. What is passed over becomes white space of the same length."""
    if edition == 1:
        return _clean_as_edition_1(review)
    mended = _mend(review)
    text = _blank(_LINE_BREAK, mended.text, "\n")
    text = _blank(_MARKUP, text)
    if "\n" in text.strip():
        text = _blank(_QUOTED_MAIL, text, "\n")
        text = _without_earlier_mail(text)
    if _TRANSLATION_MARK in text:
        text = _blank(_ORIGINAL, text)
        text = text.replace(_TRANSLATION_MARK, " " * len(_TRANSLATION_MARK))
    if _UNTICKED.search(text):
        text = _blank(_UNTICKED, text)
        text = _blank(_TICK, text)
    return Cleaned(text, mended.origin)


def _clean_as_edition_1(review: str) -> Cleaned:
    """What an adapter of the first edition passes over: markup, and all but the translation."""
    text = _blank(_LINE_BREAK, review, "\n")
    text = _blank(_MARKUP, text)
    before, mark, translation = text.partition(_TRANSLATION_MARK)
    if mark:
        text = " " * len(before + mark) + _blank(_ORIGINAL, translation)
    return Cleaned(text, range(len(review) + 1))


def _blank(pattern: re.Pattern[str], text: str, filler: str = " ") -> str:
    return pattern.sub(lambda found: filler * len(found[0]), text)


def _without_earlier_mail(text: str) -> str:
    """A header with nothing above it belongs to the review itself."""
    for header in _EARLIER_MAIL.finditer(text):
        if text[: header.start()].strip():
            return text[: header.start()].ljust(len(text))
    return text


def _mend(review: str) -> Cleaned:
    """Turn "doesnâ€™t" back into "doesn’t", and note where each character came from."""
    if review.isascii() or not ftfy.badness.is_bad(review):
        return Cleaned(review, range(len(review) + 1))
    text = ""
    origin: list[int] = []
    for chunk in _CHUNK.finditer(review):
        mended = ftfy.fix_encoding(chunk[0])
        text += mended
        matcher = SequenceMatcher(None, chunk[0], mended, autojunk=False)
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            size = new_end - new_start
            origin += [chunk.start() + old_start + i * (old_end - old_start) // size for i in range(size)]
    return Cleaned(text, [*origin, len(review)])
