"""Write files_1/ and files_1.json here: what each command stores, and what is read from it.

They were written with commit 16689e5 on PYTHONPATH. Never renew them. files_1/reviews.csv and
files_1/labels.csv are the inputs, and are model-written.
"""

import json
from contextlib import chdir
from pathlib import Path

from absa_utils import read_labels
from absa_utils.app.cli import main
from absa_utils.app.files.output import read_aspects
from absa_utils.app.saving import model_id
from absa_utils.app.themes import assign_themes

HERE = Path(__file__).resolve().parent
COMMANDS = [
    "analyze reviews.csv --out aspects.csv",
    "analyze reviews.csv --out aspects.xlsx",
    "analyze reviews.csv --out aspects.jsonl",
    "suggest reviews.csv --out sheet.xlsx",
    "themes aspects.csv --out themes.csv",
    "score labels.csv --model ../format_3 --out scores.csv",
]


def labels_in(name):
    return [[r.text, [[a.term, a.span, a.sentiment] for a in r.aspects]] for r in read_labels(name)]


def write():
    for command in COMMANDS:
        assert main(command.split()) == 0
    aspects = read_aspects("aspects.csv")
    themed = assign_themes(aspects, "themes.csv")
    answers = {
        "labels": {name: labels_in(name) for name in ("labels.csv", "sheet.xlsx", "aspects.csv")},
        "aspects": json.loads(aspects.to_json(orient="records")),
        "themes": dict(zip(themed["aspect"], themed["theme"], strict=True)),
        "model_ids": {f"format_{n}": model_id(HERE / f"format_{n}") for n in (1, 2, 3)},
    }
    (HERE / "files_1.json").write_text(json.dumps(answers, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with chdir(HERE / "files_1"):
        write()
