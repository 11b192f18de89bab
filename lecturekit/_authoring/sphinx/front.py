"""The front page's live figure and its cards. Print gets a table of the chapters instead."""

from functools import partial
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .. import markdown
from ..edition import Edition
from ..figure import Figure
from ..templating import render


class Live(SphinxDirective):
    """``{live} NAME`` shows a figure of `lecturekit.plots.live` under the question that is its content."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        from ...plots import _live, use_style

        use_style()
        question = " ".join(self.content)
        data, metadata = _live.output(self.arguments[0], question)._repr_mimebundle_()
        figure = Figure.of({"data": data, "metadata": metadata})
        assert figure is not None
        return [
            nodes.raw(
                "", f'<div class="lk-hero"><p>{escape(question)}</p>{figure.pictures}</div>', format="html"
            )
        ]


def cards(edition: Edition, page: str) -> str:
    html = render("chapters.html", edition=edition, address=partial(markdown.relative, page=page))
    return f"```{{raw}} html\n{html}\n```"


def register(app: Sphinx) -> None:
    app.add_directive("live", Live)
