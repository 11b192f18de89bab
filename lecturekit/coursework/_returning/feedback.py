"""What a student is told: marks, remarks and their own words. No test or solution goes in."""

import json
from dataclasses import dataclass
from pathlib import Path

from .._files.pages import render, without_pictures
from .._marks.standing import Standing
from .._store.roster import Student


@dataclass(frozen=True)
class Item:
    title: str
    mark: str
    remarks: list[str]
    answer: str
    comment: str


@dataclass(frozen=True)
class Feedback:
    student: Student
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
    for q in s.questions if s.total is not None or s.score.status == "graded" else []:
        mark, by_hand = None if q.id in s.doubts else s.marks[q.id], q.id in s.entered
        remarks = s.score.remarks.get(q.id, [])
        items.append(
            Item(
                title=q.title or q.id,
                mark=f"{'not yet marked' if mark is None else format(round(mark, 2), 'g')} / {q.points:g}",
                remarks=remarks if not by_hand else [] if q.written else ["This mark was set by hand."],
                answer=without_pictures(s.score.answers.get(q.id, "")),
                comment=s.hand[q.id].comment if q.id in s.hand and q.id not in s.doubts else "",
            )
        )
    decisions = [f"{line[0].upper()}{line[1:]}." for line in s.decisions]
    decisions += (
        [f"The total is after a late penalty of {s.penalty:g}."] if s.total is not None and s.penalty else []
    )
    return Feedback(s.student, headline, decisions, items)


def _rendered(template: str, s: Standing) -> bytes:
    return render(
        Path(__file__).with_name(template),
        feedback=compose(s),
        title=s.assignment.master.title,
        course=s.assignment.course.name,
    )


def as_page(standing: Standing) -> bytes:
    return _rendered("feedback.html", standing)


def as_notebook(standing: Standing) -> bytes:
    """The page as one Markdown cell. It is one line of HTML, so that nothing in it is read as Markdown."""
    body = _rendered("feedback_body.html", standing).decode().replace(">\n<", "><").strip()
    body = "<br>".join(body.replace(" <span>", ": <span>").splitlines())
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": body}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    ).encode()


def as_lines(standing: Standing) -> list[str]:
    feedback = compose(standing)
    items = [" ".join(filter(None, [f"{i.title}: {i.mark}.", *i.remarks, i.comment])) for i in feedback.items]
    return [feedback.headline, *feedback.decisions, *items]
