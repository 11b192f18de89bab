"""Bring a course folder of format 1, which kept nbgrader's gradebook and JSON files, up to date.

Nothing of format 1 is touched until course.json changes, so a migration that is killed just starts again.
"""

import contextlib
import sqlite3
import zipfile
from pathlib import Path
from typing import Any

from .._files.disk import fingerprint, read_json, safe_name, write_bytes, zipped
from .._files.errors import CourseError, notices
from .._master.cells import Master
from .._run.steps import Score
from .assignment import Assignment
from .enrolment import enrol
from .format_2 import record_collections
from .ledger import Change, remedy
from .records import Delivery, HandMark, Received, Result
from .register import FORMAT, Register
from .roster import Roster, Student

BACKUP = Path("backup", "format-1.zip")
_REPLACED = (
    "assignments/*/master.ipynb",
    "assignments/*/received.json",
    "assignments/*/results/*.json",
    "gradebook.db",
)
_ENTERED = """
SELECT submitted.student_id, cell.name, {value} FROM {table}
JOIN base_cell AS cell ON cell.id = {table}.cell_id
JOIN submitted_notebook AS notebook ON notebook.id = {table}.notebook_id
JOIN submitted_assignment AS submitted ON submitted.id = notebook.assignment_id
JOIN assignment ON assignment.id = submitted.assignment_id
WHERE assignment.name = ? AND {value} IS NOT NULL
"""


def migrate(folder: Path, *, done: bool) -> None:
    if not done:
        files = [folder / "course.json", *(path for pattern in _REPLACED for path in folder.glob(pattern))]
        backup = zipped({file.relative_to(folder).as_posix(): file.read_bytes() for file in files})
        write_bytes(folder / BACKUP, backup, durable=True)
        if (ledger := folder / "course.db").exists():  # from a killed migration, or one that was reverted
            ledger.replace(folder / "backup" / f"course-{fingerprint(ledger.read_bytes())[:8]}.db")
        try:
            _convert(folder)
        except (KeyError, TypeError) as error:
            raise CourseError(
                f"A file in {folder} is damaged ({error!r}). Restore it from a backup."
            ) from None
        notices.warning(f"{folder} now has format {FORMAT}. Its format 1 files are in {folder / BACKUP}.")
    if (folder / BACKUP).exists():
        _remove_what_is_backed_up(folder)


def _remove_what_is_backed_up(folder: Path) -> None:
    with zipfile.ZipFile(folder / BACKUP) as backup:
        for pattern in _REPLACED:  # the gradebook goes last, as the sign that there is tidying to do
            for path in list(folder.glob(pattern)):
                with contextlib.suppress(KeyError):
                    if backup.read(path.relative_to(folder).as_posix()) == path.read_bytes():
                        path.unlink()
    for path in folder.glob("assignments/*/results"):
        with contextlib.suppress(OSError):
            path.rmdir()


def _convert(folder: Path) -> None:
    stored = read_json(folder / "course.json")
    with Register.building(folder, stored["name"], Change("migrate", why="from format 1")) as course:
        enrol(course, Roster(Student(**student) for student in stored["students"]))
        for path in sorted(folder.glob("assignments/*/master.ipynb")):
            from .._master.handout import read_master, student_version

            master = Master(path.parent.name, read_master(path).data)
            assignment = Assignment(course, master.name)
            assignment.register(master, student_version(master, course.name), {}, [])
            _convert_files(assignment)
            _convert_marks(assignment)
        record_collections(course.ledger)


def _convert_files(assignment: Assignment) -> None:
    index = assignment.folder / "received.json"
    stored = read_json(index) if index.exists() else {}
    for key, current in stored.get("current", {}).items():
        files = {mark: Received("", mark, chosen=True) for mark in stored["seen"].get(key, [])}
        files |= {file["fingerprint"]: _received(file, chosen=True) for file in current}
        assignment.put(key, "files", Delivery(files, [file["fingerprint"] for file in current]))
    for file in stored.get("unmatched", []):
        assignment.put(
            "", "unmatched", _received(file, chosen=False), f"{file['fingerprint']} {file['name']}"
        )
    for account, key in stored.get("accounts", {}).items():
        assignment.put("", "account", key, account)


def _received(file: Any, *, chosen: bool) -> Received:
    return Received(file["name"], file["fingerprint"], file["problem"], file["late"] or None, chosen=chosen)


def _convert_marks(assignment: Assignment) -> None:
    points, comments = (
        _entered(assignment, "grade", "manual_score"),
        _entered(assignment, "comment", "manual_comment"),
    )
    for student in assignment.course.roster:
        path = assignment.folder / "results" / f"{safe_name(student.key)}.json"
        marked, automatic = assignment.delivery(student.key).submission, {}
        if path.exists():
            record = read_json(path)
            result = Result(record["submission"], record["master"], Score(**record["score"]))
            assignment.put(student.key, "result", result)
            if record["accepted"]:
                assignment.put(student.key, "accepted", ["library", "mismatch"], result.submission)
            marked = "earlier" if record["changed_since_marked"] else marked
            automatic = result.score.marks
        for question in assignment.master.questions:
            place = student.key, question.id
            if place in points or comments.get(place):
                was = None if question.written else automatic.get(question.id)
                mark = HandMark(
                    points.get(place), comments.get(place, ""), marked, question.points, question.test, was
                )
                assignment.put(student.key, "mark", mark, question.id)


def _entered(assignment: Assignment, table: str, column: str) -> dict[tuple[str, str], Any]:
    path = assignment.course.folder / "gradebook.db"
    if not path.is_file():
        raise CourseError(f"{path} is missing. Restore it from a backup.")
    try:
        with contextlib.closing(sqlite3.connect(path)) as gradebook:
            rows = gradebook.execute(_ENTERED.format(table=table, value=column), [assignment.name]).fetchall()
    except sqlite3.Error as error:
        raise CourseError(f"{path} cannot be used ({error}). {remedy(error)}") from None
    return {(student, question): value for student, question, value in rows}
