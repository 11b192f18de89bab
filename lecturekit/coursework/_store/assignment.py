"""One assignment's part of the ledger, and the files that it cites."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from .._files.disk import fingerprint, write_bytes
from .._files.errors import CourseError
from .._master.cells import Master
from .._run.frame import Frame
from .ledger import Key
from .records import Adjustment, Deadline, Delivery, Extension, HandMark, Received, Release, Result
from .register import Register


class Assignment:
    """A snapshot, which its own ``put`` keeps current. Students are named by their keys."""

    def __init__(self, course: Register, name: str) -> None:
        self.course, self.name, self.folder = course, name, course.folder / "assignments" / name
        self._values: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
        self._versions: dict[Key, int] = {}
        for entry in course.ledger.current(name):
            self._values[entry.key.student, entry.key.kind][entry.key.item] = entry.value
            self._versions[entry.key] = entry.id

    def put(self, student: str, kind: str, value: Any, item: str = "") -> None:
        stored = asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
        self.course.ledger.put(Key(self.name, student, kind, item), stored)
        self._values[student, kind][item] = stored
        if stored is None:
            del self._values[student, kind][item]

    def _get(self, student: str, kind: str) -> Any:
        return self._values[student, kind].get("")

    def delivery(self, student: str) -> Delivery:
        return Delivery.load(self._get(student, "files"))

    def result(self, student: str) -> Result | None:
        """The score of the file that counts, under the current master, if there is one."""
        stored, files = self._get(student, "result"), self._get(student, "files")
        current = stored and files and files["current"] == [stored["submission"]]
        return Result.load(stored) if current and stored["version"] == self.release.version else None

    def hand_marks(self, student: str) -> dict[str, HandMark]:
        return {question: HandMark(**mark) for question, mark in self._values[student, "mark"].items()}

    def mark_version(self, student: str, question: str) -> int:
        """The number of the entry that gave this mark, or 0."""
        return self._versions.get(Key(self.name, student, "mark", question), 0)

    def accepted(self, student: str, submission: str) -> list[str]:
        return list(self._values[student, "accepted"].get(submission, []))

    def extension(self, student: str) -> Extension | None:
        return Extension(**stored) if (stored := self._get(student, "extension")) else None

    def adjustments(self, student: str) -> dict[str, Adjustment]:
        return {item: Adjustment(**stored) for item, stored in self._values[student, "adjustment"].items()}

    @property
    def deadline(self) -> Deadline | None:
        return Deadline(**stored) if (stored := self._get("", "deadline")) else None

    @property
    def unmatched(self) -> dict[str, Received]:
        return {item: Received(**file) for item, file in self._values["", "unmatched"].items()}

    @property
    def accounts(self) -> dict[str, str]:
        """Whose files came from each account, such as "canvas:1234"."""
        return self._values["", "account"]

    @property
    def has_marks(self) -> bool:
        return any(values for (_, kind), values in self._values.items() if kind in ("result", "mark"))

    @cached_property
    def release(self) -> Release:
        return Release(**self._get("", "release"))

    @cached_property
    def master(self) -> Master:
        return Master(self.name, self._released(self.release.master))

    @cached_property
    def frame(self) -> Frame:
        history = self.course.ledger.history(Key(self.name, "", "release"))
        earlier = dict.fromkeys(entry.value["handout"] for entry in history if entry.value)
        handouts = [self._released(name) for name in [*earlier, self.release.handout]]
        files = {name: self._released(mark) for name, mark in self.release.files.items()}
        return Frame(self.master, self.course.name, list(dict.fromkeys(handouts[::-1]))[::-1], files)

    def path(self, file: Received) -> Path:
        return self.folder / "submissions" / f"{file.fingerprint}.ipynb"

    def _released(self, name: str) -> bytes:
        path = self.folder / "released" / name
        if not path.is_file():
            raise CourseError(f"{path} is missing. Restore it from a backup, or release that master again.")
        return path.read_bytes()

    def _keep(self, data: bytes, suffix: str = "") -> str:
        name = fingerprint(data) + suffix
        write_bytes(self.folder / "released" / name, data, durable=True)
        return name

    def register(
        self, master: Master, handout: bytes, files: Mapping[str, bytes], public: Sequence[str]
    ) -> None:
        """Make this the master that counts. Every mark stays."""
        if not re.fullmatch(r"\w[\w .()-]*", self.name):
            raise CourseError(
                f"Rename {self.name!r}: an assignment's name has only letters, digits, _ and -."
            )
        points = {question.id: question.points for question in master.questions}
        self.require_questions(points)
        kept = {name: self._keep(data) for name, data in files.items()}
        version = fingerprint(master.data + "".join(kept.values()).encode())
        notebooks = self._keep(master.data, ".ipynb"), self._keep(handout, ".ipynb")
        self.release, self.master = Release(*notebooks, version, points, kept, list(public)), master
        self.put("", "release", self.release)

    def require_questions(self, points: Mapping[str, float]) -> None:
        if self.has_marks and points.keys() != self.release.points.keys():
            raise CourseError(
                f"{self.name} already has marks, so its questions cannot be added, removed or renamed. "
                "Release this master under another file name."
            )

    def hand_out(self) -> list[Path]:
        """Write the student version and its data files into release/."""
        files = {name: self.release.files[name] for name in self.release.public}
        for other in set(self.course.ledger.assignments()) - {self.name}:
            theirs = Release(**self.course.ledger.get(Key(other, "", "release")))
            if clash := [name for name in theirs.public if files.get(name) not in (None, theirs.files[name])]:
                raise CourseError(
                    f"{other} has a different data file called {clash[0]}. Give this one another name."
                )
        paths = {f"{self.name}.ipynb": self.release.handout, **files}
        for name, kept in paths.items():
            write_bytes(self.course.folder / "release" / name, self._released(kept))
        return [self.course.folder / "release" / name for name in paths]
