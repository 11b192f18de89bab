"""A master in Markdown, for work that comes as files and is never run. It is kept as a notebook of text."""

import json
import re

from .._files.errors import CourseError
from .._identity import words
from .cells import RUBRIC, Master
from .comments import offered

_POINTS = re.compile(r"(?i)\s*\((\d+(?:[.,]\d+)?) *(?:points?|pts?|marks?)\.?\)[\s#*]*$")
_STRAY = re.compile(r"(?im)^##.*\d *(?:points?|pts?|marks?)\b.*")
_NOTES = re.compile(
    r"(?im)^[^\w\n]*(?:mark(?:ing|er\W?s?\W?)?\W+(?:notes?|scheme)|notes for markers)\b[^\w\n]*"
)


def read_rubric(name: str, text: str) -> Master:
    """Each ``## Heading (5 points)`` is a criterion. From "Marking notes" to the next ``##`` is private."""
    cells: list[dict[str, object]] = []
    names = set()
    text = "\n".join(text.splitlines()).lstrip("\ufeff").replace("\xa0", " ")
    for number, section in enumerate(re.split(r"(?m)^(?=## )", text)):
        public, *notes = _NOTES.split(section, maxsplit=1)
        heading = section.partition("\n")[0].removeprefix("## ")
        worth = _POINTS.search(heading) if section.startswith("## ") else None
        if notes and not worth:
            raise CourseError(f"it has marking notes under {heading!r}, which is no `## Heading (5 points)`")
        if stray := _STRAY.search(section.partition("\n")[2] if worth else section):
            raise CourseError(f"a criterion is headed like `## Method (5 points)`, and {stray[0]!r} is not")
        if worth and (unclear := [*re.findall(r"(?m)^###.*", public), *offered(public)]):
            raise CourseError(f"students would see {unclear[0]!r}. Put it below a line `### Marking notes`")
        cells.append(_cell(f"text-{number}", public))
        if worth:
            criterion = "-".join(words(_POINTS.sub("", heading))) or f"q{number}"
            if criterion in names:
                raise CourseError(f"two criteria are called {criterion}")
            names.add(criterion)
            role = {"grade_id": criterion, "grade": True, "solution": True}
            points = float(worth[1].replace(",", "."))
            cells.append(_cell(f"notes-{number}", "".join(notes), nbgrader=role | {"points": points}))
    if not names:
        raise CourseError("it has no criterion. Give each a heading such as `## Method (10 points)`")
    return Master(name, _notebook(cells))


def brief(master: Master) -> bytes:
    """The student version: all but the marking notes."""
    return _notebook([_cell(cell.id, cell.source) for cell in master.cells if not cell.answer])


def _cell(name: str, source: str, **metadata: object) -> dict[str, object]:
    return {"cell_type": "markdown", "id": name, "metadata": metadata, "source": source.strip()}


def _notebook(cells: list[dict[str, object]]) -> bytes:
    return json.dumps({"cells": cells, "metadata": RUBRIC, "nbformat": 4, "nbformat_minor": 5}).encode()
