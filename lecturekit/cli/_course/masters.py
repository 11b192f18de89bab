"""What is done with masters outside any course."""

from argparse import Namespace
from pathlib import Path

from ...coursework import _actions
from .._errors import CommandError
from .arguments import LIMITS, Command
from .speech import say, say_list

_MASTERS = Path("notebooks", "assignments")


def register(command: Command) -> None:
    checking = command(check, "prove that masters grade fairly and leak nothing", *LIMITS, "--jobs")
    handing_out = command(handout, "write student versions for self-study, with no course")
    handing_out.add_argument("output", type=Path, help="the folder to write to")
    about = "mark your own notebook against its master, with no course"
    scoring = command(score, about, *LIMITS, "--no-isolation")
    scoring.add_argument("notebook", type=Path)
    for parser in (checking, handing_out, scoring):
        parser.add_argument(
            "masters",
            nargs="*",
            type=Path,
            default=[_MASTERS],
            help=f"files or folders (default: {_MASTERS})",
        )


def check(given: Namespace) -> None:
    failed = []
    checked = _actions.check(given.masters, timeout=given.timeout, memory=given.memory, jobs=given.jobs)
    for path, faults in checked:
        say(f"{path}: {'FAILED' if faults else 'ok'}", *(f"  {fault}" for fault in faults))
        failed += [path.name] if faults else []
    if failed:
        raise CommandError(f"these masters have faults: {', '.join(failed)}")


def handout(given: Namespace) -> None:
    for path in _actions.handout(given.output, given.masters):
        say(f"Wrote {path}")


def score(given: Namespace) -> None:
    attempt = _actions.score(
        given.notebook,
        given.masters,
        timeout=given.timeout,
        memory=given.memory,
        no_isolation=given.no_isolation,
    )
    earned, tests = attempt.score, attempt.master.tests
    say(attempt.master.title, *filter(None, [earned.note]))
    for name, test in tests.items():
        if (points := earned.marks.get(name)) is not None:
            say(f"{points:5g} of {test.points:g}  {test.title or name}")
            say(*(f"            {remark}" for remark in earned.remarks[name]))
    if earned.marks:
        total = sum(earned.marks[name] or 0 for name in tests)
        say(f"{total:5g} of {sum(test.points for test in tests.values()):g} from the tests")
    tried = (name for name in attempt.right if name in earned.values)
    say_list(
        "Your results, and the right ones:", (f"{n}: {earned.values[n]}, {attempt.right[n]}" for n in tried)
    )
    for question in attempt.master.questions:
        if question.written and earned.answers.get(question.id):
            say("", f"Mark {question.title or question.id} yourself, out of {question.points:g}:")
            say(*question.source.splitlines())
