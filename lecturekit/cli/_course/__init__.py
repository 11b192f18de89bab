"""``lecturekit course``: the instructor's commands.

Each module holds a few verbs. A verb is a function that calls its action and says what came of it.
"""

import argparse
from collections.abc import Callable
from functools import partial

from .._errors import CommandError, require_extra
from . import deadlines, evidence, history, marking, masters, results, setting
from .arguments import SHARED, Verb
from .speech import notices_shown, printable

_NEEDED = (
    "chardet",
    "filelock",
    "jinja2",
    "latex2mathml",
    "markdown_it",
    "mdit_py_plugins",
    "nbgrader",
    "nh3",
    "openpyxl",
    "psutil",
    "tzlocal",
)


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "course", help="set, grade and export coursework", description="From a roster to marks."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(verb: Verb, about: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(verb.__name__, help=about, description=f"{about[0].upper()}{about[1:]}.")
        sub.set_defaults(run=partial(_run, verb))
        for argument in shared:
            sub.add_argument(argument, **SHARED[argument])
        return sub

    for group in (setting, marking, results, evidence, deadlines, history, masters):
        group.register(command)


def _run(verb: Verb, given: argparse.Namespace) -> None:
    require_extra("course", *_NEEDED)
    from ...coursework._files.errors import CourseError

    try:
        with notices_shown():
            verb(given)
    except (CourseError, OSError) as error:
        raise CommandError(printable(str(error))) from None
