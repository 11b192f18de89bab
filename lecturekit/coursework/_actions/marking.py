"""Marks by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._files.disk import safe_name
from .._files.errors import CourseError, notices
from .._markers import allocation, sheets
from .._marks import comments as class_comments
from .._marks import hand_marks
from .._marks.comments import Comment
from .._marks.hand_marks import Imported
from .._marks.standing import Standing
from .._master.comments import changed
from .._run.sandbox import Limits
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
    markers: Sequence[str],
    split: str,
    questions: Sequence[str],
    anonymous: bool,
    unmarked: bool,
    force: bool,
    timeout: float,
    memory: int,
    jobs: int,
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
            files = _pages(assignment, shares, paths, Limits(timeout, memory), jobs)
        else:
            files = {
                paths[who]: sheets.answer_sheet(assignment, share, output) for who, share in shares.items()
            }
    write_new(files, force=force)
    return {paths[who]: len(share) for who, share in shares.items()}


def _pages(
    assignment: Assignment,
    shares: dict[str, list[allocation.Answer]],
    paths: dict[str, Path],
    limits: Limits,
    jobs: int,
) -> dict[Path, bytes]:
    from .._markers.page import marking_page
    from .._markers.right import right_for

    everyone = [answer for share in shares.values() for answer in share]
    if assignment.takes_files and any(answer.anonymous for answer in everyone):
        notices.warning("The files beside the page are as they were sent, with any names that they hold.")
    right = right_for(assignment, [answer.standing for answer in everyone], limits, jobs)
    pages = [marking_page(assignment, share, who, right, paths[who]) for who, share in shares.items()]
    return {path: data for page in pages for path, data in page.items()}


def marks(
    folder: Path,
    name: str,
    paths: Sequence[Path],
    *,
    overwrite: bool,
    encoding: str | None,
    reason: str,
    by: str,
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
            else ("", sheets.read_marks(assignment, path, encoding), [])
            for path in paths
        }
        imported, disputed = {}, hand_marks.rivals(proposals for _, proposals, _ in read.values())
        for path in sorted(read, key=lambda path: -hand_marks.clock(read[path][1])):
            marker, proposals, edits = read[path]
            with course.changing(name, Change("comments", by or marker, f"from {path.name}")) as assignment:
                reached, forestalled = class_comments.merge(assignment, edits)
            change = Change(
                "marks", by or marker, f"from {path.name}: {reason}" if reason else f"from {path.name}"
            )
            with course.changing(name, change) as assignment:
                imported[path] = hand_marks.merge(
                    assignment, proposals, disputed, overwrite=overwrite, reason=reason
                )
            imported[path].comments, imported[path].forestalled = reached, forestalled
        return imported


@dataclass(frozen=True)
class Comments:
    listed: list[Comment]
    reached: list[str]


def comments(
    folder: Path,
    name: str,
    words: str,
    *,
    question: str | None,
    cost: float | None,
    text: str | None,
    reason: str,
    by: str,
) -> Comments:
    """List the comments that hold ``words``. With a cost or a text, change the one that does."""
    with Course.open(folder) as course, course.changing(name, Change("comments", by, reason)) as assignment:
        only = hand_marks.question_named(assignment, question).id if question else None
        among = [each for each in class_comments.in_use(assignment) if only in (None, each.question)]
        found = [each for each in among if each.line == words] or [
            each for each in among if words.casefold() in each.line.casefold()
        ]
        if cost is None and text is None:
            return Comments(found, [])
        if len(found) != 1:
            raise CourseError(
                f"{len(found)} comments hold {words!r}. Give words that only one has, or its --question."
            )
        (old,) = found
        if not 0 <= (cost or 0) <= (most := assignment.release.points[old.question]):
            raise CourseError(f"A cost is the points taken off, from 0 to {most:g}; got {cost:g}.")
        edit = class_comments.Edit(old.question, old.line, changed(old.line, text, cost))
        return Comments([], class_comments.edit(assignment, edit))


def mark(
    folder: Path,
    name: str,
    student: str,
    question: str,
    points: float | None,
    *,
    comment: str | None,
    reason: str,
    by: str,
) -> Marked:
    """Enter or override one mark or, if ``points`` is None, withdraw the one that was entered."""
    with Course.open(folder) as course, course.changing(name, Change("mark", by, reason)) as assignment:
        who, asked = course.roster.require(student), hand_marks.question_named(assignment, question)
        hand_marks.enter(Standing(assignment, who), asked, points, comment, reason)
        now = Standing(assignment, who)
        unexplained = points is not None and not asked.written and not reason
        return Marked(who.id, asked.id, now.marks[asked.id], unexplained, now.to_review)


def accept(folder: Path, name: str, student: str, *, reason: str, by: str) -> Standing:
    """Let what was held for review count as it stands. Return how the student stood before."""
    with Course.open(folder) as course, course.changing(name, Change("accept", by, reason)) as assignment:
        hand_marks.accept(standing := Standing(assignment, course.roster.require(student)))
        return standing
