"""Search by passage, in place of Sphinx's search by page, so that a result opens at the words found."""

import json
import shutil
from functools import cache
from pathlib import Path
from unicodedata import normalize

from docutils import nodes
from pylatexenc.latex2text import LatexNodes2Text
from sphinx import addnodes
from sphinx.application import Sphinx

from .boxes import Dropdown
from .theme import STATIC

Passage = tuple[str, str, str, str, str]  # address, page's title, heading, terms in bold, text

# Answers must not show in a result, and the rest is not prose.
_SKIPPED = (Dropdown, nodes.field_list, nodes.table, nodes.raw, nodes.math_block)
_TO_TEXT = LatexNodes2Text()
_passages: dict[str, list[Passage]] = {}


def _collect(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    page, title = app.builder.get_target_uri(docname), _words(app.env.titles[docname])
    found = _passages[docname] = []
    for count, node in enumerate(
        doctree.findall(lambda n: isinstance(n, nodes.paragraph | nodes.caption | nodes.row))
    ):
        assert isinstance(node, nodes.Element)
        around = _ancestors(node)
        if not isinstance(node, nodes.row) and any(isinstance(parent, _SKIPPED) for parent in around):
            continue
        if any(isinstance(parent, Dropdown | nodes.thead | addnodes.desc) for parent in around) and not (
            isinstance(node.parent, addnodes.desc_content) and node.parent[0] is node
        ):
            continue
        heading, target = _heading(around, node)
        target["ids"] = target["ids"] or [f"passage-{count}"]
        bold = "; ".join(map(_words, node.findall(nodes.strong)))
        if text := " ".join(_words(node).split()):
            found.append((f"{page}#{target['ids'][0]}", title, heading, bold, text))


def _ancestors(node: nodes.Element) -> list[nodes.Element]:
    return [node.parent, *_ancestors(node.parent)] if node.parent is not None else []


def _heading(around: list[nodes.Element], node: nodes.Element) -> tuple[str, nodes.Element]:
    """What a passage stands under, and the element that its address should name."""
    for parent in around:
        if isinstance(parent, addnodes.desc) and isinstance(signature := parent[0], nodes.Element):
            return signature.get("fullname", ""), signature
        if isinstance(parent, nodes.section | nodes.admonition):
            # A row cannot carry an id, nor can the only paragraph of a list's item.
            holders = (nodes.table, nodes.figure, nodes.list_item)
            return _words(parent[0]), next((e for e in around if isinstance(e, holders)), node)
    return "", node


def _words(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return _formula(node.astext())
    if isinstance(node, nodes.Text | nodes.raw):
        return "" if isinstance(node, nodes.raw) else node.astext()
    return (" · " if isinstance(node, nodes.row) else "").join(map(_words, node.children))


@cache
def _formula(tex: str) -> str:
    words: str = _TO_TEXT.latex_to_text(tex.replace(r"\mid", "|").replace(r"\tfrac", r"\frac"))
    return normalize("NFKC", words).replace("_", "").replace("\\", "").replace("^2", "²")


def _write_index(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        passages = [passage for name in sorted(app.env.found_docs) for passage in _passages.get(name, [])]
        index = f"Search.setIndex({json.dumps(passages, ensure_ascii=False, separators=(',', ':'))})"
        Path(app.outdir, "_static", "passages.js").write_text(index, encoding="utf-8")
        # The theme loads these two by name.
        Path(app.outdir, "searchindex.js").write_text("", encoding="utf-8")
        shutil.copyfile(STATIC / "search.js", Path(app.outdir, "_static", "searchtools.js"))


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _collect)
    app.connect("build-finished", _write_index)
