"""``lecturekit quiz``: a bank of questions for Canvas or Moodle, or exam papers."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ._errors import require_extra


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "quiz",
        help="write a quiz for Canvas or Moodle, or exam papers",
        description="Write a quiz to import, or exam papers and their key.",
    )
    add = parser.add_argument
    add(
        "output",
        type=Path,
        metavar="OUTPUT",
        help="a .zip for Canvas, an .xml for Moodle, or the papers' name",
    )
    add("--format", required=True, choices=["canvas", "moodle", "pdf"])
    add(
        "--seed",
        required=True,
        metavar="TEXT",
        help="with the name, format and chapters it decides the numbers, so keep it private",
    )
    add("--chapters", type=int, nargs="+", metavar="N", help="as your edition numbers them (default: all)")
    add(
        "--variants",
        type=int,
        metavar="N",
        help="draws of each question (default: 5), or versions of a paper (default: 2)",
    )
    add("--minutes", type=int, default=60, metavar="N", help="the length of a paper (default: 60)")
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
    add("--force", action="store_true", help="replace files of the same name")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    require_extra("book", "markdown_it", "mdit_py_plugins", "text2qti")
    from .._authoring.edition import edition_at
    from .._authoring.questions import loading, quiz

    edition = edition_at(arguments.book)
    files, draws = quiz.write(
        edition,
        loading.everything(edition, arguments.questions, private_only=arguments.private_only),
        arguments.output,
        format=arguments.format,
        seed=arguments.seed,
        chapters=arguments.chapters,
        variants=(2 if arguments.format == "pdf" else 5)
        if arguments.variants is None
        else arguments.variants,
        minutes=arguments.minutes,
        force=arguments.force,
    )
    print(f"Wrote {len(draws)} question{'s' * (len(draws) != 1)} to {', '.join(map(str, files))}")
    if not arguments.private_only:
        print(
            "The book's templates are public. Your seed gives new numbers, "
            "but a question that has none is the same as on the site."
        )
