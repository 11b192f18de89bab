"""What a student handed in, as HTML for a marker or for their own feedback."""

import base64
import html
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import quote

from .._files.disk import zipped
from .._files.errors import CourseError, notices
from .._files.text import decode
from .._marks.standing import Standing
from .._run.submission import StudentCell, Submission
from . import rendering

Masked = Callable[[str], str]
_PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
# A file of any other kind might run when its link is followed, so the marker gets it in a zip.
_INERT = {".pdf", ".ipynb", ".zip", ".docx", ".odt", ".pptx", ".xlsx", ".csv", ".md", ".txt", *_PICTURES}


def notebook(standing: Standing) -> Submission:
    try:
        return Submission.read(standing.assignment.read(standing.files[0]))
    except CourseError as error:
        notices.warning(f"The page has only the text of {standing.student.id}'s answer: {error}")
        return Submission([StudentCell(name, False, text) for name, text in standing.score.answers.items()])


def written(standing: Standing, submission: Submission, masked: Masked = str) -> dict[str, str]:
    """The answer to each written question."""
    frame = standing.assignment.frame
    answers = frame.written_cells(frame.work(submission))
    return {name: "".join(_cell(cell, masked) for cell in cells) for name, cells in answers.items()}


def _cell(cell: StudentCell, masked: Masked) -> str:
    if cell.code:
        return rendering.plain(masked(cell.source)) + rendering.outputs(cell.stored, masked)
    match cell.stored:
        case {"attachments": dict(stored)}:
            source, pictures = cell.source, dict(stored)
        case _:
            source, pictures = cell.source, {}
    # A picture's file name may hold its author's, so call it something that no mask touches.
    for name in sorted(pictures, key=len, reverse=True):
        pictures[plain := f"picture{len(pictures)}x"] = pictures[name]
        for spelling in (name, name.replace(" ", "%20"), quote(name, errors="replace")):
            source = source.replace(f"attachment:{spelling}", f"attachment:{plain}")
    return rendering.markdown(masked(source), pictures)


def files(standing: Standing, folder: str, masked: Masked | None) -> tuple[str, dict[str, bytes]]:
    """A link to each file, then those that a page can show. The copies belong in ``folder``, beside it."""
    links, shown, copies = [], [], {}
    for number, file in enumerate(standing.files, 1):
        suffix = standing.assignment.path(file).suffix
        label = html.escape(f"file {number}{suffix}" if masked else PurePosixPath(file.name).name)
        try:
            data = standing.assignment.read(file)
        except CourseError as error:
            notices.warning(f"The page lacks a file of {standing.student.id}'s: {error}")
            links.append(f"<li>{label} is missing from the course</li>")
            continue
        place = f"{folder}/{number}{suffix if suffix in _INERT else '.zip'}"
        copies[place] = data if suffix in _INERT else zipped({f"{number}{suffix}": data})
        links.append(f'<li><a href="{quote(place)}" target="work">{label}</a></li>')
        if content := _content(data, suffix, masked or str):
            shown.append(f'<h3>{label}</h3><div class="file">{content}</div>')
    return f"<ul>{''.join(links)}</ul>{''.join(shown)}", copies


def _content(data: bytes, suffix: str, masked: Masked) -> str:
    try:
        if suffix == ".ipynb":
            return "".join(_cell(cell, masked) for cell in Submission.read(data).cells)
        if suffix in (".md", ".txt"):
            return rendering.markdown(masked(decode(data)[0][:100_000]))
    except CourseError as error:
        return rendering.plain(f"[not shown, because {error}]")
    if kind := _PICTURES.get(suffix):
        return rendering.markdown(
            "![](attachment:it)", {"it": {f"image/{kind}": base64.b64encode(data).decode()}}
        )
    return ""
