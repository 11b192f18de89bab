"""A QTI 1.2 quiz for Canvas, through text2qti. Each question's variants form a group that gives one."""

import base64
import re
import tempfile
from pathlib import Path
from textwrap import indent

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from ...questions import Number
from ..errors import BookError
from .draws import Draw, Item

_CELL = '<span style="padding:0 0.6em">{}</span>'
_NEAR_ZERO = 2e-4  # text2qti refuses a bound that Canvas would round to zero


def export(title: str, families: dict[str, list[Draw]]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        lines = [f"Quiz title: {' '.join(title.split())}", "shuffle answers: true"]
        # Otherwise the first student to finish has the solutions while the others are still at work.
        lines += ["show correct answers: false", ""]
        for name, variants in families.items():
            # Canvas draws from each group separately, so parts can agree only by having one draw.
            offered = variants[:1] if variants[0].opening else variants
            for place, first in enumerate(offered[0].items):
                label = f"{name}, part {place + 1}" if offered[0].opening else name
                lines += ["GROUP", "pick: 1", f"points per question: {first.marks}", ""]
                # Draws that differ only in their options have one text, which text2qti refuses.
                bodies = {_text(drawn, place, Path(folder)): drawn.items[place] for drawn in offered}
                for text, item in bodies.items():
                    lines += [f"Title: {label}", _entry("1.", text), *_answers(item), ""]
                lines += ["END_GROUP", ""]
        try:
            return bytes(QTI(Quiz("\n".join(lines), config=Config(), resource_path=folder)).zip_bytes())
        except Text2qtiError as error:
            raise BookError(f"The quiz cannot be written for Canvas: {error}") from None


def steps(families: dict[str, list[Draw]]) -> str:
    return "In Canvas, choose Settings > Import Course Content > QTI .zip file. Then publish the quiz."


def _text(drawn: Draw, place: int, folder: Path) -> str:
    """A part repeats the earlier ones, which it may refer to."""
    picture = ""
    if drawn.drawing:
        png, width = drawn.png
        file = folder / f"figure-{len(list(folder.iterdir())) + 1}.png"
        file.write_bytes(base64.b64decode(png))
        alt = drawn.drawing.alt.replace("[", "(").replace("]", ")")
        picture = f"![{alt}]({file.as_posix()}){{width={width}px}}"
    text = drawn.items[place].text
    if not drawn.opening:
        return f"{text}\n\n{picture}"
    earlier = (
        f"*Part {n} asked:* {item.asked.text.strip()}" for n, item in enumerate(drawn.items[:place], 1)
    )
    return "\n\n".join([drawn.opening, picture, *earlier, f"**Part {place + 1}.** {text}"])


def _answers(item: Item) -> list[str]:
    lines = [_entry("...", item.asked.solution)]
    if not isinstance(item.asked, Number):
        for option, why in item.options:
            lines += [_entry("a)" if why else "*a)", option), *([_entry("...", why)] if why else [])]
        return lines
    if item.mistakes:  # Canvas has one message for every wrong number
        lines.append(_entry("-", "\n\n".join(f"If you got {value}: {why}" for value, why in item.mistakes)))
    answer, tolerance = float(item.asked.answer), item.asked.tolerance or 0.001
    # Canvas keeps four decimals, so a narrower range could be rounded to one that misses the key.
    margin = max(tolerance, 1e-4)
    low, high = answer - margin, answer + margin
    low, high = (
        sign * _NEAR_ZERO if abs(bound) < _NEAR_ZERO else bound for sign, bound in [(-1, low), (1, high)]
    )
    return [*lines, f"=   [{low:.4f}, {high:.4f}]"]


def _entry(mark: str, text: str) -> str:
    """text2qti converts only formulas between single dollar signs."""
    inline = re.sub(
        r"(?s)\$\$(.*?)\$\$", lambda tex: rf"$\displaystyle {' '.join(tex[1].split())}$", text.strip()
    )
    padded = re.sub(r"(?m)^\| (.*) \|$", _pad, inline)
    return f"{mark:<4}{indent(padded, '    ').lstrip()}"


def _pad(row: re.Match[str]) -> str:
    """Keep a table's numbers apart, whatever the theme."""
    return f"| {' | '.join(_CELL.format(cell) for cell in row[1].split(' | '))} |"
