"""A term's assignments combined into one percentage."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import combinations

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
        # Someone who still has time, or has any mark or adjustment, may be owed more than zero.
        absent = standing.state == "missing" and not (
            standing.entered or standing.adjustments or _has_time(standing)
        )
        if standing.total is not None:
            percents[name] = 100 * standing.total / standing.assignment.master.points
        elif absent and missing_as_zero:
            percents[name] = 0.0
            notes.append(f"{name} is missing, and counts as zero")
        else:
            percents[name] = None
            notes.append(f"{name} has no total ({standing.status})")
    known = {name: percent for name, percent in percents.items() if percent is not None}
    if len(known) < len(percents):
        return Term(student, percents, None, [], "; ".join(notes))

    def mean(kept: tuple[str, ...]) -> float:
        return sum(weights[name] * known[name] for name in kept) / sum(weights[name] for name in kept)

    # With unequal weights the lowest mark is not always the one whose loss helps most.
    best = max(combinations(known, len(known) - drop), key=mean)
    return Term(student, percents, mean(best), [name for name in known if name not in best], "; ".join(notes))


def _has_time(standing: Standing) -> bool:
    dates = [
        standing.extension and standing.extension.until,
        (rule := standing.assignment.deadline) and rule.due,
    ]
    return any(datetime.fromisoformat(date) > datetime.now(UTC) for date in dates if date)
