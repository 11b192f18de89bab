"""A preview holds one lecture, so its links to other pages lead into the site that was last built."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from .. import markdown
from .contents import edition_of


class LinkToTheSite(SphinxPostTransform):
    default_priority = 5  # before citations and MyST look for the page

    def run(self, **kwargs: Any) -> None:
        if not self.config.lecturekit_preview:
            return
        edition = edition_of(self.app)
        others = {page.rpartition(".")[0] for page in edition.pages} - {self.env.docname}
        for link in list(self.document.findall(addnodes.pending_xref)):
            if link["reftarget"] in others:
                page = markdown.relative(f"../html/{link['reftarget']}.html", self.env.docname)
                anchor = nodes.make_id(link.get("reftargetid") or "")
                link.replace_self(nodes.reference("", "", *link.children, refuri=f"{page}#{anchor}"))


def register(app: Sphinx) -> None:
    app.add_config_value("lecturekit_preview", False, "env")
    app.add_post_transform(LinkToTheSite)
