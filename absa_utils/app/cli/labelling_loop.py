"""`absa suggest`, `absa fit` and `absa score`."""

import argparse
from typing import Any

import absa_utils
from absa_utils.app.cli.options import add_model_options, load_analyzer, path


def add_commands(commands: Any) -> None:
    fit = commands.add_parser("fit", help="learn from a few labelled reviews, and save a model")
    fit.set_defaults(run=_fit)
    fit.add_argument("labels", type=path, help="a table with the columns text, aspect and sentiment")
    fit.add_argument("--out", type=path, required=True, help="the folder for the model")
    fit.add_argument("--seed", type=int, default=0, help="the random seed (default: 0)")
    fit.add_argument(
        "--incomplete", action="store_true", help="the labels leave aspects out: train the sentiment only"
    )
    fit.add_argument("--device", help="cpu, cuda, cuda:1 or mps (default: the fastest there is)")

    suggest = commands.add_parser("suggest", help="write the reviews most worth labelling, with our answers")
    suggest.set_defaults(run=_suggest)
    suggest.add_argument("reviews", type=path, help="a file of reviews, as for analyze")
    suggest.add_argument("--out", type=path, required=True, help="the .xlsx or .csv file to correct")
    suggest.add_argument("--n", type=int, default=32, help="how many reviews (default: 32)")
    suggest.add_argument("--seed", type=int, default=0, help="another seed gives other reviews (default: 0)")

    score = commands.add_parser("score", help="say how good a model is on a labels file")
    score.set_defaults(run=_score)
    score.add_argument("labels", type=path, help="labels that list every aspect, and were not trained on")
    score.add_argument("--out", type=path, help="also write the scores to this .csv file, for `absa report`")

    suggest.add_argument("--column", metavar="NAME", help="the column that holds the reviews")
    add_model_options(suggest)
    add_model_options(score)


def _fit(args: argparse.Namespace) -> None:
    from absa_utils.app.saving import check_destination

    labels = absa_utils.read_labels(args.labels)
    check_destination(args.out)
    analyzer = absa_utils.Analyzer(device=args.device)
    analyzer.fit(labels, seed=args.seed, complete=not args.incomplete).save(args.out)
    print(f"Saved the model in {args.out}")


def _suggest(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, write_aspects
    from absa_utils.app.labelling import suggest

    check_output(args.out, [args.reviews])
    if args.out.exists():
        raise FileExistsError(f"{args.out} exists, and may hold your corrections. Choose another name.")
    sheet = suggest(
        absa_utils.read_reviews(args.reviews, args.column), load_analyzer(args), args.n, args.seed
    )
    write_aspects(sheet, args.out)
    print(
        f"Wrote {sheet['text'].nunique()} texts to {args.out}. Correct its rows, then pass it to `absa fit`."
    )


def _score(args: argparse.Namespace) -> None:
    from absa_utils.app.files.output import check_output, write_aspects
    from absa_utils.app.labelling import compare
    from absa_utils.app.saving import model_id

    if args.out:
        check_output(args.out, [args.labels], (".csv",))
    labels, analyzers = absa_utils.read_labels(args.labels), {model_id(args.model): load_analyzer(args)}
    if args.model:
        analyzers[model_id()] = absa_utils.Analyzer(device=args.device)
    table = compare(labels, analyzers)
    print(table.to_string(index=False))
    print("Percentage points. low to high is a 95% interval. The shipped model has seen none of your labels.")
    if args.out:
        write_aspects(table, args.out)
