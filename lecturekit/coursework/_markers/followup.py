"""Ten minutes of questions on a student's own code, results and words, with a key for whoever asks them."""

import ast
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._files.pages import render, without_pictures
from .._files.tables import to_sheet
from .._marks.standing import Standing
from .._master.cells import Cell, Master
from .._master.code import nodes, statements
from .._master.comments import without_offered
from .._master.rubric import read_rubric
from .._run.frame import Frame, Part
from .._run.model import Right
from .._store.assignment import Assignment
from . import rendering, work

_CRITERIA = ("Code", "Results", "Words")
_MOST_LINES = 30


@dataclass(frozen=True)
class Excerpt:
    """A student's answer to one part, beside the question and the solution."""

    part: Part
    title: str
    prompt: str
    code: str
    solution: str


def master_for(assignment: Assignment) -> Master:
    criteria = "".join(f"\n## {name} (2 points)" for name in _CRITERIA)
    return read_rubric(f"{assignment.name}-followup", f"# Follow-up to {assignment.master.title}{criteria}")


def sheet(master: Master, everyone: Sequence[Standing], path: Path) -> bytes:
    rows: list[list[object]] = [["id", "name", "question", "out of", "mark", "comment"]]
    rows += [
        [s.student.id, s.student.name, q.id, q.points, "", ""] for s in everyone for q in master.questions
    ]
    return to_sheet(rows, path)


def pages(assignment: Assignment, ready: Sequence[Standing], right: Mapping[str, Right]) -> dict[str, bytes]:
    papers = [_paper(standing, right[standing.student.key]) for standing in ready]
    template, title = Path(__file__).with_name("followup.html"), assignment.master.title
    return {
        name: render(template, title=title, papers=papers, key=key, markdown=rendering.markdown)
        for name, key in (("papers.html", False), ("key.html", True))
    }


def _paper(standing: Standing, right: Right) -> dict[str, Any]:
    assignment, values = standing.assignment, standing.score.values
    # Students cannot foresee the choice, and writing the papers again repeats it.
    draw = random.Random(f"{assignment.course.secret} {assignment.name} {standing.student.key}")
    excerpts = _excerpts(standing)
    draw.shuffle(excerpts)
    results = next((each for each in excerpts if each.part.results & values.keys()), None)
    code = max(
        (each for each in excerpts if _telling_lines(each.code)),
        key=lambda each: (each is not results, len(each.code.splitlines()) <= _MOST_LINES),
        default=None,
    )
    line = draw.choice(_telling_lines(code.code)) if code else 0
    numbered = list(enumerate(code.code.split("\n"), 1)) if code else []
    start = max(0, min(line - _MOST_LINES // 2, len(numbered) - _MOST_LINES))
    names = sorted(results.part.results & values.keys())[:4] if results else []
    claims = [(name, text) for name, answer in standing.score.answers.items() for text in _claims(answer)]
    question, claim = draw.choice(claims) if claims else ("", "")
    return {
        "student": standing.student,
        "code": code,
        "line": line,
        "listing": numbered[start : start + _MOST_LINES],
        "results": results,
        "values": [(name, values[name], right.values.get(name, "not known")) for name in names],
        "asked": draw.choice(names) if names else "",
        "remarks": {name: standing.score.remarks.get(name, []) for name in assignment.master.tests},
        "claim": claim,
        "notes": next((without_offered(q.source) for q in standing.questions if q.id == question), ""),
        "printed": right.printed,
        "setup": "\n\n".join(c.source for c in assignment.frame.cells if _draws_data(c)),
    }


def _draws_data(cell: Cell) -> bool:
    return cell.code and not cell.answer and cell.points is None and "student_rng(" in cell.source


def _excerpts(standing: Standing) -> list[Excerpt]:
    frame = standing.assignment.frame
    theirs, found = frame.work(work.notebook(standing)), []
    for part in frame.parts:
        cells = [cell for cell in frame.cells if cell.name in part.places]
        code = [own.source.strip() for cell in cells for own in theirs[cell.name] if own.code]
        found.append(
            Excerpt(
                part,
                title=re.sub(r"\s*\(.*points?\)$", "", frame.master.tests[part.tests[0]].title),
                prompt=_prompt(frame, part),
                code="\n\n".join(filter(None, map(_uncommented, code))),
                solution="\n\n".join(cell.source for cell in cells if cell.name in part.answers),
            )
        )
    return found


def _prompt(frame: Frame, part: Part) -> str:
    before = frame.cells[: [cell.name for cell in frame.cells].index([*part.answers, *part.tests][0])]
    return next((cell.source for cell in reversed(before) if not cell.code and not cell.answer), "")


def _uncommented(source: str) -> str:
    """A comment would answer the question for them. Code that does not parse is left out."""
    return "\n".join(map(ast.unparse, statements(source) or []))


def _telling_lines(code: str) -> list[int]:
    """The three assignments or returns that compute the most."""
    sizes = {
        node.lineno: sum(
            isinstance(inner, ast.BinOp | ast.Compare | ast.Subscript) for inner in ast.walk(node)
        )
        for node in nodes(code)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return)
    }
    return sorted(filter(sizes.get, sizes), key=lambda line: -sizes[line])[:3]


def _claims(answer: str) -> list[str]:
    """Whole sentences: those that cite a number, if any does."""
    sentences = re.split(r"(?<=[.!?])\s+(?=[^a-z])|\n\s*\n", without_pictures(answer))
    whole = [text.strip() for text in sentences if 40 <= len(text) <= 500 and text[0] not in "[|#"]
    return [text for text in whole if re.search(r"\d", text)] or whole
