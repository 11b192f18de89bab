"""The part of a course that belongs to no assignment: its folder, ledger, name and roster."""

import contextlib
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from .._files.disk import write_bytes
from .._files.errors import CourseError
from .ledger import Change, Key, Ledger
from .roster import Roster, Student

FORMAT = 2
COURSE = Key("", "", "course")


class Register:
    def __init__(self, folder: Path, ledger: Ledger) -> None:
        self.folder, self.ledger = folder, ledger

    @classmethod
    @contextlib.contextmanager
    def building(cls, folder: Path, name: str, change: Change) -> Iterator[Self]:
        """Fill a new ledger out of sight. The folder has this format only once that is whole."""
        draft = folder / ".course.db.part"
        leftovers = [draft, folder / f"{draft.name}-journal"]
        try:
            for path in leftovers:
                path.unlink(missing_ok=True)
            with contextlib.closing(Ledger(draft, create=True)) as ledger, ledger.transaction(change):
                ledger.put(COURSE, {"name": name, "secret": secrets.token_hex(16)})
                yield cls(folder, ledger)
            draft.replace(folder / "course.db")
        finally:
            for path in leftovers:
                path.unlink(missing_ok=True)
        write_bytes(folder / "course.json", json.dumps({"format": FORMAT}).encode(), durable=True)

    @cached_property
    def name(self) -> str:
        return str(self.ledger.get(COURSE)["name"])

    @cached_property
    def secret(self) -> str:
        """What keeps a marker from working out whose alias is whose."""
        return str(self.ledger.get(COURSE)["secret"])

    @cached_property
    def roster(self) -> Roster:
        return Roster(Student(**e.value) for e in self.ledger.current("") if e.key.kind == "student")

    def enrol(self, newer: Roster) -> int:
        """Add students and update details, and return how many are new. Nobody is removed."""
        roster, added = self.roster, 0
        for student in newer:
            if hashed := roster.get(f"#{student.id}"):  # as Brightspace's ids were once read
                student = replace(student, id=hashed.id)
            if (known := roster.get(student.id)) is None:
                _refuse_a_second_id(student, roster)
                added += 1
            details = {name: value for name, value in asdict(student).items() if value}
            self.ledger.put(Key("", student.key, "student"), asdict(replace(known or student, **details)))
        del self.roster
        return added


def _refuse_a_second_id(student: Student, roster: Roster) -> None:
    if (padded := roster.find(student.id)) and padded.name == student.name:
        raise CourseError(
            f"{student.name} is enrolled as {padded.id}, not {student.id}. Check the leading zeros."
        )
    mailed = roster.with_email(student.email)
    if same := roster.with_canvas_id(student.canvas_id) or (
        mailed and mailed.name == student.name and mailed
    ):
        raise CourseError(
            f"{student.name or student.id} is already enrolled as {same.id}, and here has the id "
            f"{student.id}. Choose the same column as before with --id-column."
        )
