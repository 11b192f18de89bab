"""Rewrite Markdown that only JupyterLab would read, so that the page, the deck and the PDF read it alike."""

import re
from functools import lru_cache
from textwrap import dedent, indent

from .markdown import CODE, PRICE

# These are displays by themselves in LaTeX, and must not be put inside another.
WHOLE_DISPLAY = re.compile(r"\\begin\{(align|alignat|eqnarray|equation|flalign|gather|multline)\*?\}")
_TOKEN = re.compile(
    r"(?=[`~<\\$%])(?:"  # what any of these opens with, so that plain words are passed over quickly
    rf"{CODE}|<!--.*?-->|\\\$|\$\$(?P<dollars>.+?)\$\$|(?P<price>{PRICE})|\$(?:(?!\n\s*\n)[^$])+\$"
    r"|(?P<bare>\\begin\{(?P<name>\w+\*?)\}.*?\\end\{(?P=name)\})"
    r"|\\\\\[(?P<brackets>.+?)\\\\\]|\\\\\((?P<inline>.+?)\\\\\)|(?P<percent>(?<![^\n])%))",
    re.DOTALL,
)
_APART = "\0"  # stands for a blank line, unless there is one already


@lru_cache(maxsize=8192)  # a command reads each cell several times: for students, for staff and for its deck
def portable(text: str, *, apart: bool = True) -> str:
    """Prices are escaped, and each display is between dollar signs and, if `apart`, blank lines."""
    marked = _TOKEN.sub(lambda match: _rewritten(match, apart), text)
    return re.sub(r"\s*\0(?:[ \t]*\n)*", "\n\n", marked).strip("\n") if _APART in marked else marked


def _rewritten(match: re.Match[str], apart: bool) -> str:
    if match["price"] or match["percent"]:  # MyST would take a line that opens with % for a comment
        return f"\\{match[0]}"
    if match["inline"]:
        return f"${match['inline']}$"
    if not (tex := match["dollars"] or match["bare"] or match["brackets"]):
        return match[0]
    if not apart:
        return f"$${tex}$$"
    before, after = "\n\n" + match.string[: match.start()], match.string[match.end() :] + "\n\n"
    line = before.rpartition("\n")[2]
    if line.lstrip().startswith(("|", "#", ">")):  # a blank line would end the table, heading or quotation
        if WHOLE_DISPLAY.search(tex) or "\n" in tex:
            return f"$${tex}$$"
        return rf"$\displaystyle {tex.strip()}$"
    is_whole = match["dollars"] and not re.search(r"\n\s*\n", tex)
    if is_whole and before.rstrip(" ").endswith("\n\n") and after.startswith("\n\n"):
        return match[0]
    # The margin keeps a display, and the words after it, in their item of a list.
    opening = re.match(r" *(?:[-*+] +|\d+[.)] +)?", line)
    margin = " " * len(opening[0]) if opening and re.search(r"(?m)^ *([-*+]|\d+[.)]) ", before) else ""
    body = "\n".join(filter(str.strip, dedent(tex).splitlines()))
    return _APART + indent(f"$$\n{body}\n$$", margin) + _APART + margin[1:]
