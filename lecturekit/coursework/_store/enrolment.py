"""Changes to the roster, none of which may give one person's marks to another."""

from dataclasses import replace
from itertools import count

from .._files.errors import CourseError
from .._identity import id_key, words
from .register import Register
from .roster import Roster, Student, alike

_DETAILS = ("name", "email", "canvas_id")


def enrol(course: Register, newer: Roster) -> list[str]:
    """Add students and update details, and return what deserves a look. Nobody is removed."""
    roster, notes = course.roster, []
    for student in newer:
        known = roster.get(f"#{student.id}") or roster.get(student.id)  # as Brightspace's ids were once read
        holders = [*filter(None, [known]), *roster.once_called(student.id)]
        if same := next((holder for holder in holders if _same_person(holder, student)), None):
            details = {name: value for name in _DETAILS if (value := getattr(student, name))}
            notes += [
                f"{same.id}: {getattr(same, name)} is now {value}"
                for name, value in details.items()
                if getattr(same, name) not in ("", value)
            ]
            spelling = student.id if id_key(student.id) == id_key(same.id) else same.id
            course.put_student(replace(same, id=spelling, **details))
            continue
        if known and known not in roster.once_called(student.id):
            raise CourseError(
                f"Nobody was enrolled, because {known.id} is {known.described}, and here is "
                f"{student.described}. If that is one person, record the change with `lecturekit course "
                "rename`. If it is two, use that to give the first another id."
            )
        _refuse_a_second_id(student, roster)
        notes += [f"{student.id} is new, and has the same name as {s.id}" for s in roster.named(student.name)]
        if roster.with_key(student.key):  # someone who has since been renamed
            keys = (f"{student.key} {number}" for number in count(2))
            student = replace(student, record=next(key for key in keys if not roster.with_key(key)))
        course.put_student(student)
    del course.roster
    return notes


def rename(
    course: Register, student: Student, new_id: str | None, name: str | None, email: str | None
) -> Student:
    """Change a student's details. Their work stays under the key that it has."""
    roster, new = course.roster, student
    if new_id is not None:
        if not id_key(new_id):
            raise CourseError("The new id is empty.")
        if any(id_key(other.id) == id_key(new_id) for other in roster if other != student):
            raise CourseError(
                f"{roster.require(new_id).described} has the id {new_id}. If that is the same person "
                "enrolled twice, `lecturekit course undo` the second enrolment first."
            )
        former = tuple(old for old in student.ids if id_key(old) != id_key(new_id))
        new = replace(new, id=new_id.strip(), record=student.key, former=former)
    if email and (other := roster.with_email(email)) not in (None, student):
        raise CourseError(f"{email} is the address of {other and other.id}.")
    new = replace(
        new,
        name=new.name if name is None else name.strip(),
        email=new.email if email is None else email.strip(),
    )
    course.put_student(new)
    del course.roster
    return new


def _same_person(old: Student, new: Student) -> bool:
    if old.canvas_id and old.canvas_id == new.canvas_id:
        return True
    same_email = bool(old.email) and id_key(old.email) == id_key(new.email)
    if old.name and new.name:
        # An address that is made from the id passes on with it.
        telling = id_key(new.id) not in id_key(new.email) or bool(set(words(old.name)) & set(words(new.name)))
        return alike(old.name, new.name) or (same_email and telling)
    return same_email or not ((old.email and new.email) or (old.canvas_id and new.canvas_id))


def _refuse_a_second_id(student: Student, roster: Roster) -> None:
    padded = None if roster.get(student.id) else roster.find(student.id)
    if padded and padded.name == student.name:
        raise CourseError(
            f"{student.name} is enrolled as {padded.id}, not {student.id}. Check the leading zeros."
        )
    mailed = roster.with_email(student.email)
    namesake = mailed if mailed and alike(mailed.name, student.name) else None
    if same := roster.with_canvas_id(student.canvas_id) or namesake:
        raise CourseError(
            f"{student.name or student.id} is already enrolled as {same.id}, and here has the id "
            f"{student.id}. Choose the same column as before with --id-column or, if the id has changed, "
            f"run `lecturekit course rename {same.id} {student.id}`."
        )
