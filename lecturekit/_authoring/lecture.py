"""The lecture format. This is the only module that reads cell tags or ``<details>``."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from . import markdown
from .errors import BookError
from .figure import Figure

Json = dict[str, Any]

BOXES = ("goals", "notice", "definition", "theorem", "example", "pitfall", "quick-check", "exercise")
LEVELS = ("Warm-up", "Core", "Stretch")
SECOND_READING = "Second reading: "  # opens the heading of a section that a first reading leaves out
CONFLICT = "update-conflict"  # an update's version of a cell that its owner had changed
_REMOVED = {"remove-cell", "remove_cell", CONFLICT}
# Jupyter's and Jupyter Book's own, which a lecture may bring with it.
_FOREIGN_TAGS = re.compile(
    r"(remove|hide)[-_](cell|input|output)|raises-exception|output_scroll|scroll-output"
)
_TAGS = {
    "markdown": {*BOXES, "solution"},
    "code": {"setup", "hide-input", "claim", "starter", "solution", "nbval-ignore-output"},
    "raw": {"slides"},
}
_FOLD = re.compile(r"<details\b[^>]*>\s*<summary\b[^>]*>(.*?)</summary>(.*?)</details>", re.DOTALL)
_TITLE = re.compile(r"^# +(?:(\d+\.\d+) +)?(.*?) *$", re.MULTILINE)
_BOLD_OPENING = re.compile(r"\A\*\*(.+?)\*\*\s*", re.DOTALL)
# JupyterLab shows a folded cell's first line, so solutions open with one that says nothing.
_COVER_LINE = re.compile(r"\A# Solution to exercise \d+\n")


@dataclass(frozen=True)
class Fold:
    """Text that stays hidden until it is asked for: an answer, a hint or a solution."""

    label: str
    body: str

    def __str__(self) -> str:
        return f"<details><summary>{self.label}</summary>\n\n{self.body}\n\n</details>"


@dataclass(frozen=True)
class Cell:
    number: int
    kind: str
    source: str
    metadata: Json = field(default_factory=dict)
    outputs: list[Json] = field(default_factory=list)
    execution_count: int | None = None
    other: Json = field(default_factory=dict)  # the id and any attachments

    @classmethod
    def prose(cls, source: str, name: str, box: str | None = None) -> "Cell":
        """A Markdown cell that the tools add."""
        return cls(0, "markdown", source, {"tags": [box]} if box else {}, other={"id": name})

    @classmethod
    def from_essence(cls, essence: list[Any]) -> "Cell":
        kind, source, tags = essence
        return cls(0, kind, source, {"tags": tags})

    @property
    def essence(self) -> list[Any]:
        """What its author wrote, without what running it adds."""
        return [self.kind, self.source, sorted(self._tags)]

    @cached_property
    def _tags(self) -> set[str]:
        return set(self.metadata.get("tags", []))

    @property
    def stray_tags(self) -> list[str]:
        unknown = self._tags - _TAGS.get(self.kind, set()) - _REMOVED
        return sorted(tag for tag in unknown if not _FOREIGN_TAGS.fullmatch(tag))

    @property
    def is_removed(self) -> bool:
        return bool(self._tags & _REMOVED)

    @property
    def is_conflict(self) -> bool:
        return CONFLICT in self._tags

    @property
    def removes_output(self) -> bool:
        return bool(self._tags & {"remove-output", "remove_output"})

    @property
    def may_raise(self) -> bool:
        return "raises-exception" in self._tags

    @cached_property
    def box(self) -> str | None:
        return next((tag for tag in BOXES if tag in self._tags and self.kind == "markdown"), None)

    @property
    def is_claim(self) -> bool:
        return "claim" in self._tags

    @property
    def is_solution(self) -> bool:
        return "solution" in self._tags

    @property
    def is_starter(self) -> bool:
        return "starter" in self._tags

    @property
    def is_setup(self) -> bool:
        return "setup" in self._tags

    @property
    def is_deck(self) -> bool:
        return "slides" in self._tags

    @property
    def only_draws(self) -> bool:
        return "hide-input" in self._tags

    @property
    def is_unstable(self) -> bool:
        """Whether its output differs between processors, so that nbval does not compare it."""
        return "nbval-ignore-output" in self._tags

    @property
    def folding(self) -> dict[str, bool]:
        """What JupyterLab should collapse, in the terms of its own metadata."""
        if self.kind == "code" and self.is_solution:
            return {"source_hidden": True, "outputs_hidden": True}
        return {"source_hidden": True} if self.is_claim or self.only_draws or self.is_deck else {}

    @property
    def title(self) -> str | None:
        """The bold words that open a box, without their full stop."""
        match = _BOLD_OPENING.match(self.source)
        return match[1].removesuffix(".") if match else None

    @property
    def statement(self) -> str:
        """A box's text without its title and its folds."""
        return _BOLD_OPENING.sub("", self.unfolded(lambda fold: "")).strip()

    @property
    def folds(self) -> list[Fold]:
        return [Fold(label, body.strip()) for label, body in _FOLD.findall(self.source)]

    @property
    def last_fold(self) -> Fold | None:
        """The fold that ends the cell, if it has the blank lines that let Markdown work inside it."""
        text = re.sub(r"(?s)<!--.*?-->", "", self.source).strip()
        match = re.search(
            r"(?s)<details>\s*<summary>([^<]*)</summary>\n\n((?:(?!<details>).)+)\n\n</details>\Z", text
        )
        return Fold(match[1], match[2].strip()) if match else None

    def unfolded(self, show: Callable[[Fold], str]) -> str:
        return _FOLD.sub(lambda match: show(Fold(match[1], match[2].strip())), self.source)

    @property
    def code(self) -> str:
        return _COVER_LINE.sub("", self.source)

    @cached_property
    def figures(self) -> list[Figure]:
        return [figure for figure in map(Figure.of, self.outputs) if figure]

    @property
    def plain_pictures(self) -> list[str]:
        """The pictures among its outputs that have no caption, as PNG in base64."""
        data = (output.get("data", {}) for output in self.outputs if not Figure.of(output))
        return ["".join("".join(bundle["image/png"]).split()) for bundle in data if "image/png" in bundle]

    @property
    def printed(self) -> str:
        """The text of every output that is not a figure."""
        plain = (
            out.get("text") or out.get("data", {}).get("text/plain", "")
            for out in self.outputs
            if "image/png" not in out.get("data", {})
        )
        return "\n".join("".join(text).rstrip() for text in plain)

    @property
    def table(self) -> str | None:
        """The HTML of the first table among its outputs."""
        html = "".join("".join(output.get("data", {}).get("text/html", "")) for output in self.outputs)
        match = re.search(r"(?s)<table.*?</table>", html)
        return match[0] if match else None

    def with_tag(self, tag: str, **metadata: Any) -> "Cell":
        tags = [*self.metadata.get("tags", []), tag]
        return replace(self, metadata={**self.metadata, **metadata, "tags": tags})

    def retagged(self, old: "Cell", new: "Cell") -> "Cell":
        """With the changes of tags that lead from `old` to `new`."""
        tags = (self._tags - (old._tags - new._tags)) | (new._tags - old._tags)
        return self if tags == self._tags else replace(self, metadata={**self.metadata, "tags": sorted(tags)})

    def with_attachments_inline(self) -> "Cell":
        """A pasted picture is stored beside the cell's text, where only Jupyter looks for it."""
        source = self.source
        for name, bundle in sorted(self.other.get("attachments", {}).items(), key=lambda item: -len(item[0])):
            for kind, data in bundle.items():
                address = f"data:{kind};base64,{''.join(''.join(data).split())}"
                for spelling in (name, quote(name)):
                    source = source.replace(f"attachment:{spelling}", address)
        return replace(self, source=source).without_unused_attachments()

    def without_unused_attachments(self) -> "Cell":
        stored = self.other.get("attachments", {})
        used = {name: stored[name] for name in stored if f"attachment:{name}" in unquote(self.source)}
        return self if used == stored else replace(self, other={**self.other, "attachments": used})

    def to_json(self) -> Json:
        run = (
            {"outputs": self.outputs, "execution_count": self.execution_count} if self.kind == "code" else {}
        )
        lines = self.source.splitlines(keepends=True)
        return {"cell_type": self.kind, "metadata": self.metadata, "source": lines, **run, **self.other}

    @property
    def opening(self) -> str:
        return f"{' '.join(self.source.split())[:40]}..."

    def __str__(self) -> str:
        return f"cell {self.number} ({self.opening})"


@dataclass(frozen=True)
class Block:
    """A cell that readers see. An exercise comes with its starter and its solution."""

    cell: Cell
    starter: tuple[Cell, ...] = ()
    solution: tuple[Cell, ...] = ()

    @property
    def grade(self) -> tuple[str, str] | None:
        """An exercise's level, and whether it takes a pencil or code."""
        match = re.match(rf"\*({'|'.join(LEVELS)}), (pencil|code)\.\*", self.cell.statement)
        return (match[1], match[2]) if match else None


@dataclass(frozen=True)
class Section:
    """The blocks under a second-level heading. The opening of a lecture has an empty title."""

    title: str
    blocks: list[Block]

    @property
    def is_second_reading(self) -> bool:
        return self.title.startswith(SECOND_READING)

    @property
    def prose(self) -> str:
        return "\n\n".join(block.cell.source for block in self.blocks if block.cell.kind == "markdown")


@dataclass(frozen=True)
class Lecture:
    cells: tuple[Cell, ...]
    other: Json = field(default_factory=dict)  # the notebook's metadata and format

    @classmethod
    def read(cls, path: Path) -> "Lecture":
        try:
            return cls.parse(path.read_bytes())
        except BookError as error:
            raise BookError(f"{path} is {error}") from None
        except OSError as error:
            raise BookError(f"{path} cannot be read: {error.strerror}.") from None

    @classmethod
    def parse(cls, content: bytes | str) -> "Lecture":
        try:
            stored = json.loads(content)
            if stored["nbformat"] != 4:
                raise ValueError(f"its format is {stored['nbformat']}, not 4")
            cells = tuple(
                cell_from_json(cell, number) for number, cell in enumerate(stored.pop("cells"), start=1)
            )
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise BookError(f"not a valid notebook ({reason}). Is a merge unfinished?") from None
        return cls(cells, stored)

    def to_bytes(self) -> bytes:
        """The notebook, laid out as Jupyter writes it."""
        stored = {**self.other, "cells": [cell.to_json() for cell in self.cells]}
        return f"{json.dumps(stored, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()

    def with_cells(self, cells: Iterable[Cell]) -> "Lecture":
        """From format 4.5 on, every cell must have an id of its own."""
        named: dict[str, Cell] = {}
        for cell in cells:
            name = cell.other.get("id") or f"lk-{cell.number}"
            name = f"{name[:50]}-{len(named)}" if name in named else name
            named[name] = replace(cell, other={**cell.other, "id": name})
        minor = max(self.other.get("nbformat_minor", 0), 5)
        return Lecture(tuple(named.values()), {**self.other, "nbformat_minor": minor})

    def with_attachments_inline(self) -> "Lecture":
        return replace(self, cells=tuple(cell.with_attachments_inline() for cell in self.cells))

    def of_kind(self, kind: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == kind]

    @cached_property
    def prose(self) -> str:
        return "\n\n".join(cell.source for cell in self.of_kind("markdown"))

    @cached_property
    def _title(self) -> re.Match[str] | None:
        """A badge or a logo may come before it."""
        return _TITLE.search(re.sub(r"(?s)```.*?```", "", self.prose.lstrip()))

    @property
    def title(self) -> str | None:
        match = self._title
        return match[2] if match else None

    @property
    def written_number(self) -> str | None:
        """The number in the notebook's own title, which an edition may change."""
        match = self._title
        return match[1] if match else None

    def titled(self, title: str) -> "Lecture":
        first = next(cell for cell in self.of_kind("markdown") if _TITLE.search(cell.source.lstrip()))
        renamed = replace(first, source=_TITLE.sub(lambda _: f"# {title}", first.source.lstrip(), count=1))
        return replace(self, cells=tuple(renamed if cell is first else cell for cell in self.cells))

    def reworded(self, change: Callable[[str], str]) -> "Lecture":
        """The same lecture, with the text of every cell but its code passed through `change`."""
        cells = (
            cell if cell.kind == "code" else replace(cell, source=change(cell.source)) for cell in self.cells
        )
        return replace(self, cells=tuple(cells))

    @cached_property
    def anchors(self) -> list[str]:
        return [
            markdown.anchor_of(words) for _, words in markdown.headings(self.prose)
        ] + markdown.html_anchors(self.prose)

    @cached_property
    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for cell in self.cells:
            if cell.is_claim or cell.is_deck or cell.is_removed:
                continue
            if blocks and cell.is_solution:
                blocks[-1] = replace(blocks[-1], solution=(*blocks[-1].solution, cell))
            elif blocks and cell.is_starter and not blocks[-1].solution:
                blocks[-1] = replace(blocks[-1], starter=(*blocks[-1].starter, cell))
            else:
                blocks.append(Block(cell))
        return blocks

    @cached_property
    def sections(self) -> list[Section]:
        """A cell that holds a heading is cut in two there."""
        sections = [Section("", [])]
        for block in self.blocks:
            if block.cell.kind != "markdown" or block.cell.box:
                sections[-1].blocks.append(block)
                continue
            for piece in filter(str.strip, re.split(r"(?m)^(?=## )", block.cell.source)):
                if heading := re.match(r"## +(.*?) *$", piece, re.MULTILINE):
                    sections.append(Section(heading[1], []))
                sections[-1].blocks.append(replace(block, cell=replace(block.cell, source=piece.strip())))
        return sections

    def boxes(self, kind: str) -> list[Block]:
        return [block for block in self.blocks if block.cell.box == kind]

    @property
    def figures(self) -> list[Figure]:
        return [figure for cell in self.cells for figure in cell.figures]

    @property
    def equations(self) -> list[tuple[str, str]]:
        """The number and the TeX of each numbered equation."""
        formulas = (match[1].strip() for match in markdown.displays(self.prose))
        return [(number, tex) for tex in formulas for number in re.findall(r"\\tag\{(.*?)\}", tex)]

    @property
    def needs(self) -> list[markdown.Link]:
        """The links after "Read first:" in the goals."""
        goals = "".join(block.cell.source for block in self.boxes("goals"))
        return list(markdown.links(goals.partition("Read first:")[2]))


def cell_from_json(stored: Json, number: int = 0) -> Cell:
    metadata, outputs = dict(stored["metadata"]), [dict(output) for output in stored.get("outputs", [])]
    if not isinstance(metadata.get("tags", []), list):
        raise ValueError(f"the tags of cell {number} are not a list")
    other: Json = {key: stored[key] for key in ("id", "attachments") if key in stored}
    source = "".join(stored["source"])
    return Cell(number, stored["cell_type"], source, metadata, outputs, stored.get("execution_count"), other)
