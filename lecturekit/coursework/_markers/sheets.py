"""The written answers as a spreadsheet, and marks read back from that or from a marking page."""

import json
import re
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath

from .._files.disk import NOTEBOOK_LIMIT, fingerprint, read_bytes
from .._files.errors import CourseError
from .._files.pages import without_pictures
from .._files.tables import read_table, to_sheet
from .._marks.comments import Edit
from .._marks.hand_marks import Proposal, question_named, require_range
from .._store.assignment import Assignment
from .._store.roster import Student
from .allocation import Answer, Masks, alias

_LONGEST_CELL = 30_000  # Excel breaks the row beyond 32,767 characters
_NOTES = "MARKING NOTES"


def answer_sheet(assignment: Assignment, answers: Sequence[Answer], path: Path) -> bytes:
    """One row per answer, each question's below the master's marking notes."""
    rows: list[list[object]] = [
        ["id", "question", "out of", "mark", "comment", "answer", "notebook", "version", "note"]
    ]
    sheet, question = secrets.token_hex(4), None
    for answer in answers:
        if answer.question is not question:
            question = answer.question
            notes = _fitted(f"{_NOTES}\n{question.source}")
            rows.append(["", question.id, question.points, "", "", notes, "", "", ""])
        text = _fitted(answer.masked(without_pictures(answer.standing.score.answers[question.id])))
        paths = [
            assignment.path(file).relative_to(assignment.course.folder) for file in answer.standing.files
        ]
        notebook = "\n".join(map(str, paths))
        marking = [question.points, answer.mark, answer.comment]
        rows.append(
            [answer.label, question.id, *marking, text, notebook, f"v{answer.version}-{sheet}", answer.doubt]
        )
    return to_sheet(rows, path)


def _fitted(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]} [continued in the notebook]"


def student_finder(assignment: Assignment) -> Callable[[str, str | None], Student]:
    """Who is meant by an id or an alias, beside the fingerprint of their work."""
    roster = assignment.course.roster
    aliases = {alias(assignment, student): student for student in roster}
    return lambda label, work: (
        aliases.get(label.lower()) or assignment.sender(roster.find(label) or roster.require(label), work)
    )


def read_marks(assignment: Assignment, path: Path, encoding: str | None = None) -> list[Proposal]:
    """The rows that hold a mark or a comment. One bad line refuses the whole sheet."""
    wanted = "the columns id, question and mark"
    table = read_table(path, lambda cells: {"id", "question", "mark"} <= set(cells), wanted, encoding)
    ids, questions, marks, comments, maxima, notebooks, versions, reasons = (
        table.column(name)
        for name in ("id", "question", "mark", "comment", "out of", "notebook", "version", "reason")
    )
    answers = table.column("answer")
    find, proposals = student_finder(assignment), dict[tuple[str, str], Proposal]()
    place, masks = fingerprint(bytes(path.resolve())), Masks(assignment)
    for row in table.body:
        if not row[marks] and not row[comments]:
            continue
        if not row[ids] and row[answers].startswith(_NOTES):
            raise table.error(row, "this row holds the marking notes. Empty its mark and its comment.")
        points = table.number(row, marks or 0) if row[marks] else None
        maximum = table.number(row, maxima or 0) if row[maxima] else None
        try:
            files = [_submission(assignment, path) for path in row.lines(notebooks)]
            submission = "+".join(filter(None, files)) or None
            student, question = find(row[ids], submission), question_named(assignment, row[questions])
            require_range(question, points, question.points if maximum is None else maximum)
        except CourseError as error:
            raise table.error(row, str(error)) from None
        if not (version := re.fullmatch(r"v(\d+)-(\w+)|", row[versions].lower())):
            raise table.error(
                row, f"the version {row[versions]!r} was altered. Restore it, or empty that cell."
            )
        proposal = Proposal(
            place=f"{path.name} line {row.line}",
            student=student,
            question=question,
            points=points,
            comment=masks.restored(student, question, "\n".join(row.lines(comments))) or None,
            source=f"{version[2] or ''} {place}",
            base=int(version[1] or 0),
            submission=submission,
            maximum=maximum,
            reason=row[reasons],
        )
        earlier = proposals.setdefault((student.key, question.id), proposal)
        if (earlier.points, earlier.comment) != (points, proposal.comment):
            raise table.error(row, f"{row[ids]} has another mark for {question.id} on an earlier line.")
    return list(proposals.values())


def _submission(assignment: Assignment, notebook: str) -> str | None:
    match PureWindowsPath(notebook).parts:  # which reads either kind of slash
        case ("assignments", name, "submissions", file):
            if name != assignment.name:
                raise CourseError(f"this is an answer to {name}, not to {assignment.name}.")
            return Path(file).stem
    return None


def read_saved(assignment: Assignment, path: Path) -> tuple[str, list[Proposal], list[Edit]]:
    """The marker's name, their marks and their edits to comments, from a file that a marking page saved."""
    find, masks, proposals = student_finder(assignment), Masks(assignment), []
    try:
        saved = json.loads(read_bytes(path, NOTEBOOK_LIMIT))
        if saved["assignment"] != assignment.name:
            raise CourseError(f"these are marks for {saved['assignment']}, not for {assignment.name}.")
        source = f"{saved['page']} {saved['copy']}"
        for row in saved["marks"]:
            loaded, until = row.get("follows", ("", 0))
            points = None if row["points"] is None else float(row["points"])
            student, question = (
                find(row["id"], row["submission"]),
                question_named(assignment, row["question"]),
            )
            proposal = Proposal(
                place=path.name,
                student=student,
                question=question,
                points=points,
                comment=masks.restored(student, question, row["comment"].encode(errors="replace").decode()),
                source=source,
                base=int(row["version"]),
                submission=str(row["submission"]),
                maximum=float(row["maximum"]),
                edited=float(row["edited"]),
                follows=(str(loaded), float(until)),
            )
            require_range(proposal.question, points, float(row["maximum"]))
            proposals.append(proposal)
        edits = [
            Edit(
                question_named(assignment, row["question"]).id,
                old=row["old"].encode(errors="replace").decode(),
                new=row["new"].encode(errors="replace").decode(),
                source=source,
                edited=float(row["edited"]),
            )
            for row in saved.get("revisions", [])
        ]
        return str(saved["marker"]), proposals, edits
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise CourseError(
            f"{path} is not a file that a marking page saved. Save it from the page again."
        ) from None
