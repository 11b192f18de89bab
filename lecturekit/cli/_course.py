"""``lecturekit course``: the arguments of the instructor's commands.

Each argument is stored under the name that its verb in ``coursework._actions`` gives it.
"""

import argparse
import codecs
import math
import os
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from ._errors import CommandError, require_extra

_MASTERS = [Path("notebooks", "assignments")]
_NEEDED = (
    "chardet",
    "filelock",
    "jinja2",
    "latex2mathml",
    "markdown_it",
    "mdit_py_plugins",
    "nbgrader",
    "nh3",
    "openpyxl",
    "psutil",
    "tzlocal",
)
_SHARED: dict[str, dict[str, Any]] = {
    "--course": {
        "dest": "folder",
        "type": Path,
        "default": Path(),
        "metavar": "DIR",
        "help": "the course (default: here)",
    },
    "name": {"metavar": "assignment", "help": "the name of a released assignment"},
    "student": {"metavar": "ID"},
    "--by": {"default": "", "metavar": "NAME", "help": "who is making this change (default: your login)"},
    "--reason": {"default": "", "metavar": "TEXT", "help": "why, for staff: students never see it"},
    "--comment": {"default": "", "metavar": "TEXT", "help": "for the student's feedback"},
    "--force": {"action": "store_true", "help": "replace the output if it exists"},
    "--no-isolation": {
        "action": "store_true",
        "help": "run the notebooks even where their code cannot be isolated",
    },
    "--id-column": {"metavar": "HEADING", "help": "the column of the ids that students will type"},
}
_ASSIGNMENT = ("--course", "name")
_CHANGE = ("--reason", "--by")

Command = Callable[..., argparse.ArgumentParser]


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    parser = add_parser(
        "course", help="set, grade and export coursework", description="From a roster to marks."
    )
    parser.set_defaults(run=_run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="action", required=True)
    shared = _SHARED | {
        "--encoding": {"type": _encoding, "help": "of a CSV file, such as cp1250 (default: detected)"},
        "--timeout": {
            "type": _positive,
            "default": 20,
            "metavar": "S",
            "help": "CPU seconds a cell (default: %(default)s)",
        },
        "--memory": {
            "type": _count,
            "default": 2048,
            "metavar": "MB",
            "help": "a submission (default: %(default)s)",
        },
        "--jobs": {
            "type": _count,
            "default": min(os.cpu_count() or 1, 8),
            "metavar": "N",
            "help": "run at once",
        },
    }

    def command(name: str, about: str, *arguments: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        for argument in arguments:
            sub.add_argument(argument, **shared[argument])
        return sub

    for group in (_setting, _marking, _results, _term, _deadlines, _history, _masters):
        group(command)


def _setting(command: Command) -> None:
    init = command("init", "set up a course folder from a roster", "--id-column", "--encoding", "--by")
    init.add_argument("folder", type=Path)
    init.add_argument(
        "--name", help="seeds the students' data, so include the year (default: the folder's name)"
    )
    enrol = command(
        "enrol", "add students from a newer roster", "--course", "--id-column", "--encoding", "--by"
    )
    for sub in (init, enrol):
        sub.add_argument("roster", type=Path, help="a CSV or .xlsx file, such as an export from your LMS")
    rename = command("rename", "change a student's id, name or email", "--course", "student", *_CHANGE)
    rename.add_argument("new_id", nargs="?", metavar="NEW_ID")
    rename.add_argument("--name")
    rename.add_argument("--email")
    release = command(
        "release", "write the student version of a master", "--course", "--timeout", "--memory", *_CHANGE
    )
    release.add_argument("path", metavar="master", type=Path, help="a notebook, or a rubric in Markdown")
    release.add_argument(
        "--book",
        type=Path,
        metavar="DIR",
        help="the edition whose numbers it should use (default: here, if one)",
    )


def _marking(command: Command) -> None:
    limits = "--timeout", "--memory", "--jobs"
    grade = command(
        "grade",
        "collect submissions and grade whatever is waiting",
        *_ASSIGNMENT,
        *limits,
        "--no-isolation",
        "--encoding",
        "--by",
    )
    grade.add_argument("source", nargs="?", type=Path, help="a folder, a Canvas or Moodle zip, or one file")
    grade.add_argument(
        "--sheet", type=Path, help="the Canvas gradebook or Moodle worksheet, to match the files"
    )
    grade.add_argument("--student", metavar="ID", help="take the source as this student's submission")
    grade.add_argument(
        "--due",
        type=lambda text: _moment(text).astimezone(),
        metavar="TIME",
        help="in a folder, files changed after this are late",
    )
    grade.add_argument(
        "--file-times",
        action="store_true",
        help="in a folder, take each file's date as its time of submission",
    )
    grade.add_argument("--again", action="store_true", help="rerun submissions that already have a result")

    answers = command(
        "answers", "write the written answers out, to be marked", *_ASSIGNMENT, *limits, "--force"
    )
    answers.add_argument("output", type=Path, help="an .html marking page, or a .csv or .xlsx sheet")
    answers.add_argument("--markers", nargs="+", default=[], metavar="NAME", help="write one file for each")
    answers.add_argument(
        "--split",
        choices=["student", "question"],
        default="student",
        help="how markers share the work (default: %(default)s)",
    )
    answers.add_argument("--questions", nargs="+", default=[], metavar="ID", help="only these questions")
    answers.add_argument("--unmarked", action="store_true", help="only answers that still need a mark")
    answers.add_argument("--anonymous", action="store_true", help="show aliases in place of ids and names")

    marks = command("marks", "read marks and comments back", *_ASSIGNMENT, "--encoding", *_CHANGE)
    marks.add_argument("paths", nargs="+", metavar="sheet", type=Path, help="or the file that a page saved")
    marks.add_argument("--overwrite", action="store_true", help="settle each conflict in the sheet's favour")

    comments = command(
        "comments", "list who has each comment, or change one for them all", *_ASSIGNMENT, *_CHANGE
    )
    comments.add_argument("words", nargs="?", default="", help="only the comments that hold these words")
    comments.add_argument("--question", metavar="ID", help="only this question's")
    comments.add_argument("--cost", type=float, metavar="POINTS", help="what it now takes off")
    comments.add_argument("--text", help="what it now says")

    mark = command("mark", "enter, override or withdraw one mark", *_ASSIGNMENT, "student", *_CHANGE)
    mark.add_argument("question")
    mark.add_argument("points", type=_points, help="a number, or 'clear' to withdraw a mark given by hand")
    mark.add_argument("--comment", metavar="TEXT", help="for the student's feedback")
    command(
        "accept",
        "let a submission that is held for review count as it stands",
        *_ASSIGNMENT,
        "student",
        *_CHANGE,
    )


def _results(command: Command) -> None:
    command("report", "show the statuses, and the questions that the class got wrong", *_ASSIGNMENT)
    feedback = command(
        "feedback", "write a feedback page for each student", *_ASSIGNMENT, "--encoding", "--force"
    )
    feedback.add_argument(
        "--zip", dest="archive", type=Path, metavar="FILE", help="also write one upload for Canvas or Moodle"
    )
    feedback.add_argument(
        "--sheet", type=Path, help="the Moodle worksheet or Canvas gradebook, to address it"
    )
    about = "write the marks as a table, or as a sheet for Canvas or Moodle to import"
    export = command("export", about, *_ASSIGNMENT, "--encoding", "--force")
    export.add_argument("output", type=Path, help="the CSV file to write")
    export.add_argument("--sheet", type=Path, help="the Canvas gradebook or Moodle worksheet to fill in")
    export.add_argument("--column", metavar="HEADING", help="the sheet's column for the marks")
    export.add_argument(
        "--comments",
        nargs="?",
        const="Feedback comments",
        metavar="HEADING",
        help="also fill in Moodle's column of comments",
    )


def _term(command: Command) -> None:
    totals = command("totals", "combine the assignments into one percentage", "--course", "--force")
    totals.add_argument("output", type=Path, help="the .csv or .xlsx file to write")
    totals.add_argument(
        "--weights",
        nargs="+",
        type=_weight,
        default=[],
        metavar="NAME=W",
        help="the assignments that count (default: all, equally)",
    )
    totals.add_argument(
        "--drop-lowest", type=int, default=0, metavar="N", help="leave out each student's N worst"
    )
    totals.add_argument("--missing-as-zero", action="store_true", help="count work that never came as zero")

    similar = command(
        "similar", "list work that is unusually like another's or the master", *_ASSIGNMENT, "--force"
    )
    similar.add_argument(
        "output", nargs="?", type=Path, help="the page that shows them (default: in similar/)"
    )

    about = "write ten minutes of questions on each student's own work, and a key"
    command("followup", about, *_ASSIGNMENT, "--timeout", "--memory", "--jobs", "--by")

    gradescope = command(
        "gradescope", "write an autograder for Gradescope", *_ASSIGNMENT, "--timeout", "--force"
    )
    gradescope.add_argument("output", type=Path, help="the zip to write")
    gradescope.add_argument(
        "--memory", type=_count, default=600, metavar="MB", help="a submission (default: %(default)s)"
    )
    gradescope.add_argument(
        "--visibility",
        choices=["visible", "after_due_date", "after_published", "hidden"],
        default="after_published",
        help="when students see their marks (default: %(default)s)",
    )
    gradescope.add_argument("--install", nargs="+", default=[], metavar="PACKAGE", help="further libraries")


def _deadlines(command: Command) -> None:
    deadline = command("deadline", "set the due time, and any penalty for lateness", *_ASSIGNMENT, *_CHANGE)
    deadline.add_argument("due", type=_moment, metavar="TIME")
    deadline.add_argument("--zone", help="such as Europe/Brussels (default: this computer's)")
    deadline.add_argument("--penalty", type=float, metavar="PERCENT", help="of the assignment's points")
    deadline.add_argument(
        "--per", choices=["day", "hour", "once"], help="how often it is charged (default: day)"
    )
    deadline.add_argument("--cap", type=float, metavar="PERCENT", help="the most that lateness can cost")
    one = (*_ASSIGNMENT, "student")
    extend = command("extend", "give one student a later due time", *one, "--comment", *_CHANGE)
    extend.add_argument("until", nargs="?", type=_moment, metavar="TIME")
    extend.add_argument("--days", type=_positive, metavar="N", help="after the deadline, in place of TIME")
    submitted = command("submitted", "record a time of submission that the LMS did not give", *one, *_CHANGE)
    submitted.add_argument("time", type=_moment, metavar="TIME")
    adjust = command(
        "adjust", "add points to one student's total, or remove some", *one, "--comment", *_CHANGE
    )
    adjust.add_argument("points", type=float)


def _history(command: Command) -> None:
    history = command("history", "show who changed what, when and why", "--course")
    history.add_argument("name", nargs="?", metavar="assignment")
    history.add_argument("--change", dest="number", type=int, metavar="N", help="show one change in full")
    undo = command("undo", "reverse a change", "--course", *_CHANGE)
    undo.add_argument("number", type=int, metavar="N", help="the change's number in the history")
    for sub in (history, undo):
        sub.add_argument("--student", metavar="ID", help="only what concerns this student")


def _masters(command: Command) -> None:
    check = command(
        "check", "prove that masters grade fairly and leak nothing", "--timeout", "--memory", "--jobs"
    )
    handout = command("handout", "write student versions for self-study, with no course")
    handout.add_argument("output", type=Path, help="the folder to write to")
    score = command(
        "score",
        "mark your own notebook against its master, with no course",
        "--timeout",
        "--memory",
        "--no-isolation",
    )
    score.add_argument("notebook", type=Path)
    for sub in (check, handout, score):
        sub.add_argument(
            "masters",
            nargs="*",
            type=Path,
            default=_MASTERS,
            help=f"files or folders (default: {_MASTERS[0]})",
        )


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")


def _count(text: str) -> int:
    return math.ceil(_positive(text))


def _weight(text: str) -> tuple[str, float]:
    name, equals, weight = text.rpartition("=")
    return (name, _positive(weight)) if equals else (text, 1.0)


def _points(text: str) -> float | None:
    try:
        return None if text == "clear" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is neither a number nor 'clear'") from None


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text if ":" in text else f"{text} 23:59:59")
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time like '2027-02-15 17:00'") from None


def _encoding(text: str) -> str:
    try:
        return codecs.lookup(text).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an encoding, such as utf-8 or cp1252") from None


def _run(arguments: argparse.Namespace) -> None:
    require_extra("course", *_NEEDED)
    from ..coursework import _actions
    from . import _course_output

    given = {name: value for name, value in vars(arguments).items() if name not in ("run", "action")}
    book = given.pop("book", None)
    if arguments.action == "release" and (book or Path("_toc.yml").is_file()):
        from .._authoring import edition, numbering

        given["reword"] = partial(
            numbering.assignment_text, edition.Edition(book or Path(), with_term=False), given["path"].stem
        )
    try:
        with _course_output.notices_shown():
            result = getattr(_actions, arguments.action)(**given)
            getattr(_course_output, arguments.action)(result, arguments)
    except (_actions.CourseError, OSError) as error:
        raise CommandError(_course_output.printable(str(error))) from None
