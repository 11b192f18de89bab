"""Fit a student's work into the master's frame."""

import ast
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from .._master.cells import SELF_CHECK, SELF_STUDY, Cell, Master, read_cells
from .._master.code import bound, names_read, names_set, statements, with_setting
from .._master.data_files import declared
from .edits import added_code, added_text, as_code
from .steps import Step
from .submission import StudentCell, Submission

Work = dict[str, list[StudentCell]]


@dataclass
class Part:
    """Some answer cells, the tests that follow them, and the names that those answers are asked to set."""

    answers: list[str] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    places: set[str] = field(default_factory=set)  # every cell since the id, or the previous part's last test
    results: set[str] = field(default_factory=set)


class Frame:
    """The master's cells in order, as the places where a student's cells belong.

    ``handouts`` are all the student versions ever released, the current one last, since a student may have
    started from any of them.
    """

    def __init__(
        self, master: Master, course: str, handouts: Sequence[bytes], files: Mapping[str, bytes] | None = None
    ) -> None:
        self.master, self.course, self.handouts, self.files = master, course, handouts, files or {}
        self.cells = master.for_course(course)
        self._answers = {cell.name: cell for cell in self.cells if cell.answer}
        versions = [read_cells(handout) for handout in handouts]
        self.released = {cell.name: cell.source for cell in versions[-1]}
        self._texts: dict[str, list[str]] = defaultdict(list)
        self._by_id: dict[str, str] = {}
        self._telling = [_by_text(version) for version in versions]
        self._by_text = {text: name for telling in self._telling for text, name in telling.items()}
        for cell in [*(c for c in master.cells if SELF_STUDY in c.tags), *(c for v in versions for c in v)]:
            self._texts[cell.name].append(cell.source.strip())
            self._by_id[cell.id] = cell.name

    @cached_property
    def parts(self) -> list[Part]:
        parts, places, sources = [Part()], set[str](), {cell.name: cell.source for cell in self.cells}
        for cell in self.cells:
            places = set() if cell.asks_id else places | {cell.name}
            if cell.answer and cell.code and not cell.asks_id:
                parts += [Part()] if parts[-1].tests else []
                parts[-1].answers.append(cell.name)
            elif cell.name in self.master.tests:
                parts[-1].tests.append(cell.name)
                parts[-1].places, places = parts[-1].places | places, set()
        for part in parts:
            stubs = {name for answer in part.answers for name in names_set(self.released[answer])}
            tested = {
                name for test in part.tests for name in names_read(sources[test]) - names_set(sources[test])
            }
            part.results = {n for answer in part.answers for n in names_set(sources[answer])} & (
                stubs | tested
            )
        return [part for part in parts if part.tests]

    @cached_property
    def public_files(self) -> dict[str, bytes]:
        """A file that only a hidden test declares is neither handed out nor shown to a student's code."""
        public = declared(read_cells(self.handouts[-1]))
        return {name: data for name, data in self.files.items() if name in public}

    def fits(self, submission: Submission) -> bool:
        """Whether this is a notebook of this assignment. Ids such as q1 recur, so go by the text."""
        texts = {cell.source.strip() for cell in submission.cells}
        named = submission.assignment == self.master.name
        return any(len(texts & known.keys()) > (0 if named else len(known) / 2) for known in self._telling)

    def work(self, submission: Submission) -> Work:
        """Group what the student wrote by the master's cell that it fills or follows."""
        groups: Work = {name: [] for name in ["", *(cell.name for cell in self.cells)]}
        place, seen, edited = "", set(), {}
        for cell in submission.cells:
            name = cell.name if cell.name in self._texts else self._by_id.get(cell.name)
            untouched = name is not None and cell.source.strip() in self._texts[name]
            if name is None and (name := self._by_text.get(cell.source.strip())):
                untouched = True  # an editor dropped the metadata
            if name is not None and name not in seen:
                seen.add(name)
                place, cell = name if name in groups else place, replace(cell, name=name)
                if name not in self._answers and not cell.code:
                    cell = replace(cell, source=added_text(cell.source, "\n".join(self._texts[name])))
                elif name not in self._answers and not untouched:
                    given = max(self._texts[name], key=lambda text: _overlap(text, cell.source))
                    if name in groups:
                        edited[name] = given
                    else:  # a cell that the master no longer has
                        cell = replace(cell, source=added_code([cell.source], given)[0])
            if not untouched and cell.source.strip() not in ("", "YOUR ANSWER HERE"):
                groups[place].append(cell)
        for name, given in edited.items():  # the master's version replaces it, so keep only what they added
            code = iter(added_code([cell.source for cell in groups[name] if cell.code], given))
            cells = [replace(cell, source=next(code)) if cell.code else cell for cell in groups[name]]
            groups[name] = [cell for cell in cells if cell.source]
        for name, answer in self._answers.items():
            if answer.code and answer.points is None:
                groups[name] = _with_text_as_code(groups[name], name)
        return groups

    def steps(self, groups: Work, student_id: str) -> list[Step]:
        """The student's code among the master's set-up and tests. ``student_id`` fills in a blank id."""
        steps = [Step("", cell.source) for cell in groups[""] if cell.code]
        shown = {part.tests[-1]: tuple(sorted(part.results)) for part in self.parts}
        answered = False
        for cell in self.cells:
            name = cell.name
            theirs = [Step(name, own.source) for own in groups[name] if own.code]
            if cell.asks_id:
                steps += [Step(name, with_setting(cell.source, "STUDENT_ID", student_id)), *theirs]
                steps.append(Step(name, f"STUDENT_ID = str(STUDENT_ID).strip() or {student_id!r}"))
                theirs = []
            elif cell.code and cell.answer:
                steps.append(Step(name, cell.source, "answer"))
                # The stub must not override an answer that lost its metadata, or sits in a cell of its own.
                if not theirs and not answered:
                    steps.append(Step(name, self.released[name]))
            elif cell.code and SELF_CHECK not in cell.tags and name in self.master.tests:
                steps += self._left_by_test(name, groups)
                steps.append(Step(name, cell.source, "test", show=shown.get(name, ())))
            elif cell.code and SELF_CHECK not in cell.tags:
                steps.append(Step(name, with_setting(self.released[name], "COURSE", self.course), "given"))
            steps += theirs
            answered = bool(theirs) and not cell.answer
        return steps

    def _left_by_test(self, name: str, groups: Work) -> list[Step]:
        """In a student's notebook a test's visible lines have run, so later cells may use what they set."""
        setting = [statement for statement in statements(self.released[name]) or [] if bound(statement)]
        if not setting:
            return []
        sources = [cell.source for cells in groups.values() for cell in cells if cell.code]
        sources += [c.source for c in self.cells if c.code and not c.answer and c.points is None]
        needed = set[str]().union(*map(names_read, sources)) - set[str]().union(*map(names_set, sources))
        kept: list[ast.stmt] = []
        for statement in reversed(setting):
            if bound(statement) & needed:
                kept.insert(0, statement)
                needed |= names_read(ast.unparse(statement))
        return [Step(name, "\n".join(map(ast.unparse, kept)), "given")] if kept else []

    def model_steps(self, tests: bool = False) -> list[Step]:
        """The master's set-up and solutions, and its tests only if asked for."""
        skipped = {c.name for c in self.cells if c.asks_id or SELF_CHECK in c.tags}
        skipped |= set() if tests else set(self.master.tests)
        return [Step(c.name, c.source, "model") for c in self.cells if c.code and c.name not in skipped]

    def model_answer(self, student_id: str) -> Submission:
        """The master's own solutions, as that student would hand them in."""
        sources = {cell.name: cell.source if cell.answer else self.released[cell.name] for cell in self.cells}
        return Submission(
            [
                StudentCell(c.name, c.code, with_setting(sources[c.name], "STUDENT_ID", student_id))
                for c in self.cells
            ]
        )

    def is_answer(self, name: str) -> bool:
        return name in self._answers

    def written_cells(self, groups: Work) -> Work:
        """Each written answer, with anything that was added between its question and the next given cell."""
        names, groups, answers = list(groups), dict(groups), {}
        for question in self.master.questions:
            if question.written:
                before = names[names.index(question.id) - 1]
                above = [] if before in self._answers else groups.pop(before, [])
                answers[question.id] = [*above, *groups.pop(question.id)]
        # An empty answer gets zero unread, so first make sure that it was not written somewhere else.
        stray = [cell for cells in groups.values() for cell in cells if not cell.code]
        notice = StudentCell("", False, "[The answer's cell is empty. Text from elsewhere in the notebook:]")
        return {name: cells or ([notice, *stray] if stray else []) for name, cells in answers.items()}

    def written(self, groups: Work) -> dict[str, str]:
        answers = self.written_cells(groups)
        return {name: "\n\n".join(cell.source.strip() for cell in cells) for name, cells in answers.items()}


def _by_text(cells: list[Cell]) -> dict[str, str]:
    counts = Counter(cell.source.strip() for cell in cells)
    return {cell.source.strip(): cell.name for cell in cells if counts[cell.source.strip()] == 1}


def _overlap(given: str, theirs: str) -> int:
    return -len(set(given.splitlines()) ^ set(theirs.splitlines()))


def _with_text_as_code(cells: list[StudentCell], answer: str) -> list[StudentCell]:
    """One key turns a code cell into Markdown. What it holds is still the student's answer."""
    no_code = not any(cell.code for cell in cells)
    return [
        replace(cell, code=True, source=as_code(cell.source))
        if not cell.code and (cell.name == answer or no_code) and names_set(as_code(cell.source))
        else cell
        for cell in cells
    ]
