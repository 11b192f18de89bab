"""Markdown to HTML outside Sphinx, for decks and questions. Formulas are left for MathJax."""

import base64
import hashlib
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_EMBEDDED_PNG = re.compile(r"data:image/png;base64,([A-Za-z0-9+/=]+)")


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(tex: str, options: dict[str, Any]) -> str:
        return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"

    # As in JupyterLab, a display needs no blank line before it.
    maths = {"renderer": formula, "allow_labels": False, "double_inline": True}
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin, **maths)


def to_html(text: str) -> str:
    html: str = parser().render(re.sub(r"(?s)<!--.*?-->", "", text))
    return html.strip()


def to_inline_html(text: str) -> str:
    html: str = parser().renderInline(text)
    return html


def with_picture_files(html: str, site: Path, up: str) -> str:
    """Move each embedded picture to a file of the site, whose top is at `up` from the page."""

    def save(match: re.Match[str]) -> str:
        png = base64.b64decode(match[1])
        name = f"_images/{hashlib.sha256(png).hexdigest()[:16]}.png"
        (site / "_images").mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(png)
        return up + name

    return _EMBEDDED_PNG.sub(save, html)
