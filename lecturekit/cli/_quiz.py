"""``lecturekit quiz``: a bank of questions for Canvas or Moodle, or exam papers."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .._authoring.questions import MINUTES, VARIANTS, VERSIONS
from ._errors import require_extra


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "quiz",
        help="write a quiz for Canvas or Moodle, or exam papers",
        description="Write a quiz to import, propose an exam paper, or typeset one with its key.",
    )
    add = parser.add_argument
    add("output", type=Path, nargs="?", metavar="NAME", help="the quiz or the paper")
    add(
        "--format",
        choices=["canvas", "moodle", "paper", "pdf"],
        help="paper proposes NAME.paper.yml for you to edit, and pdf typesets it (or else a fresh proposal)",
    )
    add("--seed", metavar="TEXT", help="with the name it decides the numbers, so keep it private")
    add("--list", action="store_true", help="only print the questions, as lines for a paper's file")
    add("--force", action="store_true", help="replace files of the same name")

    add = parser.add_argument_group("what to ask (default: the whole book)").add_argument
    several = partial(add, nargs="+", action="extend", metavar="N")
    several("--chapters", type=int, help="as your edition numbers them")
    several("--lectures", help="such as 2.2 2.3")
    several("--weeks", "--week", type=int, help="the lectures of these weeks of your schedule")
    several("--levels", "--level", type=int, choices=[1, 2, 3], help="1 warm-up, 2 core, 3 stretch")
    add("--minutes", type=int, metavar="N", help=f"the length of a paper (default: {MINUTES})")
    add(
        "--variants",
        type=int,
        metavar="N",
        help=f"draws of each question (default: {VARIANTS}), or versions of a paper (default: {VERSIONS})",
    )
    add("--allow-seen", action="store_true", help="let a paper ask what is word for word on the site")

    add = parser.add_argument_group("where the questions are").add_argument
    add(
        "--book",
        type=Path,
        metavar="DIR",
        help="your edition (default: here if this is one, or else the whole book)",
    )
    add(
        "--questions",
        type=Path,
        metavar="DIR",
        help="your private questions (default: the book's folder `questions`)",
    )
    add("--private-only", action="store_true", help="leave out the public questions")
    parser.set_defaults(run=partial(_run, parser))


def _run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    needed = {"NAME": arguments.output, "--format": arguments.format, "--seed": arguments.seed}
    if not arguments.list and (missing := [name for name, value in needed.items() if value is None]):
        parser.error(f"the following arguments are required: {', '.join(missing)}")
    require_extra("book", "markdown_it", "mdit_py_plugins", "text2qti")
    from .._authoring.edition import edition_at
    from .._authoring.questions import choosing, loading, quiz

    edition = edition_at(arguments.book)
    bank = loading.everything(edition, arguments.questions, private_only=arguments.private_only)
    given = (arguments.chapters, arguments.lectures, arguments.weeks, arguments.levels)
    scope = choosing.Scope(*(tuple(values or ()) for values in given))
    if arguments.list:
        said = quiz.listing(edition, bank, scope)
    else:
        request = quiz.Request(scope, arguments.variants, arguments.minutes, arguments.allow_seen)
        how = {"format": arguments.format, "seed": arguments.seed, "force": arguments.force}
        said = quiz.write(edition, bank, arguments.output, request, **how)
    print("\n".join(said))
