"""Hand Sphinx each page as the edition has it, with marks where the boxes and figures go."""

from dataclasses import replace

from sphinx.application import Sphinx

from .. import numbering, origin, pages, summaries
from ..edition import Edition, Entry
from ..lecture import Cell
from ..templating import render
from . import boxes, citations, figures, front, practice
from .contents import edition_of

_PYTHON = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}


def as_marked(edition: Edition, entry: Entry) -> list[Cell]:
    return boxes.mark(numbering.lecture(edition, entry).with_attachments_inline())


def _rewrite(app: Sphinx, docname: str, source: list[str]) -> None:
    edition, is_html = edition_of(app), app.builder.format == "html"
    if entry := edition.entries.get(f"{docname}.ipynb"):
        cells = figures.mark(as_marked(edition, entry), app.env)
        if is_html:
            cells += practice.closing_section(edition, entry)
        other = {**entry.lecture.other, "metadata": _PYTHON | entry.lecture.other.get("metadata", {})}
        source[0] = replace(entry.lecture, other=other).with_cells(cells).to_bytes().decode()
    elif (page := f"{docname}.md") in edition.pages:
        on_screen = {"chapters": front.cards, "summaries": summaries.as_myst} if is_html else {}
        source[0] = pages.text(edition, page, {"references": citations.directive, **on_screen})
        if page == edition.front_page:
            credit = origin.credit(edition)
            source[0] += render("citation.md", credit=credit, with_bibtex=is_html, **origin.citation())


def register(app: Sphinx) -> None:
    app.connect("source-read", _rewrite)
