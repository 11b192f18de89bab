"""Markdown as LaTeX, for papers and sheets, and the program that typesets it."""

import base64
import hashlib
import io
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from . import markdown
from .dialect import WHOLE_DISPLAY
from .errors import BookError
from .rendering import parser

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_INSTALL = (
    "It takes TeX Live or MacTeX. On Debian or Ubuntu: apt-get install --no-install-recommends "
    "texlive-xetex texlive-latex-extra texlive-fonts-recommended latexmk fonts-freefont-otf"
)
_SPECIAL = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "−": "$-$", "≈": r"$\approx$"}
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "’": "'"})
_AROUND = {
    "paragraph": ("", "\n\n"),
    "heading": (r"\textbf{", "}\n\n"),
    "blockquote": ("\\begin{quote}\n", "\\end{quote}\n"),
    "em": (r"\emph{", "}"),
    "strong": (r"\textbf{", "}"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n"),
    "list_item": ("\\item{} ", ""),
    "thead": ("", "\\midrule\n"),
}
_MACRO = re.compile(
    r"\\(?:re)?newcommand\*?\s*\{?(\\[A-Za-z]+)\}?|\\DeclareMathOperator(\*?)\{(\\[A-Za-z]+)\}"
)


class Pictures:
    """The pictures of some documents, each under a name that LaTeX can take."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def include(self, encoded: str, pixels: float | None = None) -> str:
        """Set a picture that is given in base64, and perhaps with its width on a screen."""
        from PIL import Image

        picture, png = Image.open(io.BytesIO(base64.b64decode(encoded))), io.BytesIO()
        picture.convert("RGBA").save(png, format="png")
        name = f"{hashlib.sha256(png.getvalue()).hexdigest()[:12]}.png"
        self.files[name] = png.getvalue()
        width = min((pixels or picture.width) / 50, 14)
        return rf"\begin{{center}}\includegraphics[width={width:.1f}cm]{{{name}}}\end{{center}}"

    def embedded(self, address: str, alt: str, width: str = "") -> str:
        """A picture on the web, or a drawing in SVG, can only be named."""
        if not re.match(r"data:image/(png|jpeg|gif|webp);base64,", address):
            return escape(f"[A picture on the site{f': {alt}' * bool(alt)}]")
        pixels = re.fullmatch(r"(\d+)(px)?", width)
        return self.include(address.partition(",")[2], int(pixels[1]) if pixels else None)

    def among(self, html: str) -> str:
        """The words and pictures of some HTML."""
        pieces = re.split(markdown.IMG, re.sub(r"(?s)<!--.*?-->", "", html))
        return "".join(
            self.embedded(*(markdown.attribute(piece, name) for name in ("src", "alt", "width")))
            if index % 2
            else escape(re.sub(r"<[^>]*>", " ", piece))
            for index, piece in enumerate(pieces)
        )


def escape(text: str) -> str:
    curled = re.sub(r'(?<![^\s(])"', "“", text).replace('"', "”").replace("'", "’")
    return re.sub(r"[\\^~−≈#$%&_{}]", lambda match: _SPECIAL.get(match[0], f"\\{match[0]}"), curled)


def to_latex(text: str, pictures: Pictures | None = None) -> str:
    """Without `pictures`, HTML is printed as it is written."""
    from markdown_it.tree import SyntaxTreeNode

    return _node(SyntaxTreeNode(parser().parse(text)), pictures).strip()


def verbatim(text: str) -> str:
    return (
        "\\begin{Verbatim}\n"
        + text.rstrip().replace(r"\end{Verbatim}", r"\end {Verbatim}")
        + "\n\\end{Verbatim}\n"
    )


def split_macros(tex: str) -> tuple[str, str]:
    """The definitions in a formula, and the rest. MathJax keeps them for the page, and LaTeX forgets them."""
    definitions = ""
    while (match := _MACRO.search(tex)) and (end := _end_of_group(tex, match.end())):
        name, body = match[1] or match[3], tex[match.end() : end]
        body = body if match[1] else rf"{{\operatorname{match[2]}{body}}}"
        # This form serves both, whether or not the name is taken.
        definitions += rf"\def{name}{{}}\renewcommand{{{name}}}{body}"
        tex = tex[: match.start()] + tex[end:]
    return definitions, tex


def unnumbered(tex: str) -> str:
    """LaTeX would number the lines that JupyterLab and the site do not."""
    match = WHOLE_DISPLAY.match(tex)
    return tex.replace(f"{{{match[1]}}}", f"{{{match[1]}*}}") if match and r"\label" not in tex else tex


def require() -> None:
    if missing := [program for program in ("xelatex", "latexmk") if shutil.which(program) is None]:
        raise BookError(f"a PDF needs {' and '.join(missing)}. {_INSTALL}")


def typeset(tex: Path) -> Path:
    command = ["latexmk", "-xelatex", "-interaction=nonstopmode", "-halt-on-error", tex.name]
    result = subprocess.run(command, cwd=tex.parent, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        found = re.search(r"(?ms)^!.*?^l\.\d+.*?$|^!.*?$", result.stdout)
        advice = f" {_INSTALL}" * bool(not found or re.search("not (be )?found", found[0]))
        raise BookError(
            f"LaTeX stopped: {found[0] if found else result.stderr}\nSee {tex.with_suffix('.log')}.{advice}"
        )
    return tex.with_suffix(".pdf")


def to_pdfs(write: Callable[[Pictures], Mapping[str, str]]) -> dict[str, bytes]:
    """Typeset the documents that `write` gives. After a failure their folder is kept, for its log."""
    require()
    sources = write(pictures := Pictures())
    folder = Path(tempfile.mkdtemp(prefix="lecturekit-"))
    for name, data in (pictures.files | {f"{n}.tex": tex.encode() for n, tex in sources.items()}).items():
        (folder / name).write_bytes(data)
    pdfs = {name: typeset(folder / f"{name}.tex").read_bytes() for name in sources}
    shutil.rmtree(folder, ignore_errors=True)
    return pdfs


def _end_of_group(tex: str, start: int) -> int | None:
    depth = 0
    for token in re.finditer(r"\\.|[{}]", tex[start:]):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[0] == "}" and depth == 0:
            return start + token.end()
    return None


def _node(node: "SyntaxTreeNode", pictures: Pictures | None) -> str:
    children = [_node(child, pictures) for child in node.children]
    inside = "".join(children)
    match node.type:
        case "html_inline" | "html_block" if pictures:
            return pictures.among(node.content)
        case "image" if pictures:
            return pictures.embedded(str(node.attrs["src"]), node.content)
        case "text" | "html_inline" | "html_block":
            return escape(node.content)
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            return rf"\texttt{{{escape(node.content).translate(_STRAIGHT)}}}"
        case "fence" | "code_block":
            return verbatim(node.content)
        case "math_inline":
            tex = split_macros(node.content)[1]
            return f"${tex}$" if tex.strip() else ""
        case "math_block" | "math_inline_double":
            tex = unnumbered(split_macros(node.content)[1].strip())
            return f"{tex}\n" if not tex or WHOLE_DISPLAY.match(tex) else f"\\[{tex}\\]\n"
        case "tr":
            return "{}" + " & ".join(children) + " \\\\\n"
        case "table":
            columns = "l" + "c" * (len(node.children[0].children[0].children) - 1)
            body = f"\\begin{{tabular}}{{{columns}}}\\toprule\n{inside}\\bottomrule\\end{{tabular}}"
            return f"\\begin{{center}}\\fitted{{{body}}}\\end{{center}}\n\n"
    before, after = _AROUND.get(node.type, ("", ""))
    return before + inside + after
