"""``lecturekit build``, ``preview`` and ``check``: publish a book, see one lecture, and find faults."""

import argparse
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from ._errors import CommandError, require_extra
from ._term import day

if TYPE_CHECKING:
    from .._authoring.edition import Edition

_NEEDED = ("jupyter_book", "sphinx-mathjax-offline", "sphinx_revealjs", "pylatexenc", "icalendar")


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    build = add_parser(
        "build",
        help="build the HTML book",
        description="Build the HTML book into DIR/_build/html. No notebook is run. Warnings are errors.",
    )
    instead = build.add_mutually_exclusive_group()
    instead.add_argument(
        "--slides-pdf", action="store_true", help="also print each deck into DIR/_build/slides-pdf"
    )
    instead.add_argument("--pdf", action="store_true", help="typeset DIR/_build/latex/book.pdf instead")
    build.set_defaults(run=_build)
    preview = add_parser(
        "preview",
        help="build one lecture's page and deck",
        description="Build one lecture's page and deck into its book's _build/preview, in a few seconds.",
    )
    preview.add_argument(
        "lecture", metavar="LECTURE", help="its notebook, or its number in the book that is here"
    )
    preview.set_defaults(run=_preview)
    for parser in (build, preview):
        parser.add_argument("--on", type=day, metavar="DATE", help="show the solutions that this day would")
    check = add_parser(
        "check",
        help="check a book's lectures and questions",
        description="Check every lecture that _toc.yml lists, from its stored outputs. No notebook is run.",
    )
    check.add_argument(
        "--house-style", action="store_true", help="also ask for the shape of our own lectures"
    )
    check.add_argument(
        "--questions", type=Path, metavar="DIR", help="your private questions (default: DIR/questions)"
    )
    check.set_defaults(run=_check)
    for parser in (build, check):
        parser.add_argument(
            "directory", nargs="?", type=Path, default=Path(), metavar="DIR", help="the book (default: here)"
        )


def _build(arguments: argparse.Namespace) -> None:
    from .._authoring import build

    edition = _open(arguments.directory, arguments.on)
    require_extra("book", *_NEEDED)
    print(f"Building {edition.root} ...", flush=True)
    make = build.pdf if arguments.pdf else build.slides_pdf if arguments.slides_pdf else build.site
    built = make(edition)
    print(f"The book is built. Open {built.as_uri()}")


def _preview(arguments: argparse.Namespace) -> None:
    require_extra("book", *_NEEDED)
    from .._authoring import build
    from .._authoring.edition import Edition

    path, name, root = Path(arguments.lecture).resolve(), arguments.lecture, Path()
    if path.is_file():
        root = next((folder for folder in path.parents if (folder / "_toc.yml").is_file()), path.parent)
        name = path.relative_to(root).as_posix()
    edition = Edition(root, today=arguments.on)
    entry = edition.entries[edition.names.page(name, by_number=True)]
    site = build.preview(edition, entry)
    print(f"Page: {(site / f'{entry.name}.html').as_uri()}")
    if not entry.is_lab:
        print(f"Deck: {(site / entry.deck).as_uri()}")


def _check(arguments: argparse.Namespace) -> None:
    from .._authoring import rules

    edition = _open(arguments.directory)
    if faults := list(
        rules.complaints(edition, house_style=arguments.house_style, questions=arguments.questions)
    ):
        raise CommandError("\n".join([f"{len(faults)} to mend.", *faults]))
    print(f"Nothing to mend. Notebooks checked: {len(edition.entries)}.")


def _open(directory: Path, today: date | None = None) -> "Edition":
    from .._authoring import notices
    from .._authoring.edition import Edition

    notices.refuse_half_updated(directory)
    edition = Edition(directory, today=today)
    for notice in notices.about(edition):
        print(notice)
    return edition
