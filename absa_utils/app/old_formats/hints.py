"""How much a run of nouns looks like an aspect, before any label has been seen.

Two kinds of hint add up: what the term means, and the words around it. The word lists are general
English and name no product or domain.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from absa_utils.app.model.embeddings import Embedder
from absa_utils.candidates import parts_of_speech, words_of
from absa_utils.reviews import Review

JUDGED = "quality price service design size performance features material appearance speed comfort component"
NOT_JUDGED = (
    "time day week month year hour minute night morning today moment "  # when
    "city town street home country world "  # where
    "friend family wife husband son daughter mother people person everyone guy kid "  # who
    "thing way lot bit kind part reason fact point idea stuff something nothing end case "  # vague
    "problem issue complaint mistake surprise disappointment pleasure experience review opinion star choice "
    "luck thanks pros cons "  # the verdict
    "product item purchase brand company model place store business"  # the whole
)
# Taggers take these for names when they are capitalised, as in "Superb Display".
OPINIONS = (
    "good great nice best better superb super awesome excellent amazing perfect fantastic decent average "
    "overall worth bad worst poor terrible awful horrible"
)
POINTERS = ("this", "these", "my", "our", "a", "an")  # "this phone", "my sister", "a week"

# Without spaCy's tagger, a word takes the class whose examples it is closest to.
CLASSES = {
    "NOUN": "table engine window garden button letter bottle door quality price teacher wheel camera bread",
    "ADJ": "good bad great awful nice terrible excellent poor big small cold slow fast cheap bright loud",
    "VERB": "bought loved tried goes comes makes broke arrived looks recommend think want works feels took",
    "ADV": "really extremely quickly definitely simply totally highly finally easily absolutely pretty",
}


@dataclass
class Hinted:
    """One sentence's noun runs, as (first word, last word + 1), and each run's points."""

    runs: list[tuple[int, int]]
    points: np.ndarray


def hints(
    sentences: Sequence[Review], embed: Embedder, spacy_model: str | None, wholes: Sequence[str] = ()
) -> list[Hinted]:
    """`wholes` are the reviewers' words for the product itself. A term loses points for resembling one."""
    words = [[word.lower() for word in words_of(sentence)] for sentence in sentences]
    tags = parts_of_speech(sentences, spacy_model) if spacy_model else _guess_tags(words, embed)
    opinions = dict.fromkeys(OPINIONS.split(), "ADJ")
    tags = [list(map(opinions.get, *pair)) for pair in zip(words, tags, strict=True)]
    runs = [_runs(*each) for each in zip(sentences, words, tags, strict=True)]
    terms = [
        s.text[s.words[a][0] : s.words[b - 1][1]].lower()
        for s, row in zip(sentences, runs, strict=True)
        for a, b in row
    ]
    vectors = embed(terms)
    near, far = vectors @ _vectors(embed, JUDGED).T, vectors @ _vectors(embed, NOT_JUDGED).T
    points = 4 * (near.max(axis=1) - far.max(axis=1)) + 8 * (near.mean(axis=1) - far.mean(axis=1))
    if wholes:
        points -= 6 * np.maximum((vectors @ embed(wholes).T).max(axis=1) - 0.5, 0)
    meaning = iter(points)
    return [
        Hinted(row, np.array([next(meaning) + grammar_points(w, t, *run) for run in row]))
        for w, t, row in zip(words, tags, runs, strict=True)
    ]


def grammar_points(words: Sequence[str], tags: Sequence[str], first: int, stop: int) -> float:
    before = first - 1
    while before >= 0 and tags[before] in ("ADJ", "ADV"):
        before -= 1
    opener, opener_tag = (words[before], tags[before]) if before >= 0 else (",", "")
    follower, follower_tag = (words[stop], tags[stop]) if stop < len(words) else ("", "")
    listed = opener in ("and", "but", ",")
    return (
        1.0 * (opener == "the")
        + 1.0 * (follower_tag == "AUX")  # "the hinge is"
        + 0.5 * listed
        + 0.5 * (before < first - 1 and opener not in POINTERS)  # "awful hinge"
        - 0.5 * (opener in POINTERS or opener_tag == "NUM")
        - 1.0 * (follower == "of")  # "a couple of"
        - 1.0 * any(character.isdigit() for word in words[first:stop] for character in word)
        - 0.5 * (tags[stop - 1] == "PROPN")
    )


def _runs(sentence: Review, words: list[str], tags: list[str]) -> list[tuple[int, int]]:
    """PATE's noun runs, kept whole across a hyphen ("USB-C port") and an -ing word ("USB charging port")."""
    noun = [
        tag in ("NOUN", "PROPN") and any(map(str.isalpha, word))
        for word, tag in zip(words, tags, strict=True)
    ]
    for i in range(1, len(words) - 1):
        tight = sentence.words[i - 1][1] + 1 == sentence.words[i + 1][0]
        if words[i] == "-" and tight and noun[i + 1]:
            noun[i - 1] = noun[i] = True
        if words[i].endswith("ing") and words[i] not in STOP_WORDS and noun[i - 1] and noun[i + 1]:
            noun[i] = True
    runs = stretches(np.array(noun, dtype=bool))
    # "The port wobbles." A sentence that opens like this has a verb, which taggers take for a plural.
    if (
        runs
        and words[0] in ("the", "my")
        and not {"VERB", "AUX"} & set(tags[runs[0][1] :] + tags[: runs[0][0]])
    ):
        first, stop = runs[0]
        runs[0] = (first, stop - (stop - first > 1 and words[stop - 1].endswith("s")))
    return runs


def stretches(chosen: np.ndarray) -> list[tuple[int, int]]:
    """Each run of True, as (first, last + 1)."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _guess_tags(words: list[list[str]], embed: Embedder) -> list[list[str]]:
    vocabulary = sorted({word for row in words for word in row if word.isalpha() and word not in STOP_WORDS})
    centres = np.array([_vectors(embed, examples).mean(axis=0) for examples in CLASSES.values()])
    closeness = embed(vocabulary) @ centres.T - (centres**2).sum(axis=1) / 2
    known = {
        word: list(CLASSES)[best] for word, best in zip(vocabulary, closeness.argmax(axis=1), strict=True)
    }
    known |= dict.fromkeys(("is", "are", "was", "were", "'s"), "AUX") | dict.fromkeys(("very", "so"), "ADV")
    tags = [[known.get(word, "NUM" if word[0].isdigit() else "X") for word in row] for row in words]
    for row, guessed in zip(words, tags, strict=True):
        for i in range(1, len(row)):
            if guessed[i] == "NOUN" and row[i - 1] in ("i", "we", "you", "it", "they", "to", "n't", "will"):
                guessed[i] = "VERB"
            if guessed[i] == "NOUN" and guessed[i - 1] == "AUX":
                guessed[i] = "ADJ"
    return tags


@lru_cache(maxsize=8)
def _vectors(embed: Embedder, words: str) -> np.ndarray:
    return embed(words.split())
