"""Marks that a person gives, one at a time or from a sheet, and their decisions on what was held."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

from .._files.disk import fingerprint
from .._files.errors import CourseError
from .._master.cells import Question
from .._master.comments import revised
from .._run.steps import ACCEPTABLE
from .._store.assignment import Assignment
from .._store.ledger import Key
from .._store.records import HandMark
from .._store.roster import Student
from .standing import Standing


@dataclass(frozen=True)
class Proposal:
    """A row of a sheet. ``base`` numbers the entry that the sheet showed, and is 0 if it showed none."""

    place: str
    student: Student
    question: Question
    points: float | None  # None, like a comment of None, leaves what there was
    comment: str | None
    source: str
    base: int = 0
    submission: str | None = None
    maximum: float | None = None
    reason: str = ""
    edited: float = 0
    follows: tuple[str, float] = ("", 0)  # the source and time of the saved row that its page had loaded

    @property
    def sheet(self) -> str:
        """``source`` is the id that the sheet was written with, if any, a space, and an id of this copy."""
        return self.source.partition(" ")[0]


@dataclass
class Imported:
    entered: int = 0
    unchanged: int = 0
    replaced: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)  # edits, and whom they reached
    forestalled: list[str] = field(default_factory=list)  # edits to a comment that had been edited already
    superseded: bool = False  # by a later save from the same page


def question_named(assignment: Assignment, name: str) -> Question:
    questions = assignment.master.questions
    question = next((question for question in questions if question.id.casefold() == name.casefold()), None)
    if question is None:
        raise CourseError(
            f"There is no question {name!r}. The questions: {', '.join(q.id for q in questions)}."
        )
    return question


def require_range(question: Question, points: float | None, maximum: float) -> None:
    if points is not None and not 0 <= points <= maximum:
        raise CourseError(f"A mark for {question.id} must be from 0 to {maximum:g}; got {points:g}.")


def _fresh(
    standing: Standing, question: Question, points: float | None, comment: str, reason: str
) -> HandMark:
    automatic = None if question.written else standing.score.marks.get(question.id)
    submission = standing.delivery.submission
    return HandMark(
        points, comment, submission, question.points, question.test, automatic, reason, costed=True
    )


def enter(
    standing: Standing, question: Question, points: float | None, comment: str | None, reason: str
) -> None:
    """Set one mark or, with None, withdraw it. A comment of None keeps the old one."""
    require_range(question, points, question.points)
    old = standing.hand.get(question.id)
    kept = old.comment if old and points is not None else ""
    mark = _fresh(standing, question, points, kept if comment is None else comment, reason)
    standing.assignment.put(
        standing.student.key, "mark", mark if points is not None or comment else None, question.id
    )
    _settle(standing, question.id)


def _settle(standing: Standing, question: str) -> None:
    for row in standing.assignment.conflicts(standing.student.key):
        if row.rpartition(" ")[0] == question:
            standing.assignment.put(standing.student.key, "conflict", "settled", row)


def accept(standing: Standing) -> None:
    """Let everything that is held count as it stands or, for missing work, confirm that none came."""
    assignment, key = standing.assignment, standing.student.key
    held = [
        concern
        for concern in standing.concerns
        if concern.status in (*ACCEPTABLE, "review", "draft", "undated")
    ]
    if not held and standing.state == "missing":
        assignment.put(key, "accepted", ["missing"], "")
        return
    if not held:
        raise CourseError(
            f"{standing.student.id} has the status {standing.status}, so there is nothing to accept."
        )
    if standing.doubts and standing.score.status == "waiting":
        raise CourseError("Run `lecturekit course grade` first, to see what the new work or master gives.")
    for name in standing.doubts:
        question, old = question_named(assignment, name), standing.hand[name]
        if old.maximum != question.points or (old.points or 0) > question.points:
            raise CourseError(f"{standing.doubts[name]}. Give it a new mark with `lecturekit course mark`.")
        assignment.put(key, "mark", _fresh(standing, question, old.points, old.comment, old.reason), name)
    if statuses := {concern.status for concern in held} - {"review"} | {*standing.unfair}:
        assignment.put(key, "accepted", sorted({*standing.accepted, *statuses}), standing.delivery.submission)
    if standing.delivery.ignored:
        assignment.put(key, "files", replace(standing.delivery, ignored=[]))


def clock(proposals: Iterable[Proposal]) -> float:
    """How late a save is. Each holds every edit made in its page so far. A spreadsheet has no clock."""
    return max((proposal.edited for proposal in proposals), default=0)


def rivals(files: Iterable[Sequence[Proposal]]) -> dict[Proposal, Proposal]:
    """Rows on which copies of one spreadsheet disagree. Nothing shows which copy is the later."""
    rows = defaultdict(list)
    for proposal in (proposal for proposals in files for proposal in proposals):
        if proposal.sheet and not proposal.edited and proposal.points is not None:
            rows[proposal.sheet, proposal.student.key, proposal.question.id].append(proposal)
    return {a: b for same in rows.values() for a, b in permutations(same, 2) if a.points != b.points}


def merge(
    assignment: Assignment,
    proposals: Sequence[Proposal],
    disputed: Mapping[Proposal, Proposal],
    *,
    overwrite: bool,
    reason: str,
) -> Imported:
    """Apply what a marker changed on their sheet, unless someone else has changed that mark too."""
    report = Imported()
    if saved := clock(proposals):  # recorded even if no mark changes, since it may take an earlier edit back
        if saved < assignment.latest_save(proposals[0].source):
            return Imported(unchanged=len(proposals), superseded=True)
        assignment.put("", "save", saved, proposals[0].source)
    for given in proposals:
        proposal, key, name = _revised(assignment, given), given.student.key, given.question.id
        gave = given.sheet, given.points, given.comment, given.submission, given.edited
        row = f"{name} {fingerprint(ascii(gave).encode())}"
        dispute = assignment.conflicts(key).get(row)
        standing = Standing(assignment, proposal.student)
        current = standing.hand.get(name)
        base, earlier = _starting_point(assignment, proposal)
        theirs = _proposed(standing, replace(proposal, reason=proposal.reason or reason), base)
        about = f"{proposal.student.id} {name}"
        older = base is not None and 0 < proposal.edited < base.edited and base.source == proposal.source
        agreed = replace(theirs, comment=current.comment) if current and proposal.comment is None else theirs
        unopposed = _gist(current) == _gist(base) and _gist(theirs) not in earlier and given not in disputed
        if dispute == "settled" and not unopposed:
            report.unchanged += 1
        elif rival := disputed.get(given):
            assignment.put(key, "conflict", "open", row)
            report.conflicts.append(
                f"{about}, {given.place}: {given.points:g}, but {rival.place} has {rival.points:g}"
            )
        elif older or _gist(theirs) == _gist(base) or _gist(agreed) == _gist(current):
            report.unchanged += 1
        elif unopposed or overwrite:
            assignment.put(key, "mark", theirs, name)
            if dispute or not unopposed:
                _settle(standing, name)
            report.entered += 1
            if current and current.points not in (None, theirs.points):
                report.replaced.append(f"{about}: {_told(current)} is now {_told(theirs)}")
            now = Standing(assignment, proposal.student)
            held = [now.doubts.get(name), *(note for note in now.unfair if note not in standing.unfair)]
            report.held += [f"{proposal.student.id}: {note}" for note in held if note]
        else:
            assignment.put(key, "conflict", "open", row)
            number = assignment.course.ledger.history(Key(assignment.name, key, "mark", name))[-1].change
            who = assignment.course.ledger.changes()[number].who
            report.conflicts.append(
                f"{about}, {proposal.place}: {_told(theirs)}, "
                f"but {who} gave {_told(current)} in change {number}"
            )
    return report


def _revised(assignment: Assignment, proposal: Proposal) -> Proposal:
    """The row as it would be had its marker known of the latest edits to their comments."""
    if not proposal.comment:
        return proposal
    maximum = proposal.question.points if proposal.maximum is None else proposal.maximum
    edits = assignment.comment_edits(proposal.question.id)
    points, comment = revised(proposal.points, proposal.comment, maximum, edits)
    return replace(proposal, points=points, comment=comment)


def _starting_point(assignment: Assignment, proposal: Proposal) -> tuple[HandMark | None, list[object]]:
    """What this sheet last agreed with the ledger on, and the values of an older copy of the sheet."""
    history = assignment.course.ledger.history(
        Key(assignment.name, proposal.student.key, "mark", proposal.question.id)
    )
    undone = {entry.undoes for entry in history}
    marks = {e.id: assignment.as_it_stands(proposal.question.id, e.value) for e in history if e.value}
    shown = marks.get(proposal.base)
    later = [mark for number, mark in marks.items() if number > proposal.base and number not in undone]
    sheet, (loaded, until) = proposal.sheet, proposal.follows
    own = [m for m in later if m.source == proposal.source or (m.source == loaded and 0 < m.edited <= until)]
    # A copy under another name is the same sheet if it repeats what that sheet once gave.
    repeated = [
        mark
        for mark in later
        if (not sheet or mark.source.partition(" ")[0] == sheet)
        and _repeats(proposal, mark)
        and mark not in own
    ]
    if shown and _repeats(proposal, shown) and not proposal.edited and not own:
        return shown, []
    base = next(iter([*own[::-1], *repeated, shown]))
    return base, [] if proposal.edited else [_gist(mark) for mark in [shown, *own] if mark]


def _repeats(proposal: Proposal, mark: HandMark) -> bool:
    comment = mark.comment if proposal.comment is None else proposal.comment
    return _gist(replace(mark, points=proposal.points, comment=comment)) == _gist(mark)


def _proposed(standing: Standing, proposal: Proposal, base: HandMark | None) -> HandMark:
    comment = proposal.comment if proposal.comment is not None else base.comment if base else ""
    if proposal.points is None and base:  # a comment alone confirms no mark
        # A page shows every mark that is not in doubt, so there an empty box is a mark taken back.
        erased = proposal.edited and (base.submission, base.maximum) == (
            proposal.submission,
            proposal.maximum,
        )
        return replace(
            base,
            points=None if erased else base.points,
            comment=comment,
            source=proposal.source,
            edited=proposal.edited,
        )
    mark = _fresh(standing, proposal.question, proposal.points, comment, proposal.reason)
    submission = mark.submission if proposal.submission is None else proposal.submission
    maximum = mark.maximum if proposal.maximum is None else proposal.maximum
    # By repeating a mark, a sheet with no versions says nothing new, unless it names the latest submission.
    if base and not proposal.sheet and _repeats(proposal, base) and proposal.submission != mark.submission:
        submission, maximum = base.submission, base.maximum
    return replace(
        mark, submission=submission, maximum=maximum, source=proposal.source, edited=proposal.edited
    )


def _gist(mark: HandMark | None) -> object:
    """What makes two marks the same, allowing for a spreadsheet's rounding and spacing."""
    if mark is None or (mark.points is None and not mark.comment):
        return None
    points = None if mark.points is None else round(mark.points, 2)
    return points, " ".join(mark.comment.split()), mark.submission, round(mark.maximum, 2)


def _told(mark: HandMark | None) -> str:
    points = "no mark" if mark is None or mark.points is None else f"{mark.points:g}"
    return f"{points} ({mark.comment[:60]!r})" if mark and mark.comment else points
