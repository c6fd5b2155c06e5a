"""From the rows that `analyze` wrote to the reviews and mentions that a report counts."""

from functools import cache

import pandas as pd
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from absa_utils.app.files.headers import key
from absa_utils.app.validation import has_words

OURS = "review_index start end aspect sentiment confidence aspect_confidence implied overall_verdict".split()  # noqa: SIM905
LONG = 7  # words. Two people may write the same "Good product", but hardly the same seven words.


def list_reviews(
    frame: pd.DataFrame, by: str | None, rating: str | None, keep_duplicates: bool
) -> pd.DataFrame:
    """One row per row of the reviews file. `review` is the `review_index` that it is counted under."""
    rows = frame.drop_duplicates("review_index").set_index("review_index")
    given = rows.drop(columns=OURS, errors="ignore").astype("string").fillna("")
    text, index = given["text"], rows.index.to_series()
    same_row = index.groupby([given[name] for name in given]).transform("first")
    review = index.groupby(text).transform("first").where(text.str.split().map(len) >= LONG, same_row)
    return pd.DataFrame(
        {
            "review": index if keep_duplicates else review,
            "text": text,
            "empty": ~text.map(has_words).astype(bool),
            "duplicate": same_row != index,
            "copy": (review != index) & (same_row == index),
            "foreign": text.isin([each for each in text.unique() if _foreign(each)]),
            "verdict": rows.reindex(columns=["overall_verdict"]).astype("string").fillna("").iloc[:, 0],
            "segment": _segments(_column(given, by)) if by else "",
            "stars": _stars(_column(given, rating)) if rating else float("nan"),
        }
    )


@cache
def _languages() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _foreign(text: str) -> bool:
    """Only where one other language stands out, since two words of English fit many languages."""
    if not has_words(text) or (text.isascii() and len(text.split()) < 2):
        return False
    language, chance = _languages().classify(text.lower())
    other = language not in ("en", "zxx") and chance > 0.25  # zxx is "no language"
    return other and dict(_languages().rank(text.lower()))["en"] < 0.02


def _column(given: pd.DataFrame, name: str) -> pd.Series:
    """`analyze` puts "input_" before a name that it uses itself, such as "model"."""
    keys = {key(str(each)): each for each in given} | ({key(name): name} if name in given else {})
    if (found := keys.get(key(f"input_{name}"), keys.get(key(name)))) is None:
        raise ValueError(f"The reviews have no column {name!r}, only {', '.join(map(repr, given))}.")
    return given[found].str.strip()


def _segments(cells: pd.Series) -> pd.Series:
    """Dates become months."""
    filled = cells[cells != ""]
    if len(filled) and filled.str.match(r"\d\d?[/.-]\d\d?[/.-]\d{4}").all():
        raise ValueError(f"Write the dates in {cells.name!r} year first (2025-01-31), not {filled.iloc[0]}.")
    return (cells.str[:7] if filled.str.match(r"\d{4}-\d\d-\d\d").all() else cells).replace("", "(blank)")


def _stars(cells: pd.Series) -> pd.Series:
    """The number in 4, "4,5", "4/5" or "4.0 out of 5 stars"."""
    number = cells.str.extract(r"(?i)^(-?\d+(?:[.,]\d\d?)?)\s*(?:(?:/|of|out of)\s*\d+)?\s*(?:stars?)?$")[0]
    if number.isna().all():
        raise ValueError(f"The column {cells.name!r} holds no ratings, such as 4 or 4/5.")
    return number.str.replace(",", ".").astype(float)
