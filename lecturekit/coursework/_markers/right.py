"""The right values for each student, to set beside their own."""

from collections.abc import Sequence

from .._marks.standing import Standing
from .._run.model import Right, right_values
from .._run.sandbox import Limits, Sandbox
from .._run.scoring import Scorer
from .._store.assignment import Assignment


def right_for(
    assignment: Assignment, everyone: Sequence[Standing], limits: Limits, jobs: int
) -> dict[str, Right]:
    """By student key, on the data that they used, which a slip in the id or a group's id may have drawn."""
    if assignment.takes_files:
        return {}
    ids = {standing.student.key: standing.score.drawn_for or standing.student.id for standing in everyone}
    scorer = Scorer(assignment.frame, Sandbox(limits, must_isolate=False))
    by_id = right_values(scorer, sorted(set(ids.values())), workers=jobs)
    return {key: by_id[student_id] for key, student_id in ids.items()}
