"""The shape that this book's own lectures have. Nobody else's is held to it unless they ask."""

import re
from collections.abc import Iterator
from itertools import takewhile

from .. import markdown, numbering
from ..edition import Edition, Entry, lecture_files
from ..lecture import LEVELS
from .numbers import unsupported_numbers

_WORDS_ON_A_SCREEN = 90  # that leave room for a figure under them


def all_listed(edition: Edition) -> Iterator[str]:
    for path in lecture_files(edition.root):
        if (page := path.relative_to(edition.root).as_posix()) not in edition.entries:
            yield f"_toc.yml does not list {page.removesuffix('.ipynb')}."


def quiet(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell in entry.lecture.cells:
        if any(output.get("name") == "stderr" for output in cell.outputs):
            yield f"{cell} stores a warning."


def displays_apart(edition: Edition, entry: Entry) -> Iterator[str]:
    """The build would mend it, but GitHub shows the notebook as it is."""
    for cell in entry.lecture.of_kind("markdown"):
        for match in markdown.displays(cell.source):
            before, after = "\n\n" + cell.source[: match.start()], cell.source[match.end() :] + "\n\n"
            if not (before.rstrip(" ").endswith("\n\n") and after.startswith("\n\n")):
                yield f"{cell} needs a blank line before and after each $$ display."


def solutions_folded(edition: Edition, entry: Entry) -> Iterator[str]:
    """The build would fold them, but GitHub shows the notebook as it is."""
    for cell in (cell for cell in entry.lecture.of_kind("markdown") if cell.is_solution):
        outside = re.sub(r"(?s)<!--.*?-->", "", cell.unfolded(lambda fold: "")).strip()
        if outside or not (cell.last_fold and cell.last_fold.label in ("Solution", "Solution, continued")):
            yield f"{cell} must be wrapped in <details><summary>Solution</summary> and </details>."


def quoted_numbers(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell, number in unsupported_numbers(entry.lecture.cells):
        yield (
            f"{cell} quotes {number}, which no output shows. Correct it or print it; "
            f"if it is not a computed result, add <!-- given: {number} --> to the cell."
        )


def numbered_in_order(edition: Edition, entry: Entry) -> Iterator[str]:
    equations = [number for number, _ in entry.lecture.equations]
    titles = " ".join(block.cell.title or "" for block in entry.lecture.boxes("exercise"))
    for name, numbers in [("Equations", equations), ("Exercises", re.findall(r"Exercise (\d+)", titles))]:
        if numbers != [str(count + 1) for count in range(len(numbers))]:
            yield f"{name} must be numbered 1, 2, 3..., not {', '.join(numbers)}."


def figures_described(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell in entry.lecture.cells:
        pictures = sum(any(kind.startswith("image/") for kind in out.get("data", {})) for out in cell.outputs)
        if pictures > len(cell.figures):
            yield f"{cell} has a figure with no caption, alt text or digest. Pass it to lk.plots.show."


def outline(edition: Edition, entry: Entry) -> Iterator[str]:
    if entry.is_lab:
        if not (entry.lecture.title or "").startswith("Lab: "):
            yield "The first cell must open with '# Lab: Title'."
        return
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
    if not entry.is_lab and not any(section.title.startswith("In ") for section in lecture.sections):
        yield "A section called 'In scikit-learn', or the like, must reach the result with the usual tools."
    if notice := numbering.notice_for(edition, entry):
        yield notice


def picture_first(edition: Edition, entry: Entry) -> Iterator[str]:
    before = takewhile(lambda block: not block.cell.figures, entry.lecture.blocks)
    prose = " ".join(block.cell.source for block in before if block.cell.kind == "markdown")
    if not entry.is_lab and (words := len(markdown.plain_words(prose).split())) > _WORDS_ON_A_SCREEN:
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
        is_open = entry.is_lab and block.grade[0] == LEVELS[-1]  # it has no one right answer
        if block.grade[1] == "code" and not is_open:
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
            bare = re.findall(r"(?i)\bchapters? \d+\b(?! of)|\blectures? \d+\.\d", words)
            for mention in bare + re.findall(
                r"(?i)\b(?:next|last|previous) (?:lecture|chapter)", cell.source
            ):
                yield f"{cell} says '{mention}'. Use a link such as [lecture 2.1](...)."
