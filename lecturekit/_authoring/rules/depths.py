"""A reader may skip every second reading, and is told wherever something needs one."""

import re
from collections.abc import Iterator
from contextlib import suppress

from .. import markdown
from ..edition import Edition, Entry
from ..errors import BookError
from ..lecture import Lecture, Section
from ..slides.deck import Boxed, Formula, Listing, Part, authored
from .names import free_names, names_set

_SAYS_SO = re.compile(r"(?i)second[ -]reading")


def first_reading_stands_alone(edition: Edition, entry: Entry) -> Iterator[str]:
    """It cites no equation of a second reading unannounced, and its code runs without one."""
    lecture = entry.lecture
    equations = [n for section in _deeper(lecture) for n in re.findall(r"\\tag\{(\d+)\}", section.prose)]
    set_deeper: set[str] = set()
    for section in lecture.sections:
        for block in section.blocks:
            cells = (block.cell, *block.starter, *block.solution)
            code = "\n".join(cell.source for cell in cells if cell.kind == "code")
            if section.is_second_reading:
                set_deeper |= names_set(code)
                continue
            words = markdown.plain_words(" ".join(cell.source for cell in cells if cell.kind == "markdown"))
            cited = [f"({n})" for n in equations if re.search(rf"\({n}\)(?! (of|in|from) +;)", words)]
            used = cited + sorted(free_names(code) & set_deeper)
            set_deeper -= names_set(code)
            if used and not _SAYS_SO.search(block.cell.source):
                yield f"{block.cell} uses {', '.join(used)} from a second reading. Say so, or do without."


def links_say_so(edition: Edition, entry: Entry) -> Iterator[str]:
    """A paragraph of a first reading that links into a second reading names it as one."""
    for section in (section for section in entry.lecture.sections if not section.is_second_reading):
        for paragraph in section.prose.split("\n\n"):
            for link in markdown.links(paragraph):
                other = edition.entries.get(link.target(entry.page))
                deeper = (
                    markdown.headings("\n".join(s.prose for s in _deeper(other.lecture))) if other else []
                )
                announced = _SAYS_SO.search(re.sub(r"\]\(\S*", " ", paragraph))
                if link.anchor in (markdown.anchor_of(words) for _, words in deeper) and not announced:
                    yield f"The link “{link.text}” leads to a second reading, and its paragraph must say so."


def short_class_is_the_first_reading(edition: Edition, entry: Entry) -> Iterator[str]:
    sections = _deeper(entry.lecture)
    cells = [block.cell for section in sections for block in section.blocks]

    def is_deeper(part: Part) -> bool:
        if isinstance(part, Boxed | Listing):
            return part.cell in cells
        if isinstance(part, Formula):
            return any(part.tex in section.prose for section in sections)
        return any(part in cell.figures for cell in cells)

    with suppress(BookError):  # another rule reports it
        for slide in authored(entry.lecture):
            if not slide.skip and any(map(is_deeper, slide.parts)):
                yield f"The slide “{slide.title}” shows a part of a second reading, so mark it `skip`."


def _deeper(lecture: Lecture) -> list[Section]:
    return [section for section in lecture.sections if section.is_second_reading]
