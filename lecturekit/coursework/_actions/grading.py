"""Collect submissions, and run their tests."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from .._files.errors import CourseError
from .._intake import grading, inbox
from .._lms.matching import read_sheet
from .._marks.summary import Summary, summarise
from .._run.sandbox import Limits, Sandbox, announced
from .._similarity.master import Echo, echoes
from .._similarity.texts import class_texts
from .._store.course import Course, locked
from .._store.ledger import Change


@dataclass(frozen=True)
class Graded:
    ran: int | None  # None for work that is never run
    notes: list[str]
    summary: Summary
    echoes: list[Echo]


def grade(
    folder: Path,
    name: str,
    source: Path | None,
    *,
    sheet: Path | None,
    encoding: str | None,
    student: str | None,
    due: datetime | None,
    file_times: bool,
    again: bool,
    timeout: float,
    memory: int,
    jobs: int,
    no_isolation: bool,
    by: str,
) -> Graded:
    if not source and (sheet or student or due or file_times):
        raise CourseError(
            "--sheet, --student, --due and --file-times describe submissions. "
            "Name their folder, zip or notebook too."
        )
    change, notes = Change("grade", by, f"from {source.name}" if source else ""), []
    with Course.open(folder) as course, locked(folder, "grading"):
        assignment = course.assignment(name)
        hidden = [folder, *filter(None, [source, sheet])]
        sandbox = None
        if not assignment.takes_files:
            sandbox = announced(Sandbox(Limits(timeout, memory), hidden, must_isolate=not no_isolation))
        if source:
            batch = inbox.unpack(
                assignment,
                source,
                sheet=read_sheet(sheet, course.roster, encoding) if sheet else None,
                owner=course.roster.require(student) if student else None,
                due=due,
                file_times=file_times,
            )
            with course.changing(name, change) as assignment:
                notes = inbox.receive(assignment, batch)
        ran = grading.grade(assignment, sandbox, change, workers=jobs, again=again) if sandbox else None
        assignment = course.assignment(name)
        found = echoes(assignment.frame, class_texts(assignment, quietly=True)) if sandbox else []
        return Graded(ran, notes, summarise(assignment), found)
