"""How far the corpus's labels agree with a second, blind labelling of a random sample of its lines.

Both sets of labels are a model's. The second saw only the texts, their domains and the guide.
"""

import pandas as pd
from sklearn.metrics import cohen_kappa_score

from absa_utils.app.model.marked_lines import OVERALL, parse
from absa_utils.metrics import match_scores
from absa_utils.support.paths import ROOT


def main() -> None:
    sample = pd.read_csv(ROOT / "outputs" / "benchmarks" / "blind_labels.csv")
    first, second = (sample[column].map(parse) for column in ("corpus", "blind"))
    print(f"{len(sample)} lines")
    print(f"terms: F1 {match_scores([r.spans for r in first], [r.spans for r in second])['f1']:.1f}")
    pairs: dict[str, list[tuple]] = {"sentiments of shared terms": [], "verdicts": [], "questions": []}
    for both in zip(first, second, strict=True):
        ours, theirs = ({a.span: a.sentiment for a in review.aspects} for review in both)
        pairs["sentiments of shared terms"] += [(ours[span], theirs[span]) for span in ours.keys() & theirs]
        verdicts = (sorted({a.sentiment for a in r.categories if a.term == OVERALL}, key=str) for r in both)
        pairs["verdicts"].append(tuple(map(str, verdicts)))
        answers = ([a.sentiment for a in review.categories if a.term != OVERALL] for review in both)
        pairs["questions"] += zip(*answers, strict=True)
    for name, labels in pairs.items():
        same, kappa = sum(a == b for a, b in labels), cohen_kappa_score(*zip(*labels, strict=True))
        print(f"{name}: {same} of {len(labels)} the same, kappa {kappa:.2f}")


if __name__ == "__main__":
    main()
