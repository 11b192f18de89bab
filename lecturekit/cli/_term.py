"""``lecturekit term`` and ``lecturekit sheet``: a term's dates, and its problem sheets."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime, time
from pathlib import Path
from typing import TYPE_CHECKING

from ._errors import require_extra

if TYPE_CHECKING:
    from .._authoring.edition import Edition


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    term = add_parser(
        "term",
        help="start a term's dates, or see which solutions are withheld",
        description="With --start, write term.yml from a plan. Otherwise list the withheld solutions.",
    )
    add = term.add_argument
    add("--start", type=day, metavar="DATE", help="the first meeting, such as 2027-01-11")
    add(
        "--plan",
        default="fifteen",
        help="one of those in the instructor's guide (default: %(default)s)",
    )
    weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
    add(
        "--days",
        nargs="+",
        default=[],
        type=lambda day: day[:3].title(),
        choices=weekdays,
        metavar="DAY",
        help="such as Mon Thu",
    )
    add("--time", type=clock_time, metavar="HH:MM", help="when a meeting begins")
    add(
        "--break",
        dest="breaks",
        nargs="+",
        default=[],
        type=day,
        metavar="DATE",
        help="a day of each week off",
    )
    add("--timezone", metavar="ZONE", help="such as Europe/London (default: this computer's)")
    term.set_defaults(run=_term)
    sheet = add_parser(
        "sheet",
        help="write a problem sheet, and an assistant's copy",
        description="Write a problem sheet as a PDF, and an assistant's copy with the hints and solutions.",
    )
    sheet.add_argument("name", metavar="NAME", help="a sheet of term.yml, or a name for a new one")
    sheet.add_argument(
        "exercises",
        nargs="*",
        metavar="EXERCISES",
        help="a lecture, as 2.1, or some of its exercises, as 2.1:1,3-5",
    )
    sheet.set_defaults(run=_sheet)
    for parser in (term, sheet):
        parser.add_argument("--book", type=Path, metavar="DIR", help="your edition (default: here)")
        parser.add_argument("--force", action="store_true", help="replace files of the same name")


def day(text: str) -> date:
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError(f"write a date as 2027-01-31, and not as {text}") from None


def clock_time(text: str) -> time:
    return datetime.strptime(text, "%H:%M").time()


def _term(arguments: argparse.Namespace) -> None:
    from .._authoring.edition import Edition

    root = arguments.book or Path()
    if not arguments.start:
        _list_withheld(Edition(root))
        return
    require_extra("book", "jinja2", "tzlocal")
    from tzlocal import get_localzone_name

    from .._authoring import plans, schedule

    plans.start_term(
        Edition(root, with_term=False),
        arguments.plan,
        arguments.start,
        days=arguments.days,
        at=arguments.time,
        breaks=arguments.breaks,
        timezone=arguments.timezone or get_localzone_name() or "",
        force=arguments.force,
    )
    term = Edition(root).term
    first, last = (f"{term.meetings[end].when:%Y-%m-%d}" for end in (0, -1))
    print(f"Wrote {root / 'term.yml'}: {len(term.meetings)} meetings from {first} to {last}, in {term.zone}.")
    print(f"Students will see it as {schedule.PAGE}. Each solution is withheld until its sheet is due.")


def _list_withheld(edition: "Edition") -> None:
    from .._authoring.term import NEVER, in_words

    for entry in edition.entries.values():
        days = defaultdict(list)
        for number in range(1, len(entry.lecture.boxes("exercise")) + 1):
            if until := edition.withheld_until(entry.page, number):
                days[until].append(str(number))
        for until, numbers in days.items():
            when = "you say" if until == NEVER else in_words(until)
            print(f"{entry} ({edition.names.of(entry.page)}): {', '.join(numbers)} until {when}")
    print("A build today shows every other solution." if edition.withholds else "No solution is withheld.")


def _sheet(arguments: argparse.Namespace) -> None:
    require_extra("book", "jinja2", "markdown_it", "mdit_py_plugins")
    from .._authoring import sheets
    from .._authoring.edition import edition_at

    edition = edition_at(arguments.book)
    sheet = sheets.chosen(edition, arguments.name.removesuffix(".pdf"), arguments.exercises)
    for_students, for_staff = sheets.write(edition, sheet, Path(), force=arguments.force)
    print(f"Wrote {for_students} for students, and {for_staff} for assistants.")
    if shown := sheets.shown_on_the_site(edition, sheet):
        print(f"The site shows {shown} of its solutions. To withhold them, list the sheet in term.yml.")
