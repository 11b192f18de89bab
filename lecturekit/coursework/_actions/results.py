"""What comes out: reports, feedback, marks and an autograder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._files.disk import safe_name, write_bytes, zipped
from .._files.errors import CourseError
from .._files.tables import to_sheet
from .._identity import id_key
from .._lms.matching import read_sheet
from .._marks.standing import Standing, standings
from .._marks.summary import Summary, summarise
from .._marks.totals import Term, term
from .._returning.export import filled_sheet, plain_table
from .._returning.feedback import as_page, compose
from .._returning.uploads import Upload, feedback_upload
from .._store.course import Course
from .._store.outputs import write_new


def report(folder: Path, name: str) -> Summary:
    with Course.open(folder) as course:
        return summarise(course.assignment(name))


@dataclass(frozen=True)
class Returned:
    pages: Path
    upload: Upload | None
    unexplained: list[str]


def feedback(
    folder: Path,
    name: str,
    *,
    archive: Path | None,
    sheet: Path | None,
    encoding: str | None,
    force: bool,
) -> Returned:
    """Write a page for each student and, if asked, one zip for the LMS to share out."""
    if sheet and not archive:
        raise CourseError("--sheet says whose each file in the upload is. Name that upload with --zip.")
    with Course.open(folder) as course:
        assignment, upload = course.assignment(name), None
        if archive:
            upload = feedback_upload(
                assignment, read_sheet(sheet, course.roster, encoding) if sheet else None
            )
            write_new({archive: zipped(upload.files)}, force=force, source=sheet)
        pages = folder / "feedback" / assignment.name
        everyone = standings(assignment)
        for standing in everyone:
            write_bytes(
                pages / f"{safe_name(id_key(standing.student.id))}.html",
                as_page(assignment, compose(standing)),
            )
        return Returned(pages, upload, [f"{s.student.id} {q}" for s in everyone for q in s.unexplained])


def export(
    folder: Path,
    name: str,
    output: Path,
    *,
    sheet: Path | None,
    column: str | None,
    comments: str | None,
    encoding: str | None,
    force: bool,
) -> list[str]:
    """Write the marks, and return what the instructor should know before uploading them."""
    if (column or comments) and not sheet:
        raise CourseError(
            "--column and --comments name columns of your Canvas or Moodle sheet. Give that with --sheet."
        )
    if sheet and output.suffix.lower() == ".xlsx":
        raise CourseError(f"Canvas and Moodle import CSV, so call the output {output.with_suffix('.csv')}.")
    with Course.open(folder) as course:
        assignment = course.assignment(name)
        if sheet:
            data, notes = filled_sheet(
                assignment, read_sheet(sheet, course.roster, encoding), column, comments
            )
        else:
            data, notes = plain_table(assignment, output), []
        notes += assignment.damage()
    write_new({output: data}, force=force, source=sheet)
    return notes


def totals(
    folder: Path,
    output: Path,
    *,
    weights: Sequence[tuple[str, float]],
    drop_lowest: int,
    missing_as_zero: bool,
    force: bool,
) -> list[Term]:
    """Combine the assignments that are given weights or, if none is, all of them equally."""
    with Course.open(folder) as course:
        given = weights or [(name, 1.0) for name in course.ledger.assignments()]
        if not given:
            raise CourseError("No assignment has been released, so there is nothing to combine.")
        assignments = [(course.assignment(name), weight) for name, weight in given]
        weight_of = {assignment.name: weight for assignment, weight in assignments}
        if len(weight_of) < len(given):
            raise CourseError("--weights names an assignment twice.")
        if worthless := [assignment.name for assignment, _ in assignments if not assignment.master.points]:
            raise CourseError(f"{worthless[0]} is worth no points. Name the others with --weights.")
        if not 0 <= drop_lowest < len(given):
            raise CourseError(
                f"There are {len(given)} assignments to combine, so {drop_lowest} cannot be dropped."
            )
        terms = [
            term(
                student,
                {a.name: Standing(a, student) for a, _ in assignments},
                weight_of,
                drop_lowest,
                missing_as_zero,
            )
            for student in course.roster
        ]
    rows: list[list[object]] = [["id", "name", "total", *weight_of, "dropped", "note"]]
    rows += [
        [t.student.id, t.student.name, t.total, *t.percents.values(), ", ".join(t.dropped), t.note]
        for t in terms
    ]
    write_new({output: to_sheet(rows, output)}, force=force)
    return terms


def gradescope(
    folder: Path,
    name: str,
    output: Path,
    *,
    timeout: float,
    memory: int,
    visibility: str,
    install: Sequence[str],
    force: bool,
) -> list[str]:
    """Write an autograder. Return the ids of the students whom it cannot know by their email."""
    from .._gradescope.bundle import autograder_zip

    with Course.open(folder) as course:
        if course.assignment(name).takes_files:
            raise CourseError(f"{name} is a rubric, and has no tests for an autograder to run.")
        data = autograder_zip(
            course.assignment(name), timeout=timeout, memory=memory, visibility=visibility, install=install
        )
        write_new({output: data}, force=force)
        return [student.id for student in course.roster if course.roster.with_email(student.email) != student]
