"""One assignment's part of the ledger, and the files that it cites."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, is_dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from .._files.disk import fingerprint, write_bytes
from .._files.errors import CourseError
from .._master.cells import Master, as_file
from .._master.comments import revised
from .._run.frame import Frame
from .ledger import Key
from .records import Adjustment, Deadline, Delivery, Extension, HandMark, Received, Release, Result
from .register import Register
from .roster import Student
from .versions import difference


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
        return {name: self.as_it_stands(name, mark) for name, mark in self._values[student, "mark"].items()}

    def as_it_stands(self, question: str, stored: Any) -> HandMark:
        """A stored mark, after any edits to its comments."""
        mark = HandMark(**stored)
        points, comment = revised(mark.points, mark.comment, mark.maximum, self.comment_edits(question))
        return replace(mark, points=points, comment=comment)

    def comment_edits(self, question: str) -> dict[str, str]:
        """What each line that was edited has become."""
        edits, start = self._values["", "comment"], f"{question}\n"
        return {item.removeprefix(start): line for item, line in edits.items() if item.startswith(start)}

    def conflicts(self, student: str) -> dict[str, str]:
        """Whether each row that was in conflict is "open" or "settled", by its question and fingerprint."""
        return dict(self._values[student, "conflict"])

    def mark_version(self, student: str, question: str) -> int:
        """The number of the entry that gave this mark, or 0."""
        return self._versions.get(Key(self.name, student, "mark", question), 0)

    def accepted(self, student: str, submission: str) -> list[str]:
        return list(self._values[student, "accepted"].get(submission, []))

    def extension(self, student: str) -> Extension | None:
        return Extension(**stored) if (stored := self._get(student, "extension")) else None

    def adjustments(self, student: str) -> dict[str, Adjustment]:
        return {item: Adjustment.load(stored) for item, stored in self._values[student, "adjustment"].items()}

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
    def collected(self) -> str:
        """When the class's work was last taken in, if it ever was."""
        return self._get("", "collected") or ""

    def latest_save(self, source: str) -> float:
        """The clock of the newest file that has been read from one copy of a marking page."""
        return self.saves.get(source, 0)

    @property
    def saves(self) -> dict[str, float]:
        return self._values["", "save"]

    def sender(self, student: Student, submission: str | None) -> Student:
        """``student``, unless this is the work of someone who had their id before them."""
        holders = [student, *self.course.roster.once_called(student.id)]
        return next((s for s in holders if submission in self.delivery(s.key).files), student)

    @property
    def has_marks(self) -> bool:
        return any(values for (_, kind), values in self._values.items() if kind in ("result", "mark"))

    @cached_property
    def release(self) -> Release:
        return Release(**self._get("", "release"))

    @property
    def releases(self) -> list[Release]:
        history = self.course.ledger.history(Key(self.name, "", "release"))
        return [Release(**entry.value) for entry in history if entry.value]

    @cached_property
    def master(self) -> Master:
        return Master(self.name, self._released(self.release.master))

    @cached_property
    def frame(self) -> Frame:
        earlier = dict.fromkeys(release.handout for release in self.releases)
        handouts = [self._released(name) for name in [*earlier, self.release.handout]]
        files = {name: self._released(mark) for name, mark in self.release.files.items()}
        return Frame(self.master, self.course.name, list(dict.fromkeys(handouts[::-1]))[::-1], files)

    def path(self, file: Received) -> Path:
        kind = re.search(r"\.[a-z0-9]{1,8}$", file.name.lower())
        suffix = ".ipynb" if not self.takes_files else kind[0] if kind else ".bin"
        return self.folder / "submissions" / f"{file.fingerprint}{suffix}"

    @property
    def takes_files(self) -> bool:
        return self.release.takes_files

    def read(self, file: Received) -> bytes:
        return _stored(self.path(file), "grade their download again")

    def _released(self, name: str) -> bytes:
        return _stored(self.folder / "released" / name, "release that master again")

    def damage(self) -> list[str]:
        """A line for each file that the marks rest on, and that is missing or altered."""
        release, found = self.release, []
        names = {release.master, *release.files.values(), *(each.handout for each in self.releases)}
        reads = [("", partial(self._released, name)) for name in sorted(names)]
        for student in self.course.roster:
            files = [file for file in self.delivery(student.key).counting if not file.problem]
            reads += [(f"{student.id}: ", partial(self.read, file)) for file in files]
        for whose, read in reads:
            try:
                read()
            except CourseError as error:
                found.append(f"{whose}{error}")
        return found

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
        if self._get("", "release") and self.takes_files != master.takes_files:
            raise CourseError(f"{self.name} is released as another kind of work. Use another file name.")
        self._require_same_assignment(handout)
        kept = {name: self._keep(data) for name, data in files.items()}
        version = fingerprint(master.data + "".join(kept.values()).encode())
        notebooks = self._keep(master.data, ".ipynb"), self._keep(handout, ".ipynb")
        self.release = Release(*notebooks, version, points, kept, list(public), master.takes_files)
        self.master = master
        self.put("", "release", self.release)

    def _require_same_assignment(self, handout: bytes) -> None:
        for other in self.course.ledger.assignments():
            if other != self.name and other.casefold() == self.name.casefold():
                raise CourseError(f"{other} is released already, and a name must differ by more than case.")
        if not self.has_marks or self.release.handout == fingerprint(handout) + ".ipynb":
            return
        if found := difference(self._released(self.release.handout), handout):
            raise CourseError(
                f"{self.name} already has marks, and this seems to be another assignment: it {found}. "
                "Release this master under another file name."
            )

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
        paths = dict([as_file(self.name, self._released(self.release.handout))])
        paths |= {name: self._released(kept) for name, kept in files.items()}
        for name, data in paths.items():
            write_bytes(self.course.folder / "release" / name, data)
        return [self.course.folder / "release" / name for name in paths]


def _stored(path: Path, remedy: str) -> bytes:
    data = path.read_bytes() if path.is_file() else None
    if data is None or fingerprint(data) != path.stem:
        fault = "is missing" if data is None else "has been altered"
        raise CourseError(f"{path} {fault}. Restore it from a backup, or {remedy}.")
    return data
