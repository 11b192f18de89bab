"""Read a lecture's slide text, in which a line such as ``@figure WORDS`` reuses a part of the lecture."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from .. import markdown
from ..errors import BookError
from ..figure import Figure
from ..lecture import Cell, Lecture

Item = TypeVar("Item")

_COMMANDS = "figure, equation, steps, box, goals, check, code, output, pause or notes"
_HEADING = re.compile(r"(?P<title>.*?) *(?:\[(?P<minutes>\d+(?:\.\d+)?) min(?P<skip>, skip)?\])? *\Z")


@dataclass(frozen=True)
class Text:
    markdown: str


@dataclass(frozen=True)
class Formula:
    tex: str
    in_steps: bool = False


@dataclass(frozen=True)
class Boxed:
    cell: Cell


@dataclass(frozen=True)
class Listing:
    cell: Cell
    part: Literal["code", "output"]


@dataclass(frozen=True)
class Pause:
    """What follows appears on a key press."""


Part = Text | Formula | Boxed | Listing | Figure | Pause


@dataclass(frozen=True)
class Slide:
    title: str
    parts: list[Part] = field(default_factory=list)
    notes: str = ""
    minutes: float | None = None
    skip: bool = False  # in a short class

    @property
    def text(self) -> str:
        """Its title, its own text and that of its boxes."""
        boxes = [part.cell.statement for part in self.parts if isinstance(part, Boxed)]
        return " ".join(
            [self.title, *(part.markdown for part in self.parts if isinstance(part, Text)), *boxes]
        )


def authored(lecture: Lecture) -> list[Slide]:
    """The slides that the lecture's own slide text describes. Without any, there are none."""
    before, *pieces = re.split(r"(?m)^## ", "\n".join(cell.source for cell in lecture.cells if cell.is_deck))
    if re.sub(r"(?s)<!--.*?-->|^# .*?$", "", before.strip(), flags=re.MULTILINE).strip():
        raise BookError("The slide text must open with a slide's title, as `## Title`.")
    slides = []
    for piece in pieces:
        heading, _, rest = piece.partition("\n")
        match = _HEADING.match(heading)
        assert match is not None
        body, *notes = re.split(r"(?m)^@notes\b", rest)
        try:
            parts = _parts(lecture, body)
        except BookError as error:
            raise BookError(f"The slide “{match['title']}”: {error}") from None
        minutes = float(match["minutes"]) if match["minutes"] else None
        slides.append(Slide(match["title"], parts, "".join(notes).strip(), minutes, bool(match["skip"])))
    return slides


def without_hidden_parts(lecture: Lecture, whole: Lecture) -> Lecture:
    """Drop each line of slide text that reuses a part which is in the `whole`, but is removed or withheld."""

    def resolves(within: Lecture, line: re.Match[str]) -> bool:
        try:
            _reused(within, line[1], line[2].strip())
        except BookError:
            return False
        return True

    def kept(line: re.Match[str]) -> str:
        return "" if not resolves(lecture, line) and resolves(whole, line) else line[0]

    cells = (
        replace(cell, source=re.sub(r"(?m)^@(\w+) +(\S.*)\n?", kept, cell.source)) if cell.is_deck else cell
        for cell in lecture.cells
    )
    return replace(lecture, cells=tuple(cells))


def _parts(lecture: Lecture, body: str) -> list[Part]:
    first, *rest = re.split(r"(?m)^@(\w+) *(.*)$", re.sub(r"(?s)<!--.*?-->", "", body))
    parts: list[Part] = [Text(first.strip())]
    for command, words, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if command == "steps" and not words and (display := next(markdown.displays(text), None)):
            parts += [Formula(display[1].strip(), in_steps=True), Text(text[display.end() :].strip())]
        else:
            parts += [_reused(lecture, command, words.strip()), Text(text.strip())]
    return [part for part in parts if part != Text("")]


def _reused(lecture: Lecture, command: str, words: str) -> Part:
    def one(items: Iterable[Item], text_of: Callable[[Item], str]) -> Item:
        found = [item for item in items if " ".join(words.split()) in " ".join(text_of(item).split())]
        if len(found) != 1:
            raise BookError(
                f"`@{command} {words}` must match one part of the lecture, and matches {len(found)}."
            )
        return found[0]

    def box(kind: str | None, text_of: Callable[[Cell], str]) -> Boxed:
        return Boxed(one((cell for cell in lecture.cells if cell.box and kind in (cell.box, None)), text_of))

    code = [cell for cell in lecture.of_kind("code") if not cell.is_claim]
    match command:
        case "pause":
            return Pause()
        case "figure":
            return one(lecture.figures, lambda figure: figure.caption)
        case "equation" | "steps":
            words = rf"\tag{{{words}}}" if words.isdigit() else words
            displays = dict.fromkeys(display[1].strip() for display in markdown.displays(lecture.prose))
            return Formula(one(displays, str), in_steps=command == "steps")
        case "goals":
            return box("goals", lambda cell: cell.source)
        case "box":
            return box(None, lambda cell: cell.title or "")
        case "check":
            return box("quick-check", lambda cell: cell.statement)
        case "code":
            return Listing(
                one((cell for cell in code if not cell.only_draws), lambda cell: cell.source), "code"
            )
        case "output":
            return Listing(
                one((cell for cell in code if cell.printed), lambda c: f"{c.source}\n{c.printed}"), "output"
            )
    raise BookError(f"@{command} is not known. Use {_COMMANDS}.")
