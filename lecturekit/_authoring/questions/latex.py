"""The Markdown that questions use, as LaTeX: paragraphs, emphasis, code, formulas, lists and tables."""

import re

from markdown_it.tree import SyntaxTreeNode

from ..rendering import parser

_SPECIAL = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "−": "$-$", "≈": r"$\approx$"}
_AROUND = {
    "paragraph": ("", "\n\n"),
    "em": (r"\emph{", "}"),
    "strong": (r"\textbf{", "}"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n"),
    "list_item": ("\\item{} ", ""),
    "thead": ("", "\\midrule\n"),
}


def escape(text: str) -> str:
    curled = re.sub(r'(?<![^\s(])"', "“", text).replace('"', "”").replace("'", "’")
    return re.sub(r"[\\^~−≈#$%&_{}]", lambda match: _SPECIAL.get(match[0], f"\\{match[0]}"), curled)


def to_latex(text: str) -> str:
    return _node(SyntaxTreeNode(parser().parse(text))).strip()


def _node(node: SyntaxTreeNode) -> str:
    inside = "".join(map(_node, node.children))
    match node.type:
        case "text" | "html_inline" | "html_block":
            return escape(node.content)
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            return rf"\texttt{{{escape(node.content)}}}"
        case "fence" | "code_block":
            return f"\\begin{{verbatim}}\n{node.content}\\end{{verbatim}}\n"
        case "math_inline":
            return f"${node.content}$"
        case "math_block" | "math_inline_double":
            return f"\\[{node.content.strip()}\\]\n"
        case "tr":
            return "{}" + " & ".join(map(_node, node.children)) + " \\\\\n"
        case "table":
            columns = "l" + "c" * (len(node.children[0].children[0].children) - 1)
            body = f"\\begin{{tabular}}{{{columns}}}\\toprule\n{inside}\\bottomrule\\end{{tabular}}"
            return f"\\begin{{center}}\\fitted{{{body}}}\\end{{center}}\n\n"
    before, after = _AROUND.get(node.type, ("", ""))
    return before + inside + after
