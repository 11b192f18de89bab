"""Canvas: its gradebook, and the names that it gives to downloaded files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .._files.errors import CourseError
from .._files.tables import Row, Table
from .._identity import squash
from .._store.roster import Roster
from .sheet import Entry, Filled, Sheet, identify, name_in

# The name may hold underscores. As in Canvas's own reader, the first two numbers are user and attachment.
_FILE = re.compile(
    r"(?:^|/)(?P<file>(?:(?P<early>LATE_)?anon_[^_/]+|(?P<name>[^/]+?)_(?P<late>LATE_)?(?P<user>\d+))"
    r"_(?P<attachment>\d+)_[^/]+?)(?:(?<=\.zip)/.*)?$",
    re.IGNORECASE,
)
_DATE = re.compile(r"20\d\d_1[0-2]")


@dataclass(frozen=True)
class Attachment:
    """``name`` and ``user`` are empty under anonymous grading. A later upload has a higher ``number``."""

    file: str
    name: str
    user: str
    number: int
    late: bool


def attachment(path: str) -> Attachment | None:
    if not (found := _FILE.search(path)):
        return None
    if re.fullmatch(r"0\d*", found["attachment"]) or _DATE.fullmatch(
        f"{found['user']}_{found['attachment']}"
    ):
        return None
    late = bool(found["early"] or found["late"])
    return Attachment(found["file"], found["name"] or "", found["user"] or "", int(found["attachment"]), late)


def is_gradebook(table: Table) -> bool:
    return None not in (
        table.column("ID"),
        table.column("Section"),
        table.column("Student", "LastName", "SIS User ID"),
    )


class Gradebook(Sheet):
    def __init__(self, table: Table, roster: Roster) -> None:
        self._account, name = table.column("ID"), name_in(table)
        ids = [table.column(heading) for heading in ("SIS User ID", "SIS Login ID", "Integration ID")]
        entries = []
        for row in table.body:
            if number := row[self._account].removesuffix(".0"):
                student = roster.with_canvas_id(number) or identify(roster, [row[column] for column in ids])
                entries.append(Entry(row, f"canvas:{number}", student, name(row)))
        super().__init__(table, entries, roster)

    def grade_column(self, names: Iterable[str], chosen: str | None) -> int:
        headings = self.table.header.cells
        titles = {i: m[1] for i, cell in enumerate(headings) if (m := re.fullmatch(r"(.*)\(\d+\)\s*", cell))}
        wanted = {squash(name) for name in ([chosen] if chosen else names)}
        found = [i for i, title in titles.items() if wanted & {squash(title), squash(headings[i])}]
        if len(found) != 1:
            advice = "none; create the assignment in Canvas and export again"
            raise self._no_column((headings[i] for i in titles), advice)
        return found[0]

    def _about_columns(self) -> list[Row]:
        """The rows with no account, which hold the points possible and the posting policy."""
        return [
            row for row in self.table.body if not row[self._account] and row.line < self.entries[0].row.line
        ]

    def maximum(self, column: int) -> float:
        rows = [row for row in self.table.body if not row[self._account] and re.search(r"\d", row[column])]
        if not rows or not (points := self.table.number(rows[0], column)):
            raise CourseError(
                f"{self.table.path} gives no Points Possible for {self.table.header[column]!r}, so "
                "the totals cannot be scaled. Set its points in Canvas, and export the gradebook again."
            )
        return points

    def upload(self, column: int, filled: Filled) -> bytes:
        """Canvas posts every cell that differs from its own, however old, so send only the new marks."""
        names = ("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID")
        identity = [self.table.column(name) for name in (*names, "Root Account", "Section")]
        columns = [*(i for i in identity if i is not None), column]
        return self.table.part([*self._about_columns(), *filled.placed.values()], columns).to_bytes()
