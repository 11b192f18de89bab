"""A master as plain cells. Its format is nbgrader's, but reading and scoring it need no nbgrader."""

import ast
import json
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from .._files.disk import fingerprint
from .code import nodes, setting, with_setting

SELF_STUDY = "self-study"  # the course of the site's handouts, and the tag of cells that only they hold
WRONG_ANSWER = "wrong-answer"
SELF_CHECK = "self-check"
RUBRIC = {"lecturekit": {"takes": "files"}}  # the metadata of a master that was written in Markdown


@dataclass(frozen=True)
class Cell:
    id: str
    name: str  # nbgrader's id for it or, failing that, the notebook's
    kind: str
    source: str
    tags: tuple[str, ...] = ()
    answer: bool = False
    task: bool = False
    points: float | None = None
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def code(self) -> bool:
        return self.kind == "code"

    @property
    def asks_id(self) -> bool:
        return self.code and setting(self.source, "STUDENT_ID") is not None


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    points: float
    written: bool
    source: str

    @property
    def test(self) -> str:
        """What an override remembers of the test that it overrode."""
        return "" if self.written else fingerprint(self.source.encode())

    @cached_property
    def cases(self) -> set[str]:
        """The descriptions of this test's cases: the only text from it that feedback may show."""
        keys = [key for node in nodes(self.source) if isinstance(node, ast.Dict) for key in node.keys]
        return {key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)}


def parse(data: bytes) -> Any:
    """A notebook's JSON, with an id for every cell."""
    notebook = json.loads(data)
    notebook["nbformat_minor"] = 5
    for number, cell in enumerate(notebook["cells"]):
        cell.setdefault("id", f"cell-{number}")
    return notebook


def read_cells(data: bytes) -> list[Cell]:
    cells = []
    for cell in parse(data)["cells"]:
        role = cell["metadata"].get("nbgrader", {})
        cells.append(
            Cell(
                id=cell["id"],
                name=role.get("grade_id") or cell["id"],
                kind=cell["cell_type"],
                source="".join(cell["source"]),
                tags=tuple(cell["metadata"].get("tags", ())),
                answer=bool(role.get("solution")),
                task=bool(role.get("task")),
                points=float(role["points"]) if role.get("grade") or role.get("task") else None,
                attachments=cell.get("attachments", {}),
            )
        )
    return cells


def as_file(name: str, handout: bytes) -> tuple[str, bytes]:
    """The name and contents of the file that students get."""
    if parse(handout).get("metadata") != RUBRIC:
        return f"{name}.ipynb", handout
    return f"{name}.md", ("\n\n".join(cell.source for cell in read_cells(handout)).strip() + "\n").encode()


class Master:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data, self.cells = name, data, read_cells(data)

    @cached_property
    def takes_files(self) -> bool:
        """Whether this is a rubric, for work of any kind, none of which is run."""
        return bool(parse(self.data).get("metadata") == RUBRIC)

    @cached_property
    def title(self) -> str:
        headings = (re.match(r"# (.*)", cell.source) for cell in self.cells if cell.kind == "markdown")
        return next((heading[1] for heading in headings if heading), self.name)

    @cached_property
    def questions(self) -> list[Question]:
        found, heading = [], ""
        for cell in self.cells:
            if cell.points is not None:
                found.append(Question(cell.name, heading, cell.points, cell.answer or cell.task, cell.source))
            elif cell.kind == "markdown" and WRONG_ANSWER not in cell.tags:
                level = "##" if self.takes_files else "##+"
                heading = [heading, *re.findall(rf"(?m)^{level} (.*)", cell.source)][-1]
        return found

    @cached_property
    def tests(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions if not question.written}

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    def for_course(self, course: str) -> list[Cell]:
        """The cells that count, with solutions and hidden tests, set to draw this course's data."""
        return [
            replace(cell, source=with_setting(cell.source, "COURSE", course)) if cell.code else cell
            for cell in self.cells
            if not {WRONG_ANSWER, SELF_STUDY} & set(cell.tags)
        ]
