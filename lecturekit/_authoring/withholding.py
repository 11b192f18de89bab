"""What the public may see of a lecture. Pages, decks, search, downloads, wheel and PDF all start here."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from .dialect import portable
from .errors import without_colour
from .lecture import Cell, Fold, Json, Lecture
from .term import NEVER, in_words


def public_part(lecture: Lecture, withheld_until: Callable[[int | None], date | None]) -> Lecture:
    """The lecture without its removed cells and withheld solutions, in portable Markdown.

    `withheld_until` takes an exercise's number, or None for a solution that follows no exercise.
    """
    cells: list[Cell] = []
    count, exercise, is_cut, is_secret = 0, None, False, False
    for cell in lecture.cells:
        if cell.box == "exercise":
            is_cut = cell.is_removed  # and its starter and solution go with it
            exercise = count = count + (not is_cut)
        elif cell.kind == "markdown" and not cell.is_solution and re.match(r"\s*##? ", cell.source):
            exercise, is_cut = None, False
        until = withheld_until(exercise)
        is_secret = (
            cell.is_removed
            or (is_cut and (cell.is_starter or cell.is_solution))
            or (cell.is_solution and until is not None)
            # A claim about a solution, or about any cell that is left out, states its answer.
            or (cell.is_claim and (is_secret or None not in (exercise, until)))
        )
        if not is_secret:
            shown = cell if until is None or cell.kind != "markdown" else _without_answers(cell, until)
            cells.append(_tidied(shown))
    return replace(lecture, cells=tuple(cells))


def in_portable_markdown(cell: Cell) -> Cell:
    if cell.is_deck:  # its commands quote the lecture, and its displays need no blank lines
        words = re.compile(r"(?m)(?:^(?!@).*\n?)+")
        return replace(cell, source=words.sub(lambda text: portable(text[0], apart=False), cell.source))
    return replace(cell, source=portable(cell.source)) if cell.kind == "markdown" else cell


def _without_answers(cell: Cell, until: date) -> Cell:
    labels = "solution|answer" if cell.box == "exercise" else "solution"

    def show(fold: Fold) -> str:
        return "" if re.search(labels, fold.label, re.IGNORECASE) else str(fold)

    text = cell.unfolded(show) if any(not show(fold) for fold in cell.folds) else cell.source
    if cell.box == "exercise":
        when = "later in the course" if until == NEVER else f"on {in_words(until)}"
        text = f"{text.rstrip()}\n\n*The solution will appear {when}.*"
    return replace(cell, source=text)


def _tidied(cell: Cell) -> Cell:
    outputs = [] if cell.removes_output else list(map(_plain, cell.outputs))
    return replace(in_portable_markdown(cell), outputs=outputs).without_unused_attachments()


def _plain(output: Json) -> Json:
    if "\x1b" not in (text := "".join(output.get("text", ""))):
        return output
    return {**output, "text": without_colour(text)}
