"""Compare a student's result with the right one, and give marks for it."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import FrameType
from typing import Any

import numpy as np


def matches(value: Any, expected: Any, *, tolerance: float = 1e-6) -> bool:
    """Say whether ``value`` has the shape of ``expected`` and, to a tolerance, its entries.

    Lists, arrays and pandas objects are alike, NaN matches NaN, and a tuple is compared item by item. A
    value of the wrong kind, such as None, does not match and raises nothing.

    Parameters
    ----------
    value, expected : object
        The result to judge, and the right one.
    tolerance : float
        The largest error allowed, as an absolute amount plus that fraction of ``expected``.

    Examples
    --------
    >>> from lecturekit.coursework import matches
    >>> matches([0.1 + 0.2], [0.3]), matches(0.3, [0.3, 0.3]), matches(None, float("nan"))
    (True, False, False)
    """
    try:
        if isinstance(expected, tuple):
            return all(matches(a, b, tolerance=tolerance) for a, b in zip(value, expected, strict=True))
        got, right = np.asarray(value), np.asarray(expected)
        if got.shape != right.shape or any(item is None for item in got.flat):
            return False
        if right.dtype.kind not in "biuf":
            return bool(np.all(got == right))
        return bool(np.allclose(got.astype(float), right, rtol=tolerance, atol=tolerance, equal_nan=True))
    except (TypeError, ValueError):
        return False


class Credit(float):
    """A mark that remembers which cases were missed, and what each of them raised."""

    missed: tuple[str, ...] = ()
    errors: Mapping[str, Exception]
    borrowed: bool = False


class Calls(set[tuple[str, str]]):
    """A trace function that collects the module and name of each Python function called."""

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        call = str(frame.f_globals.get("__name__", "")), frame.f_code.co_qualname
        if call not in self and not _is_importing(frame):
            self.add(call)


@contextlib.contextmanager
def traced(tracer: Any) -> Iterator[None]:
    previous = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(previous)


def credit(points: float, cases: Mapping[str, Callable[[], Any]], *, forbid: Iterable[str] = ()) -> float:
    """Share ``points`` equally among test cases. Make this the last line of a hidden test.

    Parameters
    ----------
    points : float
        The mark for passing every case.
    cases : mapping
        Each value is a function that returns True if the case passes. One that raises has failed. The key
        says what the case is about, and is the only part that a student's feedback shows.
    forbid : iterable of str
        Modules, or Python functions and classes within them, such as ``"sklearn"`` or ``"numpy.polyfit"``.
        If a case calls into one, under any alias, the mark is zero. So compute expected values beforehand.

    Examples
    --------
    >>> import statistics
    >>> from lecturekit.coursework import credit
    >>> middle = lambda values: sorted(values)[len(values) // 2]
    >>> cases = {"odd length": lambda: middle([3, 1, 2]) == 2, "even length": lambda: middle([1, 3]) == 2}
    >>> credit(4, cases, forbid=["statistics.median"])
    2.0
    >>> middle = statistics.median
    >>> credit(4, cases, forbid=["statistics.median"])
    0.0
    """
    if not cases or not all(map(callable, cases.values())):
        raise ValueError("cases must map descriptions to functions, such as {'ties': lambda: f(1, 1) == 0}.")
    banned = [forbid] if isinstance(forbid, str) else list(forbid)
    called = Calls()
    errors: dict[str, Exception] = {}

    def passes(about: str) -> bool:
        try:
            return bool(cases[about]())
        except Exception as error:
            errors[about] = error
            return False

    with traced(called if banned else sys.gettrace()):
        missed = tuple(about for about in cases if not passes(about))

    borrowed = any(_within(module, function, name) for module, function in called for name in banned)
    mark = Credit(0 if borrowed else round(points * (1 - len(missed) / len(cases)), 2))
    mark.missed, mark.errors, mark.borrowed = missed, errors, borrowed
    return mark


def _is_importing(frame: FrameType | None) -> bool:
    """Importing an allowed library may set up a forbidden one, which is no use of it."""
    while frame is not None and frame.f_code is not credit.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


def _within(module: str, function: str, name: str) -> bool:
    """A public name such as numpy.polyfit is defined somewhere below its package, so search all of it."""
    package, _, last = name.rpartition(".")
    if module.startswith((__name__, f"{__package__}._run")):  # comparing and grading are allowed
        return False
    return f"{module}.".startswith(f"{name}.") or (
        f"{module}.".startswith(f"{package}.") and function.split(".")[0] == last
    )
