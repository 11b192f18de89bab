"""Marks on their way out: a plain table, or a sheet for the LMS to import."""

from pathlib import Path

from .._files.errors import CourseError
from .._files.tables import to_sheet
from .._lms import moodle
from .._lms.sheet import Sheet
from .._lms.worksheets import require_own
from .._marks.standing import standings
from .._store.assignment import Assignment
from .feedback import as_lines


def plain_table(assignment: Assignment, path: Path) -> bytes:
    names, everyone = [question.id for question in assignment.master.questions], standings(assignment)
    charged = any(s.penalty or s.adjustments for s in everyone) or assignment.deadline is not None
    rows: list[list[object]] = [["id", "name", "status", "total", *names, "note", "penalty", "adjustment"]]
    for s in everyone:
        who = s.student.id, s.student.name
        rows.append(
            [*who, s.status, s.total, *s.marks.values(), s.note, s.penalty or None, s.adjustment or None]
        )
    for file in assignment.unmatched.values():
        note = ": ".join(filter(None, [file.name, file.why_unmatched]))
        rows.append(["", "", "unmatched", None, *[None] * len(names), note, None, None])
    return to_sheet(rows if charged else [row[:-2] for row in rows], path)


def filled_sheet(
    assignment: Assignment, sheet: Sheet, column: str | None, comments: str | None
) -> tuple[bytes, list[str]]:
    """Return the instructor's sheet with the totals in it, and what they should know about it."""
    master, everyone = assignment.master, standings(assignment)
    if isinstance(sheet, moodle.Worksheet):
        require_own(assignment, sheet)
    place = sheet.grade_column([master.name, master.title, master.title.partition(":")[0]], column)
    maximum = sheet.maximum(place)
    scale = maximum / master.points if master.points else 1
    totals = {s.student.key: s.total * scale for s in everyone if s.total is not None}
    ids = {s.student.key: s.student.id for s in everyone}
    over = [ids[key] for key, total in totals.items() if round(total, 2) > maximum]
    if isinstance(sheet, moodle.Worksheet):
        totals = {key: min(total, maximum) for key, total in totals.items()}
    filled = sheet.fill(place, totals, assignment.accounts)
    commented = []
    if comments:
        if not isinstance(sheet, moodle.Worksheet):
            raise CourseError("A Canvas gradebook takes no comments. Use `lecturekit course feedback --zip`.")
        commented = sheet.comment(comments, {s.student.key: as_lines(s) for s in everyone}, filled)

    limit = (
        "Moodle allows no more than"
        if isinstance(sheet, moodle.Worksheet)
        else "An adjustment takes them above"
    )
    lists = {
        "Excused, and left so": [ids[key] for key, cell in filled.kept.items() if cell == "EX"],
        "NOT PLACED, because Canvas has not set them this assignment (N/A)": [
            ids[key] for key, cell in filled.kept.items() if cell == "N/A"
        ],
        "NOT PLACED, because their grade is locked in Moodle": [
            ids[key] for key, cell in filled.kept.items() if cell == "locked"
        ],
        "The upload will REPLACE these grades": [
            f"{ids[key]} ({old} with {filled.placed[key][place]})" for key, old in filled.replaced.items()
        ],
        "The upload will REPLACE the comments of": [ids[key] for key in commented],
        "No row was found for": [
            ids[key] for key in totals if key not in filled.placed and key not in filled.kept
        ],
        f"{limit} the maximum": over,
        "Left as they were, for want of a total": [
            f"{s.student.id} ({s.status})" for s in everyone if s.total is None
        ],
    }
    notes = [f"{len(filled.placed)} totals for the column {sheet.table.header[place]!r}."]
    if maximum != master.points:
        notes.append(f"They were scaled from {master.points:g} points to the sheet's {maximum:g}.")
    notes += [f"{about}: {', '.join(names)}." for about, names in lists.items() if names]
    notes += [f"Check {s.student.id}: {s.note}." for s in everyone if s.total is not None and s.note]
    if isinstance(sheet, moodle.Worksheet):
        notes.append(
            "Upload this before any feedback files. Moodle skips a student whose grade or feedback has "
            "changed since the worksheet was downloaded, so start from a new worksheet after any upload."
        )
    return sheet.upload(place, filled), notes
