"""The deck of a lecture that has no slide text: its boxes, numbered equations and figures, in order."""

import re

from .. import markdown
from ..latex import split_macros
from ..lecture import Lecture, Section
from .deck import Boxed, Formula, Part, Slide, Text

_MOST_WORDS = 45


def from_structure(lecture: Lecture) -> list[Slide]:
    return [
        slide
        for section in lecture.sections
        if section.title not in ("Exercises", "Further reading")
        for slide in _slides(
            section, section.title or lecture.title or "", r"\tag" if lecture.equations else ""
        )
    ]


def _slides(section: Section, title: str, mark: str) -> list[Slide]:
    """The prose before each slide becomes its notes. A display gets a slide if it has the `mark`."""
    slides: list[Slide] = []
    prose = ""
    for cell in (block.cell for block in section.blocks):
        count = len(slides)
        if cell.box and cell.box != "notice":
            slides.append(Slide(title, [Boxed(cell)], prose))
        elif cell.kind == "markdown":
            text = re.sub(r"(?m)^#+ .*", "", cell.unfolded(lambda fold: "")).strip()
            for picture in (pictures := [str(picture) for picture in markdown.pictures(text)]):
                text = text.replace(picture, "").strip()
            prose = f"{prose}\n\n{text}"
            displays = (split_macros(display[1])[1].strip() for display in markdown.displays(text))
            bodies: list[list[Part]] = [
                [Formula(tex, in_steps=True)] for tex in displays if tex and mark in tex
            ]
            opening = _opening(text)
            if not slides and re.search(r"\w", re.sub(r"(?s)<[^>]*>|\A\$.*\$\Z", "", opening)):
                leads_in = bodies and not opening.endswith((".", "?", "!"))
                bodies.insert(0, [Text(opening), *(bodies.pop(0) if leads_in else [])])
            bodies += [[Text(picture)] for picture in pictures]
            slides += [Slide(title, parts, prose) for parts in bodies]
        slides += [Slide(title, [figure, Text(_opening(figure.caption))], prose) for figure in cell.figures]
        slides += [
            Slide(title, [Text(f"![](data:image/png;base64,{p})")], prose) for p in cell.plain_pictures
        ]
        prose = "" if len(slides) > count else prose
    return slides


def _opening(text: str) -> str:
    """As many whole sentences of the first paragraph as fit a slide, one to a paragraph."""
    first, *rest = re.split(r"(?<=[a-z$)][.?]) +(?=[A-Z])", text.partition("\n\n")[0])
    for sentence in rest:
        if len(f"{first} {sentence}".split()) > _MOST_WORDS:
            break
        first += f"\n\n{sentence}"
    return first
