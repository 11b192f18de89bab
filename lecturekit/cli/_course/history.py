"""The history of a course, and the way back."""

from argparse import Namespace
from datetime import datetime

from ...coursework import _actions
from .arguments import CHANGE, Command
from .speech import say, say_list

_BRIEF = 6  # lines of one change


def register(command: Command) -> None:
    showing = command(history, "show who changed what, when and why", "--course")
    showing.add_argument("assignment", nargs="?")
    showing.add_argument("--change", type=int, metavar="N", help="show one change in full")
    undoing = command(undo, "reverse a change", "--course", *CHANGE)
    undoing.add_argument("change", type=int, metavar="N", help="the change's number in the history")
    for parser in (showing, undoing):
        parser.add_argument("--student", metavar="ID", help="only what concerns this student")


def history(given: Namespace) -> None:
    changes = _actions.history(given.course, given.assignment, student=given.student, number=given.change)
    for change, events in changes:
        when = datetime.fromisoformat(change.at).astimezone()
        say(f"{change.id:4}  {when:%Y-%m-%d %H:%M %Z}  {change.who}  {change.command}  {change.why}".rstrip())
        shown = events if given.student or given.change or len(events) <= _BRIEF + 1 else events[:_BRIEF]
        say(*(f"        {event}" for event in shown))
        if len(shown) < len(events):
            say(f"        and {len(events) - len(shown)} more: see --change {change.id}")
    if not changes:
        say("There is no such change.")


def undo(given: Namespace) -> None:
    events = _actions.undo(
        given.course, given.change, student=given.student, reason=given.reason, by=given.by
    )
    say_list(f"Undid change {given.change}, as change {events[0].entry.change}:", events)
