"""From the rows that `analyze` wrote to the reviews that a report counts."""

import re

import pandas as pd

from absa_utils.app.files.headers import key
from absa_utils.app.validation import has_words

OURS = [
    "review_index",
    "start",
    "end",
    "aspect",
    "sentiment",
    "confidence",
    "aspect_confidence",
    "implied",
    "overall_verdict",
]
LONG = 7  # words. Two people may write the same "Good product", but hardly the same seven words.
_ID = re.compile(r"(review|reviewer|response|respondent|submission|comment|ticket|order|customer|user)?id")


def own_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """The reviews file again, as text: one row for each `review_index`, without the model's answers."""
    rows = frame.drop_duplicates("review_index").set_index("review_index")
    return rows.drop(columns=OURS, errors="ignore").astype("string").fillna("")


def column(given: pd.DataFrame, name: str) -> pd.Series:
    """The cells of the column that the user means by `name`."""
    spelled = {key(str(each)): each for each in given}
    if name in given:
        spelled[key(name)] = name
    # `analyze` puts "input_" before a name that it uses itself, such as "model".
    for wanted in (f"input_{name}", name):
        if key(wanted) in spelled:
            return given[spelled[key(wanted)]].str.strip()
    raise ValueError(f"The reviews have no column {name!r}, only {', '.join(map(repr, given))}.")


def account_for(given: pd.DataFrame, keep_duplicates: bool) -> pd.DataFrame:
    """What becomes of each row of the reviews file. `review` is the row that it is counted under."""
    text = given["text"]
    position = given.index.to_series()
    first_equal_row = position.groupby([given[name] for name in given]).transform("first")
    first_equal_text = position.groupby(text).transform("first")

    is_long = text.str.split().map(len) >= LONG
    review = position.mask(_has_id(given), first_equal_row)
    review = review.mask(is_long, first_equal_text)
    repeated = review != position
    duplicate = repeated & (first_equal_row != position)
    return pd.DataFrame(
        {
            "review": position if keep_duplicates else review,
            "empty": ~text.map(has_words).astype(bool),
            "duplicate": duplicate,
            "copy": repeated & ~duplicate,
        }
    )


def _has_id(given: pd.DataFrame) -> pd.Series:
    """Whether each row says whose answer it is. Only then can a short answer be known for a duplicate."""
    found = pd.Series(False, given.index)
    for name in given:
        if not _ID.fullmatch(key(str(name)).replace(" ", "")):
            continue
        filled = given[name].str.strip() != ""
        texts_per_id = given[filled].groupby(name)["text"].nunique()
        if (texts_per_id == 1).mean() > 0.9:  # or it is the id of a product
            found |= filled.astype(bool)
    return found
