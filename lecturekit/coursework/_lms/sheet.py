"""What a Canvas gradebook and a Moodle worksheet have in common: a row for each student, to take a mark."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from .._files.errors import CourseError
from .._files.tables import Row, Table
from .._store.roster import Roster, Student


@dataclass(frozen=True)
class Timing:
    """What an LMS says of a submission. The fields are those of a file received."""

    late: bool | None = None
    time: str = ""
    draft: bool = False
    unclear: str = ""
    delay: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Entry:
    row: Row
    account: str  # such as "canvas:1234" or "moodle:56", as in the names of downloaded files
    student: Student | None
    name: str = ""
    group: str = ""
    timing: Timing = field(default_factory=Timing)


@dataclass
class Filled:
    """The keys of the students whose marks went into the sheet, and the cell that kept out each other."""

    placed: dict[str, Row] = field(default_factory=dict)
    kept: dict[str, str] = field(default_factory=dict)
    replaced: dict[str, str] = field(default_factory=dict)  # the other grade that the sheet had


class Sheet(ABC):
    def __init__(self, table: Table, entries: list[Entry], roster: Roster) -> None:
        if not entries:
            raise CourseError(
                f"{table.path} has no student rows of a Canvas gradebook or a Moodle worksheet."
            )
        self.table, self.entries = table, _with_names(entries, roster)
        self.by_account = {entry.account: entry for entry in self.entries}
        self.listed = {entry.student.key for entry in self.entries if entry.student}

    @abstractmethod
    def grade_column(self, names: Iterable[str], chosen: str | None) -> int:
        """Find the column for the marks: the one chosen, or the one that is named like the assignment."""

    @abstractmethod
    def maximum(self, column: int) -> float:
        """The points that the LMS gives for this assignment. A sheet that does not say is refused."""

    @abstractmethod
    def upload(self, column: int, filled: Filled) -> bytes:
        """The file to import, once the marks are in."""

    def _no_column(self, options: Iterable[str], otherwise: str = "none") -> CourseError:
        listed = ", ".join(map(repr, options)) or otherwise
        return CourseError(
            f"Say with --column which column of {self.table.path} takes the marks. Its columns: {listed}."
        )

    def fill(self, column: int, marks: Mapping[str, float], accounts: Mapping[str, str]) -> Filled:
        """Write marks, given by student key. The excused stay so, as do those who were not set the work."""
        comma = any(re.fullmatch(r"\d+,\d+", cell.strip()) for row in self.table.body for cell in row.cells)
        filled, lines = Filled(), dict[str, int]()
        # A file may have been matched by its name alone, so the sheet's own word comes first.
        guessed = {account: key for account, key in accounts.items() if key not in self.listed}
        for entry in self.entries:
            key, row = entry.student.key if entry.student else guessed.get(entry.account, ""), entry.row
            if key not in marks:
                continue
            if lines.setdefault(key, row.line) != row.line:
                raise self.table.error(
                    row, f"this row and line {lines[key]} both seem to be the student {key!r}."
                )
            if why := self._closed(row, column):
                filled.kept[key] = why
                continue
            old, row[column] = row[column], f"{marks[key]:.2f}".replace(".", "," if comma else ".")
            filled.placed[key] = row
            if old not in ("", "-") and not _same_grade(old, marks[key]):
                filled.replaced[key] = old
        return filled

    def _closed(self, row: Row, column: int) -> str:
        return row[column].upper() if row[column].upper() in ("EX", "N/A") else ""


def _same_grade(cell: str, mark: float) -> bool:
    try:
        return f"{float(cell.replace(',', '.')):.2f}" == f"{mark:.2f}"
    except ValueError:
        return False


def name_in(table: Table) -> Callable[[Row], str]:
    whole = table.column("name", "full name", "student name", "student")
    first = table.column("first name", "given name", "forename", "first")
    last = table.column("last name", "surname", "family name", "last")
    parts = [first, last] if whole is None or None not in (first, last) else [first, whole, last]
    return lambda row: " ".join(filter(None, (row[column] for column in parts)))


def identify(roster: Roster, ids: Iterable[str]) -> Student | None:
    found = (roster.find(text) or roster.with_email(text) for text in ids if text)
    return next(filter(None, found), None)


def _with_names(entries: list[Entry], roster: Roster) -> list[Entry]:
    """Go by name where no id is known, unless the name's owner is known to have another account."""
    taken = {entry.student for entry in entries}

    def owner(entry: Entry) -> Student | None:
        named = roster.named(entry.name)
        if len(named) != 1 or named[0] in taken:
            return None
        return None if named[0].canvas_id and entry.account.startswith("canvas") else named[0]

    return [replace(entry, student=entry.student or owner(entry)) for entry in entries]
