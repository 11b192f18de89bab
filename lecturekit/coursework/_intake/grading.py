"""Grade everything that is waiting, in parallel, saving each result as it arrives."""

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


def grade(
    assignment: Assignment, sandbox: Sandbox, change: Change, *, workers: int, again: bool = False
) -> int:
    """Grade what has no current result, or with ``again`` everything. Return how many were run."""
    waiting = {}
    for student in assignment.course.roster:
        files = assignment.delivery(student.key).counting
        if len(files) == 1 and not files[0].problem and (again or not assignment.result(student.key)):
            waiting[student] = files[0]
    if not waiting:
        return 0

    # A missing library or too tight a limit would otherwise give the whole class zero.
    scorer = Scorer(assignment.frame, sandbox)
    if reason := why_the_solution_fails(scorer, "trial"):
        raise CourseError(f"Nothing was graded, because {reason}")

    def run(student: Student, file: Received) -> Score:
        try:
            return scorer.score(Submission.read(assignment.path(file).read_bytes()), student.id, file.team)
        except (CourseError, OSError) as error:
            return Score("crashed", str(error))
        except Exception as error:  # one submission must never stop the rest
            return Score("crashed", f"the grader could not handle it ({type(error).__name__})")

    ledger = assignment.course.ledger
    jobs = {student: partial(run, student, file) for student, file in waiting.items()}
    for student, score in scorer.in_parallel(jobs, workers, "Grading"):
        # A result names its file and its master, so it stays true whatever other commands did meanwhile.
        result = Result(waiting[student].fingerprint, assignment.release.version, score)
        with ledger.transaction(change):
            ledger.put(Key(assignment.name, student.key, "result"), asdict(result))
    return len(waiting)
