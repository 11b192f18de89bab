"""What a student is told: marks, remarks and their own words. No test or solution goes in."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .._files.pages import render, without_pictures
from .._markers import rendering, work
from .._marks.standing import Standing
from .._master.cells import Question
from .._run.remarks import UNANSWERED
from .._store.assignment import Assignment


@dataclass(frozen=True)
class Item:
    title: str
    mark: str
    remarks: list[str]
    answer: str
    typeset: str  # the answer as HTML
    comment: str


@dataclass(frozen=True)
class Feedback:
    reader: str
    headline: str
    decisions: list[str]
    items: list[Item]


def compose(s: Standing) -> Feedback:
    if s.total is not None:
        headline = f"Total: {s.total:g} out of {s.assignment.master.points:g}"
    elif not s.files:
        headline = "No submission was received."
    else:
        headline = "There is no total yet: your instructor has still to look at this submission."
    items = []
    typeset = work.written(s, work.notebook(s)) if any(s.score.answers.values()) else {}
    for q in s.questions if s.total is not None or s.score.status == "graded" else []:
        mark = None if q.id in s.doubts else s.marks[q.id]
        items.append(
            Item(
                title=q.title or q.id,
                mark=f"{'not yet marked' if mark is None else format(round(mark, 2), 'g')} / {q.points:g}",
                remarks=_remarks(s, q),
                answer=without_pictures(s.score.answers.get(q.id, "")),
                typeset=typeset.get(q.id, ""),
                comment=s.hand[q.id].comment if q.id in s.hand and q.id not in s.doubts else "",
            )
        )
    decisions = [f"{line[0].upper()}{line[1:]}." for line in s.decisions(for_staff=False)]
    decisions += (
        [f"The total is after a late penalty of {s.penalty:g}."] if s.total is not None and s.penalty else []
    )
    return Feedback(f"{s.student.name} ({s.student.id})", headline, decisions, items)


def _remarks(s: Standing, question: Question) -> list[str]:
    automatic, short = s.score.marks.get(question.id), s.marks[question.id] != question.points
    if question.written:
        return [UNANSWERED] if automatic == 0 and short and not s.marks[question.id] else []
    remarks = s.score.remarks.get(question.id, [])
    if question.id not in s.entered:
        return remarks
    return [*(remarks if short else []), "This mark was set by hand."]


def compose_for_group(name: str, members: Sequence[Standing]) -> Feedback:
    """Only what is true of the notebook, and so of every member alike."""
    first, *rest = [compose(member) for member in members]
    items = []
    for place, item in enumerate(first.items if all(len(f.items) == len(first.items) for f in rest) else []):
        theirs = [feedback.items[place] for feedback in rest]
        same_mark = all(other.mark == item.mark for other in theirs)
        items.append(
            replace(
                item,
                mark=item.mark if same_mark else "marked for each member",
                remarks=item.remarks if all(other.remarks == item.remarks for other in theirs) else [],
                comment=item.comment if all(other.comment == item.comment for other in theirs) else "",
            )
        )
    sums = {
        None if m.doubts or None in m.marks.values() else sum(filter(None, m.marks.values())) for m in members
    }
    earned, most = sums.pop() if len(sums) == 1 and items else None, members[0].assignment.master.points
    headline = "Feedback on this work" if earned is None else f"Marks: {round(earned, 2):g} out of {most:g}"
    return Feedback(
        name, headline, ["Your own total, after any penalty or adjustment, is in the gradebook."], items
    )


def _rendered(template: str, assignment: Assignment, feedback: Feedback) -> bytes:
    title, course = assignment.master.title, assignment.course.name
    typeset = rendering.comment if template == "feedback.html" else None  # a notebook typesets for itself
    return render(
        Path(__file__).with_name(template), feedback=feedback, title=title, course=course, typeset=typeset
    )


def as_page(assignment: Assignment, feedback: Feedback) -> bytes:
    return _rendered("feedback.html", assignment, feedback)


def as_notebook(assignment: Assignment, feedback: Feedback) -> bytes:
    """The page as one Markdown cell. It is one line of HTML, so that nothing in it is read as Markdown."""
    body = _rendered("feedback_body.html", assignment, feedback).decode().replace(">\n<", "><").strip()
    body = "<br>".join(body.replace(" <span>", ": <span>").splitlines())
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": body}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    ).encode()


def as_lines(standing: Standing) -> list[str]:
    feedback = compose(standing)
    items = [" ".join(filter(None, [f"{i.title}: {i.mark}.", i.comment, *i.remarks])) for i in feedback.items]
    return [feedback.headline, *feedback.decisions, *items]
