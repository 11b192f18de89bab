"""Moodle: its grading worksheet, and the names that it gives to downloaded files. Both are translated."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from .._files.errors import CourseError
from .._files.tables import Row, Table
from .._identity import squash, words
from .._store.roster import Roster
from .sheet import Entry, Filled, Sheet, Timing, identify

_FOLDER = re.compile(r"(?:^|/)(?P<name>[^/]*?)(?:_(?P<number>\d+))?_assignsubmission_")
_PARTICIPANT = re.compile(r"(\D+?)(\d+)")
_NO_STATUS = "(under a heading that is not known)"
ANONYMOUS = {"participant", "participante", "teilnehmer", "teilnehmerin", "deelnemer"}
# Words of a status, without accents. A status with none of them is reported as not understood.
_SUBMITTED = {"submitted", "abgegeben", "remis", "enviado", "ingestuurd"}
_DRAFT = {
    "draft",
    "reopened",
    "entwurf",
    "erneut",
    "brouillon",
    "borrador",
    "reabierto",
    "kladwerk",
    "heropend",
}
_NOTHING = {"no", "keine", "pas", "sin", "geen"}
_LATE = {"late", "spat", "spater", "verspatet", "laat"}
_EXTENSION = {"extension", "verlangert", "verlangerung"}
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_COMMENTS = "Feedback comments"


@dataclass(frozen=True)
class Folder:
    """``number`` is a participant's, or else a group's, which no worksheet shows."""

    name: str
    number: str


def folder(path: str) -> Folder | None:
    return Folder(found["name"], found["number"] or "") if (found := _FOLDER.search(path)) else None


def feedback_name(to: Folder) -> str:
    name = " ".join(re.findall(r"[^\W_]+", to.name)) or "Participant"
    return f"{name}_{to.number}_assignsubmission_file/feedback.html"


def timing(status: str, modified: str) -> Timing:
    """Read a status such as "Submitted for grading - 2 days late - Graded"."""
    first, *rest = (set(words(part)) for part in status.split(" - "))
    if first & _DRAFT:
        return Timing(draft=True)
    if not first & _SUBMITTED or first & _NOTHING:
        return Timing(unclear=status)
    if any(part & _LATE for part in [first, *rest]):
        return Timing(True, _time(modified), delay=_delay(status))
    dated = [part for part in rest if any(map(str.isdigit, part))]
    if any(not part & _EXTENSION for part in dated):
        return Timing(unclear=status)
    return Timing(False, "" if dated else _time(modified))  # after Moodle's own extension, its word is enough


def _delay(status: str) -> list[float]:
    """Moodle gives the two largest units, rounded down, and leaves out the second if that is zero."""
    late = next((part for part in status.split(" - ") if part.endswith("late")), "")
    found = re.findall(rf"(\d+) ({'|'.join(_SECONDS)})", late)
    if not found:
        return []
    least = sum(int(count) * _SECONDS[unit] for count, unit in found)
    return [
        least,
        least + max((size for size in _SECONDS.values() if size < _SECONDS[found[0][1]]), default=1),
    ]


def _time(text: str) -> str:
    for form in ("%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %H:%M"):
        try:
            return datetime.strptime(text, form).isoformat()
        except ValueError:
            continue
    return ""


class Worksheet(Sheet):
    def __init__(self, table: Table, roster: Roster) -> None:
        first, status = table.column("Identifier") or 0, table.column("Status", "Statut", "Estado")
        group = table.column("Group", "Gruppe", "Groupe", "Grupo", "Groep")
        name = table.column("Full name")
        # Translated, it is the second column. It is absent under blind marking, or if someone deleted it.
        if name is None and first + 1 not in (status, group, table.column("ID number")):
            cells = [row[first + 1] for row in table.body]
            are_ids = any("@" in cell or (roster.find(cell) and not roster.named(cell)) for cell in cells)
            name = None if are_ids else first + 1
        number, modified = table.column("ID number"), table.column("Last modified (submission)")
        # Under any heading, the columns between the name and the status may hold an id.
        end = status if status is not None and status > first else len(table.header.cells)
        others = [i for i in range(first + 1, end) if i not in (name, status, group)]
        entries, self.label = [], ""
        for row in table.body:
            if participant := _PARTICIPANT.fullmatch(row[first]):
                ids = [row[number], *(row[i] for i in others if re.search(r"[^\d.,]|\d{4}", row[i]))]
                when = Timing(unclear=_NO_STATUS) if status is None else timing(row[status], row[modified])
                student, self.label = identify(roster, ids), squash(participant[1])
                entries.append(Entry(row, f"moodle:{participant[2]}", student, row[name], row[group], when))
        super().__init__(table, entries, roster)
        self._comments: list[int] = []
        self.groups: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            if entry.group:
                self.groups[squash(entry.group)].append(entry)

    @property
    def accounts(self) -> dict[str, str]:
        """The key of each participant who is known to be a student."""
        return {entry.account: entry.student.key for entry in self.entries if entry.student}

    def _closed(self, row: Row, column: int) -> str:
        return "locked" if row[self.table.column("Grade can be changed")] == "No" else ""

    def grade_column(self, names: Iterable[str], chosen: str | None) -> int:
        if (column := self.table.column(chosen or "Grade")) is None:
            raise self._no_column(self.table.header.cells)
        return column

    def maximum(self, column: int) -> float:
        table = self.table
        row, named = self.entries[0].row, table.column("Maximum Grade")
        if table.column("Scale") is not None:
            raise CourseError(f"{table.path} grades on a scale of words. Set the grade type to points.")
        place = column + 1 if named is None else named
        given = re.match(r"\d+([.,]\d+)?$", row[place]) if named is None else row[place]
        if not given or not (points := table.number(row, place)):
            raise CourseError(
                f"{table.path} gives no Maximum Grade, so the totals cannot be scaled. Set the grade type to "
                "points in Moodle, and download the worksheet again."
            )
        return points

    def comment(self, heading: str, comments: Mapping[str, list[str]], filled: Filled) -> list[str]:
        """Write the comments, and return the keys of the students who had another."""
        if (column := self.table.column(heading)) is None:
            raise CourseError(
                f"{self.table.path} has no column {heading!r}. Turn on feedback comments in Moodle and "
                "download it again, or give the column's heading after --comments."
            )
        self._comments = [column]
        had = [
            k
            for k, row in filled.placed.items()
            if squash(row[column]) not in ("", squash("".join(comments[k])))
        ]
        for key, row in filled.placed.items():
            row[column] = "".join(f"<p>{html.escape(line)}</p>" for line in comments[key])
        return had

    def upload(self, column: int, filled: Filled) -> bytes:
        """Moodle exports comments as plain text and imports whatever differs, so none may go back."""
        headings = self.table.header.cells
        # In any language, the feedback columns follow "Last modified (grade)", the last with a bracket.
        dates = [i for i, heading in enumerate(headings) if i > column and re.search("[(\uff08]", heading)]
        end = dates[-1] + 1 if dates else len(headings)
        kept = {i for i in range(end) if squash(headings[i]) != squash(_COMMENTS)}
        return self.table.part(filled.placed.values(), sorted({*kept, *self._comments})).to_bytes()
