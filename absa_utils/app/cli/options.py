"""What several subcommands share."""

import argparse
import heapq
import random
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import absa_utils


def path(text: str) -> Path:
    return Path(text).expanduser()


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def add_encoding_option(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--encoding", metavar="NAME", help="the input's, such as cp1250 (default: detect it)"
    )


def add_model_options(command: argparse.ArgumentParser, saved: bool = True) -> None:
    """`saved` says whether the command can use a model from `absa fit`."""
    either = command.add_mutually_exclusive_group()
    if saved:
        either.add_argument(
            "--model", type=path, help="a folder from `absa fit` (default: the shipped model)"
        )
    either.add_argument(
        "--adapter",
        metavar="english|multilingual|FILE",
        help="read every review with this one (default: choose by language)",
    )
    command.add_argument("--device", help="cpu, cuda, cuda:1 or mps (default: the fastest there is)")


def adapter_for(texts: Iterable[str]) -> str | None:
    """The shipped adapter for a whole file. None lets each review go by its own language."""
    from absa_utils.app.model.languages import SAMPLE, mostly_foreign

    dice = random.Random(0)
    sample = heapq.nsmallest(SAMPLE, texts, key=lambda _: dice.random())  # never holds the whole file
    if not mostly_foreign(sample):
        return None
    print("note: Most of these texts are not English, so the multilingual model reads all.", file=sys.stderr)
    return "multilingual"


def choose_adapter(args: argparse.Namespace, texts: Iterable[str]) -> str | None:
    """What the user named or, if they named neither a model nor an adapter, what suits the texts."""
    if args.model or args.adapter:
        return args.adapter
    return adapter_for(texts)


def load_analyzer(args: argparse.Namespace, adapter: str | None) -> Any:
    if args.model:
        return absa_utils.Analyzer.load(args.model, device=args.device)
    return absa_utils.Analyzer(adapter=adapter, device=args.device)
