"""One self-contained page for a marker. What it saves is read by ``sheets.read_saved``."""

import base64
import hashlib
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .._files.disk import MEGABYTE
from .._files.errors import CourseError, notices
from .._files.pages import render
from .._master.cells import SELF_CHECK, Question
from .._run.model import Right
from .._run.submission import StudentCell, Submission
from .._store.assignment import Assignment
from . import rendering
from .allocation import Answer

_OUTPUT_LIMIT = 3 * MEGABYTE  # for one student


def marking_page(
    assignment: Assignment, answers: Sequence[Answer], marker: str, right: Mapping[str, Right]
) -> bytes:
    """``right`` holds the right values for each student's data, by their key."""
    students: dict[str, Any] = {}
    items = []
    for answer in answers:
        submission = _submission(answer)
        if answer.label not in students:
            students[answer.label] = _evidence(answer, submission, right[answer.standing.student.key])
        cells = assignment.frame.written_cells(assignment.frame.work(submission))[answer.question.id]
        items.append(
            {
                "id": answer.label,
                "question": answer.question.id,
                "version": answer.version,
                "submission": answer.standing.delivery.submission,
                "maximum": answer.question.points,
                "points": answer.mark,
                "comment": answer.comment,
                "left": answer.is_left,
                "doubt": answer.doubt,
                "answer": "".join(_written(cell, answer) for cell in cells),
            }
        )
    questions = {answer.question.id: answer.question for answer in answers}
    data = {
        "page": secrets.token_hex(8),
        "assignment": assignment.name,
        "marker": marker,
        "questions": {name: _rubric(assignment, question) for name, question in questions.items()},
        "students": students,
        "items": items,
    }
    script = Path(__file__).with_name("marking.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return render(
        Path(__file__).with_name("marking.html"),
        title=assignment.master.title,
        marker=marker,
        data=data,
        script=script,
        digest=digest,
    )


def _submission(answer: Answer) -> Submission:
    standing = answer.standing
    try:
        return Submission.read(standing.assignment.read(standing.files[0]))
    except CourseError as error:
        notices.warning(f"The page has only the text of {standing.student.id}'s answer: {error}")
        return Submission([StudentCell(name, False, text) for name, text in standing.score.answers.items()])


def _written(cell: StudentCell, answer: Answer) -> str:
    if cell.code:
        return rendering.plain(answer.masked(cell.source)) + rendering.outputs(cell.stored, answer.masked)
    match cell.stored:
        case {"attachments": dict(stored)}:
            source, pictures = cell.source, dict(stored)
        case _:
            source, pictures = cell.source, {}
    # A picture's file name may hold its author's, so call it something that no mask touches.
    for name in sorted(pictures, key=len, reverse=True):
        pictures[plain := f"picture{len(pictures)}x"] = pictures[name]
        for spelling in (name, name.replace(" ", "%20"), quote(name, errors="replace")):
            source = source.replace(f"attachment:{spelling}", f"attachment:{plain}")
    return rendering.markdown(answer.masked(source), pictures)


def _rubric(assignment: Assignment, question: Question) -> dict[str, str]:
    cells = assignment.frame.cells
    place = [cell.name for cell in cells].index(question.id)
    asked = [cell for cell in cells[max(place - 1, 0) : place] if not cell.code and not cell.answer]
    notes = cells[place]
    return {
        "title": question.title or question.id,
        "prompt": "".join(rendering.markdown(cell.source, cell.attachments) for cell in asked),
        "notes": rendering.plain(notes.source)
        if notes.code
        else rendering.markdown(notes.source, notes.attachments),
    }


def _evidence(answer: Answer, submission: Submission, right: Right) -> dict[str, Any]:
    standing = answer.standing
    quiet = {cell.name for cell in standing.assignment.frame.cells if SELF_CHECK in cell.tags or cell.asks_id}
    blocks, room = [], _OUTPUT_LIMIT
    for cell in reversed(submission.cells):  # the last are the ones that an answer cites
        if cell.code and cell.name not in quiet and (shown := rendering.outputs(cell.stored, answer.masked)):
            if len(shown) > room:
                shown = rendering.plain("[too large to show: see the notebook]")
            room -= len(shown)
            blocks.append({"code": answer.masked(cell.source)[:5000], "shown": shown})
    tests = standing.assignment.master.tests.values()
    marks = [
        f"{test.id} {mark:g}/{test.points:g}"
        for test in tests
        if (mark := standing.marks[test.id]) is not None
    ]
    return {
        "name": "" if answer.anonymous else standing.student.name,
        "tests": ", ".join(marks),
        "values": [
            [name, answer.masked(standing.score.values.get(name, "not known")), value]
            for name, value in right.values.items()
        ],
        "printed": answer.masked(right.printed),
        "outputs": blocks,
    }
