"""Marks that may have been lost only because the handout changed after the student had it."""

from .._master.cells import read_cells
from .._run.steps import Score
from .._run.submission import Submission
from .._store.assignment import Assignment
from .._store.ledger import Key
from .._store.records import Received, Result
from .._store.roster import Student
from .._store.versions import difference


class Fairness:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment, handouts = assignment, assignment.frame.handouts
        self._releases = {release.version: release for release in assignment.releases}
        self._handouts = [
            ({cell.source.strip() for cell in read_cells(handout)}, difference(handout, handouts[-1]))
            for handout in reversed(handouts)
        ]

    def doubts(self, student: Student, file: Received, score: Score) -> dict[str, str]:
        tests = self.assignment.master.tests
        short = {
            q: mark for q, test in tests.items() if (mark := score.marks.get(q)) not in (None, test.points)
        }
        if short and (found := self._other_handout(file)):
            return dict.fromkeys(short, f"it answers an earlier handout, and the present one {found}")
        history = self.assignment.course.ledger.history(Key(self.assignment.name, student.key, "result"))
        results = [Result.load(entry.value) for entry in reversed(history) if entry.value]
        last = next((r for r in results if r.submission == file.fingerprint and r.score.marks), None)
        if last is None or (then := self._releases.get(last.version)) is None:
            return {}
        doubts, reworded = {}, then.handout != self.assignment.release.handout
        for name, mark in short.items():
            if mark is None or (old := last.score.marks.get(name)) is None:
                continue
            gain = round(mark * then.points[name] - old * tests[name].points, 6)
            if gain < 0 and reworded:
                doubts[name] = f"{name} fell from {old:g} to {mark:g} when the handout was changed"
            elif gain <= 0 and name in last.doubts:
                doubts[name] = last.doubts[name]
        return doubts

    def _other_handout(self, file: Received) -> str:
        if not any(found for _, found in self._handouts):
            return ""
        texts = {cell.source.strip() for cell in Submission.read(self.assignment.read(file)).cells}
        return max(self._handouts, key=lambda handout: len(handout[0] & texts))[1]
