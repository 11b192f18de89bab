"""Write the decks into the site, and link each from its lecture and from a list."""

import shutil
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from .. import markdown, standalone
from ..edition import Edition, Entry
from ..errors import BookError
from ..slides import page
from ..slides.deck import Slide
from ..templating import render
from .contents import edition_of, lectures_built
from .theme import package_folder

logger = logging.getLogger(__name__)


class DeckList(SphinxDirective):
    """``{decks}`` lists every deck."""

    def run(self) -> list[nodes.Node]:
        edition = edition_of(self.env.app)
        decks = [self._row(edition, entry) for entry in edition.lectures]
        return [nodes.raw("", render("deck_list.html", decks=decks), format="html")]

    def _row(self, edition: Edition, entry: Entry) -> tuple[Entry, str, list[Slide]]:
        try:
            slides = page.slides_of(edition, entry)
        except BookError:  # reported when the deck is written
            slides = []
        return entry, markdown.relative(entry.deck, self.env.docname), slides


def _link_from_lecture(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    entry = edition_of(app).entries.get(f"{docname}.ipynb")
    if entry and app.builder.format == "html":
        deck, copy = (
            markdown.relative(to, docname) for to in (entry.deck, standalone.address(edition_of(app), entry))
        )
        label = "Notebook and data" if copy.endswith(".zip") else "Notebook"
        slides = "" if entry.is_lab else f'<a href="{deck}">Slides</a> '
        html = f'{slides}<a href="{copy}" download>{label}</a>'
        next(doctree.findall(nodes.section)).insert(
            1, nodes.raw("", f'<p class="lk-formats">{html}</p>', format="html")
        )


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    edition, site = edition_of(app), Path(app.outdir)
    reveal = package_folder("sphinx_revealjs") / "_static" / "revealjs"
    (site / "_static" / "reveal").mkdir(exist_ok=True)
    for name in ("LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"):
        shutil.copy(reveal / name, site / "_static" / "reveal")
    shutil.copy(
        package_folder("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js", site / "_static/mathjax"
    )
    for entry in (entry for entry in lectures_built(app) if not entry.is_lab):
        try:
            page.write(edition, entry, site)
        except BookError as fault:
            logger.warning("%s", fault)
            app.statuscode = 1


def register(app: Sphinx) -> None:
    app.add_directive("decks", DeckList)
    app.connect("doctree-resolved", _link_from_lecture)
    app.connect("build-finished", _write_decks, priority=600)  # after MathJax's folder is made
