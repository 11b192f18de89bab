"""Evidence of whose work a submission is."""

from argparse import Namespace
from pathlib import Path

from ...coursework import _actions
from .arguments import ASSIGNMENT, LIMITS, Command
from .speech import counted, say, say_list


def register(command: Command) -> None:
    about = "list work that is unusually like another's or the master"
    add = command(similar, about, *ASSIGNMENT, "--force").add_argument
    add("output", nargs="?", type=Path, help="the page that shows them (default: in similar/)")

    about = "write ten minutes of questions on each student's own work, and a key"
    command(followup, about, *ASSIGNMENT, *LIMITS, "--jobs", "--by")


def similar(given: Namespace) -> None:
    found = _actions.similar(given.course, given.assignment, given.output, force=given.force)
    say(*(f"{pair.share:4.0%} of their {pair.kind}: {pair.first} and {pair.second}" for pair in found.pairs))
    if not found.pairs:
        say("No two submissions are unusually alike.")
    say_list("Like the master:", found.echoes)
    say(f"{'Read them side by side in' if found.pairs or found.echoes else 'Wrote'} {found.page}")


def followup(given: Namespace) -> None:
    made = _actions.followup(
        given.course,
        given.assignment,
        timeout=given.timeout,
        memory=given.memory,
        jobs=given.jobs,
        by=given.by,
    )
    say(
        f"Wrote {counted(made.papers, 'paper')} to print in {made.folder / 'papers.html'}",
        "Beside it, key.html holds the solutions, and is for staff.",
        f"Fill in marks.csv there, and read it with `lecturekit course marks {made.name}`.",
    )
    say_list("With no graded work, and so no paper:", made.left_out)
