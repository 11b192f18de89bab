"""Marks from the tests, and marks by hand."""

from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from ...coursework import _actions
from .._errors import CommandError
from .arguments import ASSIGNMENT, CHANGE, LIMITS, Command, moment
from .speech import counted, say, say_list, say_statuses


def register(command: Command) -> None:
    running = *ASSIGNMENT, *LIMITS, "--jobs"
    about = "collect submissions and grade whatever is waiting"
    add = command(grade, about, *running, "--no-isolation", "--encoding", "--by").add_argument
    add("source", nargs="?", type=Path, help="a folder, a Canvas or Moodle zip, or one file")
    add("--sheet", type=Path, help="the Canvas gradebook or Moodle worksheet, to match the files")
    add("--student", metavar="ID", help="take the source as this student's submission")
    add(
        "--due",
        type=lambda text: moment(text).astimezone(),
        metavar="TIME",
        help="in a folder, files changed after this are late",
    )
    add(
        "--file-times",
        action="store_true",
        help="in a folder, take each file's date as its time of submission",
    )
    add("--again", action="store_true", help="rerun submissions that already have a result")

    add = command(answers, "write the written answers out, to be marked", *running, "--force").add_argument
    add("output", type=Path, help="an .html marking page, or a .csv or .xlsx sheet")
    add("--markers", nargs="+", default=[], metavar="NAME", help="write one file for each")
    add(
        "--split",
        choices=["student", "question"],
        default="student",
        help="how markers share the work (default: %(default)s)",
    )
    add("--questions", nargs="+", default=[], metavar="ID", help="only these questions")
    add("--unmarked", action="store_true", help="only answers that still need a mark")
    add("--anonymous", action="store_true", help="show aliases in place of ids and names")

    add = command(marks, "read marks and comments back", *ASSIGNMENT, "--encoding", *CHANGE).add_argument
    add("sheets", nargs="+", metavar="sheet", type=Path, help="or the file that a page saved")
    add("--overwrite", action="store_true", help="settle each conflict in the sheet's favour")

    about = "list who has each comment, or change one for them all"
    add = command(comments, about, *ASSIGNMENT, *CHANGE).add_argument
    add("words", nargs="?", default="", help="only the comments that hold these words")
    add("--question", metavar="ID", help="only this question's")
    add("--cost", type=float, metavar="POINTS", help="what it now takes off")
    add("--text", help="what it now says")

    one = *ASSIGNMENT, "student", *CHANGE
    add = command(mark, "enter, override or withdraw one mark", *one).add_argument
    add("question")
    add("points", type=_points, help="a number, or 'clear' to withdraw a mark given by hand")
    add("--comment", metavar="TEXT", help="for the student's feedback")

    command(accept, "let a submission that is held for review count as it stands", *one)


def grade(given: Namespace) -> None:
    graded = _actions.grade(
        given.course,
        given.assignment,
        given.source,
        sheet=given.sheet,
        encoding=given.encoding,
        student=given.student,
        due=given.due,
        file_times=given.file_times,
        again=given.again,
        timeout=given.timeout,
        memory=given.memory,
        jobs=given.jobs,
        no_isolation=given.no_isolation,
        by=given.by,
    )
    say(*graded.notes)
    if graded.ran is not None:
        say(f"Ran {counted(graded.ran, 'submission')}.")
    say_statuses(graded.summary)
    say_list("Like the master, which changes no mark. See `lecturekit course similar`:", graded.echoes)


def answers(given: Namespace) -> None:
    written = _actions.answers(
        given.course,
        given.assignment,
        given.output,
        markers=given.markers,
        split=given.split,
        questions=given.questions,
        anonymous=given.anonymous,
        unmarked=given.unmarked,
        force=given.force,
        timeout=given.timeout,
        memory=given.memory,
        jobs=given.jobs,
    )
    say(*(f"Wrote {path}, with {counted(count, 'answer')}." for path, count in written.items()))
    if given.output.suffix.lower() in (".html", ".htm"):
        folders = (path.with_name(f"{path.stem}_files") for path in written)
        say(*(f"Send {folder} with its page." for folder in folders if folder.is_dir()))
        say("Mark in a browser, then read the file that the page saves with `lecturekit course marks`.")
    else:
        say("Fill in the mark and comment columns, then read them back with `lecturekit course marks`.")


def marks(given: Namespace) -> None:
    read = _actions.marks(
        given.course,
        given.assignment,
        given.sheets,
        overwrite=given.overwrite,
        encoding=given.encoding,
        reason=given.reason,
        by=given.by,
    )
    for path, imported in read.items():
        say_list("Comments edited, for everyone who has them:", imported.comments)
        say_list("Edits not applied. To make one, use `lecturekit course comments`:", imported.forestalled)
        if imported.superseded:
            say(f"Entered 0 marks from {path}: a later save from the same page has been read.")
            continue
        unchanged = f" {counted(imported.unchanged, 'row')} had nothing new." if imported.unchanged else ""
        say(f"Entered {counted(imported.entered, 'mark')} from {path}.{unchanged}")
        say_list("Changed:", imported.replaced)
        say_list("Held for review:", imported.held)
        say_list("Conflicts, which were not applied:", imported.conflicts)
    if conflicts := sum(len(imported.conflicts) for imported in read.values()):
        raise CommandError(
            f"{counted(conflicts, 'mark')} in conflict: those already entered stand. To change one, use "
            "`lecturekit course mark`. To let a sheet win them all, read it alone with --overwrite."
        )


def comments(given: Namespace) -> None:
    found = _actions.comments(
        given.course,
        given.assignment,
        given.words,
        question=given.question,
        cost=given.cost,
        text=given.text,
        reason=given.reason,
        by=given.by,
    )
    say(*found.reached)
    for each in found.listed:
        say(f"{each.question}  {each.line}", f"{len(each.students):6}  {', '.join(each.students)}".rstrip())
    if not found.listed and not found.reached:
        say("There is no such comment.")


def mark(given: Namespace) -> None:
    marked = _actions.mark(
        given.course,
        given.assignment,
        given.student,
        given.question,
        given.points,
        comment=given.comment,
        reason=given.reason,
        by=given.by,
    )
    points = "no mark" if marked.points is None else f"{marked.points:g}"
    say(f"{marked.student} has {points} for {marked.question}.")
    if marked.unexplained:
        say("That overrides a test, and the export will say that no reason was given. Add one with --reason.")
    say_list("Still to review:", marked.warnings)


def accept(given: Namespace) -> None:
    before = _actions.accept(given.course, given.assignment, given.student, reason=given.reason, by=given.by)
    if before.files or before.doubts:
        say(f"The submission of {given.student} now counts.")
        say_list("That is although:", before.warnings)
    else:
        say(f"Recorded that {given.student} sent nothing, which `totals --missing-as-zero` counts as zero.")


def _points(text: str) -> float | None:
    try:
        return None if text == "clear" else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a number nor 'clear'") from None
