"""The check at the end of an exercise's starter cell."""

from collections.abc import Mapping
from typing import Any

import numpy as np

__all__ = ["check"]

_RELATIVE_TOLERANCE = 1e-3


def check(
    answer: Any,
    expected: Any,
    *,
    tolerance: float | None = None,
    hint: str | None = None,
    mistakes: Mapping[str, Any] | None = None,
) -> None:
    """Say whether an answer is right, without giving the right one away or stopping the notebook.

    Parameters
    ----------
    answer : number, str or array
        Your result. While it is or holds ``...`` or None, the exercise counts as not attempted.
    expected : number, str or array
        The same result by another route.
    tolerance : float, optional
        The largest difference allowed. By default it is a thousandth of each expected value.
    hint : str, optional
        Printed after a wrong answer.
    mistakes : dict, optional
        What to say of each common slip, and the value that the slip gives. It takes the place of the hint.

    Examples
    --------
    >>> check(..., 2 / 3)
    Not attempted yet.
    >>> check([0.5, 0.6], [1 / 2, 2 / 3], hint="Divide by the total.")
    Not yet. 1 of the 2 values is off. Divide by the total.
    >>> check(1 / 3, 2 / 3, mistakes={"That is the chance of a miss.": 1 / 3})
    Not yet. That is the chance of a miss.
    >>> check(0.6667, 2 / 3)
    Right.
    """
    if tolerance is not None and not tolerance >= 0:
        raise ValueError(f"tolerance must be zero or more; got {tolerance}.")
    if _is_blank(answer):
        print("Not attempted yet.")
    elif fault := _fault(answer, np.asarray(expected), tolerance):
        slips = (
            why for why, value in (mistakes or {}).items() if not _fault(answer, np.asarray(value), tolerance)
        )
        print("Not yet.", next(slips, f"{fault} {hint or ''}".rstrip()))
    else:
        print("Right.")


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple) or (isinstance(answer, np.ndarray) and answer.dtype == object):
        return any(map(_is_blank, answer.flat if isinstance(answer, np.ndarray) else answer))
    return answer is ... or answer is None


def _fault(answer: Any, expected: np.ndarray[Any, Any], tolerance: float | None) -> str | None:
    numeric = expected.dtype.kind in "biuf"
    try:
        given = np.asarray(answer, dtype=float if numeric else object)
    except (TypeError, ValueError):
        return f"The answer should be {_shape(expected)}, not this {type(answer).__name__}."
    if given.shape != expected.shape:
        return f"The answer should be {_shape(expected)}, not {_shape(given)}."
    if not numeric:
        right = given == expected
    elif tolerance is None and expected.dtype.kind == "f":
        right = np.isclose(given, expected, rtol=_RELATIVE_TOLERANCE, atol=1e-9, equal_nan=True)
    else:  # counts and indices must be exact
        right = np.isclose(given, expected, rtol=0, atol=tolerance or 1e-9, equal_nan=True)
    if np.all(right):
        return None
    wrong = int(np.sum(np.logical_not(right)))
    if expected.ndim == 0:
        return "That is not the value."
    return f"{wrong} of the {expected.size} values {'is' if wrong == 1 else 'are'} off."


def _shape(array: np.ndarray[Any, Any]) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single value"
