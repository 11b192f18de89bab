"""The ``lecturekit`` command. Each subcommand is a module with a ``register`` function."""

import argparse
import sys
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

from .._authoring.errors import BookError
from . import _build, _course, _init, _quiz, _refresh, _term
from ._errors import CommandError

__all__ = ["main"]

_SUBCOMMANDS = (_init, _build, _refresh, _term, _quiz, _course)


@cache
def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lecturekit", description="Build the book and run its coursework.")
    parser.add_argument("--version", action="version", version=f"lecturekit {version('lecturekit')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in _SUBCOMMANDS:
        subcommand.register(subparsers.add_parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the ``lecturekit`` command.

    Parameters
    ----------
    argv : sequence of str, optional
        The arguments after the program's name. By default, those of the command line.

    Returns
    -------
    int
        The exit status: 0 on success, and 1 after printing the cause of a failure.

    Examples
    --------
    >>> from lecturekit.cli import main
    >>> main(["refresh", "no_such_lecture.ipynb"])
    1
    """
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (BookError, CommandError) as error:
        print(f"lecturekit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lecturekit: interrupted", file=sys.stderr)
        return 130
    return 0
