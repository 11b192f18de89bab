"""Validate a master and make its student version: the only work done by nbgrader, which is slow to import."""

import json
import re
from collections.abc import Callable
from itertools import dropwhile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator

from .._files.disk import NOTEBOOK_LIMIT, read_bytes
from .._files.errors import CourseError
from .._files.text import decode
from .cells import SELF_CHECK, SELF_STUDY, WRONG_ANSWER, Master, parse, read_cells
from .code import with_setting
from .rubric import brief, read_rubric

Reword = Callable[[str], str]

_RELEASE = ("ClearSolutions", "ClearOutput", "ClearHiddenTests", "ClearMarkScheme", "LockCells")
_MARKER = re.compile(r"(?i)(begin|end)\W+(solution|hidden\W+test|mark\W+scheme)")
_REGION = re.compile(
    r"(?s)BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)(.*?)END (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)"
)
_TELLING_LENGTH = 30  # shorter lines, such as "return total", turn up innocently


def read_master(path: Path, reword: Reword = str) -> Master:
    """`reword` is given the text of each Markdown cell."""
    data = read_bytes(path, NOTEBOOK_LIMIT)
    if path.suffix.lower() == ".md":
        try:
            return read_rubric(path.stem, reword(decode(data)[0]))
        except CourseError as error:
            raise CourseError(f"{path} is not a valid rubric: {error}.") from None
    try:
        MetadataValidator().validate_nb(_notebook(data))
        master = Master(path.stem, _reworded(data, reword))
        student_version(master, SELF_STUDY)
    except Exception as error:  # nbformat and nbgrader raise many kinds
        raise CourseError(
            f"{path} is not a valid master: {str(error).strip().partition(chr(10))[0]}"
        ) from None
    if not master.questions:
        raise CourseError(f"{path} has no graded cell. Mark its tests and written answers for nbgrader.")
    if any(cell.asks_id and not cell.answer for cell in master.cells):
        raise CourseError(f"{path} sets STUDENT_ID in a cell that students cannot edit. Make it an answer.")
    return master


def _reworded(data: bytes, reword: Reword) -> bytes:
    notebook = _notebook(data)
    changed = [
        cell for cell in notebook.cells if cell.cell_type == "markdown" and reword(cell.source) != cell.source
    ]
    for cell in changed:
        cell.source = reword(cell.source)
    return f"{nbformat.writes(notebook)}\n".encode() if changed else data


def _notebook(data: bytes) -> Any:
    return nbformat.reads(json.dumps(parse(data)), 4)


def student_version(master: Master, course: str) -> bytes:
    if master.takes_files:
        return brief(master)
    notebook = _notebook(master.data)
    private = {WRONG_ANSWER} if course == SELF_STUDY else {WRONG_ANSWER, SELF_STUDY}
    notebook.cells = [cell for cell in notebook.cells if not private & set(cell.metadata.get("tags", []))]
    for step in _RELEASE:
        notebook, _ = getattr(preprocessors, step)().preprocess(notebook, {})
    asks_id = {cell.id: cell.source for cell in master.cells if cell.asks_id}
    for cell in notebook.cells:
        if cell.id in asks_id:
            cell.source = with_setting(asks_id[cell.id], "STUDENT_ID", "")
        elif utils.is_grade(cell) and not cell.source.strip():
            cell.source = "# Hidden tests run here when your work is graded."
        if cell.cell_type == "code":
            cell.source = with_setting(cell.source, "COURSE", course)
        # nbgrader clears the text that showed a picture, and leaves the picture.
        shown = {k: v for k, v in cell.pop("attachments", {}).items() if _shows(cell.source, k)}
        if shown:
            cell["attachments"] = shown
    _let_validate_fail([cell for cell in notebook.cells if cell.id not in asks_id])
    _let_run_all_continue([cell for cell in notebook.cells if cell.id not in asks_id])
    notebook.metadata.pop("widgets", None)  # the saved state of the solutions' outputs
    notebook.metadata["lecturekit"] = {"assignment": master.name}
    return (str(nbformat.writes(notebook)) + "\n").encode()


def _shows(source: str, attachment: str) -> bool:
    return f"attachment:{attachment}" in unquote(source)


def _let_run_all_continue(cells: list[Any]) -> None:
    """From the first answer on, any cell may fail because a question was skipped."""
    for cell in dropwhile(lambda cell: not utils.is_solution(cell), cells):
        if cell.cell_type == "code":
            cell.metadata["tags"] = list(dict.fromkeys([*cell.metadata.get("tags", []), "raises-exception"]))


def _let_validate_fail(cells: list[Any]) -> None:
    """nbgrader's Validate looks only at graded cells, and with the tests hidden would pass a blank notebook.

    It does object to a graded cell that raises, even one worth nothing, and to a graded answer that still has
    its checksum. So self-checks become the first kind, and answers that no self-check follows the second.
    """
    checked = False
    for cell in reversed(cells):
        tags = cell.metadata.get("tags", [])
        if SELF_CHECK in tags and cell.cell_type == "code" and not utils.is_solution(cell):
            role = {
                "grade_id": cell.id,
                "locked": True,
                "solution": False,
                "task": False,
                "schema_version": 3,
            }
            cell.metadata["nbgrader"] = {
                "points": 0,
                **role,
                **cell.metadata.get("nbgrader", {}),
                "grade": True,
            }
            checked = True
        elif utils.is_solution(cell):
            if utils.is_grade(cell) or not checked:
                cell.metadata.nbgrader.update(grade=True, points=cell.metadata.nbgrader.get("points") or 1)
                cell.metadata.nbgrader["checksum"] = utils.compute_checksum(cell)
            checked = False


def leaks(master: Master) -> list[str]:
    if master.takes_files:  # whose notes may well repeat the brief
        return []
    public = "\n".join(cell.source for cell in read_cells(student_version(master, SELF_STUDY)))
    secrets: list[str] = []
    for cell in master.cells:
        regions = _REGION.findall(cell.source)
        secrets += [cell.source] if cell.answer and not regions and not cell.asks_id else regions
    lines = {line.strip() for secret in secrets for line in secret.splitlines()}
    telling = [
        line for line in lines if len(line) >= _TELLING_LENGTH and not line.startswith(("import ", "from "))
    ]
    found = [f"the student version shows the hidden line `{line}`" for line in telling if line in public]
    if marker := _MARKER.search(public):
        found.append(f"the student version still holds `{marker[0]}`: is a marker misspelt?")
    return found
