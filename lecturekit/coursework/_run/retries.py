"""Second tries, for marks that were lost through something other than the question's own answer."""

from collections.abc import Collection
from dataclasses import replace

from .._master.code import names_read
from .edits import without
from .frame import Frame, Part
from .steps import Run, Step


def with_tests_last(ran: Run, lost: Collection[str], frame: Frame) -> list[Step]:
    """The steps to run if an answer or its helper may sit below the test. Otherwise none."""
    failed = [
        step
        for step, outcome in ran
        if step.role == "test" and step.name in lost and outcome.error != "Timeout"
    ]
    if not failed:
        return []
    steps = [step for step, _ in ran]
    below = [step.name for step in steps[steps.index(failed[0]) :] if step.own]
    extra = len(below) > len(set(filter(frame.is_answer, below)))
    if not extra and not any(kind == "NameError" for _, outcome in ran for kind, _ in outcome.errors):
        return []
    work = [step for step, outcome in ran if step.role != "test" and outcome.error != "Timeout"]
    too_early = [step for step, outcome in ran if step.own and outcome.error == "NameError"]
    return [*work, *too_early, *failed]


def with_model_results(steps: list[Step], wrong: list[Part], frame: Frame) -> list[Step]:
    """The same steps, except that after the tests of each wrong part its results are the model's."""
    order = {cell.name: place for place, cell in enumerate(frame.cells)}
    after, model = {part.tests[-1]: part for part in wrong}, frame.model_steps()
    mended = []
    for step in steps:
        mended.append(step)
        if step.role == "test" and (part := after.get(step.name)):
            mended += [due for due in model if order[due.name] < order[step.name]]
            model = [later for later in model if order[later.name] > order[step.name]]
            mended.append(Step(step.name, "", "model", carry=tuple(sorted(part.results))))
            # Whatever they worked out from a wrong function, straight below it, must be worked out again.
            for own in steps[: steps.index(step)]:
                if (
                    own.role in ("own", "given")
                    and own.name in part.places
                    and names_read(rest := without(own.source, part.results)) & part.results
                ):
                    mended.append(replace(own, source=rest))
    return mended
