"""Group aspect terms into themes by their meaning, and read the themes back after a user's edits."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from absa_utils.app.files.headers import key
from absa_utils.app.files.table import Source, Table
from absa_utils.app.model.encoders import encoder_for, load_encoder
from absa_utils.app.model.plurals import word_forms
from absa_utils.app.model.terms import COMMON, group_terms
from absa_utils.app.validation import note
from absa_utils.reviews import SENTIMENTS

USES = 20  # how many of a common term's uses are read
AROUND, LONGEST = 4, 40  # the words on each side of a use, and the most characters that they may fill


def find_themes(frame: pd.DataFrame) -> pd.DataFrame:
    """A row per term in `analyze`'s table: the `aspect`, its `theme`, and how many `reviews` use it.

    A theme is named after its commonest term. Aspects that the user named stay as they are.
    """
    frame = checked(frame)
    mentions = _mentions(frame).drop_duplicates(["term", "review_index"])
    table = mentions["term"].value_counts().rename("reviews").rename_axis("aspect").reset_index()
    table = table.sort_values(["reviews", "aspect"], ascending=[False, True])
    table.insert(1, "theme", table["aspect"])

    found = ~table["aspect"].isin(_named_terms(frame))
    terms = table.loc[found, "aspect"]
    if len(terms) > 1:
        embed = load_encoder(encoder_for(mentions["text"].dropna()))
        uses = [_uses(term, mentions) for term in terms.iloc[:COMMON]]
        groups = group_terms(list(terms), uses, embed)
        table.loc[found, "theme"] = terms.groupby(groups).transform("first")

    table["size"] = table.groupby("theme")["reviews"].transform("sum")
    table = table.sort_values(["size", "theme", "reviews", "aspect"], ascending=[False, True, False, True])
    return table.drop(columns="size").reset_index(drop=True)


def _named_terms(frame: pd.DataFrame) -> set[str]:
    """The aspects that the user asked about. Only those can be implied, or not mentioned."""
    rows = frame[frame["aspect"].notna()]
    terms = rows["aspect"].map(_term)
    per_review = terms.groupby(rows["review_index"]).nunique()
    in_every_review = len(per_review) == frame["review_index"].nunique()
    if in_every_review and (per_review == terms.nunique()).all():
        return set(terms)
    asked = rows["sentiment"] == "not mentioned"
    if "implied" in rows:
        asked |= rows["implied"].isin([True])
    return set(terms[asked])


def _uses(term: str, mentions: pd.DataFrame) -> list[str]:
    """The term with a few words on either side, from some of the reviews that use it."""
    texts = mentions.loc[mentions["term"] == term, "text"].dropna().drop_duplicates()
    uses = []
    for text in texts.sample(frac=1, random_state=0).iloc[:USES]:
        before, found, after = _term(text).partition(term)
        if found:
            before = " ".join(before.split()[-AROUND:])
            after = " ".join(after.split()[:AROUND])
            uses.append(f"{before[-LONGEST:]} {term} {after[:LONGEST]}".strip())
    return uses or [term]


def commonest_spellings(terms: Iterable[str]) -> dict[str, str]:
    """For each spelling, the commonest of those that differ from it only in case, spacing or number."""
    commonest: dict[str, str] = {}  # by form, in lower case
    spellings = {}
    for spelling, _ in Counter(terms).most_common():
        name = commonest.get(_term(spelling), " ".join(spelling.split()))
        spellings[spelling] = name
        for form in word_forms(_term(spelling)):
            commonest.setdefault(form, name)
    return spellings


def read_themes(source: Source) -> dict[str, str]:
    """The theme of each term, in lower case. An empty theme leaves its terms out of the report."""
    table = read_columns(source, ["aspect", "theme"])
    table["aspect"] = table["aspect"].map(_term)
    table = table[table["aspect"] != ""]
    spellings = table["theme"].str.strip().groupby(table["theme"].map(_name))
    table = table.assign(theme=spellings.transform("first")).drop_duplicates()

    twice = table[table.duplicated("aspect", keep=False)]
    if len(twice):
        rows = ", ".join(f"row {row}: {term!r} in {theme!r}" for row, term, theme in twice[:20].itertuples())
        raise ValueError(f"A term can have one theme only. Delete one row of each pair: {rows}.")
    return dict(zip(table["aspect"], table["theme"], strict=True))


def assign_themes(frame: pd.DataFrame, themes: Source | None) -> pd.DataFrame:
    """The rows that have an aspect and a sentiment, with their `theme`. Without `themes`, they are found."""
    mentions = _mentions(frame)
    if themes is None:
        try:
            found = find_themes(frame)
        except OSError:  # a saved analyzer works offline, and so must its report
            encoder = encoder_for(mentions["text"].dropna())
            note(f"Could not load {encoder}, so each term is a theme of its own. Try `absa prefetch`.")
            return mentions.assign(theme=mentions["term"].map(commonest_spellings(mentions["term"])))
        return mentions.assign(theme=mentions["term"].map(found.set_index("aspect")["theme"]))

    theme_of = _with_other_forms(read_themes(themes))
    missing = [term for term in mentions["term"] if term not in theme_of]
    if missing:
        count = len(set(missing))
        note(f"The themes lack {count:,} of the terms, such as {min(missing)!r}. Each is its own theme.")
    theme_of |= commonest_spellings(missing)
    return mentions.assign(theme=[theme_of[term] for term in mentions["term"]])


def _with_other_forms(listed: dict[str, str]) -> dict[str, str]:
    """A term that the file lacks still has a place if it is a theme's name, or a listed term's plural."""
    names = {_name(theme): theme for theme in listed.values() if theme}
    theme_of = names | listed
    for term, theme in list(theme_of.items()):
        for form in word_forms(term):
            theme_of.setdefault(form, theme)
    return theme_of


def checked(frame: pd.DataFrame) -> pd.DataFrame:
    """`analyze`'s table, which may have been corrected by hand, or pasted together with another."""
    missing = {"review_index", "text", "aspect", "sentiment"} - set(frame)
    if missing:
        raise ValueError(f"This table has no column {min(missing)!r}. Pass what `analyze` wrote.")
    sentiment = frame["sentiment"].astype("string").fillna("").map(_term)
    unknown = set(sentiment) - {*SENTIMENTS, "not mentioned", "conflict", ""}
    if unknown:
        raise ValueError(f"The sentiment {min(unknown)!r} is not one of {', '.join(SENTIMENTS)}.")
    index = frame.groupby(["review_index", "text"], sort=False, dropna=False).ngroup()
    return frame.assign(review_index=index, sentiment=sentiment).reset_index(drop=True)


def read_columns(source: Source, names: list[str]) -> pd.DataFrame:
    """These columns of a table, as text, however their names are spelled."""
    table = Table(source, names[0])
    spelled = {key(name): name for name in reversed(table.columns)}
    if missing := [name for name in names if key(name) not in spelled]:
        raise ValueError(f"{table.name} has no column {missing[0]!r}. It needs {', '.join(names)}.")
    cells = pd.concat([pd.DataFrame(columns=table.columns), *table.chunks()])
    return cells[[spelled[key(name)] for name in names]].set_axis(names, axis=1)


def _term(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def _name(theme: str) -> str:
    """What two spellings of one theme's name share."""
    return _term(unicodedata.normalize("NFKC", theme)).rstrip(" .")


def _mentions(frame: pd.DataFrame) -> pd.DataFrame:
    mentions = frame[frame["sentiment"].isin(SENTIMENTS) & frame["aspect"].notna()]
    return mentions.assign(term=[_term(aspect) for aspect in mentions["aspect"]])
