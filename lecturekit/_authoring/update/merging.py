"""Three-way merges of a text by line and of a notebook by cell. nbdime decides the order."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from nbdime.merging.decisions import apply_decisions
from nbdime.merging.generic import decide_merge
from nbdime.utils import Strategies

from ..lecture import CONFLICT, Cell, Lecture

_ALIKE = 0.5  # the share of words in common, from which a cell counts as a changed copy of another


def merge_text(base: str, mine: str, new: str) -> str | None:
    """Nothing if both have written in one place. A line that one changed and the other deleted is kept."""
    texts = [text.splitlines(keepends=True) for text in (base, mine, new)]
    edits = [
        [
            (a, b, lines[c:d])
            for kind, a, b, c, d in _matcher(texts[0], lines).get_opcodes()
            if kind != "equal"
        ]
        for lines in texts[1:]
    ]
    for start, end, written in edits[0]:
        for other in edits[1]:
            meets = (start < other[1] and other[0] < end) or (start, end) == other[:2]
            if meets and other[2] and (start, end, written) != other:
                return None
    # Numbers stand for the lines, or nbdime would go on to merge the letters of similar ones.
    lines = list(dict.fromkeys(line for text in texts for line in text))
    numbers = {line: number for number, line in enumerate(lines)}
    return "".join(lines[number] for number in _in_order(*([numbers[line] for line in t] for t in texts)))


def merge_notebook(stored: list[list[Any]], mine: Lecture, new: Lecture) -> tuple[Lecture, list[str]]:
    """Return the merged notebook and its conflicts. Every cell that its owner wrote or changed is in it."""
    base = [Cell.from_essence(essence) for essence in stored]
    owners, ours = (
        _descent(base, mine.cells, len(base)),
        _descent(base, new.cells, len(base) + len(mine.cells)),
    )
    conflicts: list[str] = []
    for place, old in enumerate(base):
        if place in owners and place not in ours and owners[place].essence != old.essence:
            conflicts.append(
                f"Your {owners[place]} is kept, but this version has rewritten or dropped its own."
            )
            owners = {(-1 - place if key == place else key): cell for key, cell in owners.items()}
        elif place not in owners and place not in ours and max(ours, default=0) >= len(base):
            conflicts.append(f"You deleted “{old.opening}”, which may have come back in other words.")
    cells: list[Cell] = []
    for key in dict.fromkeys(_in_order(list(range(len(base))), list(owners), list(ours))):
        if not 0 <= key < len(base):
            cell, other = (owners[key], ours) if key in owners else (ours[key], owners)
            # Both may have added the same cell.
            is_twin = key in owners and any(
                k >= len(base) and c.essence == cell.essence for k, c in other.items()
            )
            cells += [] if is_twin else [cell]
        elif key in owners and key in ours:
            cells += (merged := _merge_cell(base[key], owners[key], ours[key]))
            if len(merged) > 1:
                conflicts.append(
                    f"Your {owners[key]} is kept. This version's is above it, tagged {CONFLICT}."
                )
    return replace(new, other={**new.other, "metadata": mine.other.get("metadata", {})}).with_cells(
        cells
    ), conflicts


def _merge_cell(base: Cell, mine: Cell, new: Cell) -> list[Cell]:
    if mine.essence in (base.essence, new.essence):
        return [new]
    if new.essence == base.essence:
        return [mine]
    if (source := merge_text(*(f"{cell.source}\n" for cell in (base, mine, new)))) is None:
        return [new.with_tag(CONFLICT), mine]
    return [replace(mine, source=source[:-1]).retagged(base, new)]


def _descent(base: Sequence[Cell], cells: Sequence[Cell], first_new: int) -> dict[int, Cell]:
    """The cells in order, each under the place in `base` of the one that it stems from, or a new number."""
    pairs = []
    for index, cell in enumerate(cells):
        for place, old in enumerate(base):
            if cell.kind == old.kind and (likeness := _likeness(old.source, cell.source)) >= _ALIKE:
                pairs.append((-likeness, abs(place - index), index, place))
    places: dict[int, int] = {}
    for _, _, index, place in sorted(pairs):
        if index not in places and place not in places.values():
            places[index] = place
    # A cell that was rewritten where it stood is still that cell.
    for index, cell in enumerate(cells):
        place = places.get(index - 1, -2 if index else -1) + 1
        is_between = (
            place >= 0 and places.get(index + 1, -1 if index + 1 < len(cells) else len(base)) == place + 1
        )
        if (
            index not in places
            and is_between
            and place not in places.values()
            and cell.kind == base[place].kind
        ):
            places[index] = place
    return {places.get(index, first_new + index): cell for index, cell in enumerate(cells)}


def _likeness(old: str, new: str) -> float:
    if old == new:
        return 2
    matcher = _matcher(old.split(), new.split())
    return matcher.ratio() if matcher.real_quick_ratio() >= _ALIKE and matcher.quick_ratio() >= _ALIKE else 0


def _matcher(old: list[str], new: list[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, old, new, autojunk=False)


def _in_order(base: list[int], mine: list[int], new: list[int]) -> list[int]:
    return list(apply_decisions(base, decide_merge(base, mine, new, Strategies({"/": "union"}))))
