"""CPU time and peak memory of the file readers, with no model, on the shop reviews and on ten times as many.

    python benchmarks/reading.py [--copies 1 10]

Each measurement is a process of its own, start-up included. Needs Linux or macOS.
"""

import argparse
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd
from long_job import RESULTS, cost, hardware

from absa_utils.app.files.output import write_aspects
from absa_utils.app.files.table import Table
from absa_utils.support.downloads import fetch
from absa_utils.support.storage import atomic

READ = "import sys, absa_utils; absa_utils.read_reviews(sys.argv[1])"
LABELS = "import sys, absa_utils; absa_utils.read_labels(sys.argv[1])"
JOB = """
import sys, pandas
from absa_utils.app.resumable import analyze_file

class NoModel:
    def analyze(self, texts, aspects, progress):
        return pandas.DataFrame({"review_index": range(len(texts)), "text": texts})

analyze_file(sys.argv[1], sys.argv[1] + ".out.csv", NoModel())
"""
TASKS = {
    **{f"read {suffix}": (READ, f"reviews.{suffix}") for suffix in ("csv", "tsv", "jsonl", "json", "xlsx")},
    "read labels": (LABELS, "labels.csv"),
    "analyze csv": (JOB, "reviews.csv"),
}


def prepare(folder: Path, copies: int) -> int:
    """Write the reviews in each format, and a label for each. Returns the number of rows."""
    reviews = pd.concat(list(Table(fetch("reviews/laptop_shop_reviews.csv")).chunks()) * copies)
    for suffix in ("csv", "tsv", "jsonl", "xlsx"):
        write_aspects(reviews, folder / f"reviews.{suffix}")
    reviews.to_json(folder / "reviews.json", orient="records", force_ascii=False)
    texts = [f"Screen {i}: {text}" for i, text in enumerate(reviews["review"])]
    labels = pd.DataFrame({"text": texts, "aspect": "Screen", "sentiment": "neutral", "start": 0})
    write_aspects(labels, folder / "labels.csv")
    return len(reviews)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the file readers, with no model.")
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10], help="of the shop reviews")
    parser.add_argument("--out", type=Path, default=RESULTS.with_name("reading.json"))
    args = parser.parse_args()

    runs = []
    for copies in args.copies:
        # The files are made elsewhere, as a child's peak memory starts at its parent's.
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as elsewhere:
            rows = elsewhere.submit(prepare, Path(folder), copies).result()
            for task, (program, name) in TASKS.items():
                taken = cost("-W", "ignore", "-c", program, f"{folder}/{name}")
                del taken["wall_seconds"]
                runs.append({"task": task, "rows": rows, **taken})
    with atomic(args.out) as scratch:
        scratch.write_text(json.dumps({"hardware": hardware(), "runs": runs}, indent=2) + "\n")
    print(pd.DataFrame(runs).to_string(index=False))


if __name__ == "__main__":
    main()
