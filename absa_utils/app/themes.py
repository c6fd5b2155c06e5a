"""Group aspect terms into themes by their meaning, and read the themes back after a user's edits."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import normalize

from absa_utils.app.files.headers import key
from absa_utils.app.files.table import Source, Table
from absa_utils.app.validation import note
from absa_utils.reviews import SENTIMENTS
from absa_utils.support.checkpoints import MINILM

SEEDS, ROUNDS = 100, 3  # rare terms are many and noisy, so they may join a theme but not shape it
ALIKE, NEAR = 0.38, 0.45  # the mean likeness at which two groups merge, and that at which a term joins one
USES, USE_WEIGHT = 20, 0.75  # how many of a common term's uses are read, and their weight beside the term's
# "this kettle", but not "at this price"
_THIS = re.compile(r"(?<!\bat )(?<!\bin )(?<!\bfor )(?<!within )(?<!under )\bthis (\w+)")


def find_themes(frame: pd.DataFrame) -> pd.DataFrame:
    """A row per term in `analyze`'s table: the `aspect`, its `theme`, and how many `reviews` use it.

    A theme is named after its commonest term. Aspects that the user named stay as they are.
    """
    frame = checked(frame)
    mentions = _mentions(frame).drop_duplicates(["term", "review_index"])
    table = mentions["term"].value_counts().rename("reviews").rename_axis("aspect").reset_index()
    table = table.sort_values(["reviews", "aspect"], ascending=[False, True])
    asked = frame.groupby("review_index")["aspect"].nunique() == frame["aspect"].nunique()
    wholes = set(pointed_at(frame["text"].dropna().drop_duplicates()))  # "laptop hinge" is about the hinge
    terms = np.array(
        [" ".join(w for w in term.split() if w not in wholes) for term in table["aspect"]], object
    )
    labels, parts = np.arange(len(terms)), np.flatnonzero(terms != "")
    if len(parts) > 1 and not (asked.all() and len(asked) > 1):
        uses = [_uses(term, mentions) for term in table["aspect"].iloc[parts[: 2 * SEEDS]]]
        labels[parts] = parts[_group(_vectors(list(terms[parts]), uses))]
    table.insert(1, "theme", table["aspect"].groupby(labels).transform("first"))
    size = table.groupby("theme")["reviews"].transform("sum")
    order = table.assign(size=-size).sort_values(["size", "theme"], kind="stable").index
    return table.loc[order].reset_index(drop=True)


def pointed_at(texts: pd.Series) -> list[str]:
    """The words that many reviewers put after "this", commonest first: their words for the product itself."""
    pointed = Counter(word for text in texts for word in set(_THIS.findall(text.casefold())))
    return [word for word, count in pointed.most_common() if count >= max(5, len(texts) / 100)]


def _uses(term: str, mentions: pd.DataFrame) -> list[str]:
    """The term with four words on either side, from a few of the reviews that use it."""
    texts = mentions.loc[mentions["term"] == term, "text"].dropna().drop_duplicates()
    splits = [_term(text).partition(term) for text in texts.sample(frac=1, random_state=0)[:USES]]
    return [" ".join([*a.split()[-4:], term, *b.split()[:4]]) for a, found, b in splits if found] or [term]


def _vectors(terms: list[str], uses: list[list[str]]) -> np.ndarray:
    """Their dot product is the likeness of two terms, and of their `uses`. The commonest terms come first."""
    from absa_utils.app.model.embeddings import (
        Embedder,  # torch is slow to import, and a themes file needs none
    )

    embed = Embedder(MINILM)
    vectors = _apart(embed(terms))
    # "screen quality" and "quality of screen" are about the screen: lean on that word, if it is common.
    common = {term: i for i, term in enumerate(terms[: 2 * SEEDS])}
    words = [term.rpartition(" of ")[2].split() for term in terms]
    topics = [next((common[word] for word in row if word in common), i) for i, row in enumerate(words)]
    # Only its uses show that a "fan" is about heat. A few are a poor guide, so they count for little.
    used, trust = np.zeros_like(vectors), np.array([[len(row) / (len(row) + 5)] for row in uses])
    each = np.split(embed([use for row in uses for use in row]), np.cumsum(list(map(len, uses)))[:-1])
    used[: len(uses)] = trust * _apart(np.array([row.mean(axis=0) for row in each]))
    return np.hstack([normalize(vectors + vectors[topics] / 2), USE_WEIGHT**0.5 * used])


def _apart(vectors: np.ndarray) -> np.ndarray:
    """Take away what they all share, or only part of it where a few are a poor guide to that."""
    return normalize(vectors - vectors.sum(axis=0) / (len(vectors) + 3))


def _group(vectors: np.ndarray) -> np.ndarray:
    """Cluster the commonest terms, let the others join their nearest, and do so again with what is left."""
    labels, left = np.arange(len(vectors)), np.arange(len(vectors))
    clusters = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=2 - ALIKE
    )
    for _ in range(ROUNDS):
        if len(left) < 2:
            break
        seeds, left = left[:SEEDS], left[SEEDS:]
        labels[seeds] = seeds[clusters.fit_predict(2 - vectors[seeds] @ vectors[seeds].T)]
        likeness = vectors[left] @ vectors[seeds].T
        joins = likeness.max(axis=1) > NEAR
        labels[left[joins]] = labels[seeds[likeness[joins].argmax(axis=1)]]
        left = left[~joins]
    return labels


def read_themes(source: Source) -> dict[str, str]:
    """The theme of each term, in lower case. An empty theme leaves its terms out of the report."""
    table = read_columns(source, ["aspect", "theme"])
    table = table.assign(aspect=table["aspect"].map(_term)).query("aspect != ''")
    table["theme"] = table["theme"].str.strip().groupby(table["theme"].map(_term)).transform("first")
    table = table.drop_duplicates()
    if len(twice := table[table.duplicated("aspect", keep=False)]):
        rows = ", ".join(f"row {row}: {term!r} in {theme!r}" for row, term, theme in twice[:20].itertuples())
        raise ValueError(f"A term can have one theme only. Delete one row of each pair: {rows}.")
    return dict(zip(table["aspect"], table["theme"], strict=True))


def assign_themes(frame: pd.DataFrame, themes: Source | None) -> pd.DataFrame:
    """The rows that have an aspect and a sentiment, with their `theme`. Without `themes`, they are found."""
    mentions = _mentions(frame)
    if themes is None:
        try:
            themes = find_themes(frame)
        except OSError:  # a saved analyzer works offline, and so must its report
            note(f"Could not load {MINILM}, so each term is a theme of its own. Try `absa prefetch`.")
            return mentions.assign(theme=mentions["term"])
    theme = read_themes(themes)
    if missing := sorted(set(mentions["term"]) - set(theme)):
        note(f"The themes lack {len(missing):,} of the terms, such as {missing[0]!r}. Each is its own theme.")
    return mentions.assign(theme=[theme.get(term, term) for term in mentions["term"]])


def checked(frame: pd.DataFrame) -> pd.DataFrame:
    """`analyze`'s table, which may have been corrected by hand, or pasted together with another."""
    if missing := {"review_index", "text", "aspect", "sentiment"} - set(frame):
        raise ValueError(f"This table has no column {min(missing)!r}. Pass what `analyze` wrote.")
    sentiment = frame["sentiment"].astype("string").fillna("").map(_term)
    if unknown := set(sentiment) - {*SENTIMENTS, "not mentioned", "conflict", ""}:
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


def _mentions(frame: pd.DataFrame) -> pd.DataFrame:
    mentions = frame[frame["sentiment"].isin(SENTIMENTS) & frame["aspect"].notna()]
    return mentions.assign(term=[_term(aspect) for aspect in mentions["aspect"]])
