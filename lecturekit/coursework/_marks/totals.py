"""A term's assignments combined into one percentage."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from .._store.roster import Student
from .standing import Standing


@dataclass(frozen=True)
class Term:
    """``percents`` has None for an assignment with no total, and then so has ``total``."""

    student: Student
    percents: dict[str, float | None]
    total: float | None
    dropped: list[str]
    note: str


def term(
    student: Student,
    work: Mapping[str, Standing],
    weights: Mapping[str, float],
    drop: int,
    missing_as_zero: bool,
) -> Term:
    percents: dict[str, float | None] = {}
    notes = []
    for name, standing in work.items():
        if standing.total is not None:
            percents[name] = 100 * standing.total / standing.assignment.master.points
        elif standing.state != "missing" or standing.entered or standing.adjustments:
            percents[name] = None
            notes.append(f"{name} has no total ({standing.status})")
        elif (hope := _may_yet_come(standing)) or not missing_as_zero:
            percents[name] = None
            notes.append(f"{name} has no total ({hope or 'missing'})")
        else:
            percents[name] = 0.0
            notes.append(f"{name} is missing, and counts as zero")
    known = {name: percent for name, percent in percents.items() if percent is not None}
    if len(known) < len(percents):
        return Term(student, percents, None, [], "; ".join(notes))
    total, kept = best_mean(known, weights, len(known) - drop)
    return Term(student, percents, total, [name for name in known if name not in kept], "; ".join(notes))


def best_mean(marks: Mapping[str, float], weights: Mapping[str, float], keep: int) -> tuple[float, list[str]]:
    """The highest weighted mean of ``keep`` marks, and their names.

    With unequal weights the lowest mark is not always the one whose loss helps most. A choice beats a mean m
    exactly when its sum of weight x (mark - m) is positive, so take the largest terms until m stops rising.
    """
    mean, kept = -1.0, list[str]()
    while True:
        gains = {name: weights[name] * (mark - mean) for name, mark in marks.items()}
        chosen = sorted(marks, key=gains.__getitem__, reverse=True)[:keep]
        better = sum(weights[name] * marks[name] for name in chosen) / sum(weights[name] for name in chosen)
        if better <= mean:
            return mean, kept
        mean, kept = better, chosen


def _may_yet_come(standing: Standing) -> str:
    """Why the absence of work here does not show that they sent none."""
    assignment = standing.assignment
    dates = [standing.extension and standing.extension.until, (rule := assignment.deadline) and rule.due]
    due = max((datetime.fromisoformat(date) for date in dates if date), default=None)
    if due and due > datetime.now(UTC):
        return "not yet due"
    if "missing" in standing.accepted:
        return ""
    if not assignment.collected:
        return "not collected"
    if due and due > datetime.fromisoformat(assignment.collected):
        return "not collected since it was due"
    if any(not file.problem for file in assignment.unmatched.values()):
        return "an unmatched notebook may be theirs"
    return ""
