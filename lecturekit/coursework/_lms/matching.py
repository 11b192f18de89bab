"""Work out whose a downloaded file is."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .._files.tables import read_table
from .._identity import id_key, squash, words
from .._store.roster import Roster, Student, alike
from . import canvas, moodle
from .sheet import Sheet, Timing


@dataclass(frozen=True)
class Match:
    """A file's owner, or its group. If there is none, ``why`` may say more."""

    students: list[Student] = field(default_factory=list)
    account: str = ""
    timing: Timing = field(default_factory=Timing)
    why: str = ""
    own_timing: dict[str, Timing] = field(default_factory=dict)  # one member may have more time than the rest


def read_sheet(path: Path, roster: Roster, encoding: str | None = None) -> Sheet:
    # Moodle translates its headings, so its header is known only by its width.
    wanted = "the columns of a Canvas gradebook or Moodle worksheet"
    table = read_table(path, lambda cells: sum(map(bool, cells)) >= 3, wanted, encoding)
    return canvas.Gradebook(table, roster) if canvas.is_gradebook(table) else moodle.Worksheet(table, roster)


def match(path: str, declared: str, roster: Roster, sheet: Sheet | None) -> Match:
    """Trust the LMS first, then the file's name, and last the id ``declared`` inside the notebook."""
    claimed = roster.get(declared)
    if folder := moodle.folder(path):
        return _from_moodle(folder, claimed, roster, sheet if isinstance(sheet, moodle.Worksheet) else None)
    if attachment := canvas.attachment(path):
        return _from_canvas(attachment, path, claimed, roster, sheet)
    return Match(_one(_from_plain_name(path, roster, claimed)))


def _one(student: Student | None) -> list[Student]:
    return [student] if student else []


def _among(named: list[Student], claimed: Student | None) -> Student | None:
    return named[0] if len(named) == 1 else claimed if claimed in named else None


def _from_moodle(
    folder: moodle.Folder, claimed: Student | None, roster: Roster, sheet: moodle.Worksheet | None
) -> Match:
    account, name = f"moodle:{folder.number}", squash(folder.name)
    if sheet and sheet.groups:
        members = sheet.groups.get(name, [])
        students = [entry.student for entry in members if entry.student]
        if not students:
            return Match(why=f"the worksheet has no enrolled student in a group called {folder.name!r}")
        return Match(students, own_timing={e.student.key: e.timing for e in members if e.student})

    entry = sheet.by_account.get(account) if sheet else None
    anonymous = name in moodle.ANONYMOUS or bool(sheet and name == sheet.label)
    listed = entry and (entry.name or (entry.student and entry.student.name))
    if listed and not anonymous and not alike(folder.name, listed):
        return Match(
            why=f"participant {folder.number} is {listed}, not {folder.name}. If that is a group, "
            "give a worksheet with a Group column"
        )
    # Someone with another row of the sheet is a namesake, not the sender.
    named = [s for s in roster.named(name) if not (sheet and entry and s.key in sheet.listed)]
    student = (entry and entry.student) or _among(named, claimed)
    if student is None and folder.number and (anonymous or not roster.has_names):
        student = claimed
    if student is None and not roster.named(name) and not entry and claimed == roster.get(folder.name):
        student = claimed  # a site that shows ids in place of names
    why = "" if student or sheet else "no one student has that name. For namesakes or groups, give --sheet"
    return Match(_one(student), account, entry.timing if entry else Timing(), why)


def _from_canvas(
    file: canvas.Attachment, path: str, claimed: Student | None, roster: Roster, sheet: Sheet | None
) -> Match:
    account, timing = f"canvas:{file.user}", Timing(file.late)
    if not file.user:
        return Match(_one(claimed), timing=timing)
    entry = sheet.by_account.get(account) if sheet else None
    # Someone with another account, or another row of the sheet, is a namesake.
    named = [
        s for s in roster.named(file.name) if not (s.canvas_id or (sheet and entry and s.key in sheet.listed))
    ]
    student = (entry and entry.student) or roster.with_canvas_id(file.user) or _among(named, claimed)
    if student is None and not roster.has_names:
        student = claimed
    if student or entry or roster.named(file.name):
        return Match(_one(student), account, timing)

    # A name such as ann_20417_3_regression.ipynb only looks like Canvas's.
    plain = _from_plain_name(path, roster, None)
    if plain and not file.late and (plain in (claimed, roster.get(file.name)) or "_" in file.name):
        return Match([plain])
    if claimed and not claimed.canvas_id and plain in (None, claimed) and ("_" in file.name or plain):
        return Match([claimed], account, timing)  # an address in place of a name, as in ann_leexorg
    return Match(timing=timing)


def _from_plain_name(path: str, roster: Roster, claimed: Student | None) -> Student | None:
    parts = [part.removesuffix(".ipynb").removesuffix(".zip") for part in path.split("/")]
    parts += [Path(path).stem]
    whole = {student for part in parts for student in [roster.get(part), *roster.named(part)] if student}
    # An id may span words. A short number is more likely the assignment's, or a copy's, than a student's.
    pieces = re.findall(r"[^\W_]+|.", "/".join(map(id_key, path.split())))
    keys = {key for key in _runs(pieces, 15) if len(key) > 3 or not key.isdigit()}
    inside = {student for key in keys if (student := roster.get(key))}
    inside |= {namesake for student in inside for namesake in roster.named(student.id)}  # it may be a name
    mentioned = {s for run in _runs(words(path), 5) for s in roster.named(run) if len(words(s.name)) > 1}
    named = whole or inside or mentioned
    return _among(list(named), claimed) if named else claimed


def _runs(pieces: list[str], longest: int) -> set[str]:
    return {
        "".join(pieces[start : start + size])
        for start in range(len(pieces))
        for size in range(1, longest + 1)
    }
