"""Deadlines, extensions and adjustments."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ...coursework import _actions
from .arguments import ASSIGNMENT, CHANGE, Command, moment, positive
from .speech import say, say_list

if TYPE_CHECKING:
    from ...coursework._marks.standing import Standing


def register(command: Command) -> None:
    about = "set the due time, and any penalty for lateness. What you do not give stays as it was"
    add = command(deadline, about, *ASSIGNMENT, *CHANGE).add_argument
    add("due", type=moment, metavar="TIME")
    add("--zone", help="such as Europe/Brussels (at first, this computer's)")
    add("--penalty", type=float, metavar="PERCENT", help="of the assignment's points")
    add("--per", choices=["day", "hour", "once"], help="how often it is charged (at first, each day)")
    add("--cap", type=float, metavar="PERCENT", help="the most that lateness can cost")

    one = *ASSIGNMENT, "student", *CHANGE
    add = command(extend, "give one student a later due time", *one, "--comment").add_argument
    add("until", nargs="?", type=moment, metavar="TIME")
    add("--days", type=positive, metavar="N", help="after the deadline, in place of TIME")

    add = command(submitted, "record a time of submission that the LMS did not give", *one).add_argument
    add("time", type=moment, metavar="TIME")

    add = command(adjust, "add points to one student's total, or remove some", *one, "--comment").add_argument
    add("points", type=float)


def deadline(given: Namespace) -> None:
    due = _actions.deadline(
        given.course,
        given.assignment,
        given.due,
        zone=given.zone,
        penalty=given.penalty,
        per=given.per,
        cap=given.cap,
        reason=given.reason,
        by=given.by,
    )
    rule = due.rule
    say(f"{given.assignment} is due at {due.time}{f' ({rule.zone})' if rule.zone else ''}.")
    if rule.penalty:
        rate = "" if rule.per == "once" else f" for each {rule.per} begun, up to {rule.cap:g}%"
        say(f"Late work loses {rule.penalty:g}% of the points{rate}.")
    else:
        say("Late work has no penalty.")


def extend(given: Namespace) -> None:
    standing = _actions.extend(
        given.course,
        given.assignment,
        given.student,
        given.until,
        days=given.days,
        comment=given.comment,
        reason=given.reason,
        by=given.by,
    )
    _say_standing(standing)


def submitted(given: Namespace) -> None:
    standing = _actions.submitted(
        given.course, given.assignment, given.student, given.time, reason=given.reason, by=given.by
    )
    _say_standing(standing)


def adjust(given: Namespace) -> None:
    standing = _actions.adjust(
        given.course,
        given.assignment,
        given.student,
        given.points,
        comment=given.comment,
        reason=given.reason,
        by=given.by,
    )
    _say_standing(standing)


def _say_standing(standing: "Standing") -> None:
    total = "" if standing.total is None else f", with a total of {standing.total:g}"
    say_list(
        f"{standing.student.id} is {standing.status}{total}:",
        [*standing.decisions(for_staff=True), *standing.warnings] or ["on time"],
    )
