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

_NEAR_ZERO = 2e-4  # text2qti refuses a bound that Canvas would round to zero


def export(title: str, families: dict[str, list[tuple[Draw, Item]]]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        lines = [f"Quiz title: {' '.join(title.split())}", "shuffle answers: true", ""]
        for name, variants in families.items():
            lines += ["GROUP", "pick: 1", f"points per question: {variants[0][1].marks}", ""]
            # Parts of different draws can be the same, which text2qti refuses.
            bodies = {_text(drawn, item, Path(folder)): item for drawn, item in variants}
            for text, item in bodies.items():
                lines += [f"Title: {name}", _entry("1.", text), *_answers(item), ""]
            lines += ["END_GROUP", ""]
        try:
            return bytes(QTI(Quiz("\n".join(lines), config=Config(), resource_path=folder)).zip_bytes())
        except Text2qtiError as error:
            raise BookError(f"The quiz cannot be written for Canvas: {error}") from None


def _text(drawn: Draw, item: Item, folder: Path) -> str:
    text = f"{drawn.opening}\n\n{item.text}"
    if drawn.drawing:
        png, width = drawn.png
        picture = folder / f"figure-{len(list(folder.iterdir())) + 1}.png"
        picture.write_bytes(base64.b64decode(png))
        alt = drawn.drawing.alt.replace("[", "(").replace("]", ")")
        text += f'\n\n![{alt}]({picture.as_posix()}){{width="{width}"}}'
    return text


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
    return f"{mark:<4}{indent(inline, '    ').lstrip()}"
