"""The comments that a class has been given, and edits that reach everyone who has one.

The ledger keeps each mark as it was given, and what each edited line now is. Marks are revised as they are
read, so an edit also reaches a marker's file that comes in later.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .._master import comments
from .._store.assignment import Assignment
from .standing import Standing, standings


@dataclass(frozen=True)
class Comment:
    question: str
    line: str
    students: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Edit:
    """One made in a marking page, at the time ``edited`` by the clock of ``source``."""

    question: str
    old: str
    new: str
    source: str = ""
    edited: float = 0


def in_use(assignment: Assignment) -> list[Comment]:
    """A question at a time: the master's comments, and then the markers' own."""
    everyone, found = standings(assignment), dict[tuple[str, str], Comment]()
    for question in assignment.master.questions:
        name, edits = question.id, assignment.comment_edits(question.id)
        for line in comments.offered(question.source) if question.written else []:
            found[name, edits.get(line, line)] = Comment(name, edits.get(line, line))
        for standing in (s for s in everyone if name in s.hand):
            for line in dict.fromkeys(comments.lines(standing.hand[name].comment)):
                found.setdefault((name, line), Comment(name, line)).students.append(standing.student.id)
    return list(found.values())


def edit(assignment: Assignment, change: Edit) -> list[str]:
    """Return a line for the edit, and one for each student whom it reaches."""
    name, before = change.question, standings(assignment)
    _redirect(assignment, name, change.old, change.new)
    told = [f"{name}: {change.old!r} is now {change.new!r}"]
    for was in before:
        if (old := was.hand.get(name)) != (new := Standing(assignment, was.student).hand.get(name)):
            moved = old and new and old.points is not None and f": {old.points:g} is now {new.points:g}"
            told.append(f"  {was.student.id}{moved or ''}")
    return told


def merge(assignment: Assignment, edits: Sequence[Edit]) -> tuple[list[str], list[str]]:
    """Apply each of a page's edits once. Return what changed, and the edits that another had forestalled."""
    told, conflicts = [], []
    for change in sorted(edits, key=lambda change: change.edited):
        if change.edited <= assignment.latest_save(clock := f"{change.source} comments"):
            continue
        assignment.put("", "save", change.edited, clock)
        now = assignment.comment_edits(change.question).get(change.old, change.old)
        if now == change.old:
            told += edit(assignment, change)
        elif now != change.new:
            _redirect(assignment, change.question, change.new, now)  # so that everyone still pays the same
            conflicts.append(f"{change.question}: {change.new!r}, but it had already become {now!r}")
    return told, conflicts


def _redirect(assignment: Assignment, question: str, old: str, new: str) -> None:
    for line in [old, *(line for line, now in assignment.comment_edits(question).items() if now == old)]:
        assignment.put("", "comment", new, f"{question}\n{line}")
    assignment.put("", "comment", None, f"{question}\n{new}")
