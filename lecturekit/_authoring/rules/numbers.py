"""Find the numbers in a lecture's prose and captions that nothing in the notebook supports.

A decimal, a percentage or an integer from 20 up must agree, to the digits quoted, with a text output, with a
literal in a code cell that the reader sees, or with a `<!-- given: ... -->` comment in its own cell.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain

from IPython.core.inputtransformer2 import TransformerManager

from ..figure import Figure
from ..lecture import Cell

SMALLEST_CHECKED_INTEGER = 20

_NUMBER = re.compile(
    r"(?<![\w.])(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?)"
    r"(?P<percent> ?%| per ?cent)?"
)
# A minus that follows a bracket, an equals sign or a word is a sign. Any other may be a subtraction.
_SIGN = re.compile(r"(?:[$(\[=,] *|[a-z]{2} )[-−]\Z")
_GIVEN = re.compile(r"<!--\s*given:(.*?)-->", re.DOTALL)
_EXEMPT = re.compile(
    "|".join(
        [
            r"(?s:<!--.*?-->|```.*?```)",
            r"`[^`]*`",
            r"(?m:^#+ .*$)",
            r"\[[^\[\]]*\]\([^)\s]*[#./][^)\s]*\)|https?://\S+",
            r"\\tag\{\d+\}|_\{\d+\}|\\[td]?frac\d\d?",
            r"(?i:\blectures?\s+\d+\.\d(?:(?:,\s+|,?\s+(?:and|or|to)\s+|[-–])\d+\.\d\b)*)",
            r"(?<![\d.,])(?:1[6-9]|20)\d\d(?![\d%]|[.,]\d)",
        ]
    )
)


@dataclass(frozen=True)
class Number:
    text: str
    value: Decimal  # unsigned; its exponent records how many digits were written
    percent: bool = False
    negative: bool = False

    @property
    def _exponent(self) -> int:
        return int(self.value.as_tuple().exponent)

    @cached_property
    def _range(self) -> tuple[Decimal, Decimal]:
        half_unit = Decimal(5).scaleb(self._exponent - 1)
        return self.value - half_unit, self.value + half_unit

    @property
    def is_checked(self) -> bool:
        return self.percent or self._exponent < 0 or self.value >= SMALLEST_CHECKED_INTEGER

    def rounds(self, other: "Number") -> bool:
        """Whether this number is `other` to the digits written. A percentage may stand for its fraction."""
        low, high = self._range
        return (
            low <= other.value <= high
            or low <= other.value.scaleb(2 * (self.percent - other.percent)) <= high
        )


def unsupported_numbers(cells: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """Yield (cell, text) for each quoted number that has no source."""
    shown = {number for cell in cells for number in _shown(cell)}
    negative = {number for number in shown if number.negative}
    literals = {number for cell in cells for number in _literals(cell)}
    for cell, text in _quoting_text(cells):
        given = list(_numbers(_plain(" ".join(_GIVEN.findall(cell.source)))))
        for quoted in _numbers(_plain(_EXEMPT.sub(" ; ", text))):
            sources = chain(given, literals, negative if quoted.negative else shown)
            if quoted.is_checked and not any(map(quoted.rounds, sources)):
                yield cell, quoted.text


def _numbers(text: str, sign: re.Pattern[str] = _SIGN) -> Iterator[Number]:
    for match in _NUMBER.finditer(text):
        negative = bool(sign.search(text[max(match.start() - 6, 0) : match.start()]))
        value = Decimal(match["digits"].replace(",", ""))
        yield Number("-" * negative + match[0], value, bool(match["percent"]), negative)


def _plain(tex: str) -> str:
    tex = re.sub(r"(?<=\d)(?:\{,\}|\\,)(?=\d{3})", ",", tex).replace(r"\%", "%")
    tex = re.sub(r"(?<=\d)\s*\\(?:times|cdot)\s*10\^\{?(-?\d+)\}?", r"e\1", tex)
    return re.sub(r"\\[A-Za-z]+", " ", tex)


def _quoting_text(cells: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    reading_list = False
    for cell in cells:
        if cell.is_deck:
            yield cell, re.sub(r"(?m)^@(?!notes).*|\[[\d.]+ min(, skip)?\]|^## ", " ; ", cell.source)
        elif cell.kind == "markdown" and not reading_list:
            before, heading, _ = cell.source.partition("## Further reading")
            reading_list = bool(heading)
            yield cell, before
        for node in _syntax(cell):
            if isinstance(node, ast.keyword) and node.arg in ("caption", "alt"):
                parts = node.value.values if isinstance(node.value, ast.JoinedStr) else [node.value]
                yield from ((cell, str(part.value)) for part in parts if isinstance(part, ast.Constant))


def _shown(cell: Cell) -> Iterator[Number]:
    for output in cell.outputs:
        if not Figure.of(output):  # a caption cannot vouch for itself
            data = output.get("data", {})
            table = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", "".join(data.get("text/html", "")))
            for text in (output.get("text", ""), data.get("text/plain", ""), table):
                yield from _numbers("".join(text), sign=re.compile(r"[-−]\Z"))


def _literals(cell: Cell) -> Iterator[Number]:
    if not (cell.is_claim or cell.only_draws):
        for node in _syntax(cell):
            if isinstance(node, ast.Constant) and type(node.value) in (int, float):
                yield Number(repr(node.value), Decimal(repr(node.value)))


def _syntax(cell: Cell) -> Iterable[ast.AST]:
    if cell.kind != "code":
        return []
    with suppress(SyntaxError):
        return ast.walk(ast.parse(cell.source))
    with suppress(SyntaxError):  # it may hold IPython's magics
        return ast.walk(ast.parse(TransformerManager().transform_cell(cell.source)))
    return []  # the rule on execution reports it
