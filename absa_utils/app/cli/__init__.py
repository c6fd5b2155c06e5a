"""The `absa` command. Each subcommand imports what it needs, so that --help answers at once."""

import argparse
import atexit
import gc
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from absa_utils.app.cli import analysis, labelling_loop, reporting


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}. See `{self.prog} --help`.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="absa", description="Find what reviews praise and complain about.")
    commands = parser.add_subparsers(dest="command", required=True)
    for group in (analysis, reporting, labelling_loop):
        group.add_commands(commands)
    prefetch = commands.add_parser("prefetch", help="download all data and models, to work offline later")
    prefetch.set_defaults(run=_prefetch)
    return parser


def _prefetch(args: argparse.Namespace) -> None:
    from absa_utils.support.prefetch import prefetch

    prefetch()


def show_warnings_as_notes() -> None:
    """One line each, with no file name or source line."""

    def show(message: Warning | str, *_: object, **__: object) -> None:
        print(f"note: {message}", file=sys.stderr)

    warnings.showwarning = show


def _collect_garbage_rarely() -> None:
    """torch and transformers make a million lasting objects. Searching those would slow a short job."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    _collect_garbage_rarely()
    with warnings.catch_warnings():
        show_warnings_as_notes()
        try:
            args.run(args)
        except KeyboardInterrupt:
            message = "Stopped."
            if args.command == "analyze":
                message += " Run the same command to go on from here."
            print(message, file=sys.stderr)
            return 130
        except (ValueError, TypeError, OSError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        except (RuntimeError, MemoryError) as error:  # torch: out of memory, or a device that is not there
            print(f"error: {type(error).__name__}: {error}".splitlines()[0], file=sys.stderr)
            return 1
    return 0
