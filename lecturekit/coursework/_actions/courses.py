"""A course as a whole: its roster and its history."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._files.errors import CourseError
from .._lms.class_list import read_roster
from .._store import enrolment
from .._store import history as past
from .._store.course import Course
from .._store.history import Event
from .._store.ledger import Change
from .._store.roster import Student


@dataclass(frozen=True)
class Enrolment:
    course: str
    students: int
    added: int
    id_column: str
    example: str
    notes: Sequence[str] = ()


def init(
    folder: Path,
    roster: Path,
    *,
    name: str | None,
    id_column: str | None,
    encoding: str | None,
    by: str,
) -> Enrolment:
    students, heading = read_roster(roster, id_column, encoding)
    name = (name or folder.resolve().name).strip()
    Course.create(folder, name, students, Change("init", by, f"from {roster.name}"))
    return Enrolment(name, len(students), len(students), heading, next(iter(students)).id)


def enrol(folder: Path, roster: Path, *, id_column: str | None, encoding: str | None, by: str) -> Enrolment:
    students, heading = read_roster(roster, id_column, encoding)
    with Course.open(folder) as course, course.ledger.transaction(Change("enrol", by, f"from {roster.name}")):
        before, notes = len(course.roster), enrolment.enrol(course, students)
        now = len(course.roster)
        return Enrolment(course.name, now, now - before, heading, next(iter(students)).id, notes)


def rename(
    folder: Path,
    student: str,
    new_id: str | None,
    *,
    name: str | None,
    email: str | None,
    reason: str,
    by: str,
) -> Student:
    """Change a student's id, name or email. They keep their work and marks."""
    if new_id is None and name is None and email is None:
        raise CourseError("Give the student's new id, --name or --email.")
    with Course.open(folder) as course, course.ledger.transaction(Change("rename", by, reason)):
        return enrolment.rename(course, course.roster.require(student), new_id, name, email)


def history(
    folder: Path, name: str | None, *, student: str | None, number: int | None
) -> list[tuple[Change, list[Event]]]:
    """The changes, oldest first. A student's include those that concern the whole assignment."""
    with Course.open(folder) as course:
        assignment = course.assignment(name).name if name else None
        key = course.roster.require(student).key if student else None

        def is_wanted(event: Event) -> bool:
            about = event.entry.key
            theirs = key in (None, about.student) or about.kind in ("release", "deadline")
            return theirs and assignment in (None, about.assignment) and number in (None, event.entry.change)

        events, changes = past.events(course), course.ledger.changes()
    found = [(changes[each], list(filter(is_wanted, done))) for each, done in events.items()]
    return [(change, done) for change, done in found if done]


def undo(folder: Path, number: int, *, student: str | None, reason: str, by: str) -> list[Event]:
    with Course.open(folder) as course:
        change = Change("undo", by, f"of change {number}: {reason}" if reason else f"of change {number}")
        return past.undo(course, number, course.roster.require(student) if student else None, change)
