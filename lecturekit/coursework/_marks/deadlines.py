"""When work was due, whether it was late, and what that costs."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from .._files.errors import CourseError
from .._store.records import Deadline, Extension, Received

_PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


@dataclass(frozen=True)
class Lateness:
    """``share`` is the part of the assignment's points to deduct, or None if that cannot be known."""

    label: str = ""
    share: float | None = 0.0
    note: str = ""


def zone_of(deadline: Deadline) -> tzinfo:
    return named_zone(deadline.zone) if deadline.zone else datetime.fromisoformat(deadline.due).tzinfo or UTC


def named_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise CourseError(
            f"{name!r} is not a time zone. Give --zone a name such as Europe/Brussels."
        ) from None


def fixed(moment: datetime, zone: tzinfo | None) -> str:
    """A time with its offset. One that has none is read in ``zone``, or else in this computer's."""
    if moment.tzinfo is None and zone is not None:
        moment = moment.replace(tzinfo=zone)
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise CourseError(
                f"The clocks change at {moment:%Y-%m-%d %H:%M}. Add an offset, as in 02:30+01:00."
            )
    return (moment if moment.tzinfo else moment.astimezone()).isoformat(timespec="seconds")


def shown(moment: str, deadline: Deadline | None) -> str:
    time = datetime.fromisoformat(moment)
    return f"{time.astimezone(zone_of(deadline)) if deadline else time:%Y-%m-%d %H:%M %Z}"


def lateness(file: Received, deadline: Deadline | None, extension: Extension | None) -> Lateness:
    """A known time is held against the deadline. Without one, only the LMS's word counts.

    Where both are known and they disagree, neither is believed.
    """
    until = extension.until if extension else deadline.due if deadline else ""
    if extension and deadline:  # a deadline that was moved later overtakes an extension
        until = max(until, deadline.due, key=datetime.fromisoformat)
    time = datetime.fromisoformat(file.time) if file.time else None
    if time and not time.tzinfo:
        time = time.replace(tzinfo=zone_of(deadline)) if deadline else None
    if until and time:
        ours = _charged(time.astimezone(UTC) - datetime.fromisoformat(until), deadline)
        if not deadline or _lms_agrees(file, time.astimezone(UTC), until, deadline):
            return ours
        said = (
            f"{timedelta(seconds=file.delay[0])} late" if file.delay else "late" if file.late else "on time"
        )
        note = (
            f"the LMS calls it {said}, but its time reads as {shown(time.isoformat(), deadline)} and it "
            f"was due at {shown(until, deadline)}. The LMS may have another due date or time zone"
        )
        return Lateness("lateness unknown", None if deadline.penalty else 0.0, note)
    collected_in_time = (
        until and file.collected and datetime.fromisoformat(file.collected) <= datetime.fromisoformat(until)
    )
    if file.late is False or collected_in_time or not (until or file.late or file.unclear):
        return Lateness()
    if file.late and not extension:
        return _charged(None, deadline)

    share = None if deadline and deadline.penalty else 0.0
    if file.late:
        note = "the LMS calls it late and gives no time, so it may be within the extension"
    elif file.unclear:
        note = f"Moodle's status {file.unclear!r} is not understood, so it may be late or a draft"
    else:
        note = "its time of submission is not known"
    return Lateness("lateness unknown", share, note)


def _lms_agrees(file: Received, time: datetime, until: str, deadline: Deadline) -> bool:
    if file.late is None or (datetime.fromisoformat(file.time).tzinfo and not file.file_time):
        return True  # it said nothing, or the instructor gave the time
    if not file.late:
        return time <= datetime.fromisoformat(until)

    def cost(seconds: float) -> float:
        return _charged(timedelta(seconds=seconds), deadline).share or 0.0

    # The LMS may not know of an extension that was given here.
    delays = [(time - datetime.fromisoformat(due)).total_seconds() for due in (until, deadline.due)]
    least, most = file.delay or (0, max(delays))
    return any(delay > 0 and cost(least) <= cost(delay) <= cost(most) for delay in delays)


def _charged(delay: timedelta | None, deadline: Deadline | None) -> Lateness:
    if delay is not None and delay <= timedelta():
        return Lateness()
    if not deadline or not deadline.penalty:
        return Lateness("late")
    if deadline.per == "once":
        percent = min(deadline.penalty, deadline.cap)
        return Lateness("late", percent / 100, f"late, so {percent:g}% of the points are deducted")
    if delay is None:
        return Lateness("late", None, "the LMS calls it late and gives no time, which the penalty needs")
    periods = math.ceil(delay / _PERIODS[deadline.per])
    percent, span = (
        min(periods * deadline.penalty, deadline.cap),
        f"{periods} {deadline.per}{'s' * (periods > 1)}",
    )
    return Lateness("late", percent / 100, f"up to {span} late, so {percent:g}% of the points are deducted")
