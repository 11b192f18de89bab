"""The values that the ledger holds, as JSON. A field may be added, with a default, but never renamed."""

from dataclasses import dataclass, field
from typing import Any, Self

from .._run.steps import Score


@dataclass(frozen=True)
class Release:
    """The fingerprints of a master, its student version and its data files."""

    master: str
    handout: str
    version: str  # changes whenever the marks could
    points: dict[str, float]
    files: dict[str, str] = field(default_factory=dict)
    public: list[str] = field(default_factory=list)  # the files that students get
    takes_files: bool = False  # the master is a rubric, and nothing is run


@dataclass(frozen=True)
class Received:
    name: str
    fingerprint: str
    problem: str = ""
    late: bool | None = None  # None if nobody said
    time: str = ""  # of submission, with no zone if Moodle gave it
    collected: str = ""  # when it was first seen here, and so had certainly been submitted
    draft: bool = False
    unclear: str = ""  # a status in a language that is not understood
    team: list[str] = field(default_factory=list)
    chosen: bool = False  # given to this student by the instructor
    why_unmatched: str = ""
    delay: list[float] = field(
        default_factory=list
    )  # the least and most seconds late that the LMS's words mean
    file_time: bool = False  # the time is only the date of a file on which the LMS also gave its word


@dataclass
class Delivery:
    """Every file that a student sent, and the fingerprints of those that count or need a look."""

    files: dict[str, Received] = field(default_factory=dict)
    current: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, stored: Any) -> Self:
        if not stored:
            return cls()
        return cls(
            {k: Received(**v) for k, v in stored["files"].items()}, [*stored["current"]], [*stored["ignored"]]
        )

    @property
    def counting(self) -> list[Received]:
        return [self.files[mark] for mark in self.current]

    @property
    def submission(self) -> str:
        return "+".join(self.current)


@dataclass(frozen=True)
class Result:
    """The score of one file under one version of the master."""

    submission: str
    version: str
    score: Score
    doubts: dict[str, str] = field(default_factory=dict)  # why the master may be unfair to it, by question

    @classmethod
    def load(cls, stored: Any) -> Self:
        return cls(
            stored["submission"], stored["version"], Score(**stored["score"]), stored.get("doubts", {})
        )


@dataclass(frozen=True)
class HandMark:
    """A person's mark, with what they had before them. If any of that changes, the mark is in doubt."""

    points: float | None
    comment: str
    submission: str
    maximum: float
    test: str = ""  # the fingerprint of the test that it overrides
    automatic: float | None = None  # and what that gave
    reason: str = ""
    source: str = ""  # the sheet or page that it came from
    edited: float = 0  # when, by that page's clock
    costed: bool = False  # given since comments have had costs, and so bound to agree with them


@dataclass(frozen=True)
class Deadline:
    due: str
    zone: str
    penalty: float = 0  # per cent of the assignment's points
    per: str = "day"
    cap: float = 100


@dataclass(frozen=True)
class Extension:
    until: str
    reason: str = ""  # for staff, as is every reason
    comment: str = ""  # for the student


@dataclass(frozen=True)
class Adjustment:
    points: float
    reason: str
    comment: str

    @classmethod
    def load(cls, stored: Any) -> Self:
        return cls(**{"comment": stored["reason"]} | stored)  # format 2 asked for one text, for the student
