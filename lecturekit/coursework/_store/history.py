"""The ledger read as a story, and a change taken back."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from .._files.errors import CourseError
from .._identity import id_key
from .course import Course
from .ledger import Change, Entry, Key
from .records import Adjustment, Deadline, Delivery, Extension, HandMark, Release, Result
from .roster import Student


@dataclass(frozen=True)
class Event:
    entry: Entry
    old: Any
    student_id: str  # as it is now

    def __str__(self) -> str:
        key, new = self.entry.key, self.entry.value
        if key.kind == "comment":
            question, _, line = key.item.partition("\n")
            return f"{key.assignment} {question} comment: {self.old or line!r} -> {new or line!r}"
        subject = " ".join(
            filter(None, [key.assignment, self.student_id, key.item if key.kind == "mark" else key.kind])
        )
        against = ""
        if key.kind == "mark" and new:
            against = f", for submission {new['submission'][:8] or 'none'}"
            against += f", because: {new['reason']}" if new["reason"] else ""
        return f"{subject}: {_told(key, self.old)} -> {_told(key, new)}{against}"


def _told(key: Key, value: Any) -> str:
    match key.kind if value is not None else None:
        case None:
            return "none"
        case "mark":
            mark = HandMark(**value)
            points = "no mark" if mark.points is None else f"{mark.points:g} of {mark.maximum:g}"
            return f"{points} {mark.comment!r}" if mark.comment else points
        case "result":
            result = Result.load(value)
            marks = ", ".join(f"{q} {mark:g}" for q, mark in result.score.marks.items() if mark is not None)
            against = f"submission {result.submission[:8]}, master {result.version[:8]}"
            return f"{marks or result.score.status} ({against})"
        case "files":
            delivery = Delivery.load(value)
            files = [
                f"{f.name} ({', '.join(filter(None, [f.fingerprint[:8], f.time, 'late' if f.late else '']))})"
                for f in delivery.counting
            ]
            return ", ".join(
                [*files, *(f"{delivery.files[mark].name} set aside" for mark in delivery.ignored)]
            )
        case "release":
            release = Release(**value)
            return (
                f"{release.version[:8]} ({', '.join(f'{q} {most:g}' for q, most in release.points.items())})"
            )
        case "deadline":
            rule = Deadline(**value)
            rate = "once" if rule.per == "once" else f"each {rule.per}, up to {rule.cap:g}%"
            return f"{rule.due} {rule.zone}".strip() + (f", {rule.penalty:g}% {rate}" if rule.penalty else "")
        case "extension":
            return Extension(**value).until
        case "adjustment":
            return f"{Adjustment.load(value).points:+g}"
        case "student":
            return " ".join(filter(None, [value["id"], value["name"], value["email"]]))
        case "course" | "unmatched":
            return str(value["name"])
        case "conflict":
            return f"{key.item.rpartition(' ')[0]} {value}"
        case "collected":
            return str(value)
        case "save":
            return f"edit {value:g}"
        case "accepted":
            return ", ".join(value)
    return f"{key.item} is {value}"


def events(course: Course) -> dict[int, list[Event]]:
    """What each change did, by its number."""
    latest: dict[Key, Any] = {}
    found = defaultdict(list)
    for entry in course.ledger.entries():
        student = course.roster.with_key(entry.key.student)
        found[entry.change].append(
            Event(entry, latest.get(entry.key), student.id if student else entry.key.student)
        )
        latest[entry.key] = entry.value
    return dict(found)


def undo(course: Course, number: int, student: Student | None, change: Change) -> list[Event]:
    """Put back what a change altered, for everyone or for one student. That is itself a change."""
    ledger = course.ledger
    with ledger.transaction(change):
        done = [
            e for e in events(course).get(number, []) if student is None or e.entry.key.student == student.key
        ]
        if not done:
            whom = f" that concerns {student.id}" if student else ""
            raise CourseError(f"There is no change {number}{whom}. See `lecturekit course history`.")
        if ledger.changes()[number].command == "migrate" or any(e.entry.key.kind == "course" for e in done):
            raise CourseError("Setting up or migrating a course cannot be undone.")
        if any(event.entry.key.kind == "comment" for event in done):
            raise CourseError(
                "Marks may have been given with the edited comment since. "
                "To reach those too, change it back with `lecturekit course comments`."
            )
        for event in reversed(done):
            key = event.entry.key
            if ledger.get(key) != event.entry.value:
                if key.kind in ("collected", "save", "conflict"):  # only the latest of these matters
                    continue
                later = ledger.history(key)[-1].change
                raise CourseError(
                    f"Nothing was undone, because change {later} has since altered this: {event}. "
                    "Undo that first, or choose one student with --student."
                )
            _refuse_to_orphan(course, event)
            ledger.put(key, event.old, undoes=event.entry.id)
        if change.id is None:
            raise CourseError(f"Change {number} has been overtaken, so there is nothing to undo.")
        _refuse_a_shared_id(course)
        for event in done:
            if event.entry.key.kind == "release" and event.old:
                course.assignment(event.entry.key.assignment).hand_out()
    return events(course)[change.id]


def _refuse_a_shared_id(course: Course) -> None:
    ids = Counter(id_key(e.value["id"]) for e in course.ledger.current("") if e.key.kind == "student")
    if shared := [name for name, holders in ids.items() if holders > 1]:
        raise CourseError(f"Nothing was undone, because two students would then have the id {shared[0]}.")


def _refuse_to_orphan(course: Course, event: Event) -> None:
    key = event.entry.key
    if key.kind == "release" and event.entry.value:
        course.assignment(key.assignment).require_questions(event.old["points"] if event.old else {})
    if key.kind == "student" and event.old is None:
        for name in course.ledger.assignments():
            assignment = course.assignment(name)
            if assignment.delivery(key.student).files or assignment.hand_marks(key.student):
                raise CourseError(
                    f"{event.student_id} has work or marks in {name}, and so must stay on the roster."
                )
