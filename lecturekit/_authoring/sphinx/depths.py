"""On the site a second reading is folded, under its heading and the paragraph that says what it holds."""

from docutils import nodes
from sphinx.application import Sphinx

from ..lecture import SECOND_READING

_OPEN = '<details class="lk-second-reading"><summary>Read this section</summary>'


def _fold(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    for section in doctree.findall(nodes.section):
        if section[0].astext().startswith(SECOND_READING):
            section["classes"].append("lk-deeper")
            has_lead = len(section) > 2 and isinstance(section[1], nodes.paragraph)
            section.insert(1 + has_lead, nodes.raw("", _OPEN, format="html"))
            section.append(nodes.raw("", "</details>", format="html"))


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _fold)
