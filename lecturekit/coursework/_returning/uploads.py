"""A class's feedback in one zip, named as the LMS expects. What could go astray is left out."""

from dataclasses import dataclass, field

from .._files.disk import zipped
from .._files.errors import CourseError
from .._identity import squash
from .._lms import canvas, moodle
from .._lms.sheet import Entry, Sheet
from .._lms.worksheets import require_own
from .._marks.standing import Standing, standings
from .._store.assignment import Assignment
from .._store.roster import alike
from .feedback import as_notebook, as_page, compose, compose_for_group


@dataclass
class Upload:
    system: str
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # the reason, by student id
    shared: list[str] = field(default_factory=list)  # the ids of those who get a group's page


def feedback_upload(assignment: Assignment, sheet: Sheet | None) -> Upload:
    everyone = standings(assignment)
    if isinstance(sheet, moodle.Worksheet):
        require_own(assignment, sheet)
        return (_for_moodle_groups if sheet.groups else _for_moodle)(assignment, everyone, sheet)
    if not any(canvas.attachment(file.name) for standing in everyone for file in standing.files):
        raise CourseError(
            "No submission has a name from Canvas. For Moodle, give the grading worksheet with --sheet."
        )
    upload = Upload("Canvas")
    for standing in everyone:
        sent = filter(None, (canvas.attachment(file.name) for file in standing.files))
        file = min(sent, key=lambda file: not file.file.lower().endswith((".ipynb", ".zip")), default=None)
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
            feedback = compose(standing)
            if not _is_named_after(standing, file, sheet):
                feedback = compose_for_group("", [standing])
                upload.shared.append(standing.student.id)
            # Canvas shows it under the name of the student's own file, so it must be of the same kind.
            notebook = as_notebook(assignment, feedback)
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


def _is_named_after(standing: Standing, file: canvas.Attachment, sheet: Sheet | None) -> bool:
    """Canvas names a group's file after the group, and shares the comments on it."""
    entry = sheet.by_account.get(f"canvas:{file.user}") if sheet else None
    names = standing.student.name, entry.name if entry else ""
    return any(alike(file.name, name) for name in names if name)


def _for_moodle_groups(assignment: Assignment, everyone: list[Standing], sheet: moodle.Worksheet) -> Upload:
    """The number must be the group's, which only the download shows."""
    upload, by_key, reached = Upload("Moodle"), {s.student.key: s for s in everyone}, set[str]()
    for name, entries in sheet.groups.items():
        members = [by_key[entry.student.key] for entry in entries if entry.student]
        folders = {moodle.folder(s.files[0].name) if s.files else None for s in members}
        folder = folders.pop() if len(folders) == 1 else None
        same_work = len({s.delivery.submission for s in members}) == 1
        if folder and same_work and squash(folder.name) == name and folder.number.strip("0"):
            page = as_page(assignment, compose_for_group(entries[0].group, members))
            upload.files[moodle.feedback_name(folder)] = page
            reached |= {s.student.id for s in members}
    for student in assignment.course.roster:
        if student.id in reached:
            upload.shared.append(student.id)
        else:
            upload.left_out[student.id] = "their group has no one submission from Moodle to give its number"
    return upload


def _for_moodle(assignment: Assignment, everyone: list[Standing], sheet: moodle.Worksheet) -> Upload:
    accounts = {account: key for account, key in assignment.accounts.items() if account.startswith("moodle:")}
    strays = any(moodle.folder(file.name) for file in assignment.unmatched.values())
    if any(file.team for s in everyone for file in s.files) or (strays and not accounts):
        raise CourseError(
            f"The work came from groups, or was not matched, and {sheet.table.path} has no Group column. "
            "Its numbers could reach other students. Download the worksheet again."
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
            folder = moodle.Folder(theirs[0].name, theirs[0].account.removeprefix("moodle:"))
            upload.files[moodle.feedback_name(folder)] = as_page(assignment, compose(standing))
    return upload
