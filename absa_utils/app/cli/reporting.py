"""`absa themes` and `absa report`."""

import argparse
from typing import Any

from absa_utils.app.cli.options import path


def add_commands(commands: Any) -> None:
    themes = commands.add_parser("themes", help="group the aspects by meaning, in a table to edit")
    themes.set_defaults(run=_themes)
    themes.add_argument("aspects", type=path, help="a file from `absa analyze`")
    themes.add_argument("--out", type=path, required=True, help="a .csv or .xlsx file")

    report = commands.add_parser("report", help="write one HTML page on what was praised and criticised")
    report.set_defaults(run=_report)
    report.add_argument("aspects", type=path, help="a file from `absa analyze`")
    report.add_argument("--out", type=path, required=True, help="the .html file")
    report.add_argument("--themes", type=path, help="a file from `absa themes` (default: find them afresh)")
    report.add_argument("--by", metavar="COLUMN", help="compare products, branches or months")
    report.add_argument("--rating", metavar="COLUMN", help="the column that holds the stars")
    report.add_argument("--scores", type=path, help="a file from `absa score --out`, about the same model")
    report.add_argument("--keep-duplicates", action="store_true", help="count repeated reviews every time")


def _themes(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, read_aspects, write_aspects
    from absa_utils.app.themes import find_themes

    check_output(args.out, [args.aspects])
    if args.out.exists():
        raise FileExistsError(f"{args.out} exists, and may hold your edits. Choose another name.")
    themes = find_themes(read_aspects(args.aspects))
    write_aspects(themes, args.out)
    print(f"Wrote {len(themes):,} terms to {args.out}. Edit their themes at will, for `absa report`.")


def _report(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, read_aspects
    from absa_utils.app.report import write_report

    check_output(args.out, [args.aspects], (".html", ".htm"))
    options = {name: vars(args)[name] for name in ("themes", "by", "rating", "scores", "keep_duplicates")}
    write_report(read_aspects(args.aspects), args.out, **options)
    print(f"Wrote the report to {args.out}")
