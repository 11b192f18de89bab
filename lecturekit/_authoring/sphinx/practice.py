"""The public questions on the site: after each lecture, mixed for revision, and as mock exams."""

import json
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..edition import Edition, Entry
from ..lecture import Cell
from ..questions import loading, papers, practice
from ..rendering import with_picture_files
from .contents import edition_of, lectures_built

_NO_SCRIPT = "<noscript>Practice questions need JavaScript. The mock exams do not.</noscript>"


def closing_section(edition: Edition, entry: Entry) -> list[Cell]:
    if not any(question.lecture == entry.key for question in loading.public(edition)):
        return []
    html = _widget("lecture", entry.key)
    return [Cell.prose(f"## Practice\n\n```{{raw}} html\n{html}\n```", "lk-practice")]


class Practice(SphinxDirective):
    """``{practice}`` mixes the questions of the lectures that the reader chooses."""

    def run(self) -> list[nodes.Node]:
        edition = edition_of(self.env.app)
        asked = {question.lecture for question in loading.public(edition)}
        offered = {str(c): {e.key: str(e) for e in c.entries if e.key in asked} for c in edition.chapters}
        chapters = [[title, list(lectures.items())] for title, lectures in offered.items() if lectures]
        return [nodes.raw("", _widget("chapters", json.dumps(chapters)) if chapters else "", format="html")]


class MockExam(SphinxDirective):
    """``{mock-exam} 1`` is a whole paper, with its mark scheme folded."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        app = self.env.app
        if app.builder.format != "html":
            return []
        paper = papers.mock_exam(loading.public(edition_of(app)), int(self.arguments[0]))
        html = with_picture_files(
            practice.mock_exam(edition_of(app), paper), Path(app.outdir), "../" * self.env.docname.count("/")
        )
        return [nodes.raw("", html, format="html")]


def _widget(name: str, value: str) -> str:
    return f'<div class="lk-practice" data-{name}="{escape(value)}">{_NO_SCRIPT}</div>'


def _write_questions(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    edition, site = edition_of(app), Path(app.outdir)
    questions = loading.public(edition)
    for entry in lectures_built(app):
        if data := [
            practice.data(entry, question) for question in questions if question.lecture == entry.key
        ]:
            # A script, because a page opened from disk may not fetch data.
            script = f"lkPractice.receive({json.dumps(entry.key)}, {json.dumps(data, separators=(',', ':'))})"
            path = site / "_static" / "questions" / f"{entry.key}.js"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(with_picture_files(script, site, "@ROOT@"), encoding="utf-8")


def register(app: Sphinx) -> None:
    app.add_directive("practice", Practice)
    app.add_directive("mock-exam", MockExam)
    app.connect("build-finished", _write_questions)
