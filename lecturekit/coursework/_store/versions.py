"""Whether a new handout is a correction of an earlier one, or another assignment."""

from itertools import pairwise

from .._identity import words
from .._master.cells import read_cells
from .._master.code import names_set

_SAME_ASSIGNMENT = 0.5  # of the shorter text's pairs of words. Two of the book's share about a third


def difference(old: bytes, new: bytes) -> str:
    """Why an answer to ``old`` is no answer to ``new``, if that shows."""
    before, after = read_cells(old), read_cells(new)
    asked = {cell.name: names_set(cell.source) for cell in before if cell.answer and cell.code}
    for cell in after:
        was, now = asked.get(cell.name), names_set(cell.source) if cell.code else set()
        if was and now and not was & now:
            return f"asks for `{min(now)}` in place of `{min(was)}`"
    first, second = (_phrases(" ".join(c.source for c in cells if not c.code)) for cells in (before, after))
    if len(first & second) < _SAME_ASSIGNMENT * min(len(first), len(second)):
        return "shares little of its text"
    return ""


def _phrases(text: str) -> set[tuple[str, str]]:
    return set(pairwise(words(text)))
