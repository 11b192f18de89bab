"""Each student's code and words as a set of phrases, each a run of tokens."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import groupby

from .._files.errors import CourseError, notices
from .._files.pages import without_pictures
from .._marks.standing import standings
from .._master.cells import read_cells
from .._master.code import local_names
from .._run.frame import Frame
from .._run.submission import Submission
from .._store.assignment import Assignment

_LONGEST = 50_000  # characters of one student's code, or of their words
_CODE = re.compile(r"#.*|(?<=\.)\w+|\w+|\S")
_LABEL = "#\ue000"  # begins a line that names a question: a comment in code, and nothing that a student types

Token = tuple[str, int, int]  # as compared, and where it starts and ends
Piece = tuple[str, str]  # some text, and whether it is "shared", a "label" or neither


def code_tokens(text: str) -> list[Token]:
    """Without comments or the names that the author chose, which are what a copier changes."""
    chosen = {name for cell in text.split("\f") for name in local_names(cell)}
    tokens = []
    for found in _CODE.finditer(text):
        if not found[0].startswith("#"):
            is_own = found[0] in chosen and text[found.start() - 1 : found.start()] != "."
            tokens.append(("name" if is_own else found[0].replace("'", '"'), *found.span()))
    return tokens


def word_tokens(text: str) -> list[Token]:
    """Without numbers, since each student has their own."""
    found = re.finditer(rf"{_LABEL}.*|([^\W\d_]+)", text)
    return [(each[1].casefold(), *each.span()) for each in found if each[1]]


@dataclass(frozen=True)
class Kind:
    name: str
    tokens: Callable[[str], list[Token]]
    length: int  # of a phrase
    fewest: int  # rare phrases in common, below which nothing is reported
    floor: float  # and likewise their share of the shorter text

    def phrases(self, text: str) -> list[tuple[str, int, int]]:
        tokens = self.tokens(text)
        runs = (tokens[start : start + self.length] for start in range(len(tokens) - self.length + 1))
        return [(" ".join(token[0] for token in run), run[0][1], run[-1][2]) for run in runs]


CODE = Kind("code", code_tokens, length=16, fewest=60, floor=0.3)
WORDS = Kind("words", word_tokens, length=5, fewest=15, floor=0.15)


def texts_of(frame: Frame, submission: Submission) -> dict[Kind, str]:
    """What they wrote, under the heading of each question."""
    work, heading, parts = frame.work(submission), "", {CODE: list[str](), WORDS: list[str]()}
    sources = {cell.name: cell.source for cell in frame.cells if not cell.code and not cell.answer}
    for name, cells in work.items():
        heading = [heading, *re.findall(r"(?m)^##+ (.*)", sources.get(name, ""))][-1]
        for cell in cells:
            theirs, label = parts[CODE if cell.code else WORDS], f"{_LABEL}{heading}"
            theirs += [label] if heading and label not in theirs else []
            theirs.append(cell.source if cell.code else without_pictures(cell.source))
    return {kind: "\n\f".join(theirs)[:_LONGEST] for kind, theirs in parts.items()}


def class_texts(assignment: Assignment, *, quietly: bool = False) -> dict[Kind, dict[str, str]]:
    """By student id. A Moodle group is compared as one of its members."""
    found: dict[Kind, dict[str, str]] = {CODE: {}, WORDS: {}}
    for standing in standings(assignment):
        file, student = next(iter(standing.files), None), standing.student
        if file and not file.problem and file.team[:1] in ([], [student.key]):
            try:
                submission = Submission.read(assignment.read(file))
            except CourseError as error:
                if not quietly:
                    notices.warning(f"{student.id} was not compared: {error}")
                continue
            for kind, text in texts_of(assignment.frame, submission).items():
                found[kind][student.id] = text
    return found


def handed_out(frame: Frame) -> list[str]:
    return [cell.source for handout in frame.handouts for cell in read_cells(handout)]


def pieces(text: str, kind: Kind, shared: Collection[str]) -> list[Piece]:
    """The text, cut where the ``shared`` phrases begin and end. Comments are never compared."""
    roles = [""] * len(text)
    for phrase, start, end in kind.phrases(text):
        if phrase in shared:
            roles[start:end] = ["shared"] * (end - start)
    for found in re.finditer("#.*" if kind is CODE else f"{_LABEL}.*", text):
        roles[found.start() : found.end()] = ["label" if found[0].startswith(_LABEL) else ""] * len(found[0])
    runs = groupby(zip(text, roles, strict=True), key=lambda each: each[1])
    return [(re.sub(f"\f|{_LABEL}", "", "".join(letter for letter, _ in run)), role) for role, run in runs]
