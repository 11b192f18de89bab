"""The part of a course that belongs to no assignment: its folder, ledger, name and roster."""

import contextlib
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Self

from .._files.disk import write_bytes
from .ledger import Change, Key, Ledger
from .roster import Roster, Student

FORMAT = 3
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
        cls(folder, ledger).record_format()

    def record_format(self) -> None:
        write_bytes(self.folder / "course.json", json.dumps({"format": FORMAT}).encode(), durable=True)

    @cached_property
    def name(self) -> str:
        return str(self.ledger.get(COURSE)["name"])

    @cached_property
    def secret(self) -> str:
        """What keeps a marker from working out whose alias is whose."""
        return str(self.ledger.get(COURSE)["secret"])

    @cached_property
    def roster(self) -> Roster:
        return Roster(Student.load(e.value) for e in self.ledger.current("") if e.key.kind == "student")

    def put_student(self, student: Student) -> None:
        self.ledger.put(Key("", student.key, "student"), asdict(student))
