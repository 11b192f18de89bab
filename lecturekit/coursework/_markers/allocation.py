"""The written answers that there are to mark, shared out among markers, under aliases if asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .._files.disk import fingerprint
from .._files.errors import CourseError
from .._marks.hand_marks import question_named
from .._marks.standing import Standing, standings
from .._master.cells import Question
from .._store.assignment import Assignment
from .._store.ledger import Key
from .._store.roster import Student
from .masking import MASK, Mask, ordinary_words


def alias(assignment: Assignment, student: Student) -> str:
    """A name that differs between assignments, and that only the course folder can trace back."""
    return "anon-" + fingerprint(f"{assignment.course.secret} {assignment.name} {student.key}".encode())[:10]


@dataclass(frozen=True)
class Answer:
    standing: Standing
    question: Question
    mask: Mask | None

    @property
    def anonymous(self) -> bool:
        return self.mask is not None

    @property
    def label(self) -> str:
        student = self.standing.student
        return alias(self.standing.assignment, student) if self.anonymous else student.id

    @property
    def mark(self) -> float | None:
        """The mark to show. One in doubt is left out, so that entering it again is a decision."""
        standing = self.standing
        return None if self.question.id in standing.doubts else standing.entered.get(self.question.id)

    @property
    def comment(self) -> str:
        return self.masked(mark.comment) if (mark := self.standing.hand.get(self.question.id)) else ""

    @property
    def doubt(self) -> str:
        return self.standing.doubts.get(self.question.id, "")

    @property
    def version(self) -> int:
        return self.standing.assignment.mark_version(self.standing.student.key, self.question.id)

    @property
    def is_left(self) -> bool:
        return self.standing.marks[self.question.id] is None or bool(self.doubt)

    def masked(self, text: str) -> str:
        """``text``, less whatever names its author if the marking is anonymous."""
        return self.mask(text) if self.mask else text


class Masks:
    """Each student's mask, which also hides the rest of their group."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self._made = assignment, dict[Student, Mask]()

    @cached_property
    def _ordinary(self) -> set[str]:
        answers = ["\n".join(standing.score.answers.values()) for standing in standings(self.assignment)]
        return ordinary_words("\n".join(cell.source for cell in self.assignment.master.cells), answers)

    def of(self, student: Student) -> Mask:
        if student not in self._made:
            team = [key for file in self.assignment.delivery(student.key).counting for key in file.team]
            authors = [student, *filter(None, map(self.assignment.course.roster.with_key, team))]
            self._made[student] = Mask(authors, self._ordinary)
        return self._made[student]

    def restored(self, student: Student, question: Question, comment: str) -> str:
        """A comment that went out masked, as it should be stored."""
        if MASK not in comment:
            return comment
        history = self.assignment.course.ledger.history(
            Key(self.assignment.name, student.key, "mark", question.id)
        )
        earlier = [entry.value["comment"] for entry in reversed(history) if entry.value]
        same = (text for text in earlier if self.of(student)(text).split() == comment.split())
        return next(same, comment.replace(MASK, student.name or student.id))


def answers_to_mark(
    assignment: Assignment, *, questions: Sequence[str] = (), anonymous: bool = False, unmarked: bool = False
) -> list[Answer]:
    """A question at a time."""
    chosen = {question_named(assignment, name).id for name in questions}
    if tests := chosen & assignment.master.tests.keys():
        raise CourseError(
            f"{min(tests)} is graded by tests. To override one mark, use `lecturekit course mark`."
        )
    everyone, masks, found = standings(assignment), Masks(assignment), []
    for question in assignment.master.questions:
        if question.written and (not chosen or question.id in chosen):
            answers = [
                Answer(s, question, masks.of(s.student) if anonymous else None)
                for s in everyone
                if question.id in s.score.answers
            ]
            found += sorted(answers, key=lambda answer: answer.label) if anonymous else answers
    return [answer for answer in found if answer.is_left or not unmarked]


def share_out(answers: list[Answer], markers: Sequence[str], split: str) -> dict[str, list[Answer]]:
    """Give every answer to one marker, so that each has about as many left to mark."""
    questions = list(dict.fromkeys(answer.question.id for answer in answers))
    shares: dict[str, list[Answer]] = {marker: [] for marker in markers}
    if split == "question" and len(questions) >= len(markers):
        for answer in answers:
            shares[markers[questions.index(answer.question.id) % len(markers)]].append(answer)
        return shares

    def unit(answer: Answer) -> tuple[str, str]:
        return answer.label, answer.question.id if split == "question" else ""

    left = dict.fromkeys(unit(answer) for answer in answers if answer.is_left)
    done = dict.fromkeys(unit(answer) for answer in answers if unit(answer) not in left)
    owner = {
        each: markers[i * len(markers) // len(units)]
        for units in (left, done)
        for i, each in enumerate(units)
    }
    for answer in answers:
        shares[owner[unit(answer)]].append(answer)
    return shares
