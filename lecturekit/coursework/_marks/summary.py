"""How a class stands, and which questions it found hard."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from .._master.cells import Question
from .._store.assignment import Assignment
from .standing import standings


@dataclass(frozen=True)
class Difficulty:
    question: Question
    share: float
    full: int
    marked: int
    faults: list[tuple[str, int]]


@dataclass(frozen=True)
class Summary:
    counts: list[tuple[str, int]]
    review: list[str]
    questions: list[Difficulty]  # the hardest first


def summarise(assignment: Assignment) -> Summary:
    everyone = standings(assignment)
    review = assignment.damage()
    review += [
        f"{s.student.id} ({s.status}): {'; '.join(s.to_review)}"
        for s in everyone
        if s.to_review and (s.score.status != "waiting" or s.doubts)
    ]
    for file in assignment.unmatched.values():
        why = f": {file.why_unmatched}" if file.why_unmatched else ""
        review.append(f"unmatched: {file.name}, kept as {assignment.path(file)}{why}")
    questions = []
    for question in assignment.master.questions:
        settled = [s for s in everyone if question.id not in s.doubts]
        marks = [mark for s in settled if (mark := s.marks[question.id]) is not None]
        if marks and question.points:
            short = [s for s in settled if s.marks[question.id] != question.points]
            faults = Counter(remark for s in short for remark in s.score.remarks.get(question.id, []))
            share, full = fmean(marks) / question.points, marks.count(question.points)
            questions.append(Difficulty(question, share, full, len(marks), faults.most_common(3)))
    questions.sort(key=lambda difficulty: difficulty.share)
    return Summary(Counter(s.status for s in everyone).most_common(), review, questions)
