"""What is done with a master: check it, hand it out, or try a notebook against it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .._files.disk import NOTEBOOK_LIMIT, read_bytes, write_bytes
from .._files.errors import CourseError, notices
from .._master import data_files
from .._master.cells import SELF_STUDY, Master, as_file
from .._master.handout import Reword, leaks, read_master, student_version
from .._run.frame import Frame
from .._run.model import right_values
from .._run.sandbox import Limits, Sandbox, announced
from .._run.scoring import Scorer
from .._run.steps import Score
from .._run.submission import Submission
from .._run.verify import faults, tests_that_need_one_process
from .._store.assignment import Assignment
from .._store.course import Course
from .._store.ledger import Change

_PRIVATE = re.compile(rb"BEGIN SOLUTION|# Marking notes")


@dataclass(frozen=True)
class Released:
    master: Master
    paths: list[Path]
    regrade: bool


@dataclass(frozen=True)
class Attempt:
    master: Master
    score: Score
    right: dict[str, str]


def release(
    folder: Path,
    path: Path,
    *,
    reword: Reword,
    timeout: float,
    memory: int,
    reason: str,
    by: str,
) -> Released:
    """Write the student version. Releasing again corrects the master, and keeps every mark."""
    with Course.open(folder) as course:
        frame = _safe_to_hand_out(path, course.name, reword)
        scorer = Scorer(frame, Sandbox(Limits(timeout, memory), must_isolate=False))
        if not frame.master.takes_files and (unworkable := tests_that_need_one_process(scorer)):
            raise CourseError(f"{path} was not released, because {unworkable[0]}")
        with course.ledger.transaction(Change("release", by, reason)):
            assignment = Assignment(course, frame.master.name)
            assignment.register(frame.master, frame.handouts[-1], frame.files, list(frame.public_files))
            return Released(frame.master, assignment.hand_out(), assignment.has_marks)


def handout(output: Path, masters: Sequence[Path]) -> Iterator[Path]:
    for path in _notebooks(masters):
        frame, target = _safe_to_hand_out(path, SELF_STUDY), output / path.name
        if target.exists() and (target.samefile(path) or _PRIVATE.search(target.read_bytes())):
            raise CourseError(f"{target} is a master. Write the student versions to another folder.")
        files = {target: as_file(path.stem, frame.handouts[-1])[1]} | {
            output / name: data for name, data in frame.public_files.items()
        }
        for file, data in files.items():
            write_bytes(file, data)
            yield file


def check(
    masters: Sequence[Path], *, timeout: float, memory: int, jobs: int
) -> Iterator[tuple[Path, list[str]]]:
    """Each master with its faults."""
    paths, sandbox = _notebooks(masters), Sandbox(Limits(timeout, memory), must_isolate=False)
    for path in paths:
        try:
            frame = _framed(path, SELF_STUDY)
            unfair = [] if frame.master.takes_files else faults(Scorer(frame, sandbox), jobs)
            yield path, [*leaks(frame.master), *unfair]
        except CourseError as error:
            yield path, [str(error)]


def score(
    notebook: Path,
    masters: Sequence[Path],
    *,
    timeout: float,
    memory: int,
    no_isolation: bool,
) -> Attempt:
    """Mark one notebook against whichever master it comes from, with no course."""
    data = read_bytes(notebook, NOTEBOOK_LIMIT)
    try:
        submission = Submission.read(data)
    except CourseError as error:
        raise CourseError(f"{notebook} cannot be marked: {error}.") from None
    if not (student_id := submission.setting("STUDENT_ID") or "").strip():
        student_id = "example"
    course = submission.setting("COURSE") or SELF_STUDY
    for path in sorted(_notebooks(masters), key=lambda path: path.stem != submission.assignment):
        if (frame := _framed(path, course)).fits(submission) and not frame.master.takes_files:
            sandbox = Sandbox(Limits(timeout, memory), masters, must_isolate=not no_isolation)
            scorer = Scorer(frame, announced(sandbox))
            right = right_values(scorer, [student_id], workers=1)[student_id]
            return Attempt(frame.master, scorer.score(submission, student_id), right.values)
    raise CourseError(f"{notebook} does not come from any master in {', '.join(map(str, masters))}.")


def _notebooks(paths: Sequence[Path]) -> list[Path]:
    if absent := [path for path in paths if not path.exists()]:
        raise CourseError(f"{absent[0]} does not exist. Name the master, or the folder that holds it.")
    found = [file for path in paths for file in (sorted(path.glob("*.ipynb")) if path.is_dir() else [path])]
    if not found:
        raise CourseError(f"There is no notebook in {', '.join(map(str, paths))}.")
    return found


def _framed(path: Path, course: str, reword: Reword = str) -> Frame:
    master = read_master(path, reword)
    return Frame(master, course, [student_version(master, course)], data_files.read_files(master.cells, path))


def _safe_to_hand_out(path: Path, course: str, reword: Reword = str) -> Frame:
    frame = _framed(path, course, reword)
    if found := leaks(frame.master):
        raise CourseError(f"{path} was not released, because {found[0]}")
    for name in data_files.undeclared(frame.cells, path):
        notices.warning(
            f"{path} mentions {name}, which students will not get. "
            f'If it reads that, add DATA_FILES = ["{name}"].'
        )
    return frame
