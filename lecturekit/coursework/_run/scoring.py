"""Run one submission and turn what happened into marks and remarks."""

import contextlib
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from typing import TypeVar

from tqdm import tqdm

from .._identity import id_key
from .._master.cells import Question
from .frame import Frame, Part, Work
from .process import Crash
from .remarks import UNANSWERED, remarks
from .retries import with_model_results, with_tests_last
from .sandbox import Sandbox
from .steps import IN_PLACE, Outcome, Run, Score, Step
from .submission import Submission

Key = TypeVar("Key")
Value = TypeVar("Value")
TRIAL = "trial"  # an id for runs that are nobody's
NO_FOLLOW_THROUGH = "no-follow-through"
_PUBLIC = ("own", "given")
_NO_FILE = ("FileNotFoundError", "PermissionError")
FOLLOWED_THROUGH = (
    "This was marked with right answers in place of your earlier ones, so no slip is charged twice."
)


class Scorer:
    def __init__(self, frame: Frame, sandbox: Sandbox) -> None:
        self.frame, self.sandbox, self.tests = frame, sandbox, frame.master.tests

    def score(self, submission: Submission, student_id: str, team: Collection[str] = ()) -> Score:
        """``team`` holds the other ids that may rightly have drawn the data."""
        work = self.frame.work(submission)
        answers = self.frame.written(work)
        try:
            ran = self.run(self.frame.steps(work, student_id))
        except Crash as crash:
            return Score("crashed", str(crash), answers=answers)

        result = self.judge(ran)
        result.answers = answers
        result.drawn_for = next(
            (o.student_id for step, o in reversed(ran) if step.role in ("given", "test")), ""
        )
        with contextlib.suppress(Crash):
            if retry := with_tests_last(ran, self.lost(result), self.frame):
                self._mark(result, self.run(retry), self.tests)
        with contextlib.suppress(Crash):
            self._follow_through(result, ran, work)
        for part in self.frame.parts:
            if part.answers and not _attempted(part, work):
                result.remarks |= {test: [UNANSWERED] for test in part.tests if not result.marks[test]}
        for name, text in result.answers.items():
            # An nbgrader task has no answer cell, so an empty answer says nothing about it.
            result.marks[name] = None if text or not self.frame.is_answer(name) else 0.0

        doubts = self._other_data(submission, ran, {"", id_key(student_id), *map(id_key, team)})
        doubts |= self._obstacles(ran, work, lost) if (lost := self.lost(result)) else {}
        result.status, result.note = next(iter(doubts), "graded"), "; ".join(doubts.values())
        return result

    def judge(self, ran: Run) -> Score:
        """The marks of one run, with no second try."""
        result = Score("graded", values={name: text for _, o in ran for name, text in o.shown.items()})
        self._mark(result, ran, self.tests)
        return result

    def lost(self, result: Score) -> list[str]:
        return [name for name, test in self.tests.items() if result.marks.get(name) != test.points]

    def run(self, steps: list[Step]) -> Run:
        """Each test may use the student's work only in the ways that it used the master's own solution."""
        rehearsal = self.rehearsal if any(step.role == "test" for step in steps) else []
        met = {step.name: outcome for step, outcome in rehearsal if step.role == "test"}

        def allowing(*more: str) -> Run:
            return self._run(
                [
                    replace(s, theirs=tuple(met[s.name].altered), methods=(*met[s.name].methods, *more))
                    if s.role == "test"
                    else s
                    for s in steps
                ]
            )

        ran = allowing(IN_PLACE)
        if not any(IN_PLACE in set(o.methods) - set(met[s.name].methods) for s, o in ran if s.role == "test"):
            return ran
        # A test must see that its data were changed, which it may forbid. But in ``f(x) == x.sum()`` that
        # would change the right answer, so it must pass without the change too.
        return [
            min(pair, key=lambda one: earned(self.tests[one[0].name], one[1]))
            if pair[0][0].role == "test"
            else pair[0]
            for pair in zip(ran, allowing(), strict=True)
        ]

    @cached_property
    def rehearsal(self) -> Run:
        """The master's own solution, run as a student's is."""
        return self._run(self.frame.steps(self.frame.work(self.frame.model_answer(TRIAL)), TRIAL))

    def _run(self, steps: list[Step]) -> Run:
        outcomes = self.sandbox.run(steps, self.frame.files, self.frame.public_files)
        return list(zip(steps, outcomes, strict=True))

    def in_parallel(
        self, jobs: Mapping[Key, Callable[[], Value]], workers: int, label: str
    ) -> Iterator[tuple[Key, Value]]:
        with ThreadPoolExecutor(workers) as pool:
            futures = {pool.submit(job): key for key, job in jobs.items()}
            try:
                for future in tqdm(as_completed(futures), label, len(futures), leave=False, disable=None):
                    yield futures[future], future.result()
            except BaseException:
                self.sandbox.stopping.set()
                pool.shutdown(cancel_futures=True)
                raise

    def _mark(self, result: Score, ran: Run, tests: Collection[str], *notes: str) -> None:
        """Record each test's mark and remarks, unless ``result`` already has as good a mark."""
        for place, (step, outcome) in enumerate(ran):
            if step.role == "test" and step.name in tests:
                question = self.tests[step.name]
                mark = earned(question, outcome)
                if step.name not in result.marks or mark > (result.marks[step.name] or 0):
                    why = [] if mark == question.points else remarks(question, ran[: place + 1], self.frame)
                    result.marks[step.name], result.remarks[step.name] = mark, [*why, *notes]

    def _follow_through(self, result: Score, ran: Run, work: Work) -> None:
        """Try each answer that lost marks again, with the model's results in place of earlier wrong ones."""
        lost = set(self.lost(result))
        wrong = [part for part in self.frame.parts if lost & set(part.tests)]
        while wrong and not _attempted(wrong[-1], work):
            wrong.pop()
        if len(wrong) < 2:
            return
        # Nothing comes before the first wrong part, so what ran out of time there would do so again.
        steps = [
            Step(step.name, "", step.role)
            if outcome.error == "Timeout" and step.name in wrong[0].places
            else step
            for step, outcome in ran
        ]
        again = self.run(with_model_results(steps, wrong[:-1], self.frame))
        later = lost & {test for part in wrong[1:] for test in part.tests}
        better = {
            step.name
            for step, outcome in again
            if step.role == "test"
            and step.name in later
            and earned(self.tests[step.name], outcome) > (result.marks[step.name] or 0)
        }
        if better:
            self._mark(result, again, better - self.without_follow_through, FOLLOWED_THROUGH)

    @cached_property
    def without_follow_through(self) -> set[str]:
        """The tests so tagged, and those that the model's earlier results would pass with no answer given."""
        blank = self.frame.steps(self.frame.work(Submission([])), TRIAL)
        ran = self.run(with_model_results(blank, self.frame.parts[:-1], self.frame))
        tests = [(self.tests[s.name], outcome) for s, outcome in ran if s.role == "test"]
        free = {test.id for test, outcome in tests if earned(test, outcome)}
        return free | {cell.name for cell in self.frame.cells if NO_FOLLOW_THROUGH in cell.tags}

    def _other_data(self, submission: Submission, ran: Run, ids: set[str]) -> dict[str, str]:
        """The id that they typed drew their data, so a slip costs no marks. But it may be a friend's."""
        used = {outcome.student_id for step, outcome in ran if step.role in ("given", "test")}
        if others := sorted(text for text in used if id_key(text) not in ids):
            return {"mismatch": f"the notebook uses the id {others[0]!r}"}
        course = submission.setting("COURSE")
        if course is not None and id_key(course) != id_key(self.frame.course):
            return {"mismatch": f"the notebook drew the data of the course {course[:100]!r}"}
        return {}

    def _obstacles(self, ran: Run, work: Work, lost: list[str]) -> dict[str, str]:
        """Signs that code which ran for the student could not run here."""
        found = {}

        def named(name: str, quoted: str, otherwise: str) -> str:
            """A name that their code made up could carry a hidden test's values."""
            return (
                quoted if any(name in step.source for step, _ in ran if step.role in _PUBLIC) else otherwise
            )

        if absent := _absent_library(ran):
            found["library"] = f"it imports {named(absent, absent, 'a module')}, which is not installed here"
        if files := [name for _, o in ran for kind, name in o.errors if kind in _NO_FILE]:
            file = named(files[0], repr(files[0]), "a file")
            found["file"] = f"it reads {file}, which is not among the master's data files"
        answers = [name for part in self.frame.parts for name in part.answers]
        if text := [name for name in answers if any(c.name == name and not c.code for c in work[name])]:
            found["misplaced"] = f"the answer cell {text[0]} was made a text cell, and does not run as code"
        if altered := [name for step, outcome in ran if step.name in lost for name in outcome.altered]:
            found["altered"] = f"its `{altered[0]}` is not what the set-up made, which the test used"
        return {status: f"{note}, and that may have cost marks" for status, note in found.items()}


def _attempted(part: Part, work: Work) -> bool:
    return any(cell.code for place in part.places for cell in work[place])


def _absent_library(ran: Run) -> str | None:
    """Something that the student imports, and may well have had, but the grader lacks."""
    for step, outcome in ran:
        names = re.findall(
            r"(?m)^[ \t]*(?:import|from(?= [\w.]+ import)) (\w+)", step.source if step.own else ""
        )
        absent = [name for name in names if name not in sys.modules and find_spec(name) is None]
        absent += [name for kind, name in outcome.errors if kind in ("ImportError", "ModuleNotFoundError")]
        if absent:
            return absent[0][:100] or "a module"
    return None


def earned(question: Question, outcome: Outcome) -> float:
    """As in nbgrader, an error earns nothing, a final number is the mark, and all else is a pass."""
    if outcome.error or outcome.borrowed:
        return 0.0
    return min(max(outcome.value or 0.0, 0.0), question.points) if outcome.numeric else question.points
