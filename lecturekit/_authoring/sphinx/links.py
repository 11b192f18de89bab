"""Links to headings are written as JupyterLab names them (`#Monte-Carlo`). MyST wants `#monte-carlo`."""

from typing import Any
from urllib.parse import unquote

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from ..markdown import html_anchors


class TranslateAnchors(SphinxTransform):
    default_priority = 120

    def apply(self, **kwargs: Any) -> None:
        for link in self.document.findall(addnodes.pending_xref):
            if link.get("reftargetid") and self._is_notebook(link["reftarget"]):
                link["reftargetid"] = default_slugify(unquote(link["reftargetid"]))
        if self._is_notebook(self.env.docname):
            in_html = html_anchors(" ".join(raw.astext() for raw in self.document.findall(nodes.raw)))
            for reference in self.document.findall(nodes.reference):
                if reference.get("id_link") and unquote(reference["refuri"][1:]) in in_html:
                    del reference["id_link"]  # MyST knows only its own targets
                elif reference.get("id_link"):
                    reference["refuri"] = "#" + default_slugify(unquote(reference["refuri"][1:]))

    def _is_notebook(self, docname: str) -> bool:
        return str(self.env.doc2path(docname)).endswith(".ipynb")


def register(app: Sphinx) -> None:
    app.add_transform(TranslateAnchors)
