"""`absa analyze`."""

import argparse
import warnings
from collections.abc import Iterator
from typing import Any

from absa_utils.app.cli.options import (
    add_encoding_option,
    add_model_options,
    choose_adapter,
    counted,
    load_analyzer,
    path,
)


def add_commands(commands: Any) -> None:
    analyze = commands.add_parser("analyze", help="write the aspects and sentiments of a file of reviews")
    analyze.set_defaults(run=_analyze)
    analyze.add_argument("reviews", type=path, help="CSV, TSV, Excel, JSON, JSON Lines, text or SemEval XML")
    analyze.add_argument("--out", type=path, required=True, help="a .csv, .tsv, .xlsx or .jsonl file")
    analyze.add_argument("--aspects", metavar="A,B", help="ask about these aspects instead of finding them")
    analyze.add_argument("--report", type=path, metavar="HTML", help="also write a report, by theme")
    analyze.add_argument("--column", metavar="NAME", help="the column that holds the reviews")
    add_encoding_option(analyze)
    add_model_options(analyze)


def _analyze(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, read_aspects
    from absa_utils.app.resumable import analyze_file
    from absa_utils.app.saving import model_id
    from absa_utils.app.validation import InputWarning

    aspects = _named_aspects(args.aspects)
    check_output(args.out, [args.reviews])
    if args.report:
        check_output(args.report, [args.reviews], (".html", ".htm"))
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # analyze_file gives these notes
        adapter = choose_adapter(args, _texts(args))

    count = analyze_file(
        args.reviews,
        args.out,
        lambda: load_analyzer(args, adapter),
        aspects=aspects,
        column=args.column,
        model_id=model_id(args.model, adapter),
        encoding=args.encoding,
    )
    print(f"Wrote the aspects of {counted(count, 'review')} to {args.out}")
    if args.report:
        from absa_utils.app.report import write_report

        write_report(read_aspects(args.out), args.report)
        print(f"Wrote the report to {args.report}")


def _named_aspects(typed: str | None) -> list[str] | None:
    if typed is None:
        return None
    names = [name.strip() for name in typed.split(",") if name.strip()]
    if not names:
        raise ValueError("--aspects names no aspect. Write it like --aspects price,service.")
    return list(dict.fromkeys(names))


def _texts(args: argparse.Namespace) -> Iterator[str]:
    from absa_utils.app.files.table import Table

    table = Table(args.reviews, args.column, args.encoding)
    for chunk in table.chunks():
        yield from chunk[table.text]
