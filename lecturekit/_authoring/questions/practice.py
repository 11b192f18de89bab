"""Questions as the site shows them: data for the practice script, and mock exams as plain HTML."""

from html import escape
from typing import Any

from ...questions import Number, Question, Written
from .. import markdown
from ..edition import Entry
from ..lecture import LEVELS
from ..rendering import to_html, to_inline_html
from ..templating import render
from .draws import Draw, Item, on_the_site
from .exam import MARKING, RULES, scheme
from .papers import MINUTES_A_MARK


def data(entry: Entry, question: Question) -> dict[str, Any]:
    taught = markdown.anchor_of(question.section) in entry.lecture.anchors
    return {
        "name": question.name,
        "level": LEVELS[question.level - 1],
        "page": f"{entry.name}.html",
        "section": question.section if taught else "",
        "lecture": entry.number,
        "draws": [
            {
                "opening": to_html(drawn.opening),
                "picture": _picture(drawn),
                "items": list(map(_item, drawn.items)),
            }
            for drawn in on_the_site(question)
        ],
    }


def mock_exam(paper: list[Draw]) -> str:
    words = {"rules": RULES, "marking": MARKING, "minutes_a_mark": MINUTES_A_MARK}
    return render("mock_exam.html", paper=paper, picture=_picture, scheme=scheme, **words)


def _picture(drawn: Draw) -> str:
    if not drawn.drawing:
        return ""
    png, width = drawn.png
    return f'<img alt="{escape(drawn.drawing.alt)}" width="{width}" src="data:image/png;base64,{png}">'


def _item(item: Item) -> dict[str, Any]:
    shown = {"text": to_html(item.text), "solution": to_html(item.asked.solution)}
    if isinstance(asked := item.asked, Written):
        return shown | {"scheme": [[to_inline_html(point), marks] for point, marks in asked.scheme.items()]}
    if not isinstance(asked, Number):
        return shown | {
            "options": [[to_inline_html(option), why and to_inline_html(why)] for option, why in item.options]
        }
    mistakes = [[round(float(value), 9), to_inline_html(why)] for why, value in asked.mistakes.items()]
    numbers = {"answer": round(float(asked.answer), 9), "tolerance": asked.tolerance, "key": asked.key}
    return shown | numbers | {"mistakes": mistakes}
