"""Deadlines, extensions and adjustments."""

import math
import uuid
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from .._files.errors import CourseError
from .._marks.deadlines import fixed, named_zone, shown, zone_of
from .._marks.standing import Standing
from .._store.assignment import Assignment
from .._store.course import Course
from .._store.ledger import Change
from .._store.records import Adjustment, Deadline, Extension


@dataclass(frozen=True)
class Due:
    time: str
    rule: Deadline


def deadline(
    folder: Path,
    name: str,
    due: datetime,
    *,
    zone: str | None,
    penalty: float | None,
    per: str | None,
    cap: float | None,
    reason: str,
    by: str,
) -> Due:
    """Set or move the due time. Whatever is not given stays as it was."""
    from tzlocal import get_localzone_name

    if not all(0 <= percent <= 100 for percent in (penalty, cap) if percent is not None):
        raise CourseError("--penalty and --cap are percentages, from 0 to 100.")
    with Course.open(folder) as course, course.changing(name, Change("deadline", by, reason)) as assignment:
        old = assignment.deadline or Deadline("", "")
        zone = zone or old.zone or ("" if due.tzinfo else get_localzone_name() or "")
        rule = Deadline(
            fixed(due, named_zone(zone) if zone else None),
            zone,
            old.penalty if penalty is None else penalty,
            per or old.per,
            old.cap if cap is None else cap,
        )
        assignment.put("", "deadline", rule)
        return Due(shown(rule.due, rule), rule)


def extend(
    folder: Path,
    name: str,
    student: str,
    until: datetime | None,
    *,
    days: float | None,
    comment: str,
    reason: str,
    by: str,
) -> Standing:
    with Course.open(folder) as course, course.changing(name, Change("extend", by, reason)) as assignment:
        who, rule = course.roster.require(student), assignment.deadline
        if days is not None and until is None and rule:  # by the clock on the wall, should that change
            until = datetime.fromisoformat(rule.due).astimezone(zone_of(rule)) + timedelta(
                days=min(days, 3650)
            )
        elif until is None or days is not None:
            raise CourseError(
                "Give the new due time or, once `lecturekit course deadline` has set one, --days."
            )
        extension = Extension(_local(until, assignment), reason, comment)
        if rule and datetime.fromisoformat(extension.until) <= datetime.fromisoformat(rule.due):
            raise CourseError(f"An extension must end after the deadline, {shown(rule.due, rule)}.")
        assignment.put(who.key, "extension", extension)
        return Standing(assignment, who)


def submitted(folder: Path, name: str, student: str, time: datetime, *, reason: str, by: str) -> Standing:
    """Record when the work that counts was handed in, as the instructor read it in the LMS."""
    with Course.open(folder) as course, course.changing(name, Change("submitted", by, reason)) as assignment:
        who = course.roster.require(student)
        if not (delivery := assignment.delivery(who.key)).current:
            raise CourseError(f"Nothing has been received from {who.id}.")
        for file in delivery.counting:
            delivery.files[file.fingerprint] = replace(file, time=_local(time, assignment), file_time=False)
        assignment.put(who.key, "files", delivery)
        return Standing(assignment, who)


def adjust(
    folder: Path, name: str, student: str, points: float, *, comment: str, reason: str, by: str
) -> Standing:
    with Course.open(folder) as course, course.changing(name, Change("adjust", by, reason)) as assignment:
        who, most = course.roster.require(student), assignment.master.points
        if not math.isfinite(points) or not 0 < abs(points) <= most:
            raise CourseError(f"An adjustment adds or removes up to {most:g} points; got {points:g}.")
        if not (reason + comment).strip():
            raise CourseError("An adjustment needs a --reason, for staff, or a --comment, for the student.")
        assignment.put(who.key, "adjustment", Adjustment(points, reason, comment), uuid.uuid4().hex[:8])
        return Standing(assignment, who)


def _local(moment: datetime, assignment: Assignment) -> str:
    return fixed(moment, zone_of(assignment.deadline) if assignment.deadline else None)
