"""Mark up a formula so that it appears a line, or else an equals sign, at a time."""

import re

from ..dialect import WHOLE_DISPLAY

_ALIGNED = re.compile(
    r"(?s)\A(\\begin\{(?:aligned|align\*?|gathered)\})(.*)(\\end\{(?:aligned|align\*?|gathered)\}.*)\Z"
)
_NESTING = re.compile(r"\\\\(?:\[\w+\])?|\\(?:begin|end|left|right|qquad)(?![a-z])|\\[{}&]|[{}()\[\]&=]")
_TAG = re.compile(r"\\tag\{.*?\}")


def in_steps(tex: str) -> str:
    if aligned := _ALIGNED.match(tex):
        rows = _split(aligned[2], "\\\\")
        # Braces would hide a cell's leading relation from TeX's spacing, so an empty group precedes it.
        marked = ("&".join(_step(step, cell) for cell in _split(row, "&")) for step, row in enumerate(rows))
        return aligned[1] + r" \\ ".join(marked) + aligned[3]
    if WHOLE_DISPLAY.match(tex):
        return tex
    if len(clauses := _split(tex, r"\qquad")) > 1:
        return r"\qquad ".join(_step(step, clause) for step, clause in enumerate(clauses))
    left, *sides = _split(tex, "=")
    return left + "".join(_step(step + (len(sides) == 1), f"={side}") for step, side in enumerate(sides))


def _step(number: int, tex: str) -> str:
    if number == 0 or not tex.strip():
        return tex
    return rf"\class{{fragment lk-step-{number}}}{{{{}}{_TAG.sub('', tex)}}}" + "".join(_TAG.findall(tex))


def _split(tex: str, separator: str) -> list[str]:
    """Split where the separator stands outside every group and environment."""
    pieces, start, depth, brackets = [], 0, 0, 0
    for token in _NESTING.finditer(tex):
        depth += (token[0] in ("{", r"\begin", r"\left")) - (token[0] in ("}", r"\end", r"\right"))
        brackets += (token[0] in ("(", "[", r"\{")) - (token[0] in (")", "]", r"\}"))
        if token[0].startswith(separator) and depth == 0 and not (separator == "=" and brackets):
            pieces.append(tex[start : token.start()])
            start = token.end()
    return [*pieces, tex[start:]]
