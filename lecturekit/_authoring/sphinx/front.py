"""The front page's live figure and its cards. Print gets a table of the chapters instead."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .. import markdown
from ..edition import Edition
from ..lecture import Figure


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
            nodes.raw("", f'<div class="lk-hero"><p>{escape(question)}</p>{figure.html}</div>', format="html")
        ]


def cards(edition: Edition, page: str) -> str:
    html = []
    for chapter in edition.chapters:
        links = [f'<a href="{markdown.relative(entry.name, page)}.html">' for entry in chapter.entries]
        picture = edition.picture_of(chapter.key)
        image = f'<img alt="" src="{markdown.relative(picture, page)}">' if picture else ""
        question = escape(str(edition.questions.get(chapter.key, "")))
        items = "".join(
            f"<li>{a}{escape(str(entry))}</a></li>" for a, entry in zip(links, chapter.entries, strict=True)
        )
        head = f"{links[0]}{image}{escape(str(chapter))}</a>"
        html.append(f'<div class="lk-chapter">{head}<p>{question}</p><ul>{items}</ul></div>')
    return f'```{{raw}} html\n<div class="lk-chapters">{"".join(html)}</div>\n```'


def register(app: Sphinx) -> None:
    app.add_directive("live", Live)
