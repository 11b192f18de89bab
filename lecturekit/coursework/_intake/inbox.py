"""Keep a copy of every file received, and decide which of a student's files counts."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from .._files.disk import fingerprint, write_bytes
from .._files.errors import CourseError, notices
from .._lms import canvas, moodle
from .._lms.downloads import Download, downloads
from .._lms.matching import match
from .._lms.sheet import Sheet
from .._lms.worksheets import require_own
from .._run.submission import Submission
from .._store.assignment import Assignment
from .._store.records import Delivery, Received
from .._store.roster import Student


@dataclass
class Batch:
    """The files of one download, by student key. Those that are nobody's are under ""."""

    files: dict[str, list[Received]] = field(default_factory=lambda: defaultdict(list))
    accounts: dict[str, str] = field(default_factory=dict)
    redated: bool = False
    collected: str = ""  # when, if this is the class's work and not one student's


def unpack(
    assignment: Assignment,
    source: Path,
    *,
    sheet: Sheet | None = None,
    owner: Student | None = None,
    due: datetime | None = None,
    file_times: bool = False,
) -> Batch:
    """Copy the files of a folder, zip or notebook into the course, and find whose they are."""
    if assignment.course.folder.resolve().is_relative_to(source.resolve()):
        raise CourseError(f"{source} holds the course itself. Put the submissions in a folder of their own.")
    if (due or file_times) and source.suffix.lower() == ".zip":
        raise CourseError(
            "--due and --file-times need a folder: a zip's dates are not the times of submission."
        )
    batch, now = Batch(redated=due is not None), datetime.now(UTC).isoformat(timespec="seconds")
    for download in downloads(source, open_zips=not assignment.takes_files):
        file, declared = _keep(assignment, download)
        found = match(download.name, declared, assignment.course.roster, sheet)
        students = [owner] if owner else [assignment.sender(s, file.fingerprint) for s in found.students]
        keys = [student.key for student in students]
        file = replace(file, collected=now, chosen=owner is not None)
        file = replace(file, team=keys if len(keys) > 1 else [], why_unmatched="" if keys else found.why)
        for key in keys or [""]:
            theirs = replace(file, **asdict(found.own_timing.get(key, found.timing)))
            if download.modified and (due or file_times):
                theirs = _dated(theirs, download.modified, due)
            batch.files[key].append(theirs)
        if keys and found.account and not owner:
            batch.accounts[found.account] = keys[0]
    if not batch.files:
        raise CourseError(f"{source} holds no files.")
    folders = [f for files in batch.files.values() for file in files if (f := moodle.folder(file.name))]
    if isinstance(sheet, moodle.Worksheet):
        require_own(assignment, sheet, {f"moodle:{folder.number}" for folder in folders if folder.number})
        if sheet.groups and folders:  # whose own numbers are the groups'
            batch.accounts |= sheet.accounts
    elif folders:
        notices.warning(
            "Moodle's files do not say which are late or drafts. For that, give its worksheet with --sheet."
        )
    if assignment.takes_files:  # whose order must not look like a resubmission
        for files in batch.files.values():
            files.sort(key=lambda file: file.fingerprint)
    elif owner and len({file.fingerprint for file in batch.files[owner.key] if not file.problem}) > 1:
        raise CourseError(f"{source} holds several notebooks. With --student, name the one that counts.")
    if not owner and (source.is_dir() or source.suffix.lower() == ".zip"):
        batch.collected = now
    return batch


def _dated(file: Received, modified: datetime, due: datetime | None) -> Received:
    time = modified.isoformat(timespec="seconds")
    if due:
        return replace(file, time=time, late=bool(file.late) or modified > due)
    return replace(file, time=time, file_time=file.late is not None)


def _keep(assignment: Assignment, download: Download) -> tuple[Received, str]:
    file = Received(download.name, fingerprint(download.data or download.name.encode()), download.problem)
    path = assignment.path(file)
    if download.data and not (path.is_file() and path.read_bytes() == download.data):
        write_bytes(path, download.data, durable=True)
    if file.problem:
        return file, ""
    if assignment.takes_files:
        return replace(file, problem="" if download.data else "it is empty"), ""
    try:
        submission = Submission.read(download.data)
    except CourseError as error:
        return replace(file, problem=str(error)), ""
    problem = "" if assignment.frame.fits(submission) else "it is not a notebook of this assignment"
    return replace(file, problem=problem), submission.setting("STUDENT_ID") or ""


def receive(assignment: Assignment, batch: Batch) -> list[str]:
    """Enter a batch in the ledger. Return a line for each student whose work it replaced, or did not."""
    strays, notes = {file.fingerprint: file for file in assignment.unmatched.values()}, []
    for key, files in batch.files.items():
        if student := assignment.course.roster.with_key(key):
            delivery = assignment.delivery(key)
            before = delivery.counting
            note = _update(delivery, files, strays, redated=batch.redated)
            gone = [file.name for file in before if file.fingerprint not in delivery.current]
            if note and gone and assignment.takes_files:
                note = f"these no longer count: {', '.join(gone)}"
            notes += [f"{student.id}: {note}"] if note else []
            if any(not file.problem for file in files) and not assignment.takes_files:
                notes += [
                    f"{student.id}: {f.name} is no notebook, and was not run"
                    for f in files
                    if f.name.endswith(".py")
                ]
            assignment.put(key, "files", delivery)
    for account, key in batch.accounts.items():
        assignment.put("", "account", key, account)
    if batch.collected:
        assignment.put("", "collected", batch.collected)

    # Two students may send the same bytes, so only the name or the instructor shows that a stray is owned.
    owned = [file for s in assignment.course.roster for file in assignment.delivery(s.key).files.values()]
    owned += [file for key, files in batch.files.items() if key for file in files]
    names, chosen = {(f.fingerprint, f.name) for f in owned}, {f.fingerprint for f in owned if f.chosen}
    arrived = {f"{file.fingerprint} {file.name}": file for file in batch.files.get("", [])}
    for item, file in (arrived | assignment.unmatched).items():
        settled = file.fingerprint in chosen or (file.fingerprint, file.name) in names
        latest = replace(file, why_unmatched=arrived.get(item, file).why_unmatched)
        assignment.put("", "unmatched", None if settled else latest, item)
    return notes


def _update(delivery: Delivery, files: list[Received], strays: dict[str, Received], *, redated: bool) -> str:
    before, earlier, chosen = delivery.counting, delivery.submission, files[0].chosen
    arrived = {file.fingerprint: file for file in files}
    unseen = arrived.keys() - delivery.files.keys()
    usable = [mark for mark, file in arrived.items() if not file.problem]
    had_work = any(not file.problem for file in before)
    order = _order([arrived[mark] for mark in usable], before) if had_work else 0
    for mark, file in arrived.items():
        known = delivery.files.get(mark) or (strays.get(mark) if chosen else None)
        delivery.files[mark] = _merged(known, file, redated=redated) if known else file

    fresh = order > 0 or (order == 0 and bool(unseen.intersection(usable)))
    broken = not usable and any(".ipynb" in arrived[mark].name for mark in unseen)
    if chosen or (usable and (fresh or not had_work)) or (unseen and not usable and not had_work) or broken:
        delivery.current, delivery.ignored = usable or list(arrived), []
        return "a new file replaces their earlier work" if had_work and delivery.submission != earlier else ""
    # What comes later without a new notebook may be meant as the submission, so a person must look.
    delivery.ignored += [mark for mark in arrived if mark in unseen and mark not in usable and order >= 0]
    if usable and not set(usable) & set(delivery.current):
        return "this is an earlier notebook, and their later one still counts"
    return ""


def _order(new: list[Received], old: list[Received]) -> int:
    """1 if the LMS shows ``new`` to be the later, -1 if the earlier, and 0 if it does not show."""
    for clue in (_upload_number, _moodle_time):
        ours, theirs = (max(map(clue, files), default=0) for files in (new, old))
        if ours and theirs and ours != theirs:
            return 1 if ours > theirs else -1
    return 0


def _upload_number(file: Received) -> float:
    upload = canvas.attachment(file.name)
    return upload.number if upload and file.late is not None else 0


def _moodle_time(file: Received) -> float:
    """Only Moodle's times have no zone. A file's own date says little, since copying changes it."""
    time = datetime.fromisoformat(file.time) if file.time else None
    return time.replace(tzinfo=UTC).timestamp() if time and not time.tzinfo else 0


def _merged(old: Received, new: Received, *, redated: bool) -> Received:
    """The same file again. Work once on time stays so, and an LMS may withdraw its word that it was late."""
    from_lms = new.late is not None or new.draft or new.unclear
    same = replace(
        old,
        name=new.name if (from_lms and _order([new], [old]) >= 0) or not old.name else old.name,
        problem=new.problem,
        team=new.team or old.team,
        chosen=old.chosen or new.chosen,
        why_unmatched="",
    )
    if redated or (from_lms and (old.late is None or (old.late and new.late is False))):
        said = {
            name: getattr(new, name) for name in ("late", "time", "draft", "unclear", "delay", "file_time")
        }
        return replace(same, **said)
    if not old.time and (old.late in (None, new.late) or not from_lms):
        same = replace(same, time=new.time, file_time=new.file_time)
    return replace(same, delay=min(filter(None, [old.delay, new.delay]), default=[]) if old.late else [])
