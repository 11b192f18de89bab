"""``lecturekit course``: what each command tells the instructor. Each function takes its verb's result."""

from __future__ import annotations

import contextlib
import logging
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from ._errors import CommandError

if TYPE_CHECKING:
    from ..coursework._actions import courses, deadlines, evidence, grading, marking, masters, results

_BRIEF = 6  # lines of one change in the history


def init(result: courses.Enrolment, given: Namespace) -> None:
    _say(f"Set up {result.course!r} in {given.folder} with {_counted(result.students, 'student')}.")
    _say(f"Their ids are from the column {result.id_column!r}, such as {result.example}.")


def enrol(result: courses.Enrolment, given: Namespace) -> None:
    _say(f"Added {_counted(result.added, 'student')}, making {result.students}.")
    _listed("To check:", list(result.notes))


def rename(result: courses.Student, given: Namespace) -> None:
    _say(
        f"{given.student} is now {result.described}, with the id {result.id}, and keeps their work and marks."
    )


def release(result: masters.Released, given: Namespace) -> None:
    files = " with ".join(map(str, result.paths))
    _say(f"Released {result.master.name}, worth {result.master.points:g} points. Hand out {files}")
    if result.regrade and not result.master.takes_files:
        _say(f"To bring the marks up to date, run `lecturekit course grade {result.master.name}`.")


def grade(result: grading.Graded, given: Namespace) -> None:
    _say(*result.notes)
    if result.ran is not None:
        _say(f"Ran {_counted(result.ran, 'submission')}.")
    _statuses(result.summary)
    _listed(
        "Like the master, which changes no mark. See `lecturekit course similar`:",
        list(map(str, result.echoes)),
    )


def answers(result: dict[Path, int], given: Namespace) -> None:
    _say(*(f"Wrote {path}, with {_counted(count, 'answer')}." for path, count in result.items()))
    folders = [path.with_name(f"{path.stem}_files") for path in result]
    if given.output.suffix.lower() in (".html", ".htm"):
        _say(*(f"Send {folder} with its page." for folder in folders if folder.is_dir()))
        _say("Mark in a browser, then read the file that the page saves with `lecturekit course marks`.")
    else:
        _say("Fill in the mark and comment columns, then read them back with `lecturekit course marks`.")


def marks(result: dict[Path, marking.Imported], given: Namespace) -> None:
    for path, imported in result.items():
        _listed("Comments edited, for everyone who has them:", imported.comments)
        _listed("Edits not applied. To make one, use `lecturekit course comments`:", imported.forestalled)
        if imported.superseded:
            _say(f"Entered 0 marks from {path}: a later save from the same page has been read.")
            continue
        unchanged = f" {_counted(imported.unchanged, 'row')} had nothing new." if imported.unchanged else ""
        _say(f"Entered {_counted(imported.entered, 'mark')} from {path}.{unchanged}")
        _listed("Changed:", imported.replaced)
        _listed("Held for review:", imported.held)
        _listed("Conflicts, which were not applied:", imported.conflicts)
    if conflicts := sum(len(imported.conflicts) for imported in result.values()):
        raise CommandError(
            f"{_counted(conflicts, 'mark')} in conflict: those already entered stand. To change one, use "
            "`lecturekit course mark`. To let a sheet win them all, read it alone with --overwrite."
        )


def comments(result: marking.Comments, given: Namespace) -> None:
    _say(*result.reached)
    for each in result.listed:
        _say(f"{each.question}  {each.line}", f"{len(each.students):6}  {', '.join(each.students)}".rstrip())
    if not result.listed and not result.reached:
        _say("There is no such comment.")


def mark(result: marking.Marked, given: Namespace) -> None:
    points = "no mark" if result.points is None else f"{result.points:g}"
    _say(f"{result.student} has {points} for {result.question}.")
    if result.unexplained:
        _say(
            "That overrides a test, and the export will say that no reason was given. Add one with --reason."
        )
    _listed("Still to review:", result.warnings)


def accept(result: marking.Standing, given: Namespace) -> None:
    if result.files or result.doubts:
        _say(f"The submission of {given.student} now counts.")
        _listed("That is although:", result.warnings)
    else:
        _say(f"Recorded that {given.student} sent nothing, which `totals --missing-as-zero` counts as zero.")


def report(result: results.Summary, given: Namespace) -> None:
    _statuses(result)
    if result.questions:
        _say("", "Mean mark by question, hardest first:")
    for each in result.questions:
        _say(
            f"{each.share:4.0%}  {each.question.id}  {each.question.title} "
            f"(full marks: {each.full} of {each.marked})"
        )
        _say(*(f"{count:10} x {fault}" for fault, count in each.faults))


def feedback(result: results.Returned, given: Namespace) -> None:
    _say(f"Wrote a page for each student in {result.pages}")
    _listed("These lost points that no comment explains:", result.unexplained)
    if upload := result.upload:
        _say(f"Wrote {given.archive}, with {_counted(len(upload.files), 'page')}, for {upload.system}.")
        if upload.system == "Moodle":
            _say("Upload the marks first: after this, Moodle skips the marks in any older worksheet.")
        if upload.shared:
            _say(f"Given a group's page, with nothing personal: {', '.join(upload.shared)}.")
        _listed("Left out:", [f"{student}: {why}" for student, why in upload.left_out.items()])


def totals(result: list[results.Term], given: Namespace) -> None:
    open_cases = [f"{term.student.id}: {term.note}" for term in result if term.total is None]
    _say(f"Wrote {given.output}, with a total for {len(result) - len(open_cases)} of {len(result)} students.")
    _listed("No total yet:", open_cases)
    if not given.missing_as_zero and any("(missing)" in case for case in open_cases):
        _say("To count work that never came as zero, add --missing-as-zero.")
    if any("(not " in case for case in open_cases):
        _say("Collect that work with `grade` once it is due, or name the other assignments with --weights.")


def similar(result: evidence.Similar, given: Namespace) -> None:
    _say(
        *(f"{pair.share:4.0%} of their {pair.kind}: {pair.first} and {pair.second}" for pair in result.pairs)
    )
    if not result.pairs:
        _say("No two submissions are unusually alike.")
    _listed("Like the master:", list(map(str, result.echoes)))
    _say(f"{'Read them side by side in' if result.pairs or result.echoes else 'Wrote'} {result.page}")


def followup(result: evidence.FollowUp, given: Namespace) -> None:
    _say(f"Wrote {_counted(result.papers, 'paper')} to print in {result.folder / 'papers.html'}")
    _say(
        "Beside it, key.html holds the solutions, and is for staff.",
        f"Fill in marks.csv there, and read it with `lecturekit course marks {result.name}`.",
    )
    _listed("With no graded work, and so no paper:", result.left_out)


def gradescope(result: list[str], given: Namespace) -> None:
    _say(f"Wrote {given.output}. It holds the solutions, so give it to Gradescope alone.")
    if result:
        _say(f"With no email on the roster, these will go by the id that they type: {', '.join(result)}.")


def export(result: list[str], given: Namespace) -> None:
    _say(f"Wrote {given.output}", *result)


def deadline(result: deadlines.Due, given: Namespace) -> None:
    rule = result.rule
    rate = "" if rule.per == "once" else f" for each {rule.per} begun, up to {rule.cap:g}%"
    _say(f"{given.name} is due at {result.time}{f' ({rule.zone})' if rule.zone else ''}.")
    _say(
        f"Late work loses {rule.penalty:g}% of the points{rate}."
        if rule.penalty
        else "Late work has no penalty."
    )


def _standing(result: deadlines.Standing, given: Namespace) -> None:
    total = "" if result.total is None else f", with a total of {result.total:g}"
    _listed(
        f"{result.student.id} is {result.status}{total}:",
        [*result.decisions(for_staff=True), *result.warnings] or ["on time"],
    )


extend = submitted = adjust = _standing


def history(result: list[tuple[courses.Change, list[courses.Event]]], given: Namespace) -> None:
    for change, events in result:
        when = datetime.fromisoformat(change.at).astimezone()
        _say(
            f"{change.id:4}  {when:%Y-%m-%d %H:%M %Z}  {change.who}  {change.command}  {change.why}".rstrip()
        )
        shown = events if given.student or given.number or len(events) <= _BRIEF + 1 else events[:_BRIEF]
        _say(*(f"        {event}" for event in shown))
        if len(shown) < len(events):
            _say(f"        and {len(events) - len(shown)} more: see --change {change.id}")
    if not result:
        _say("There is no such change.")


def undo(result: list[courses.Event], given: Namespace) -> None:
    _listed(f"Undid change {given.number}, as change {result[0].entry.change}:", list(map(str, result)))


def check(result: Iterable[tuple[Path, list[str]]], given: Namespace) -> None:
    failed = []
    for path, faults in result:
        _say(f"{path}: {'FAILED' if faults else 'ok'}", *(f"  {fault}" for fault in faults))
        failed += [path.name] if faults else []
    if failed:
        raise CommandError(f"these masters have faults: {', '.join(failed)}")


def handout(result: Iterable[Path], given: Namespace) -> None:
    for path in result:
        _say(f"Wrote {path}")


def score(result: masters.Attempt, given: Namespace) -> None:
    earned, tests = result.score, result.master.tests
    _say(result.master.title, *filter(None, [earned.note]))
    for name, test in tests.items():
        if (points := earned.marks.get(name)) is not None:
            _say(f"{points:5g} of {test.points:g}  {test.title or name}")
            _say(*(f"            {remark}" for remark in earned.remarks[name]))
    if earned.marks:
        total = sum(earned.marks[name] or 0 for name in tests)
        _say(f"{total:5g} of {sum(test.points for test in tests.values()):g} from the tests")
    tried = [name for name in result.right if name in earned.values]
    _listed(
        "Your results, and the right ones:", [f"{n}: {earned.values[n]}, {result.right[n]}" for n in tried]
    )
    for question in result.master.questions:
        if question.written and earned.answers.get(question.id):
            _say(
                "",
                f"Mark {question.title or question.id} yourself, out of {question.points:g}:",
            )
            _say(*question.source.splitlines())


@contextlib.contextmanager
def notices_shown() -> Iterator[None]:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            _say(record.getMessage())

    logger, handler = logging.getLogger("lecturekit.coursework"), Handler()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def printable(line: str) -> str:
    """File names and ids come from students, and must not drive the terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _statuses(summary: results.Summary) -> None:
    _say(*(f"{count:4}  {status}" for status, count in summary.counts))
    _listed("To review:", summary.review)


def _listed(heading: str, lines: list[str]) -> None:
    if lines:
        _say(heading, *(f"  {line}" for line in lines))


def _say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(printable(line).encode(encoding, "replace").decode(encoding), flush=True)
