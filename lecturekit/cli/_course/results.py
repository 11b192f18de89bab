"""What comes out: reports, feedback, marks and an autograder."""

from argparse import Namespace
from pathlib import Path

from ...coursework import _actions
from .arguments import ASSIGNMENT, SHARED, Command, positive
from .speech import counted, say, say_list, say_statuses


def register(command: Command) -> None:
    command(report, "show the statuses, and the questions that the class got wrong", *ASSIGNMENT)

    writing = *ASSIGNMENT, "--encoding", "--force"
    add = command(feedback, "write a feedback page for each student", *writing).add_argument
    add("--zip", type=Path, metavar="FILE", help="also write one upload for Canvas or Moodle")
    add("--sheet", type=Path, help="the Moodle worksheet or Canvas gradebook, to address it")

    about = "write the marks as a table, or as a sheet for Canvas or Moodle to import"
    add = command(export, about, *writing).add_argument
    add("output", type=Path, help="the CSV file to write")
    add("--sheet", type=Path, help="the Canvas gradebook or Moodle worksheet to fill in")
    add("--column", metavar="HEADING", help="the sheet's column for the marks")
    add(
        "--comments",
        nargs="?",
        const="Feedback comments",
        metavar="HEADING",
        help="also fill in Moodle's column of comments",
    )

    add = command(totals, "combine the assignments into one percentage", "--course", "--force").add_argument
    add("output", type=Path, help="the .csv or .xlsx file to write")
    add(
        "--weights",
        nargs="+",
        type=_weight,
        default=[],
        metavar="NAME=W",
        help="the assignments that count (default: all, equally)",
    )
    add("--drop-lowest", type=int, default=0, metavar="N", help="leave out each student's N worst")
    add("--missing-as-zero", action="store_true", help="count work that never came as zero")

    about = "write an autograder for Gradescope"
    add = command(gradescope, about, *ASSIGNMENT, "--timeout", "--force").add_argument
    add("output", type=Path, help="the zip to write")
    add("--memory", **SHARED["--memory"]).default = 600  # to fit Gradescope's default container
    add(
        "--visibility",
        choices=["visible", "after_due_date", "after_published", "hidden"],
        default="after_published",
        help="when students see their marks (default: %(default)s)",
    )
    add("--install", nargs="+", default=[], metavar="PACKAGE", help="further libraries")


def report(given: Namespace) -> None:
    summary = _actions.report(given.course, given.assignment)
    say_statuses(summary)
    if summary.questions:
        say("", "Mean mark by question, hardest first:")
    for each in summary.questions:
        question = f"{each.question.id}  {each.question.title}"
        say(f"{each.share:4.0%}  {question} (full marks: {each.full} of {each.marked})")
        say(*(f"{count:10} x {fault}" for fault, count in each.faults))


def feedback(given: Namespace) -> None:
    returned = _actions.feedback(
        given.course,
        given.assignment,
        archive=given.zip,
        sheet=given.sheet,
        encoding=given.encoding,
        force=given.force,
    )
    say(f"Wrote a page for each student in {returned.pages}")
    say_list("These lost points that no comment explains:", returned.unexplained)
    if upload := returned.upload:
        say(f"Wrote {given.zip}, with {counted(len(upload.files), 'page')}, for {upload.system}.")
        if upload.system == "Moodle":
            say("Upload the marks first: after this, Moodle skips the marks in any older worksheet.")
        if upload.shared:
            say(f"Given a group's page, with nothing personal: {', '.join(upload.shared)}.")
        say_list("Left out:", (f"{student}: {why}" for student, why in upload.left_out.items()))


def export(given: Namespace) -> None:
    notes = _actions.export(
        given.course,
        given.assignment,
        given.output,
        sheet=given.sheet,
        column=given.column,
        comments=given.comments,
        encoding=given.encoding,
        force=given.force,
    )
    say(f"Wrote {given.output}", *notes)


def totals(given: Namespace) -> None:
    terms = _actions.totals(
        given.course,
        given.output,
        weights=given.weights,
        drop_lowest=given.drop_lowest,
        missing_as_zero=given.missing_as_zero,
        force=given.force,
    )
    open_cases = [f"{term.student.id}: {term.note}" for term in terms if term.total is None]
    say(f"Wrote {given.output}, with a total for {len(terms) - len(open_cases)} of {len(terms)} students.")
    say_list("No total yet:", open_cases)
    if not given.missing_as_zero and any("(missing)" in case for case in open_cases):
        say("To count work that never came as zero, add --missing-as-zero.")
    if any("(not " in case for case in open_cases):
        say("Collect that work with `grade` once it is due, or name the other assignments with --weights.")


def gradescope(given: Namespace) -> None:
    unknown = _actions.gradescope(
        given.course,
        given.assignment,
        given.output,
        timeout=given.timeout,
        memory=given.memory,
        visibility=given.visibility,
        install=given.install,
        force=given.force,
    )
    say(f"Wrote {given.output}. It holds the solutions, so give it to Gradescope alone.")
    if unknown:
        say(f"With no email on the roster, these will go by the id that they type: {', '.join(unknown)}.")


def _weight(text: str) -> tuple[str, float]:
    name, equals, weight = text.rpartition("=")
    return (name, positive(weight)) if equals else (text, 1.0)
