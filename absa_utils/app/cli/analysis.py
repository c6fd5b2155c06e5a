"""`absa analyze`."""

import argparse
from typing import Any

from absa_utils.app.cli.options import add_model_options, load_analyzer, path


def add_commands(commands: Any) -> None:
    analyze = commands.add_parser("analyze", help="write the aspects and sentiments of a file of reviews")
    analyze.set_defaults(run=_analyze)
    analyze.add_argument("reviews", type=path, help="CSV, TSV, Excel, JSON, JSON Lines, text or SemEval XML")
    analyze.add_argument("--out", type=path, required=True, help="a .csv, .tsv, .xlsx or .jsonl file")
    analyze.add_argument("--aspects", metavar="A,B", help="ask about these aspects instead of finding them")
    analyze.add_argument("--report", type=path, metavar="HTML", help="also write a report, by theme")
    analyze.add_argument("--column", metavar="NAME", help="the column that holds the reviews")
    add_model_options(analyze)


def _analyze(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, read_aspects
    from absa_utils.app.resumable import analyze_file
    from absa_utils.app.saving import model_id

    aspects = None
    if args.aspects is not None:
        aspects = list(dict.fromkeys(filter(None, map(str.strip, args.aspects.split(",")))))
        if not aspects:
            raise ValueError("--aspects names no aspect. Write it like --aspects price,service.")
    if args.report:
        check_output(args.report, [args.reviews], (".html", ".htm"))
    count = analyze_file(
        args.reviews, args.out, lambda: load_analyzer(args), aspects, args.column, model_id(args.model)
    )
    print(f"Wrote the aspects of {count:,} review{'s' * (count != 1)} to {args.out}")
    if args.report:
        from absa_utils.app.report import write_report

        write_report(read_aspects(args.out), args.report)
        print(f"Wrote the report to {args.report}")
