"""Grade everything that is waiting, in parallel, saving each result as it arrives."""

import contextlib
from dataclasses import asdict
from functools import partial

from .._files.errors import CourseError
from .._run.sandbox import Sandbox
from .._run.scoring import Scorer
from .._run.steps import Score
from .._run.submission import Submission
from .._run.verify import why_the_solution_fails
from .._store.assignment import Assignment
from .._store.ledger import Change, Key
from .._store.records import Received, Result
from .._store.roster import Student
from .fairness import Fairness


def grade(
    assignment: Assignment, sandbox: Sandbox, change: Change, *, workers: int, again: bool = False
) -> int:
    """Grade what has no current result, or with ``again`` everything. Return how many were run."""
    roster, waiting = assignment.course.roster, {}
    for student in roster:
        files = assignment.delivery(student.key).counting
        if len(files) == 1 and not files[0].problem and (again or not assignment.result(student.key)):
            with contextlib.suppress(CourseError):  # the summary names a lost file, and its marks stay
                assignment.read(files[0])
                waiting[student] = files[0]
    if not waiting:
        return 0

    # A missing library or too tight a limit would otherwise give the whole class zero.
    scorer = Scorer(assignment.frame, sandbox)
    if reason := why_the_solution_fails(scorer, "trial"):
        raise CourseError(f"Nothing was graded, because {reason}")

    def run(student: Student, file: Received) -> Score:
        team = [student, *filter(None, map(roster.with_key, file.team))]
        try:
            ids = [known for member in team for known in member.ids]
            return scorer.score(Submission.read(assignment.read(file)), student.id, ids)
        except (CourseError, OSError) as error:
            return Score("crashed", str(error))
        except Exception as error:  # one submission must never stop the rest
            return Score("crashed", f"the grader could not handle it ({type(error).__name__})")

    ledger, fairness = assignment.course.ledger, Fairness(assignment)
    jobs = {student: partial(run, student, file) for student, file in waiting.items()}
    for student, score in scorer.in_parallel(jobs, workers, "Grading"):
        # A result names its file and its master, so it stays true whatever other commands did meanwhile.
        file = waiting[student]
        result = Result(
            file.fingerprint, assignment.release.version, score, fairness.doubts(student, file, score)
        )
        with ledger.transaction(change):
            ledger.put(Key(assignment.name, student.key, "result"), asdict(result))
    return len(waiting)
