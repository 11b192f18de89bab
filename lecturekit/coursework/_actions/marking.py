"""Marks by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._files.disk import safe_name
from .._files.errors import CourseError
from .._markers import allocation, sheets
from .._marks import hand_marks
from .._marks.hand_marks import Imported as Imported
from .._marks.standing import Standing as Standing
from .._store.assignment import Assignment
from .._store.course import Course
from .._store.ledger import Change
from .._store.outputs import write_new


@dataclass(frozen=True)
class Marked:
    student: str
    question: str
    points: float | None
    unexplained: bool  # an override with no reason
    warnings: list[str]


def answers(
    folder: Path,
    name: str,
    output: Path,
    *,
    markers: Sequence[str] = (),
    split: str = "student",
    questions: Sequence[str] = (),
    anonymous: bool = False,
    unmarked: bool = False,
    force: bool = False,
    timeout: float = 20,
    memory: int = 2048,
    jobs: int = 1,
) -> dict[Path, int]:
    """Write a sheet or a page, or one for each marker. Return how many answers each holds."""
    if len({marker.casefold() for marker in markers}) < len(markers):
        raise CourseError("Two markers have the same name.")
    with Course.open(folder) as course:
        assignment = course.assignment(name)
        found = allocation.answers_to_mark(
            assignment, questions=questions, anonymous=anonymous, unmarked=unmarked
        )
        shares = allocation.share_out(found, markers or [""], split)
        paths = {
            who: output.with_stem(f"{output.stem}-{safe_name(who.casefold())}") if who else output
            for who in shares
        }
        if output.suffix.lower() in (".html", ".htm"):
            files = _pages(assignment, shares, timeout, memory, jobs)
        else:
            files = {who: sheets.answer_sheet(assignment, share, output) for who, share in shares.items()}
    write_new({paths[who]: data for who, data in files.items()}, force=force)
    return {paths[who]: len(share) for who, share in shares.items()}


def _pages(
    assignment: Assignment, shares: dict[str, list[allocation.Answer]], timeout: float, memory: int, jobs: int
) -> dict[str, bytes]:
    from .._markers.page import marking_page
    from .._run.model import right_values
    from .._run.sandbox import Limits, Sandbox
    from .._run.scoring import Scorer

    # The data that they worked on, which a slip in the id or a group's id may have drawn.
    everyone = [answer.standing for share in shares.values() for answer in share]
    ids = {standing.student.key: standing.score.drawn_for or standing.student.id for standing in everyone}
    scorer = Scorer(assignment.frame, Sandbox(Limits(timeout, memory), must_isolate=False))
    by_id = right_values(scorer, sorted(set(ids.values())), workers=jobs)
    right = {key: by_id[student_id] for key, student_id in ids.items()}
    return {who: marking_page(assignment, share, who, right) for who, share in shares.items()}


def marks(
    folder: Path,
    name: str,
    paths: Sequence[Path],
    *,
    overwrite: bool = False,
    encoding: str | None = None,
    reason: str = "",
    by: str = "",
) -> dict[Path, Imported]:
    """Read marks from sheets and pages' saved files. Nothing is entered unless all can be read."""
    if pages := [path for path in paths if path.suffix.lower() in (".html", ".htm")]:
        raise CourseError(
            f"{pages[0]} is a marking page, and holds no marks. Give the .json file that it saves."
        )
    with Course.open(folder) as course:
        assignment = course.assignment(name)
        read = {
            path: sheets.read_saved(assignment, path)
            if path.suffix.lower() == ".json"
            else ("", sheets.read_marks(assignment, path, encoding))
            for path in paths
        }
        imported, disputed = {}, hand_marks.rivals(proposals for _, proposals in read.values())
        for path in sorted(read, key=lambda path: -hand_marks.clock(read[path][1])):
            marker, proposals = read[path]
            change = Change(
                "marks", by or marker, f"from {path.name}: {reason}" if reason else f"from {path.name}"
            )
            with course.changing(name, change) as assignment:
                imported[path] = hand_marks.merge(
                    assignment, proposals, disputed, overwrite=overwrite, reason=reason
                )
        return imported


def mark(
    folder: Path,
    name: str,
    student: str,
    question: str,
    points: float | None,
    *,
    comment: str | None = None,
    reason: str = "",
    by: str = "",
) -> Marked:
    """Enter or override one mark or, if ``points`` is None, withdraw the one that was entered."""
    with Course.open(folder) as course, course.changing(name, Change("mark", by, reason)) as assignment:
        who, asked = course.roster.require(student), hand_marks.question_named(assignment, question)
        hand_marks.enter(Standing(assignment, who), asked, points, comment, reason)
        now = Standing(assignment, who)
        unexplained = points is not None and not asked.written and not reason
        return Marked(who.id, asked.id, now.marks[asked.id], unexplained, now.to_review)


def accept(folder: Path, name: str, student: str, *, reason: str = "", by: str = "") -> Standing:
    """Let what was held for review count as it stands. Return how the student stood before."""
    with Course.open(folder) as course, course.changing(name, Change("accept", by, reason)) as assignment:
        hand_marks.accept(standing := Standing(assignment, course.roster.require(student)))
        return standing
