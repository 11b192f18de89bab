"""Read a roster, as an LMS or a registry exports it."""

import re
from pathlib import Path

from .._files.errors import CourseError
from .._files.tables import read_table
from .._identity import squash
from .._store.roster import Roster, Student, spellings
from .canvas import is_gradebook
from .sheet import name_in

# In order of preference: Canvas's own "ID" is a number that students never see.
_IDS = (
    *("student id", "student number", "student no", "sis user id", "id number", "matriculation number"),
    *("sis login id", "id", "user id", "username", "login", "sid", "org defined id"),
)
_EMAILS = ("email", "email address")


def read_roster(path: Path, id_column: str | None = None, encoding: str | None = None) -> tuple[Roster, str]:
    """Return the students, and the heading of the column that their ids came from."""
    headings = (id_column,) if id_column else (*_IDS, *_EMAILS)
    wanted = (
        f"a column {id_column!r}"
        if id_column
        else 'an id column such as "Student ID". Name yours with --id-column'
    )
    known = {squash(heading) for heading in headings}
    table = read_table(path, lambda cells: bool(known.intersection(cells)), wanted, encoding)

    canvas_ids = table.column("ID") if is_gradebook(table) else None
    name, emails = name_in(table), table.column(*_EMAILS)
    rows = table.body
    columns = (table.column(heading) for heading in headings)
    ids = next((column for column in columns if any(row[column] for row in rows)), None)
    if ids is None:
        raise CourseError(f"{path} lists no students.")
    has_names = any(map(name, rows))
    guard = "#" if all(row[ids].startswith("#") for row in rows if row[ids]) else ""  # as Brightspace writes

    students: dict[str, tuple[Student, int]] = {}
    for row in rows:
        student = Student(
            row[ids].removeprefix(guard), name(row), row[emails], row[canvas_ids].removesuffix(".0")
        )
        if canvas_ids is not None and (
            not student.canvas_id or squash(student.name) in spellings("Test Student")
        ):
            continue  # points possible, posting policy and Canvas's test student
        if not student.key:
            raise table.error(
                row, f"there is no id under {table.header[ids]!r}. Add one, or delete the line."
            )
        if re.fullmatch(r"\d([.,]\d+)?e\+\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", student.key):
            raise table.error(row, f"the id {student.id} was saved as a number. Format that column as text.")
        if has_names and not student.name:
            raise table.error(
                row, f"{student.id!r} has no name. Add one, or delete the line if it is no student."
            )
        earlier, line = students.setdefault(student.key, (student, row.line))
        if squash(earlier.name) != squash(student.name):
            raise table.error(row, f"the id {student.id!r} is also on line {line}, under another name.")
    if not students:
        raise CourseError(f"{path} lists no students. Canvas's test student does not count.")
    return Roster(student for student, _ in students.values()), table.header[ids]
