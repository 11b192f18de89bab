"""What the master's own solutions give on each student's data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from .._files.errors import CourseError
from .process import Crash
from .scoring import Scorer
from .steps import Step

_TOGETHER = 10  # ids in one process: this code is trusted, and starting Python is most of its cost


@dataclass(frozen=True)
class Right:
    values: dict[str, str]
    printed: str


def right_values(scorer: Scorer, ids: Sequence[str], *, workers: int) -> dict[str, Right]:
    frame = scorer.frame
    asked = {part.answers[-1]: tuple(sorted(part.results)) for part in frame.parts if part.answers}
    steps = [replace(step, show=asked.get(step.name, ())) for step in frame.model_steps()]

    def run(batch: Sequence[str]) -> dict[str, Right]:
        ran = scorer.run([s for name in batch for s in [Step("", name, "id"), *steps]])
        found = {}
        for number, name in enumerate(batch):
            outcomes = [outcome for _, outcome in ran[number * (len(steps) + 1) :][: len(steps) + 1]]
            values = {variable: text for outcome in outcomes for variable, text in outcome.shown.items()}
            found[name] = Right(values, "".join(outcome.printed for outcome in outcomes))
        return found

    jobs = {start: partial(run, ids[start : start + _TOGETHER]) for start in range(0, len(ids), _TOGETHER)}
    batches = scorer.in_parallel(jobs, workers, "Working out the right values")
    try:
        return {name: right for _, batch in batches for name, right in batch.items()}
    except Crash as crash:
        raise CourseError(
            f"The master's solution gave no values, because {crash}. Raise --timeout or --memory."
        ) from None
