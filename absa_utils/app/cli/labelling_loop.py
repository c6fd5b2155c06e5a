"""`absa suggest`, `absa fit` and `absa score`."""

import argparse
from itertools import takewhile
from typing import Any

import absa_utils
from absa_utils.app.cli.options import (
    adapter_for,
    add_encoding_option,
    add_model_options,
    choose_adapter,
    counted,
    load_analyzer,
    path,
)

UNFINISHED = 10  # so many texts with no aspect at the end of a sheet are unlikely to be chance


def add_commands(commands: Any) -> None:
    suggest = commands.add_parser("suggest", help="write the reviews most worth labelling, with our answers")
    suggest.set_defaults(run=_suggest)
    suggest.add_argument("reviews", type=path, help="a file of reviews, as for analyze")
    suggest.add_argument("--out", type=path, required=True, help="the .xlsx or .csv file to correct")
    suggest.add_argument("--n", type=int, default=32, help="how many reviews (default: 32)")
    suggest.add_argument(
        "--check", type=path, metavar="FILE", help="also write a blank sheet of other reviews, to score on"
    )
    suggest.add_argument(
        "--check-n", type=int, default=100, metavar="N", help="how many on that sheet (default: 100)"
    )
    suggest.add_argument("--seed", type=int, default=0, help="another seed gives other reviews (default: 0)")
    suggest.add_argument("--column", metavar="NAME", help="the column that holds the reviews")
    add_encoding_option(suggest)
    add_model_options(suggest)

    fit = commands.add_parser("fit", help="learn from a few labelled reviews, and save a model")
    fit.set_defaults(run=_fit)
    fit.add_argument("labels", type=path, help="a table with the columns text, aspect and sentiment")
    fit.add_argument("--out", type=path, required=True, help="the folder for the model")
    fit.add_argument("--seed", type=int, default=0, help="the random seed (default: 0)")
    fit.add_argument(
        "--incomplete", action="store_true", help="the labels leave aspects out: train the sentiment only"
    )
    add_encoding_option(fit)
    add_model_options(fit, saved=False)

    score = commands.add_parser("score", help="say how good a model is on a labels file")
    score.set_defaults(run=_score)
    score.add_argument("labels", type=path, help="labels that list every aspect of their texts")
    score.add_argument("--out", type=path, help="also write the scores to this .csv file, for `absa report`")
    add_encoding_option(score)
    add_model_options(score)


def _suggest(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import write_aspects
    from absa_utils.app.files.table import Table
    from absa_utils.app.labelling import check_sheet, suggest, with_lead_in
    from absa_utils.app.resumable import note_lead_in

    _check_sheet_names(args)
    table = Table(args.reviews, args.column, args.encoding)
    texts = [text for chunk in table.chunks() for text in chunk[table.text]]
    note_lead_in(table)

    # The check sheet is drawn first. What the suggestions leave over would be easier than the file is.
    held_out = []
    if args.check:
        check = check_sheet(texts, args.check_n, args.seed, spare=args.n)
        held_out = check["text"].tolist()
    analyzer = load_analyzer(args, choose_adapter(args, texts))
    sheet = suggest(texts, analyzer, args.n, args.seed, avoid=held_out, lead_in=table.lead_in, progress=True)

    write_aspects(with_lead_in(sheet, table.lead_in), args.out)
    suggested = counted(sheet["text"].nunique(), "text")
    print(f"Wrote {suggested} to {args.out}. Correct its rows, then pass it to `absa fit`.")
    if args.check:
        write_aspects(with_lead_in(check, table.lead_in), args.check)
        others = counted(len(held_out), "other text")
        print(f"Wrote {others} to {args.check}. Label them, then pass it to `absa score`.")


def _check_sheet_names(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output

    if args.check and args.check.resolve() == args.out.resolve():
        raise ValueError("--out and --check name the same file. Each sheet needs its own.")
    for sheet in filter(None, [args.out, args.check]):
        check_output(sheet, [args.reviews])
        if sheet.exists():
            raise FileExistsError(f"{sheet} exists, and may hold your corrections. Choose another name.")


def _fit(args: argparse.Namespace) -> None:
    from absa_utils.app.saving import check_destination

    labels = absa_utils.read_labels(args.labels, encoding=args.encoding)
    check_destination(args.out)
    analyzer = absa_utils.Analyzer(adapter=args.adapter, device=args.device)
    analyzer.fit(labels, seed=args.seed, complete=not args.incomplete)
    analyzer.save(args.out)
    print(f"Saved the model in {args.out}")


def _score(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, write_aspects
    from absa_utils.app.labelling import compare, verdict
    from absa_utils.app.saving import model_id, read_manifest
    from absa_utils.app.validation import note

    if args.out:
        check_output(args.out, [args.labels], (".csv",))
    labels = absa_utils.read_labels(args.labels, encoding=args.encoding)
    blank = len(list(takewhile(lambda review: not review.aspects, reversed(labels))))
    if UNFINISHED <= blank < len(labels):
        labels = labels[:-blank]
        note(f"The last {blank:,} texts have no aspect. They are left out, as the sheet looks unfinished.")
    if args.model and "trained_on" not in read_manifest(args.model):
        note(f"{args.model} is too old to list its training texts, so they cannot be left out.")

    adapter = args.adapter or adapter_for(review.text for review in labels)
    analyzers = {model_id(adapter=adapter): absa_utils.Analyzer(adapter=adapter, device=args.device)}
    if args.model:
        analyzers[model_id(args.model)] = absa_utils.Analyzer.load(args.model, device=args.device)
    table = compare(labels, analyzers)

    shown = table.drop(columns=["texts", "left_out"]).dropna(axis="columns", how="all")
    print(shown.to_string(index=False, na_rep=""))
    print(f"Percentage points on {counted(table['texts'].iloc[0], 'text')}. low to high is a 95% interval.")
    if args.model:
        print(verdict(table))
    if args.out:
        write_aspects(table, args.out)
