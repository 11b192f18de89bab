"""A notebook's Markdown and outputs as HTML that can do nothing but be read."""

import base64
import html
import io
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image, ImageOps

_LONGEST_TEXT = 5000
_LARGE_PICTURE = 200_000  # characters, beyond which it is shrunk
_SIDE = 1400  # pixels
_BLOCKS = ("p", "li", "ul", "ol", "table", "th", "td", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_DIRECTIONS = {tag: {"dir": "auto"} for tag in _BLOCKS} | {tag: {"dir": "ltr"} for tag in ("math", "code")}
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
_MATHML = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_TAGS = _MATHML | {
    *("p", "br", "hr", "div", "span", "blockquote", "pre", "code", "em", "strong", "b", "i", "u", "s", "del"),
    *("sub", "sup", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6", "img"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
_ATTRIBUTES = {
    **{
        tag: {"display", "mathvariant", "stretchy", "accent", "linethickness", "columnalign"}
        for tag in _MATHML
    },
    **{tag: {"colspan", "rowspan"} for tag in ("th", "td")},
    "mspace": {"width"},
    "ol": {"start"},
    "img": {"src", "alt"},
}


def _mathml(latex: str, display: bool) -> str:
    # The converter knows neither \arg nor \operatorname*.
    known = re.sub(r"\\arg(?![A-Za-z])", r"\\operatorname{arg}", latex).replace(
        "\\operatorname*", "\\operatorname"
    )
    known = re.sub(
        r"\\(?:operatorname\{arg(?:\\,| )?(min|max)\}|arg(min|max)(?![A-Za-z]))",
        r"\\operatorname{arg}\\\1\2",
        known,
    )
    try:
        if len(latex) < _LONGEST_TEXT:
            return str(convert(known, display="block" if display else "inline"))
    except Exception:  # of many kinds, for LaTeX that it does not know
        pass
    return f"<code>{html.escape(latex)}</code>"


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(amsmath_plugin, renderer=lambda tex: _mathml(tex, True))
)
_REMARKS = MarkdownIt("zero").enable("backticks")
# A dollar sign before a number is a price if the next one opens something, and so cannot close it.
_PRICE = re.compile(
    r"\$(?=\d[^$]*(?:\$\d|[\s(]\$[\w\\$]))|(?<=\d)\$(?![\w\\^$])|(?<=\d[-\u2013])\$(?=\d[\d.,]*[\s,.])"
)


def _price(state: StateInline, silent: bool) -> bool:
    if not _PRICE.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True


for _parser in (_MARKDOWN, _REMARKS):
    _parser.use(
        dollarmath_plugin, double_inline=True, renderer=lambda tex, how: _mathml(tex, how["display_mode"])
    )
    _parser.inline.ruler.before("math_inline", "price", _price)


def _clean(markup: str, attachments: Any = None) -> str:
    """Keep formatting, mathematics and pictures that the notebook itself holds. Links become plain text."""

    def only_embedded(tag: str, attribute: str, value: str) -> str | None:
        if attribute != "src":
            return value
        if value.startswith("attachment:") and isinstance(attachments, dict):
            return _picture(attachments.get(unquote(value.removeprefix("attachment:")))) or None
        return _shrunk(value) or None if value.startswith("data:image/") else None

    cleaned = nh3.clean(
        markup,
        _TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=only_embedded,
        set_tag_attribute_values=_DIRECTIONS,
        url_schemes={"data", "attachment"},
    )
    return re.sub(
        r'<img(?: alt="[^"]*")?>',
        "<em>[a picture that is not in the notebook, or is too large to show]</em>",
        cleaned,
    )


def _text(stored: Any) -> str:
    """A notebook stores text whole or as lines. Anything else is damage, and is left out."""
    parts = stored if isinstance(stored, list) else [stored]
    return "".join(part for part in parts if isinstance(part, str)).encode(errors="replace").decode()


def _picture(bundle: Any) -> str:
    for kind in _PICTURES:
        if isinstance(bundle, dict) and (data := _text(bundle.get(kind))):
            svg = data.lstrip().startswith("<")  # which, as a picture, runs no script
            return _shrunk(
                f"data:{kind},{quote(data)}" if svg else f"data:{kind};base64,{''.join(data.split())}"
            )
    return ""


def _shrunk(address: str) -> str:
    """A photograph of a page of working need be no larger than a screen."""
    if len(address) <= _LARGE_PICTURE:
        return address
    try:
        data = io.BytesIO(base64.b64decode(address.partition(",")[2]))
        picture = Image.open(data, formats=["PNG", "JPEG", "GIF", "WEBP"])
        picture.thumbnail((_SIDE, _SIDE))
        ImageOps.exif_transpose(picture).convert("RGBA").save(
            small := io.BytesIO(), "WEBP", quality=75, method=2
        )
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):  # a drawing in SVG, or damage
        return address if len(address) <= 10 * _LARGE_PICTURE else ""
    return f"data:image/webp;base64,{base64.b64encode(small.getvalue()).decode()}"


def markdown(source: str, attachments: Any = None) -> str:
    return _clean(_MARKDOWN.render(source), attachments)


def comment(text: str) -> str:
    """A marker's lines, with their mathematics. All else stays as it was typed."""
    lines = [_REMARKS.renderInline(line) for line in text.splitlines() if line.strip()]
    return _clean("".join(f"<p>{line}</p>" for line in lines))


def plain(text: str) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    more = "\n[continued in the notebook]" if len(text) > _LONGEST_TEXT else ""
    return f"<pre>{html.escape(text[:_LONGEST_TEXT])}{more}</pre>" if text.strip() else ""


def outputs(cell: Any, masked: Callable[[str], str]) -> str:
    """What a code cell showed when the student last ran it."""
    stored, shown = cell.get("outputs") if isinstance(cell, dict) else None, []
    for output in stored[:30] if isinstance(stored, list) else []:
        match output:
            case {"data": dict(data)} if picture := _picture(data):
                shown.append(f'<img alt="A plot from the notebook" src="{html.escape(picture)}">')
            case {"data": {"text/html": table}} if len(_text(table)) < 20 * _LONGEST_TEXT:
                shown.append(_clean(masked(_text(table))))
            case {"data": {"text/markdown": text}} | {"data": {"text/latex": text}}:
                shown.append(markdown(masked(_text(text)[:_LONGEST_TEXT])))
            case {"data": {"text/plain": text}} | {"name": "stdout", "text": text}:
                shown.append(plain(masked(_text(text)[: 2 * _LONGEST_TEXT])))
            case {"ename": kind, "evalue": message}:
                shown.append(plain(masked(f"{_text(kind)}: {_text(message)}")))
    return "".join(shown)
