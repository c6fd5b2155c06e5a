"""Measure whether the analyzer's answers survive rewrites that keep the meaning, and score its verdicts.

python benchmarks/robustness.py

The lines in benchmarks/written/ are model-written and model-labelled, and no adapter is trained on them.
"""

import json
from pathlib import Path

from absa_utils import Analyzer, read_reviews
from absa_utils.app.model.marked_lines import OVERALL, corpus_lines, parse
from absa_utils.app.saving import SHIPPED
from absa_utils.reviews import Review
from absa_utils.support.downloads import fetch
from absa_utils.support.paths import outputs_folder
from absa_utils.support.storage import atomic, sha256

WRITTEN = corpus_lines(folder=Path(__file__).with_name("written"))
IN_FRONT = "My sister asked me to write down what I thought, so I sat down on Sunday to do that. "


def answers(analyzer: Analyzer, texts: list[str], skipped: int = 0) -> list[set[tuple]]:
    """Each text's (start, end, sentiment), as if its first `skipped` characters were not there."""
    found: list[set[tuple]] = [set() for _ in texts]
    for row in analyzer.analyze(texts).dropna(subset="start").itertuples():
        found[row.review_index].add((row.start - skipped, row.end - skipped, row.sentiment))
    return found


def percent(hits: list[bool]) -> dict[str, float]:
    return {"percent": round(100 * sum(hits) / len(hits), 1), "of": len(hits)}


def rewrites(analyzer: Analyzer) -> dict[str, dict]:
    texts = read_reviews(fetch("dmaste/home_dev.txt"))
    usual = answers(analyzer, texts)
    rewritten = {
        "in upper case": answers(analyzer, [text.upper() for text in texts]),
        "in lower case": answers(analyzer, [text.lower() for text in texts]),
        "after a neutral sentence": answers(analyzer, [IN_FRONT + text for text in texts], len(IN_FRONT)),
    }
    return {
        f"Real reviews with the same answers {name}": percent(
            [a == b for a, b in zip(usual, found, strict=True)]
        )
        for name, found in rewritten.items()
    }


def contrasts(analyzer: Analyzer) -> dict[str, dict]:
    """The lines come in threes, and the first aspect of the first keeps its sentiment in the others."""
    reviews = [parse(line) for line in WRITTEN["contrasts"]]
    kept = [review.aspects[0] for review in reviews[::3]]
    names = ("as first written", "with the other aspects reversed", "with opposite aspects added")
    figures = {}
    for i, name in enumerate(names):
        found = analyzer.classify([review.text for review in reviews[i::3]], [aspect.term for aspect in kept])
        right = [a.sentiment == answer for a, answer in zip(kept, found["sentiment"], strict=True)]
        figures[f"Written sentences with the right sentiment, {name}"] = percent(right)
    return figures


def labelled_verdict(review: Review) -> str:
    passed = {str(each.sentiment) for each in review.categories if each.term == OVERALL}
    return "mixed" if len(passed) > 1 else "".join(passed)


def verdicts(analyzer: Analyzer) -> dict[str, dict]:
    reviews = [parse(line) for line in WRITTEN["verdicts"]]
    found = analyzer.analyze([review.text for review in reviews]).drop_duplicates("review_index")
    given = found["overall_verdict"].fillna("")
    right = [labelled_verdict(review) == answer for review, answer in zip(reviews, given, strict=True)]
    return {"Written reviews with the right `overall_verdict`": percent(right)}


def main() -> None:
    analyzer = Analyzer(adapter="english")
    figures = rewrites(analyzer) | contrasts(analyzer) | verdicts(analyzer)
    record = json.dumps({"adapter_sha256": sha256(SHIPPED), "figures": figures}, indent=2)
    with atomic(outputs_folder() / "benchmarks" / "robustness.json") as scratch:
        scratch.write_text(record + "\n", encoding="utf-8")
    print(record)


if __name__ == "__main__":
    main()
