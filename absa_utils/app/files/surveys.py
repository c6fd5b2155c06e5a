"""What survey tools add to a table: further header rows, and questions that set an answer's sentiment."""

import re
from itertools import zip_longest
from typing import NamedTuple

from absa_utils.app.files.grid import Row
from absa_utils.app.files.headers import key

_IMPORT_ID = re.compile(r'\s*\{\s*"ImportId"')
_FREE_TEXT_ID = re.compile(r'"QID\d+_TEXT"')
_QUALTRICS_FIELDS = {"startdate", "enddate", "recordeddate", "responseid", "responsetype"}
_OPEN_ENDED = "openendedresponse"


class Survey(NamedTuple):
    """The header of a survey's export. Each list has an entry for each column."""

    last_row: int
    names: list[str]
    questions: list[str]
    free_text: list[bool]


def find_survey(head: list[Row]) -> Survey | None:
    if len(head) < 2:
        return None
    return _qualtrics(head) or _survey_monkey(head)


def _qualtrics(head: list[Row]) -> Survey | None:
    """Short names, then the questions, then in a CSV file a row of {"ImportId": ...}."""
    names, (second_row, second) = head[0][1], head[1]
    for number, cells in head[1:3]:
        if any(map(_IMPORT_ID.match, cells)):
            questions = names if number == second_row else second
            return Survey(number, names, questions, [bool(_FREE_TEXT_ID.search(cell)) for cell in cells])

    # A workbook has no third row. Its second one spells out the names: "Start Date" under StartDate.
    for name, question in zip(names, second, strict=False):
        is_field = key(name) == key(question) or name == "V1"
        if is_field and name != question and key(question) in _QUALTRICS_FIELDS:
            return Survey(second_row, names, second, [])
    return None


def _survey_monkey(head: list[Row]) -> Survey | None:
    """The questions, then the kind or part of each. A question with parts stands above the first alone."""
    (_, first), (number, second) = head[:2]
    columns = list(zip_longest(first, second, fillvalue=""))
    free_text = [key(part) == _OPEN_ENDED for _, part in columns]
    tool_ids = [part for name, part in columns if key(name) in ("respondentid", "collectorid")]
    if not any(free_text) and tool_ids != ["", ""]:
        return None

    names, questions, question = [], [], ""
    for name, part in columns:
        question = name.strip() or question
        is_part = part.strip() and key(part) not in (_OPEN_ENDED, "response")
        questions.append(f"{question} - {part}" if is_part else name)
        names.append(name if name.strip() else questions[-1])
    return Survey(number, names, questions, free_text)


_THINGS = r"( (reviews?|comments?|feedback|points?|aspects?|things?|parts?))?( text)?"
_DISLIKED_NAME = re.compile(
    r"(review )?(cons?|dislike[sd]?|negatives?|worst|downsides?|drawbacks?|disadvantages?|weaknesses"
    rf"|(areas? (for|of) |suggest(ed|ions for) )?improvements?){_THINGS}"
)
_LIKED_NAME = re.compile(rf"(review )?(pros?|like[sd]?|positives?|best|advantages?|strengths){_THINGS}")
_ASKS_FOR_THINGS = re.compile(
    r"\b(what|which|why|anything|something|things?)\b|\b(how|where) (can|could) we\b"
)
_DISLIKED_QUESTION = re.compile(
    r"\b(dislike[sd]?|hated?|worst|disappoint\w*|frustrat\w*|annoy\w*|wrong|improve[sd]?|cons"
    r"|(do|done|be|been) better|least( favou?rite| liked?| enjoy(ed)?)?"
    r"|(not|didnt|dont)( you)? (like|enjoy|go well|work well))\b"
)
_LIKED_QUESTION = re.compile(
    r"\b(you (most |really |particularly |especially )?(like|love|enjoy|appreciate)(d|ed)?"
    r"|favou?rite|best (things?|parts?)|(went|worked|works|do|did|doing) well|pros)\b"
)
_INVITES_BOTH = re.compile(r"\b((best|good|right) (and|or)|or not|comments?|feedback|think|thoughts)\b")
_WISH = re.compile(r"\b(would you (most )?(like|love)|like to|at least)\b")
_LEAST = re.compile(r"\b(like|enjoy)(d|ed)?\b.*\bleast\b")


def lead_in(question: str) -> str:
    """The words that a name or question puts before each answer: "Disliked:", "Liked:" or nothing."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", question))
    words = " ".join(re.findall(r"[^\W\d_]+", spaced.lower()))
    if _DISLIKED_NAME.fullmatch(words):
        return "Disliked:"
    if _LIKED_NAME.fullmatch(words):
        return "Liked:"
    if not _ASKS_FOR_THINGS.search(words) or _INVITES_BOTH.search(words):  # as "Did you like it?" does
        return ""

    words = _WISH.sub("", words)
    if _LEAST.search(words) and not re.search(r"\b(most|best)\b", words):
        return "Disliked:"
    disliked = _DISLIKED_QUESTION.search(words)
    liked = _LIKED_QUESTION.search(_DISLIKED_QUESTION.sub("", words))
    if disliked and not liked:
        return "Disliked:"
    if liked and not disliked:
        return "Liked:"
    return ""
