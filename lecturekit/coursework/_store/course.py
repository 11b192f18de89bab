"""The course folder.

::

    course.json             the format version
    course.db               the ledger: the roster, every mark, and the history of both
    release/NAME.ipynb      what students get, beside any data files
    assignments/NAME/
        released/           every version of the master, the handout and the data, named by fingerprint
        submissions/        every file received, unaltered, named by fingerprint

A file under assignments/ never changes, and is on disk before the ledger mentions it.
"""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from .._files.disk import read_json
from .._files.errors import CourseError, notices
from . import format_1, format_2
from .assignment import Assignment
from .enrolment import enrol
from .ledger import Change, Ledger
from .register import COURSE, FORMAT, Register
from .roster import Roster


class Course(Register):
    @classmethod
    @contextlib.contextmanager
    def open(cls, folder: Path) -> Iterator[Self]:
        if _format(folder) == 1 or (folder / "gradebook.db").exists():
            with locked(folder, "setting up this course"):
                format_1.migrate(folder, done=_format(folder) > 1)
        with contextlib.closing(Ledger(folder / "course.db")) as ledger:
            if ledger.get(COURSE) is None:
                raise CourseError(f"{ledger.path} is damaged. Restore it from a backup.")
            course = cls(folder, ledger)
            if _format(folder) == 2:
                format_2.migrate(course)
            yield course

    @classmethod
    def create(cls, folder: Path, name: str, roster: Roster, change: Change) -> None:
        if not name.strip() or re.search(r'["\\\x00-\x1f]', name):
            raise CourseError(
                "The course's name must be one line, with no backslash or double quotation mark."
            )
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder, "setting up this course"):
            if (folder / "course.json").exists() or (folder / "course.db").exists():
                raise CourseError(
                    f"{folder} is already a course. To add students, use `lecturekit course enrol`."
                )
            with cls.building(folder, name.strip(), change) as course:
                enrol(course, roster)

    def assignment(self, name: str) -> Assignment:
        """The assignment as it stands now. To alter it, call this inside a transaction."""
        released = self.ledger.assignments()
        if Path(name).stem not in released and name not in released:
            raise CourseError(
                f"{name!r} has not been released. Released: {', '.join(released) or 'nothing yet'}."
            )
        return Assignment(self, name if name in released else Path(name).stem)

    @contextlib.contextmanager
    def changing(self, name: str, change: Change) -> Iterator[Assignment]:
        with self.ledger.transaction(change):
            yield self.assignment(name)


@contextlib.contextmanager
def locked(folder: Path, activity: str) -> Iterator[None]:
    """Wait for any other long job in this folder. The system frees the lock of one that was killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notices.warning(f"Waiting for another command, which is {activity}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _format(folder: Path) -> int:
    path = folder / "course.json"
    if not path.is_file() and (folder / "course.db").is_file():  # `init` was killed at its last step
        return 2
    if not path.is_file():
        raise CourseError(f"{folder.resolve()} is not a course folder. Go to one, or name it with --course.")
    match read_json(path):
        case {"format": int(number)} if number > FORMAT:
            raise CourseError(f"{folder} has format {number}, and needs a newer lecturekit.")
        case {"format": int(number)}:
            return number
    raise CourseError(f"{path} is damaged. Restore it from a backup.")
