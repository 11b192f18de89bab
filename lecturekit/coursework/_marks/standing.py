"""Where each student stands on an assignment: a status, marks, and a total if one can be given."""

from dataclasses import dataclass
from functools import cached_property

from .._master.cells import Question
from .._master.comments import ceiling, cost, lines
from .._run.steps import ACCEPTABLE, Score
from .._store.assignment import Assignment
from .._store.records import Adjustment, Extension, HandMark
from .._store.roster import Student
from .deadlines import Lateness, lateness, shown


@dataclass(frozen=True)
class Concern:
    """Something that withholds the total until a person decides."""

    status: str
    note: str


class Standing:
    def __init__(self, assignment: Assignment, student: Student) -> None:
        self.assignment, self.student, self.questions = assignment, student, assignment.master.questions
        self.delivery = assignment.delivery(student.key)
        self.files = self.delivery.counting
        self.hand = assignment.hand_marks(student.key)
        self.accepted = assignment.accepted(student.key, self.delivery.submission)
        self.extension = assignment.extension(student.key)
        self.adjustments = list(assignment.adjustments(student.key).values())

    @cached_property
    def score(self) -> Score:
        if not self.files:
            return Score("missing")
        if self.files[0].problem:
            return Score("corrupt", "; ".join(f"{file.name}: {file.problem}" for file in self.files))
        if self.assignment.takes_files:
            return Score("graded", answers={question.id: "" for question in self.questions})
        if len(self.files) > 1:
            return Score("duplicate", "; ".join(file.name for file in self.files))
        if (result := self.assignment.result(self.student.key)) is None:
            return Score("waiting", "run `lecturekit course grade`")
        if result.score.status in ACCEPTABLE and result.score.status in self.accepted:
            result.score.status = "graded"
        return result.score

    @cached_property
    def entered(self) -> dict[str, float]:
        return {name: mark.points for name, mark in self.hand.items() if mark.points is not None}

    @cached_property
    def marks(self) -> dict[str, float | None]:
        return {q.id: self.entered.get(q.id, self.score.marks.get(q.id)) for q in self.questions}

    @cached_property
    def doubts(self) -> dict[str, str]:
        """Why each mark by hand may no longer be what its marker would give."""
        found = {q.id: self._doubt(q, self.hand[q.id]) for q in self.questions if q.id in self.entered}
        return {name: doubt for name, doubt in found.items() if doubt}

    def _doubt(self, question: Question, mark: HandMark) -> str:
        given = f"{question.id} was marked {mark.points:g} of {mark.maximum:g} by hand"
        automatic = self.score.marks.get(question.id)
        now = "" if question.written or automatic is None else f" (the test now gives {automatic:g})"
        if mark.maximum != question.points:
            return f"{given}, and is now worth {question.points:g}"
        if (mark.points or 0) > question.points:
            return f"{given}, which is more than it is worth"
        if mark.submission != self.delivery.submission:
            return f"{given}, and the work was then resubmitted{now}"
        if mark.test != question.test:
            return f"{given}, and its test was then changed{now}"
        if now and automatic != mark.automatic:
            return f"{given}, and was then regraded{now}"
        return ""

    @cached_property
    def unfair(self) -> list[str]:
        """Marks that a changed handout may have lowered, or that belie their comments, until accepted."""
        result = self.assignment.result(self.student.key)
        notes = [note for name, note in result.doubts.items() if name not in self.entered] if result else []
        notes += [
            f"{name} has {mark.points:g} of {mark.maximum:g}, but its comments cost {cost(mark.comment):g}"
            for name, mark in self.hand.items()
            if mark.costed and cost(mark.comment) and (mark.points or 0) > ceiling(mark.comment, mark.maximum)
        ]
        return [note for note in dict.fromkeys(notes) if note not in self.accepted]

    @property
    def unexplained(self) -> list[str]:
        """The questions on which a person took off points that neither a comment nor a test accounts for."""
        found = []
        for name, points in self.entered.items():
            mark, automatic = self.hand[name], self.score.marks.get(name)
            if points < mark.maximum and (automatic is None or points < automatic):
                explained = any(not cost(line) for line in lines(mark.comment))
                found += [] if explained or points >= ceiling(mark.comment, mark.maximum) else [name]
        return found

    @cached_property
    def lateness(self) -> Lateness:
        found = [lateness(file, self.assignment.deadline, self.extension) for file in self.files]
        worst = max(
            found, key=lambda late: (bool(late.label), late.share is None, late.share), default=Lateness()
        )
        if worst.share is None and "undated" in self.accepted:
            return Lateness(worst.label, 0.0, "no late penalty, by the instructor's decision")
        return worst

    @cached_property
    def concerns(self) -> list[Concern]:
        found = []
        if self.score.status != "graded" and len(self.entered) < len(self.questions):
            found.append(Concern(self.score.status, ""))
        found += [Concern("review", doubt) for doubt in [*self.doubts.values(), *self.unfair]]
        for file in (self.delivery.files[mark] for mark in self.delivery.ignored):
            kept = self.assignment.path(file).relative_to(self.assignment.course.folder).as_posix()
            found.append(Concern("review", f"{file.name} came later, but {file.problem} (kept as {kept})"))
        if any(file.draft for file in self.files) and "draft" not in self.accepted:
            found.append(Concern("draft", "Moodle has it as a draft, which was never submitted"))
        if None in self.marks.values():
            found.append(Concern("unmarked", ""))
        if self.lateness.share is None:
            found.append(Concern("undated", ""))
        return found

    @property
    def penalty(self) -> float:
        earned = sum(mark or 0.0 for mark in self.marks.values())
        return round(min((self.lateness.share or 0.0) * self.assignment.master.points, earned), 2)

    @property
    def adjustment(self) -> float:
        return float(sum(adjustment.points for adjustment in self.adjustments))

    @cached_property
    def total(self) -> float | None:
        """None unless every question has a mark, and no doubt hangs over any."""
        if self.concerns:
            return None
        return max(0.0, round(sum(m or 0.0 for m in self.marks.values()) - self.penalty + self.adjustment, 2))

    @property
    def state(self) -> str:
        return self.concerns[0].status if self.concerns else "graded"

    @property
    def status(self) -> str:
        return ", ".join(filter(None, [self.state, self.lateness.label]))

    @property
    def warnings(self) -> list[str]:
        unknown = self.lateness.share is None or (
            self.lateness.label != "late" and "undated" not in self.accepted
        )
        notes = [self.score.note, *(c.note for c in self.concerns), self.lateness.note if unknown else ""]
        return list(filter(None, notes))

    @property
    def to_review(self) -> list[str]:
        """The warnings, less one that the instructor has accepted. The export keeps that on record."""
        settled = self.score.status == "graded" and not set(self.accepted).isdisjoint(ACCEPTABLE)
        return [note for note in self.warnings if not (settled and note == self.score.note)]

    def decisions(self, *, for_staff: bool) -> list[str]:
        """The extension, the penalty and the adjustments. The student is told all but the reasons."""

        def why(decision: Extension | Adjustment) -> str:
            texts = [decision.reason if for_staff else "", decision.comment]
            return _because("; ".join(dict.fromkeys(filter(None, texts))))

        notes = []
        if self.extension:
            until = shown(self.extension.until, self.assignment.deadline)
            notes.append(f"extension until {until}{why(self.extension)}")
        notes += (
            [self.lateness.note] if self.lateness.note and self.lateness.note not in self.warnings else []
        )
        return notes + [f"adjusted by {a.points:+g}{why(a)}" for a in self.adjustments]

    @property
    def note(self) -> str:
        overrides = []
        for name in self.assignment.master.tests.keys() & self.entered.keys():
            automatic, reason = self.score.marks.get(name), self.hand[name].reason or "no reason given"
            was = "" if automatic is None else f" from {automatic:g}"
            overrides.append(f"{name} overridden{was} to {self.entered[name]:g}{_because(reason)}")
        return "; ".join([*self.warnings, *sorted(overrides), *self.decisions(for_staff=True)])


def _because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def standings(assignment: Assignment) -> list[Standing]:
    return [Standing(assignment, student) for student in assignment.course.roster]
