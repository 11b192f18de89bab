"""A term's dates, from ``term.yml``: meetings, sheets, deadlines, and when each solution appears."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo
from pathlib import PurePosixPath
from typing import Any
from zoneinfo import ZoneInfo

import yaml

from . import plain_yaml as plain
from .errors import BookError

FILE = "term.yml"
ALWAYS, NEVER = date.min, date.max
_SECTIONS = ("timezone", "minutes", "meetings", "sheets", "deadlines", "solutions")


@dataclass(frozen=True)
class Exercises:
    """Some of a lecture's exercises. With no numbers, all of them."""

    page: str
    numbers: tuple[int, ...] = ()

    def hold(self, page: str, number: int | None) -> bool:
        return page == self.page and (not self.numbers or number in self.numbers)


@dataclass(frozen=True)
class Meeting:
    when: date  # a datetime, if it has a time
    lectures: list[str]
    note: str
    where: str


@dataclass(frozen=True)
class Sheet:
    name: str
    exercises: list[Exercises]
    due: date | None = None


@dataclass(frozen=True)
class Deadline:
    due: date
    assignment: str  # the name of a chapter's folder
    note: str


@dataclass(frozen=True)
class Term:
    zone: tzinfo = UTC
    minutes: int = 75
    meetings: list[Meeting] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    deadlines: list[Deadline] = field(default_factory=list)
    solutions: dict[Exercises, date] = field(default_factory=dict)
    default: date = ALWAYS

    def solution_day(self, page: str, number: int | None) -> date:
        """An exercise's own line decides, or else its lecture's, or else its sheet, or else the default."""
        lines = {named: day for named, day in self.solutions.items() if named.hold(page, number)}
        own = [day for named, day in lines.items() if named.numbers]
        after_sheets = [
            date.fromordinal(sheet.due.toordinal() + 1)
            for sheet in self.sheets
            if sheet.due and any(named.hold(page, number) for named in sheet.exercises)
        ]
        return max(own or lines.values() or after_sheets or [self.default])


class Names:
    """What a person calls each lecture of an edition, given each page's number and count of exercises."""

    def __init__(self, lectures: Mapping[str, tuple[str, int]]) -> None:
        self._lectures = lectures

    def of(self, page: str) -> str:
        """The shortest name that no other lecture has."""
        return next(name for name in spellings(page) if self._called(name) == [page])

    def page(self, name: str, *, by_number: bool = False) -> str:
        numbered = [page for page, (number, _) in self._lectures.items() if number == name]
        if numbered and not by_number:
            raise BookError(
                f"write {self.of(numbered[0])} for {name}, since a number moves with the contents."
            )
        found = numbered or self._called(name.removesuffix(".ipynb"))
        if len(found) > 1:
            raise BookError(f"“{name}” could be {' or '.join(map(self.of, found))}.")
        if not found:
            raise BookError(f"_toc.yml lists no lecture called “{name}”.")
        return found[0]

    def exercises(self, text: str, *, by_number: bool = False) -> Exercises:
        """Read a name such as ``trees``, ``trees:1,3-5`` or ``trees 1 3-5``."""
        match = re.fullmatch(r"(.+?)[: ] *(\d{1,3}(?:-\d{1,3})?(?:[, ]+\d{1,3}(?:-\d{1,3})?)*)", text)
        name, spans = (match[1], match[2]) if match and not self._called(text) else (text, "")
        page = self.page(name, by_number=by_number)
        ends = [sorted(map(int, span.split("-"))) for span in re.findall(r"[\d-]+", spans)]
        numbers = sorted({number for span in ends for number in range(span[0], span[-1] + 1)})
        count = self._lectures[page][1]
        if absent := [number for number in numbers if not 1 <= number <= count]:
            raise BookError(f"{name} has no exercise {absent[0]}. It has {count}.")
        return Exercises(page, tuple(numbers))

    def has_folder(self, name: str) -> bool:
        return any(page.startswith(f"notebooks/{name}/") for page in self._lectures)

    def _called(self, name: str) -> list[str]:
        return [page for page in self._lectures if name in spellings(page)]


def spellings(page: str) -> list[str]:
    """A lecture is named by its file, with or without the leading digits and the folders."""
    path = PurePosixPath(page).with_suffix("")
    return [re.sub(r"\A\d+_", "", path.name), path.name, f"{path.parent.name}/{path.name}", str(path)]


def in_words(when: date) -> str:
    time = f" at {when:%H:%M}" if isinstance(when, datetime) else ""
    return f"{when:%A} {when.day} {when:%B %Y}{time}"


def parse(content: bytes, names: Names) -> Term:
    """A slip could publish a solution early, so whatever is not understood is refused."""
    try:
        if not (stored := yaml.load(content, plain.Loader)):
            raise BookError("it is empty. Restore it, or delete it to show every solution.")
        return _term(stored, names)
    except yaml.YAMLError as error:
        raise plain.invalid(FILE, error) from None
    except BookError as error:
        raise BookError(f"{FILE}: {error}") from None


def _term(stored: Any, names: Names) -> Term:
    top = plain.fields(stored, *_SECTIONS)
    if not isinstance(lines := top["solutions"] or {}, dict):
        raise BookError("solutions must hold lines such as `trees: 2027-02-01`.")
    days = {name: _solution_day(value) for name, value in lines.items()}
    default = days.pop("default", ALWAYS)
    solutions = {names.exercises(name): day for name, day in sorted(days.items(), key=lambda line: line[1])}
    meetings = [
        Meeting(
            _when(m["when"]),
            list(map(names.page, plain.texts(m["lectures"]))),
            *map(plain.text, (m["note"], m["where"])),
        )
        for m in (
            plain.fields(item, "when", "lectures", "note", "where") for item in plain.items(top["meetings"])
        )
    ]
    sheets = [
        Sheet(plain.text(s["name"]), list(map(names.exercises, plain.texts(s["exercises"]))), _when(s["due"]))
        for s in (plain.fields(item, "name", "exercises", "due") for item in plain.items(top["sheets"]))
    ]
    if len({sheet.name for sheet in sheets if sheet.name and sheet.exercises}) < len(sheets):
        raise BookError("each sheet needs a name of its own, and some exercises.")
    deadlines = [
        Deadline(_when(d["due"]), plain.text(d["assignment"]), plain.text(d["note"]))
        for d in (plain.fields(item, "due", "assignment", "note") for item in plain.items(top["deadlines"]))
    ]
    for deadline in deadlines:
        if not (deadline.assignment or deadline.note):
            raise BookError(f"the deadline of {deadline.due} needs an assignment or a note.")
        if deadline.assignment and not names.has_folder(deadline.assignment):
            raise BookError(f"_toc.yml lists no chapter in notebooks/{deadline.assignment}.")
    if not (minutes := plain.text(top["minutes"]) or "75").isdecimal() or len(minutes) > 3:
        raise BookError(f"minutes must be the length of a meeting, such as 75; got “{minutes}”.")
    has_dates = meetings or sheets or deadlines or {default, *days.values()} - {ALWAYS, NEVER}
    zone = zone_called(plain.text(top["timezone"])) if has_dates else UTC
    return Term(zone, int(minutes), meetings, sheets, deadlines, solutions, default)


def zone_called(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise BookError(f"dates need a timezone, such as Europe/London; got “{name}”.") from None


def _when(stored: Any, other_forms: str = "2027-01-31 14:00") -> date:
    text = plain.text(stored)
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d").date()
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d %H:%M")
    raise BookError(f"“{text}” is not a date. Write 2027-01-31, or {other_forms}.")


def _solution_day(stored: Any) -> date:
    day = {"shown": ALWAYS, "hidden": NEVER}.get(plain.text(stored).lower()) or _when(
        stored, "hidden, or shown"
    )
    if isinstance(day, datetime):
        raise BookError(f"a solution appears on a day, so leave out the time in “{stored}”.")
    return day
