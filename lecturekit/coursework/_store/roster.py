"""Who is on the course."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from .._files.errors import CourseError
from .._identity import id_key, squash, words


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    canvas_id: str = ""
    record: str = ""  # the ledger's key for them, where that is not their id
    former: tuple[str, ...] = ()  # their earlier ids

    @classmethod
    def load(cls, stored: Any) -> Self:
        return cls(**stored | {"former": tuple(stored.get("former", ()))})

    @cached_property
    def key(self) -> str:
        return self.record or id_key(self.id)

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.former

    @property
    def described(self) -> str:
        return " ".join(filter(None, [self.name, self.email and f"<{self.email}>"])) or self.id


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self._students = {student.key: student for student in students}

    def __iter__(self) -> Iterator[Student]:
        return iter(self._students.values())

    def __len__(self) -> int:
        return len(self._students)

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Student]]:
        index = defaultdict(list)
        for student in self:
            keys = [("name", spelling) for spelling in spellings(student.name)]
            keys += [("email", id_key(student.email)), ("canvas", student.canvas_id)]
            keys += [("id", own := id_key(student.id)), *(("former", id_key(old)) for old in student.former)]
            keys += [("number", own.lstrip("0"))] if own.isdigit() else []
            for key in keys:
                if key[1]:
                    index[key].append(student)
        return dict(index)

    @cached_property
    def has_names(self) -> bool:
        return any(student.name for student in self)

    def _only(self, kind: str, text: str) -> Student | None:
        found = self._index.get((kind, text), [])
        return found[0] if len(found) == 1 else None

    def get(self, student_id: str) -> Student | None:
        """Whoever has this id or, if nobody does, once had it."""
        return self._only("id", key := id_key(student_id)) or self._only("former", key)

    def once_called(self, student_id: str) -> list[Student]:
        return self._index.get(("former", id_key(student_id)), [])

    def with_key(self, key: str) -> Student | None:
        return self._students.get(key)

    def find(self, student_id: str) -> Student | None:
        """Like ``get``, but also for an id whose leading zeros a spreadsheet has removed."""
        return self.get(student_id) or self._only("number", id_key(student_id).lstrip("0"))

    def require(self, student_id: str) -> Student:
        if student := self.get(student_id):
            return student
        raise CourseError(f"No student on the roster has the id {student_id!r}.")

    def with_email(self, email: str) -> Student | None:
        return self._only("email", id_key(email))

    def with_canvas_id(self, number: str) -> Student | None:
        return self._only("canvas", number)

    def named(self, name: str) -> list[Student]:
        """Everyone with this name, whichever part comes first, and with or without spaces."""
        return self._index.get(("name", squash(name)), [])


def alike(shown: str, full: str) -> bool:
    """Whether two names are one, allowing that it may be shortened, reordered or lose its punctuation."""
    ours, theirs = set(words(shown)), set(words(full))
    return ours <= theirs or theirs <= ours or sorted(squash(shown)) == sorted(squash(full))


def spellings(name: str) -> set[str]:
    parts = words(name)
    return {"".join(parts[i:] + parts[:i]) for i in range(len(parts))}
