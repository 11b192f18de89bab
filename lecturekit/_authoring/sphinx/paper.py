"""What differs in print: no manuals, no drawing code, and the chapters' names in the table of contents."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.texescape import escape

from ..lecture import BOXES
from .boxes import Dropdown

_SITE_ONLY = ("book/api/", "book/guide/", "book/assignments", "book/schedule", "book/slides", "book/practice")
_LONG_TABLE = 30  # rows, past which Sphinx lets a table break


def _prepare(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    _drop_site_only_pages(doctree)
    _name_chapters(app, doctree)
    _colour_boxes(doctree)
    _wrap_long_tables(doctree)
    for cell in list(doctree.findall(nodes.container)):
        if "cell_input" in cell["classes"] and _is_folded(cell):
            cell.parent.remove(cell)
    for dropdown in doctree.findall(Dropdown):
        dropdown[0] = nodes.raw("", rf"\answerlabel{{{escape(dropdown[0].astext())}}}", format="latex")


def _drop_site_only_pages(doctree: nodes.document) -> None:
    for page in list(doctree.findall(addnodes.start_of_file)):
        if page["docname"].startswith(_SITE_ONLY):
            page.parent.remove(page)
    for link in list(doctree.findall(nodes.reference)):
        if link.get("refuri", "").removeprefix("%").startswith(_SITE_ONLY):
            link.replace_self(link.children)


def _name_chapters(app: Sphinx, doctree: nodes.document) -> None:
    parts = app.env.tocs[app.config.root_doc].findall(addnodes.toctree)
    captions = {
        next((name for name in part["includefiles"] if not name.startswith(_SITE_ONLY)), None): part[
            "caption"
        ]
        for part in parts
        if part.get("caption")
    }
    for page in doctree.findall(addnodes.start_of_file):
        if caption := captions.get(page["docname"]):
            page.insert(0, nodes.raw("", rf"\bookpart{{{escape(caption)}}}", format="latex"))


def _colour_boxes(doctree: nodes.document) -> None:
    for box in list(doctree.findall(nodes.admonition)):
        for kind in BOXES:
            if f"lk-{kind}" in box["classes"]:
                colour = nodes.raw("", rf"\renewcommand{{\boxcolour}}{{lk-{kind}}}", format="latex")
                box.parent.insert(box.parent.index(box), colour)


def _wrap_long_tables(doctree: nodes.document) -> None:
    """A table that runs over pages wraps its cells only if it is given widths."""
    for table in doctree.findall(nodes.table):
        rows = list(table.findall(nodes.row))
        if len(rows) > _LONG_TABLE:
            table["classes"] = [name for name in table["classes"] if name != "colwidths-auto"] + [
                "colwidths-given"
            ]
            for column, spec in enumerate(table.findall(nodes.colspec)):
                spec["colwidth"] = 8 + sum(len(row[column].astext()) for row in rows) // len(rows)


def _is_folded(node: nodes.Element) -> bool:
    """Whether it is code that only draws. Imports are folded on the site too, but print needs them."""
    if "tag_hide-input" in node["classes"]:
        return "tag_setup" not in node["classes"]
    return node.parent is not None and _is_folded(node.parent)


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _prepare)
