"""A class's feedback in one zip, named as the LMS expects. What could go astray is left out."""

from dataclasses import dataclass, field

from .._files.disk import zipped
from .._files.errors import CourseError
from .._lms import canvas, moodle
from .._lms.sheet import Entry, Sheet
from .._marks.standing import Standing, standings
from .._store.assignment import Assignment
from .feedback import as_notebook, as_page


@dataclass
class Upload:
    system: str
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # the reason, by student id


def feedback_upload(assignment: Assignment, sheet: Sheet | None) -> Upload:
    everyone = standings(assignment)
    if isinstance(sheet, moodle.Worksheet):
        return _for_moodle(assignment, everyone, sheet)
    if not any(canvas.attachment(file.name) for standing in everyone for file in standing.files):
        raise CourseError(
            "No submission has a name from Canvas. For Moodle, give the grading worksheet with --sheet."
        )
    upload = Upload("Canvas")
    for standing in everyone:
        file = next(filter(None, (canvas.attachment(file.name) for file in standing.files)), None)
        if file is None:
            upload.left_out[standing.student.id] = "Canvas can only answer a file that it sent"
        elif not file.file.lower().endswith((".ipynb", ".zip")):
            upload.left_out[standing.student.id] = (
                "Canvas would show it under the name of a file of another kind"
            )
        elif not _is_their_account(standing, file, sheet):
            upload.left_out[standing.student.id] = (
                "nothing shows that the Canvas account is theirs. Give --sheet"
            )
        else:
            # Canvas shows it under the name of the student's own file, so it must be of the same kind.
            notebook = as_notebook(standing)
            is_zip = file.file.lower().endswith(".zip")
            upload.files[file.file] = zipped({"feedback.ipynb": notebook}) if is_zip else notebook
    return upload


def _is_their_account(standing: Standing, file: canvas.Attachment, sheet: Sheet | None) -> bool:
    """The id inside a notebook may be a friend's, and so proves nothing."""
    student, roster = standing.student, standing.assignment.course.roster
    if sheet and (entry := sheet.by_account.get(f"canvas:{file.user}")):
        return entry.student == student
    if student.canvas_id:
        return student.canvas_id == file.user
    return roster.named(file.name) == [student]


def _for_moodle(assignment: Assignment, everyone: list[Standing], sheet: moodle.Worksheet) -> Upload:
    accounts = {account: key for account, key in assignment.accounts.items() if account.startswith("moodle:")}
    if accounts and not accounts.keys() & sheet.by_account.keys():
        raise CourseError(
            f"{sheet.table.path} is another assignment's worksheet: no participant's number agrees."
        )
    rows: dict[str, list[Entry]] = {}
    for entry in sheet.entries:
        if entry.student:
            rows.setdefault(entry.student.key, []).append(entry)
    upload = Upload("Moodle")
    for standing in everyone:
        key, theirs = standing.student.key, rows.get(standing.student.key, [])
        if len(theirs) != 1:
            upload.left_out[standing.student.id] = "no one row of the worksheet is theirs"
        elif accounts.get(theirs[0].account, key) != key:
            upload.left_out[standing.student.id] = "their row's files were taken for another student's"
        else:
            upload.files[moodle.feedback_name(theirs[0])] = as_page(standing)
    return upload
