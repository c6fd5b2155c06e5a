"""`absa themes` and `absa report`."""

import argparse
import codecs
from pathlib import Path
from typing import Any

from absa_utils.app.cli.options import add_encoding_option, path


def add_commands(commands: Any) -> None:
    themes = commands.add_parser("themes", help="group the aspects by meaning, in a table to edit")
    themes.set_defaults(run=_themes)
    themes.add_argument("aspects", type=path, help="a file from `absa analyze`")
    themes.add_argument("--out", type=path, required=True, help="a .csv or .xlsx file")
    add_encoding_option(themes)

    report = commands.add_parser("report", help="write one HTML page on what was praised and criticised")
    report.set_defaults(run=_report)
    report.add_argument("aspects", type=path, help="a file from `absa analyze`")
    report.add_argument("--out", type=path, required=True, help="the .html file")
    report.add_argument("--themes", type=path, help="a file from `absa themes` (default: find them afresh)")
    report.add_argument(
        "--by",
        metavar="COLUMN",
        action="append",
        help="compare products or branches, or follow dates over time; give it twice for both",
    )
    order = report.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="03/04/2025 is 3 April")
    order.add_argument(
        "--month-first", action="store_const", const=False, dest="day_first", help="03/04/2025 is 4 March"
    )
    report.add_argument("--rating", metavar="COLUMN", help="the column that holds the stars")
    report.add_argument("--scores", type=path, help="a file from `absa score --out`, about the same model")
    report.add_argument("--keep-duplicates", action="store_true", help="count repeated reviews every time")
    report.add_argument(
        "--quotes",
        type=_count,
        metavar="N",
        help="quote at most N reviews for each theme and side, and no others (default: all)",
    )
    add_encoding_option(report)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _themes(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, read_aspects, write_aspects
    from absa_utils.app.themes import find_themes

    check_output(args.out, [args.aspects])
    if args.out.exists():
        raise FileExistsError(f"{args.out} exists, and may hold your edits. Choose another name.")
    themes = find_themes(read_aspects(args.aspects, args.encoding))
    write_aspects(themes, args.out)
    print(f"Wrote {len(themes):,} terms to {args.out}. Edit their themes at will, for `absa report`.")


def _report(args: argparse.Namespace) -> None:
    import pandas as pd

    from absa_utils.app.files.output import check_output, read_aspects
    from absa_utils.app.files.table import Table
    from absa_utils.app.report import write_report

    check_output(args.out, [args.aspects], (".html", ".htm"))
    themes = args.themes
    if themes and _encoding_of(themes, args.encoding):
        themes = pd.concat(Table(themes, "aspect", args.encoding).chunks())
    write_report(
        read_aspects(args.aspects, _encoding_of(args.aspects, args.encoding)),
        args.out,
        themes=themes,
        by=args.by,
        rating=args.rating,
        scores=args.scores,
        keep_duplicates=args.keep_duplicates,
        quotes=args.quotes,
        day_first=args.day_first,
    )
    print(f"Wrote the report to {args.out}")


def _encoding_of(file: Path, encoding: str | None) -> str | None:
    """The report has two inputs and one --encoding. It is not for a file that is as we wrote it."""
    if encoding is None or file.suffix.lower() == ".jsonl":
        return None
    with file.open("rb") as stream:
        marked_as_utf8 = stream.read(3) == codecs.BOM_UTF8
    return None if marked_as_utf8 else encoding
