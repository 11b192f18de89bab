"""Questions as the site shows them: data for its scripts, and mock exams as plain HTML."""

from html import escape
from typing import Any

from docutils.nodes import make_id

from ...questions import Number, Question, Written
from .. import markdown
from ..edition import Edition, Entry
from ..lecture import LEVELS
from ..rendering import to_html, to_inline_html
from ..templating import render
from .choosing import MINUTES_A_MARK, entry_of
from .draws import Draw, Item, on_the_site
from .exam import MARKING, scheme
from .paper_file import RULES


def data(entry: Entry, question: Question) -> dict[str, Any]:
    draws = [
        {"opening": to_html(one.opening), "picture": _picture(one), "items": list(map(_item, one.items))}
        for one in on_the_site(question)
    ]
    return _about(entry, question) | {"draws": draws}


def mock_exam(edition: Edition, paper: list[Draw]) -> str:
    def for_marking(drawn: Draw) -> dict[str, Any]:
        about = _about(entry_of(edition, drawn.question), drawn.question)
        return about | {"items": [_key(item) for item in drawn.items]}

    words = {"rules": RULES, "marking": MARKING, "minutes_a_mark": MINUTES_A_MARK}
    return render("mock_exam.html", paper=paper, picture=_picture, scheme=scheme, data=for_marking, **words)


def _about(entry: Entry, question: Question) -> dict[str, Any]:
    is_taught = markdown.anchor_of(question.section) in entry.lecture.anchors
    return {
        "name": question.name,
        "level": LEVELS[question.level - 1],
        "lecture": str(entry),
        "page": f"{entry.name}.html",
        "section": question.section if is_taught else "",
        "anchor": make_id(question.section) if is_taught else "",
    }


def _picture(drawn: Draw) -> str:
    if not drawn.drawing:
        return ""
    png, width = drawn.png
    return f'<img alt="{escape(drawn.drawing.alt)}" width="{width}" src="data:image/png;base64,{png}">'


def _item(item: Item) -> dict[str, Any]:
    return {"text": to_html(item.text)} | _key(item)


def _key(item: Item) -> dict[str, Any]:
    shown = {"marks": item.marks, "solution": to_html(item.asked.solution)}
    if isinstance(asked := item.asked, Written):
        return shown | {"scheme": [[to_inline_html(point), marks] for point, marks in asked.scheme.items()]}
    if not isinstance(asked, Number):
        return shown | {
            "options": [[to_inline_html(option), why and to_inline_html(why)] for option, why in item.options]
        }
    mistakes = [[round(float(value), 9), to_inline_html(why)] for why, value in asked.mistakes.items()]
    numbers = {"answer": round(float(asked.answer), 9), "tolerance": asked.tolerance, "key": asked.key}
    return shown | numbers | {"mistakes": mistakes}
