"""A term's events in order, for its page and its calendar file."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from urllib.parse import quote

from . import numbering, origin
from .edition import Edition, Entry
from .term import NEVER, Deadline, Exercises, Sheet, in_words

PAGE, CALENDAR = "book/schedule.md", "term.ics"


@dataclass(frozen=True)
class Event:
    when: date
    note: str
    is_due: bool = False
    lectures: list[Entry] = field(default_factory=list)
    exercises: list[tuple[Entry, str]] = field(default_factory=list)
    page: str = ""  # of the site, which the note leads to
    remark: str = ""

    @property
    def has_time(self) -> bool:
        return isinstance(self.when, datetime)

    @property
    def title(self) -> str:
        return "; ".join(filter(None, [*map(str, self.lectures), self.note]))


def events(edition: Edition) -> list[Event]:
    term = edition.term
    found = [
        Event(m.when, m.note, lectures=[edition.entries[page] for page in m.lectures], remark=m.where)
        for m in term.meetings
    ]
    found += [_sheet(edition, sheet, sheet.due) for sheet in term.sheets if sheet.due]
    found += [_deadline(edition, deadline) for deadline in term.deadlines]
    return sorted(found, key=lambda e: e.when if e.has_time else datetime.combine(e.when, time()))


def weeks(edition: Edition) -> list[tuple[int, date, list[Event]]]:
    """Each week that has an event, with its number and its Monday. A break takes no number."""
    by_week = groupby(events(edition), lambda e: date.fromordinal(e.when.toordinal() - e.when.weekday()))
    return [(number, monday, list(run)) for number, (monday, run) in enumerate(by_week, start=1)]


def calendar(edition: Edition) -> bytes:
    import icalendar

    term, site, seen = edition.term, origin.site(edition), Counter[str]()
    made = icalendar.Calendar({"prodid": "-//lecturekit//term//EN", "version": "2.0"})
    made.add("x-wr-calname", edition.title)
    for event in events(edition):
        item = icalendar.Event()
        # The id holds no date, so that a calendar moves an event that was postponed.
        name = repr([edition.title, *([entry.key for entry in event.lectures] or [event.note])])
        seen[name] += 1
        item.add("uid", f"{hashlib.sha256(name.encode()).hexdigest()[:24]}-{seen[name]}@lecturekit")
        item.add("dtstamp", datetime.now(UTC))
        item.add("summary", event.title or edition.title)
        if isinstance(event.when, datetime):
            start = event.when.replace(tzinfo=term.zone).astimezone(UTC)
            item.add("dtstart", start)
            if not event.is_due:
                item.add("dtend", start + timedelta(minutes=term.minutes))
        else:
            item.add("dtstart", event.when)
        if event.remark and not event.is_due:
            item.add("location", event.remark)
        links = [f"{site}{quote(entry.name)}.html" for entry in event.lectures if site]
        item.add("description", "\n".join([edition.title, *(which for _, which in event.exercises), *links]))
        made.add_component(item)
    return bytes(made.to_ical())


def sheet_title(name: str) -> str:
    return f"Sheet {name}" if name.isdecimal() else name[:1].upper() + name[1:].replace("_", " ")


def numbers(edition: Edition, named: Exercises) -> list[int]:
    count = len(edition.entries[named.page].lecture.boxes("exercise"))
    return list(named.numbers or range(1, count + 1))


def _sheet(edition: Edition, sheet: Sheet, due: date) -> Event:
    def which(named: Exercises) -> str:
        listed = f"Exercise{'s' * (len(named.numbers) > 1)} {', '.join(map(str, named.numbers))}"
        return f"{listed if named.numbers else 'All the exercises'} of {edition.entries[named.page]}"

    days = [
        edition.term.solution_day(n.page, number) for n in sheet.exercises for number in numbers(edition, n)
    ]
    last = max(days, default=NEVER)
    remark = "The solutions are there now." if last <= edition.today else f"Solutions on {in_words(last)}."
    exercises = [(edition.entries[named.page], which(named)) for named in sheet.exercises]
    note = f"{sheet_title(sheet.name)} is due"
    return Event(due, note, is_due=True, exercises=exercises, remark="" if last == NEVER else remark)


def _deadline(edition: Edition, deadline: Deadline) -> Event:
    if not deadline.assignment:
        return Event(deadline.due, deadline.note, is_due=True)
    handout = f"book/handouts/{deadline.assignment}.ipynb"
    if handout not in edition.handouts:
        chapter = edition.chapter_of(f"notebooks/{deadline.assignment}")
        return Event(deadline.due, f"The assignment on {chapter} is due", is_due=True, remark=deadline.note)
    note = f"{(numbering.handout(edition, handout).title or 'An assignment').partition(':')[0]} is due"
    return Event(deadline.due, note, is_due=True, page="book/assignments", remark=deadline.note)
