"""Prove that a master grades fairly."""

import ast
import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from .._files.errors import notices
from .._master.cells import SELF_CHECK, WRONG_ANSWER
from .._master.code import bound, nodes
from .frame import Frame
from .process import Crash
from .scoring import NO_FOLLOW_THROUGH, TRIAL, Scorer, earned
from .steps import Step
from .submission import StudentCell, Submission

_APART = "the test {} cannot work, since students' code runs in another process."
_IDS = ("ab123", "0004217", "zoe.k")


@dataclass(frozen=True)
class WrongAnswer:
    about: str
    submission: Submission
    tests: list[str]  # those of its own question, one of which must object
    worthless: bool


def faults(scorer: Scorer, workers: int) -> list[str]:
    frame, wrong = scorer.frame, wrong_answers(scorer.frame)
    if unworkable := tests_that_need_one_process(scorer):
        return unworkable
    if reason := why_the_solution_fails(scorer, _IDS[0]):
        return [reason]  # every other trial would only repeat it
    trials: list[Callable[[], str]] = [
        *(partial(why_the_solution_fails, scorer, name) for name in _IDS[1:]),
        partial(_try_blank, scorer),
        partial(_try_self_checks, scorer),
        *(partial(_try_wrong, scorer, answer) for answer in wrong),
    ]
    found = [fault for _, fault in scorer.in_parallel(dict(enumerate(trials)), workers, frame.master.name)]
    if not wrong and frame.master.tests:
        found.append("it has no cell tagged wrong-answer, so nothing shows that its tests catch a mistake")
    return sorted(filter(None, found))


def why_the_solution_fails(scorer: Scorer, student_id: str) -> str:
    """Nothing if the master's own solution earns full marks here, or else the cause and its remedy."""
    frame = scorer.frame
    limits = "Raise --timeout or --memory."
    for fault in _patching(scorer):  # a master that an earlier version released must still grade
        notices.warning(f"Check these marks yourself: {fault}")
    try:
        steps = frame.steps(frame.work(frame.model_answer(student_id)), student_id)
        ran = scorer.rehearsal if student_id == TRIAL else scorer.run(steps)
    except Crash as crash:
        return f"the master's own solution was not graded, because {crash}. {limits}"
    result = scorer.judge(ran)
    if not (lost := scorer.lost(result)):
        return ""
    if apart := _pass_only_together(scorer):
        return apart[0]
    remedies = {
        "FileNotFoundError": "It reads {0}, which is not there. Declare it in the master, with "
        'DATA_FILES = ["{0}"], and release that again.',
        "ModuleNotFoundError": "It imports {0}. Install that.",
        "Timeout": limits,
        "MemoryError": limits,
    }
    errors = [error for _, outcome in ran for error in outcome.errors]
    cause = next((remedies[kind].format(subject) for kind, subject in errors if kind in remedies), "")
    reason = cause or " ".join(result.remarks[lost[0]]) or "Its test gives less."
    return f"the master's own solution loses marks on {', '.join(lost)} for the id {student_id}. {reason}"


def tests_that_need_one_process(scorer: Scorer) -> list[str]:
    """What is wrong with each test that relies on sharing a process with the student's code."""
    return _patching(scorer) or _pass_only_together(scorer)


def _patching(scorer: Scorer) -> list[str]:
    libraries = {
        name
        for cell in scorer.frame.cells
        for node in (nodes(cell.source) if cell.code else [])
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in bound(node)
    }
    return [
        f"{_APART.format(name)} It replaces `{target}`, but only in its own. Use credit(forbid=...) instead."
        for name, test in scorer.tests.items()
        if (target := _patched(test.source, libraries))
    ]


def _patched(source: str, libraries: set[str]) -> str:
    """Such a test would pass the solution, and then catch nobody."""
    for node in nodes(source):
        if (
            isinstance(node, ast.Call)
            and re.search(r"\bpatch(\.\w+)?$", ast.unparse(node.func))
            and node.args
        ):
            target = ast.unparse(node.args[0]).strip("'")
        elif isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            target = ast.unparse(node) if ast.unparse(node).partition(".")[0] in libraries else ""
        else:
            continue
        # What their code prints does cross, and a library's options judge nobody.
        if target not in ("", "sys.stdout") and ".options." not in target:
            return target
    return ""


def _pass_only_together(scorer: Scorer) -> list[str]:
    with contextlib.suppress(Crash):  # which is another fault, with its own remedy
        if lost := scorer.lost(scorer.judge(scorer.rehearsal)):
            together = scorer.run([Step("", TRIAL, "id"), *scorer.frame.model_steps(tests=True)])
            return [
                f"{_APART.format(step.name)} The solution passes it only in the same one. "
                "Have it compare plain data, such as what a function returns or an object's attributes."
                for step, outcome in together
                if step.name in lost and earned(test := scorer.tests[step.name], outcome) == test.points
            ]
    return []


def _try_blank(scorer: Scorer) -> str:
    result = scorer.score(Submission([]), _IDS[0])
    if result.status == "crashed":
        return f"a blank notebook was not graded: {result.note}"
    free = [question for question, mark in result.marks.items() if mark]
    return f"a blank notebook earns marks on {', '.join(free)}" if free else ""


def _try_self_checks(scorer: Scorer) -> str:
    frame = scorer.frame
    checks = {cell.name for cell in frame.cells if SELF_CHECK in cell.tags}
    cells = [cell for cell in frame.model_answer(_IDS[0]).cells if cell.code]
    ran = scorer.run([Step(cell.name, cell.source) for cell in cells]) if checks else []
    failed = [step.name for step, outcome in ran if step.name in checks and outcome.error]
    return f"the solution fails the self-check {', '.join(failed)}" if failed else ""


def _try_wrong(scorer: Scorer, answer: WrongAnswer) -> str:
    result, own = scorer.score(answer.submission, _IDS[0]), ", ".join(answer.tests) or "no later test"
    lost = scorer.lost(result)
    exempt = {cell.name for cell in scorer.frame.cells if NO_FOLLOW_THROUGH in cell.tags}
    if result.status != "graded":
        return f"a wrong answer was not graded ({result.note}): {answer.about}"
    if not set(lost) & set(answer.tests):
        return f"a wrong answer keeps full marks on {own}: {answer.about}"
    if answer.worthless and result.marks[answer.tests[0]]:
        return f"an answer tagged no-credit earns marks on {answer.tests[0]}: {answer.about}"
    if others := [test for test in lost if test not in answer.tests and test not in exempt]:
        return f"a wrong answer to {own} is charged again on {', '.join(others)}: {answer.about}"
    return ""


def wrong_answers(frame: Frame) -> list[WrongAnswer]:
    """For each wrong-answer cell, the model answer with that cell's code put in."""
    cells, found, answer = frame.master.cells, [], ""
    for position, cell in enumerate(cells):
        if cell.answer:
            answer = cell.name
        elif WRONG_ANSWER in cell.tags:
            submission = frame.model_answer(_IDS[0])
            place = [own.name for own in submission.cells].index(answer) + 1 if answer else 0
            code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", cell.source))
            submission.cells.insert(place, StudentCell("", True, code))
            later = [other.name for other in cells[position:] if other.name in frame.master.tests]
            part = next((part.tests for part in frame.parts if later and later[0] in part.tests), [])
            about = f"cell {position + 1}, {cell.source.partition(chr(10))[0]}"
            tests = [test for test in part if test in later]
            found.append(WrongAnswer(about, submission, tests, "no-credit" in cell.tags))
    return found
