"""What several subcommands share."""

import argparse
from pathlib import Path
from typing import Any

import absa_utils


def path(text: str) -> Path:
    return Path(text).expanduser()


def add_model_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--model", type=path, help="a folder from `absa fit` (default: the shipped model)")
    command.add_argument("--device", help="cpu, cuda, cuda:1 or mps (default: the fastest there is)")


def load_analyzer(args: argparse.Namespace) -> Any:
    if args.model:
        return absa_utils.Analyzer.load(args.model, device=args.device)
    return absa_utils.Analyzer(device=args.device)
