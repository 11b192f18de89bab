"""What goes into the processes that run a notebook, what comes out, and the score made of it."""

from dataclasses import dataclass, field
from typing import Literal

DISK_FULL = "DiskFull"
IN_PLACE = "in place"  # counts among a test's methods: a function changes the data that it was given
WORK = "work"  # the folder in which cells run, inside the one that their process owns


@dataclass(frozen=True)
class Step:
    """A cell to run. Its role says where:

    own     the student's, in their process
    given   the master's set-up, in both
    test    in the examiner's
    answer  nowhere: it is the solution, which shows what the student is asked to set
    model   in the examiner's, with variables of its own. Those in ``carry`` then replace the student's
    id      nowhere: its source is the id for the model steps that follow

    The variables in ``show`` are reported. A test is told what it met in the master's own solution: the
    set-up's variables that become ``theirs``, and the ``methods`` that it calls. None allows any.
    """

    name: str
    source: str
    role: Literal["own", "given", "test", "answer", "model", "id"] = "own"
    carry: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    theirs: tuple[str, ...] = ()
    methods: tuple[str, ...] | None = None

    @property
    def own(self) -> bool:
        return self.role == "own"


@dataclass(frozen=True)
class Outcome:
    error: str | None = None
    subject: str = ""  # the name that was undefined, or the file that was absent
    value: float | None = None
    numeric: bool = False
    missed: dict[str, list[str]] = field(default_factory=dict)  # each case's error and subject, if it raised
    borrowed: bool = False
    student_id: str = ""
    shown: dict[str, str] = field(default_factory=dict)
    printed: str = ""
    altered: list[str] = field(default_factory=list)  # the set-up's variables, of those that a test reads
    methods: list[str] = field(default_factory=list)  # of the student's objects, that a test asked for

    @property
    def errors(self) -> list[tuple[str, str]]:
        """The kind and subject of whatever the cell or its cases raised."""
        cases = [(raised[0], raised[1]) for raised in self.missed.values() if raised]
        return [(self.error, self.subject), *cases] if self.error else cases


Run = list[tuple[Step, Outcome]]

# Statuses whose marks are worked out, and wait for the instructor's word.
ACCEPTABLE = ("mismatch", "library", "file", "misplaced", "altered")


@dataclass
class Score:
    """``marks`` holds None for a written answer that awaits a reader. Only markers see ``values``."""

    status: str
    note: str = ""
    marks: dict[str, float | None] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)
    drawn_for: str = ""  # the id that drew the notebook's data
