"""The few things that the tools look for in Markdown: links, pictures, headings and formulas."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from html import unescape
from urllib.parse import quote, unquote

CODE = r"```.*?```|~~~.*?~~~|`[^`\n]*`"
_ON = r"(?:(?!\n\s*\n)[^$])"  # the next character of a paragraph, short of a dollar sign
# A dollar sign before a number is a price if nothing closes it, if the next one opens another price, or if
# words lie between it and one that follows a space.
PRICE = (
    rf"\$(?=\d(?:{_ON}*(?:\n\s*\n|\Z|\$\d|\s\$\$)|(?=[^$\\]*?[A-Za-z]{{2}})(?:(?!\\){_ON})*[\s(]\$))"
    r"|(?<=\d)\$(?![^\s.,;:)])"
)
_LITERAL = rf"{CODE}|\\\$|\$\$.*?\$\$|{PRICE}|\$[^$\n]*\$|<!--.*?-->"
_LINK = (
    r"(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r'\((?P<address><[^<>\n]+>|(?:[^()\s]|\([^()\s]*\))+)(?P<title> +"[^"\n]*")?\)'
)
IMG = r"""(?P<tag>(?i:<img)\b(?:[^>"']|"[^"]*"|'[^']*')*>)"""
# The first bracket holds what any token opens with, so that plain words are passed over quickly.
_TOKEN = re.compile(rf"(?=[`~<\\$!\[])(?:{_LITERAL}|{_LINK}|{IMG})", re.DOTALL)
_ATTRIBUTE = r"""(?i)(?<=\s){}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
_MYST = re.compile(r"(```|:::)\{|\{[a-z:]+\}`")


@dataclass(frozen=True)
class Link:
    text: str
    address: str
    is_image: bool = False
    title: str = ""
    tag: str = ""  # the whole of a picture that is written in HTML

    @property
    def is_local(self) -> bool:
        return bool(self.address) and not re.match(r"[a-z][a-z0-9+.-]*:|//", self.address)

    @property
    def anchor(self) -> str:
        return unquote(self.address.partition("#")[2])

    def target(self, page: str) -> str:
        """The file that this link on `page` leads to, relative to the book's folder."""
        file = unquote(self.address.partition("#")[0])
        return posixpath.normpath(posixpath.join(posixpath.dirname(page), file)) if file else page

    def to(self, address: str) -> str:
        """The same link or picture, written with another address."""
        return str(replace(self, address=address))

    def __str__(self) -> str:
        if self.tag:
            return re.sub(_ATTRIBUTE.format("src"), lambda _: f'src="{self.address}"', self.tag, count=1)
        return f"{'!' * self.is_image}[{self.text}]({self.address}{self.title})"


def attribute(tag: str, name: str) -> str:
    match = re.search(_ATTRIBUTE.format(name), tag)
    return unescape("".join(match.groups(""))) if match else ""


def relative(target: str, page: str) -> str:
    """The address of the file `target` as seen from `page`."""
    return posixpath.relpath(target, posixpath.dirname(page) or ".").replace(" ", "%20")


def links(text: str) -> Iterator[Link]:
    """The links to files of the book, outside code and formulas."""
    return (link for link in map(_link, _TOKEN.finditer(text)) if link.is_local)


def pictures(text: str) -> Iterator[Link]:
    """Every picture, wherever its file is."""
    return (link for link in map(_link, _TOKEN.finditer(text)) if link.is_image)


def rewrite(text: str, on_link: Callable[[Link], str], on_prose: Callable[[str], str] = str) -> str:
    """Pass each local link through one function, and the plain words through the other."""
    pieces, end = [], 0
    for match in _TOKEN.finditer(text):
        link = _link(match)
        pieces += [on_prose(text[end : match.start()]), on_link(link) if link.is_local else match[0]]
        end = match.end()
    return "".join([*pieces, on_prose(text[end:])])


def plain_words(text: str) -> str:
    """What is left without links, code, formulas and comments."""
    return _TOKEN.sub(" ; ", text)


def without_code(text: str) -> str:
    return re.sub(rf"(?s){CODE}|<!--.*?-->", "", text)


def headings(text: str) -> list[tuple[int, str]]:
    """The level and the words of each heading."""
    found = re.findall(r"(?m)^(#+) +(.*?) *$", re.sub(r"(?s)```.*?```", "", text))
    return [(len(marks), words) for marks, words in found]


def anchor_of(heading: str) -> str:
    """A heading's address, as JupyterLab spells it."""
    return heading.replace(" ", "-")


def html_anchors(text: str) -> list[str]:
    return re.findall(r"""<\w+\s(?:[^<>]*\s)?(?:id|name)=["']?([^"'\s>]+)""", text)


def displays(text: str) -> Iterator[re.Match[str]]:
    """Each displayed formula. Its TeX is the match's first group."""
    return (match for match in re.finditer(rf"(?s){CODE}|\$\$(.*?)\$\$", text) if match[1] is not None)


def uses_myst(text: str) -> bool:
    return bool(_MYST.search(text))


def _link(match: re.Match[str]) -> Link:
    """A token that is no link gives one with no address."""
    if tag := match["tag"]:
        return Link(attribute(tag, "alt"), attribute(tag, "src").replace('"', "%22"), True, tag=tag)
    address = match["address"] or ""
    if address.startswith("<"):
        address = quote(address[1:-1], safe="/#%:?=&")
    return Link(match["text"] or "", address, bool(match["image"]), match["title"] or "")
