"""One self-contained page for a marker. What it saves is read by ``sheets.read_saved``."""

import base64
import hashlib
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .._files.disk import MEGABYTE, fingerprint, safe_name
from .._files.pages import render
from .._master import comments
from .._master.cells import SELF_CHECK, Question
from .._run.model import Right
from .._run.submission import Submission
from .._store.assignment import Assignment
from . import rendering, work
from .allocation import Answer

_OUTPUT_LIMIT = 3 * MEGABYTE  # for one student
_SCRIPTS = ("desk.js", "marking.js")


def marking_page(
    assignment: Assignment, answers: Sequence[Answer], marker: str, right: Mapping[str, Right], path: Path
) -> dict[Path, bytes]:
    """The page, and the files that it links to. ``right`` holds the right values, by each student's key."""
    students: dict[str, Any] = {}
    written, copies = dict[str, dict[str, str]](), dict[str, bytes]()
    for answer in {answer.label: answer for answer in answers}.values():
        standing, label = answer.standing, answer.label
        if assignment.takes_files:
            shown, theirs = work.files(standing, f"{path.stem}_files/{safe_name(label)}", answer.mask)
            students[label], written[label] = {"files": shown}, {}
            copies |= theirs
        else:
            submission = work.notebook(standing)
            students[label] = _evidence(answer, submission, right[standing.student.key])
            written[label] = work.written(standing, submission, answer.masked)
        students[label]["name"] = "" if answer.anonymous else standing.student.name
    if assignment.takes_files:  # a report is read once, for all its criteria
        answers = sorted(answers, key=lambda answer: answer.label)
    items = [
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
            "answer": written[answer.label].get(answer.question.id, ""),
        }
        for answer in answers
    ]
    questions = {answer.question.id: answer.question for answer in answers}
    desk = assignment.course.secret, assignment.name, marker.casefold(), any(a.anonymous for a in answers)
    data = {
        "page": secrets.token_hex(8),
        "desk": fingerprint(ascii(desk).encode()),  # the same in this marker's next page, which carries on
        "read": assignment.saves,
        "assignment": assignment.name,
        "marker": marker,
        "questions": {name: _rubric(assignment, question) for name, question in questions.items()},
        "students": students,
        "items": items,
    }
    script = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render(
        Path(__file__).with_name("marking.html"),
        title=assignment.master.title,
        marker=marker,
        data=data,
        script=script,
        digest=digest,
    )
    return {path: page} | {path.parent / name: copy for name, copy in copies.items()}


def _rubric(assignment: Assignment, question: Question) -> dict[str, Any]:
    cells = assignment.frame.cells
    place = [cell.name for cell in cells].index(question.id)
    asked = [cell for cell in cells[max(place - 1, 0) : place] if not cell.code and not cell.answer]
    notes = cells[place]
    return {
        "title": question.title or question.id,
        "prompt": "".join(rendering.markdown(cell.source, cell.attachments) for cell in asked),
        "notes": rendering.plain(notes.source)
        if notes.code
        else rendering.markdown(comments.without_offered(notes.source), notes.attachments),
        "comments": comments.offered(notes.source),
        "edits": list(assignment.comment_edits(question.id).items()),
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
        "tests": ", ".join(marks),
        "values": [
            [name, answer.masked(standing.score.values.get(name, "not known")), value]
            for name, value in right.values.items()
        ],
        "printed": answer.masked(right.printed),
        "outputs": blocks,
    }
