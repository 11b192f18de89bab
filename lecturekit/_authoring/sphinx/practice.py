"""The public questions on the site: after each lecture, mixed by chapter, and as mock exams."""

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
    if not (html := _widget(edition, {"": [entry]})):
        return []
    return [Cell.prose(f"## Practice\n\n```{{raw}} html\n{html}\n```", "lk-practice")]


class Practice(SphinxDirective):
    """``{practice}`` mixes the questions of a chapter of the reader's choice."""

    def run(self) -> list[nodes.Node]:
        edition = edition_of(self.env.app)
        sets = {str(chapter): chapter.entries for chapter in edition.chapters}
        return [
            nodes.raw(
                "", _widget(edition, sets | {"The whole book": list(edition.entries.values())}), format="html"
            )
        ]


class MockExam(SphinxDirective):
    """``{mock-exam} 1`` is a whole paper, with its mark scheme folded."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        app = self.env.app
        if app.builder.format != "html":
            return []
        paper = papers.mock_exam(loading.public(edition_of(app)), int(self.arguments[0]))
        html = with_picture_files(
            practice.mock_exam(paper), Path(app.outdir), "../" * self.env.docname.count("/")
        )
        return [nodes.raw("", html, format="html")]


def _widget(edition: Edition, sets: dict[str, list[Entry]]) -> str:
    asked = {question.lecture for question in loading.public(edition)}
    keys = {name: [entry.key for entry in entries if entry.key in asked] for name, entries in sets.items()}
    offered = [[name, lectures] for name, lectures in keys.items() if lectures]
    return (
        f'<div class="lk-practice" data-sets="{escape(json.dumps(offered))}">{_NO_SCRIPT}</div>'
        if offered
        else ""
    )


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
