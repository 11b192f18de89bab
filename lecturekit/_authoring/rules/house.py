"""The shape that this book's own lectures have. Nobody else's is held to it unless they ask."""

import re
from collections.abc import Iterator
from itertools import takewhile

from .. import markdown, numbering
from ..edition import Edition, Entry
from ..lecture import LEVELS

_WORDS_ON_A_SCREEN = 90  # that leave room for a figure under them


def all_listed(edition: Edition) -> Iterator[str]:
    for path in sorted(edition.root.glob("notebooks/[0-9]*/*.ipynb")):
        if (page := path.relative_to(edition.root).as_posix()) not in edition.entries:
            yield f"_toc.yml does not list {page.removesuffix('.ipynb')}."


def outline(edition: Edition, entry: Entry) -> Iterator[str]:
    if entry.lecture.written_number != entry.number:
        yield f"The first cell must open with '# {entry.number} Title'."
    sections = [section.title for section in entry.lecture.sections]
    if sections[-3:] != ["Summary", "Exercises", "Further reading"]:
        yield f"The last sections must be Summary, Exercises and Further reading, not {sections[-3:]}."


def bearings(edition: Edition, entry: Entry) -> Iterator[str]:
    lecture = entry.lecture
    if [block.cell.box for block in lecture.sections[0].blocks].count("goals") != 1:
        yield "A cell tagged goals must come before the first section."
    if not any(cell.is_setup for cell in lecture.of_kind("code")[:1]):
        yield "The first code cell must hold the imports, and be tagged setup."
    if not any(section.title.startswith("In ") for section in lecture.sections):
        yield "A section called 'In scikit-learn', or the like, must reach the result with the usual tools."
    if notice := numbering.notice_for(edition, entry):
        yield notice


def picture_first(edition: Edition, entry: Entry) -> Iterator[str]:
    before = takewhile(lambda block: not block.cell.figures, entry.lecture.blocks)
    prose = " ".join(block.cell.source for block in before if block.cell.kind == "markdown")
    if (words := len(markdown.plain_words(prose).split())) > _WORDS_ON_A_SCREEN:
        yield f"{words} words come before the first picture. Show the problem within {_WORDS_ON_A_SCREEN}."


def practice(edition: Edition, entry: Entry) -> Iterator[str]:
    levels = []
    for block in entry.lecture.boxes("exercise"):
        if not block.solution:
            yield f"{block.cell} is an exercise with no solution after it."
        if block.grade is None:
            yield f"{block.cell} must give its level and kind after its title, as in *Core, pencil.*"
            continue
        levels.append(LEVELS.index(block.grade[0]))
        if block.grade[1] == "code":
            if "Not attempted yet." not in "".join(cell.printed for cell in block.starter):
                yield f"{block.cell} needs a starter cell that ends with lk.exercises.check."
            solved = "".join(cell.printed for cell in block.solution)
            if "Right." not in solved or "Not yet." in solved:
                yield f"{block.cell} needs a solution that passes the starter's check."
    if levels != sorted(levels):
        yield "Exercises must run from warm-up through core to stretch."


def mentions_are_links(edition: Edition, entry: Entry) -> Iterator[str]:
    """An edition can renumber a link, but not a bare "chapter 7" or "the next lecture"."""
    for section in entry.lecture.sections[:-1]:
        for cell in (cell for block in section.blocks for cell in (block.cell, *block.solution)):
            words = markdown.plain_words(cell.source) if cell.kind == "markdown" else cell.source
            bare = re.findall(r"(?i)\bchapters? \d+\b(?! of)|\blectures? \d\.\d", words)
            for mention in bare + re.findall(
                r"(?i)\b(?:next|last|previous) (?:lecture|chapter)", cell.source
            ):
                yield f"{cell} says '{mention}'. Use a link such as [lecture 2.1](...)."
