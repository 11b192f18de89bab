"""Whether a Moodle worksheet is this assignment's. Participants are numbered afresh in each."""

from collections.abc import Collection, Mapping

from .._files.errors import CourseError
from .._store.assignment import Assignment
from .moodle import Worksheet


def require_own(assignment: Assignment, sheet: Worksheet, arrived: Collection[str] = ()) -> None:
    """``arrived`` holds the accounts in a download that came with the sheet."""
    if not sheet.groups and arrived:
        if sheet.by_account.keys().isdisjoint(arrived):
            raise _foreign(
                sheet, "no participant's number agrees with the files, or its Group column is gone"
            )
        return
    known = {account: key for account, key in assignment.accounts.items() if account.startswith("moodle:")}
    if _agrees(sheet, known):
        return
    if known and (not arrived or sheet.listed & set(known.values())):  # else it may be a second section's
        raise _foreign(sheet, f"the participants' numbers are not those of {assignment.name}")
    for other in assignment.course.ledger.assignments():
        if other != assignment.name and _agrees(sheet, Assignment(assignment.course, other).accounts):
            raise _foreign(sheet, f"the participants' numbers are those of {other}")


def _agrees(sheet: Worksheet, known: Mapping[str, str]) -> bool:
    """Most must, since a file may once have been matched wrongly, by its name alone."""
    theirs = sheet.accounts
    same = [theirs.get(account, key) == key for account, key in known.items() if account in sheet.by_account]
    return 2 * sum(same) > len(same)


def _foreign(sheet: Worksheet, why: str) -> CourseError:
    return CourseError(f"{sheet.table.path} is another assignment's worksheet: {why}.")
