"""Read the written reviews that the adapter learns from. corpus/GUIDE.md explains their marks."""

import re
from collections.abc import Iterable
from pathlib import Path

from absa_utils.reviews import Aspect, Review

CORPUS = Path(__file__).parents[2] / "corpus"
LANGUAGES = CORPUS / "languages"  # a file for each language but English
OVERALL = "overall"  # the category that holds a verdict on the thing as a whole
SIGNS = {"+": "positive", "-": "negative", "0": "neutral", "?": "not mentioned"}
_MARK = re.compile(r"\[([^][{}|]+)\|([-+0])\]| ?\{([-+])\}| ?\{([^][{}|]+)\|([-+0?])\}")


def corpus_lines(without: Iterable[str] = (), folder: Path = CORPUS) -> dict[str, list[str]]:
    """The marked lines of each domain."""
    files = {path.stem: path for path in sorted(folder.glob("*.txt"))}
    if unknown := set(without) - set(files):
        raise ValueError(f"The corpus has no domain {', '.join(sorted(unknown))}.")
    texts = {domain: path.read_text("utf-8-sig") for domain, path in files.items() if domain not in without}
    return {domain: [line for line in text.splitlines() if line.strip()] for domain, text in texts.items()}


def parse(line: str) -> Review:
    """Marked terms become `aspects`. Questions and verdicts become `categories`."""
    marked = re.sub(" ?¶ ?", "\n", line)
    text, aspects, categories, position = "", [], [], 0
    for mark in _MARK.finditer(marked):
        term, sign, verdict, asked, answer = mark.groups()
        text += marked[position : mark.start()]
        if term:
            aspects.append(Aspect(term, (len(text), len(text) + len(term)), SIGNS[sign]))
            text += term
        else:
            categories.append(Aspect(asked or OVERALL, None, SIGNS[answer or verdict]))
        position = mark.end()
    text += marked[position:]
    if re.search(r"[][{}]", text):
        raise ValueError(f"A mark in this line is not like [term|+], {{+}} or {{aspect|?}}: {line}")
    return Review("", text, tuple(aspects), tuple(categories))
