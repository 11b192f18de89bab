"""Setting up a course, and releasing its assignments."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...coursework import _actions
from .arguments import CHANGE, LIMITS, Command
from .speech import counted, say, say_list


def register(command: Command) -> None:
    reading = "--id-column", "--encoding", "--by"
    first = command(init, "set up a course folder from a roster", *reading)
    first.add_argument("folder", type=Path)
    first.add_argument(
        "--name", help="seeds the students' data, so include the year (default: the folder's name)"
    )
    for parser in (first, command(enrol, "add students from a newer roster", "--course", *reading)):
        parser.add_argument("roster", type=Path, help="a CSV or .xlsx file, such as an export from your LMS")

    add = command(rename, "change a student's id, name or email", "--course", "student", *CHANGE).add_argument
    add("new_id", nargs="?", metavar="NEW_ID")
    add("--name")
    add("--email")

    add = command(release, "write the student version of a master", "--course", *LIMITS, *CHANGE).add_argument
    add("master", type=Path, help="a notebook, or a rubric in Markdown")
    add(
        "--book",
        type=Path,
        metavar="DIR",
        help="the edition whose numbers it should use (default: here, if one)",
    )


def init(given: Namespace) -> None:
    made = _actions.init(
        given.folder,
        given.roster,
        name=given.name,
        id_column=given.id_column,
        encoding=given.encoding,
        by=given.by,
    )
    say(f"Set up {made.course!r} in {given.folder} with {counted(made.students, 'student')}.")
    say(f"Their ids are from the column {made.id_column!r}, such as {made.example}.")


def enrol(given: Namespace) -> None:
    now = _actions.enrol(
        given.course, given.roster, id_column=given.id_column, encoding=given.encoding, by=given.by
    )
    say(f"Added {counted(now.added, 'student')}, making {now.students}.")
    say_list("To check:", now.notes)


def rename(given: Namespace) -> None:
    now = _actions.rename(
        given.course,
        given.student,
        given.new_id,
        name=given.name,
        email=given.email,
        reason=given.reason,
        by=given.by,
    )
    say(f"{given.student} is now {now.described}, with the id {now.id}, and keeps their work and marks.")


def release(given: Namespace) -> None:
    reword: Callable[[str], str] = str
    if given.book or Path("_toc.yml").is_file():
        from ..._authoring import edition, numbering

        book = edition.Edition(given.book or Path(), with_term=False)
        reword = partial(numbering.assignment_text, book, given.master.stem)
    released = _actions.release(
        given.course,
        given.master,
        reword=reword,
        timeout=given.timeout,
        memory=given.memory,
        reason=given.reason,
        by=given.by,
    )
    master, files = released.master, " with ".join(map(str, released.paths))
    say(f"Released {master.name}, worth {master.points:g} points. Hand out {files}")
    if released.regrade and not master.takes_files:
        say(f"To bring the marks up to date, run `lecturekit course grade {master.name}`.")
