"""The guide's plans for a term, and a first ``term.yml`` from one of them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import count

import yaml

from . import disk, schedule, term
from .edition import PLANS, Edition, Entry, read_text
from .errors import BookError
from .sources import book_root
from .templating import render

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
MIDTERM = "Midterm"
_PAGE = "# Schedule\n\n```{schedule}\n```\n"


@dataclass(frozen=True)
class Week:
    meetings: list[Entry | None]  # None is the midterm
    labs: list[Entry]
    due: list[str]  # assignments, by their chapters' folders


def weeks(edition: Edition, name: str, meetings: int = 2) -> list[Week]:
    """A plan as it falls in an edition, whose own order and lectures it takes."""
    plans = yaml.safe_load(read_text(book_root() / PLANS))
    if not (plan := {str(key): plan for key, plan in plans.items()}.get(name)):
        raise BookError(f"There is no plan {name}. The guide has {', '.join(map(str, plans))}.")
    left_out = set(plan["without"])
    taught: list[Entry | None] = [
        e for e in edition.lectures if left_out.isdisjoint([e.chapter_key, *term.spellings(e.page)])
    ]
    if examined := [place for place, e in enumerate(taught) if e and e.chapter_key == plan.get("midterm")]:
        taught.insert(examined[-1] + 1, None)
    made = [Week(taught[start : start + meetings], [], []) for start in range(0, len(taught), meetings)]
    ends = {e.chapter_key: index for index, week in enumerate(made) for e in week.meetings if e}
    for part in (part for part in edition.chapters if part.key in ends):
        labs = (page for page in part.labs if left_out.isdisjoint(term.spellings(page)))
        made[ends[part.key]].labs.extend(edition.entries[page] for page in labs)
    for chapter, wait in plan["assignments"].items():
        if chapter in ends:
            made[min(ends[chapter] + wait, len(made) - 1)].due.append(chapter)
    return made


def start_term(
    edition: Edition,
    plan: str,
    first: date,
    *,
    days: Sequence[str],
    at: time | None,
    breaks: Sequence[date],
    timezone: str,
    force: bool,
) -> None:
    """Write ``term.yml`` and the schedule's page, and list that page in the contents."""
    root = edition.root
    term.zone_called(timezone)
    disk.refuse_to_replace([root / term.FILE], force=force)
    weekdays = {DAYS.index(day) for day in days} or {first.weekday(), _second_day(first.weekday())}
    if first.weekday() not in weekdays:
        raise BookError(f"{term.in_words(first)} is not on one of the days that you meet.")
    if not (planned := weeks(edition, plan, len(weekdays))):
        raise BookError("_toc.yml lists no lecture of that plan.")

    def name(entry: Entry) -> str:
        short = edition.names.of(entry.page)
        return short if re.fullmatch(r"[\w/-]+", short) else json.dumps(short, ensure_ascii=False)

    def stamp(day: date) -> str:
        return f"{day} {at:%H:%M}" if at else str(day)

    upcoming = _meeting_days(first, weekdays, breaks)
    dated = [[next(upcoming) for _ in weekdays] for _ in range(len(planned) + 1)]
    meetings, sheets, deadlines = [], [], []
    for number, (week, now, following) in enumerate(zip(planned, dated, dated[1:], strict=False), start=1):
        meetings += [(stamp(day), e and name(e)) for day, e in zip(now, week.meetings, strict=False)]
        if names := [name(e) for e in week.meetings if e and e.lecture.boxes("exercise")]:
            sheets.append((number, stamp(following[-1]), names))
        friday = now[-1] + timedelta(max(4 - now[-1].weekday(), 0))
        deadlines += [(f"{friday} 17:00", chapter) for chapter in week.due]
    end = dated[-1][-1] + timedelta(1)
    text = render(
        "term.yml", timezone=timezone, meetings=meetings, sheets=sheets, deadlines=deadlines, end=end
    )
    files = {root / term.FILE: f"{text}\n".encode()}
    if not (root / schedule.PAGE).exists():
        files[root / schedule.PAGE] = _PAGE.encode()
    if schedule.PAGE not in edition.pages:
        files[root / "_toc.yml"] = _with_schedule(read_text(root / "_toc.yml")).encode()
    disk.write_all(files)


def _second_day(weekday: int) -> int:
    """Monday goes with Thursday, Tuesday with Friday, and Wednesday with Friday."""
    return {0: 3, 1: 4, 2: 4, 3: 0, 4: 1}.get(weekday, 2)


def _meeting_days(first: date, weekdays: set[int], breaks: Sequence[date]) -> Iterator[date]:
    off = {day.isocalendar()[:2] for day in breaks}
    days = (first + timedelta(offset) for offset in count())
    return (day for day in days if day.weekday() in weekdays and day.isocalendar()[:2] not in off)


def _with_schedule(toc: str) -> str:
    """Put the page first, and leave the owner's layout and comments as they are."""
    line = f"file: {schedule.PAGE.removesuffix('.md')}"
    if not (match := re.search(r"(?m)^(parts|chapters):.*\n(?=(?:\s*#.*\n|\s*\n)*( *)- )", toc)):
        raise BookError(f"Add `- {line}` to _toc.yml, make that page, and try again.")
    item = f"- chapters:\n{match[2]}    - {line}" if match[1] == "parts" else f"- {line}"
    return f"{toc[: match.end()]}{match[2]}{item}\n{toc[match.end() :]}"
