"""Accept what JupyterLab shows and Sphinx would refuse or drop: HTML pictures, rules, warnings, macros."""

import re
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform

from .. import latex, markdown

# A heading that skips a level, struck words, an output that needs a kernel, and a cell that is not Python.
_HARMLESS = [
    "myst.header",
    "myst.strikethrough",
    "mystnb.unknown_mime_type",
    "mystnb.mime_priority",
    "misc.highlighting_failure",
]
_PRINTABLE = re.compile(r"(?i)\Adata:image/(png|jpeg)|\A(?!https?:).*\.(png|jpe?g|pdf)\Z")


def _configure(app: Sphinx, config: Config) -> None:
    config.suppress_warnings = [*config.suppress_warnings, *_HARMLESS]
    config.myst_enable_extensions = {*config.myst_enable_extensions, "linkify", "strikethrough", "tasklist"}
    config.myst_linkify_fuzzy_links = False  # or a file called data.py becomes a link
    if config.nb_output_stderr == "warn":
        config.nb_output_stderr = "show"


class AsJupyterLabReadsIt(SphinxTransform):
    default_priority = 130  # after the marks for boxes and figures have gone

    def apply(self, **kwargs: Any) -> None:
        if not str(self.env.doc2path(self.env.docname)).endswith(".ipynb"):
            return
        for rule in list(self.document.findall(nodes.transition)):  # docutils forbids one beside a heading
            rule.replace_self(nodes.raw("", "<hr>", format="html"))
        for html in list(self.document.findall(nodes.raw)):
            if html["format"] == "html" and not html["classes"] and re.search(markdown.IMG, html.astext()):
                html.parent.replace(html, _with_pictures(html))
        for image in self.document.findall(nodes.image):
            if markdown.Link("", image["uri"]).is_local and not image["uri"].startswith("/"):
                image["uri"] = unquote(image["uri"])
        if self.app.builder.format == "latex":
            self._for_print()

    def _for_print(self) -> None:
        for image in list(self.document.findall(nodes.image)):
            if not _PRINTABLE.match(image["uri"]):
                named = f": {image['alt']}" if image.get("alt") else ""
                words = nodes.emphasis("", f"[A picture on the site{named}]")
                is_inline = isinstance(image.parent, nodes.TextElement)
                image.parent.replace(image, words if is_inline else nodes.paragraph("", "", words))
        for formula in list(
            self.document.findall(lambda node: isinstance(node, nodes.math | nodes.math_block))
        ):
            assert isinstance(formula, nodes.Element)
            definitions, rest = latex.split_macros(formula.astext())
            if definitions:
                formula[:] = [nodes.Text(re.sub(r"\n\s*\n", "\n", rest))]
                kept = [formula] if rest.strip() else []
                formula.parent.replace(formula, [nodes.raw("", definitions, format="latex"), *kept])


def _with_pictures(html: nodes.raw) -> list[nodes.Node]:
    """Sphinx copies and prints only the pictures that are nodes of their own."""
    made: list[nodes.Node] = []
    for index, piece in enumerate(re.split(markdown.IMG, re.sub(r"(?s)<!--.*?-->", "", html.astext()))):
        if index % 2 == 0:
            made.append(nodes.raw("", piece, format="html"))
            continue
        image = nodes.image(uri=markdown.attribute(piece, "src"), alt=markdown.attribute(piece, "alt"))
        image.source, image.line = html.source, html.line
        for side in ("height", "width"):
            styled = re.search(rf"(?<![\w-]){side}\s*:\s*([^;]+)", markdown.attribute(piece, "style"))
            size = re.fullmatch(
                r"([\d.]+)(px|%)?", styled[1].strip() if styled else markdown.attribute(piece, side)
            )
            if size and (side == "width" or size[2] != "%"):
                image.attributes.pop("height", None)  # or a narrow screen would squash it
                image[side] = f"{size[1]}{size[2] or 'px'}"
        made.append(image)
    return made


def register(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
    app.add_transform(AsJupyterLabReadsIt)
