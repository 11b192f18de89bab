"""Newton's method for the log loss. A case's sign is 1 if it is positive and -1 otherwise."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from .._validation import Floats

_SETTLED = 1e-7  # a change in the log odds; the step that makes it leaves an error of about its square
_BLOCK = 2048  # cases whose rows stay in the processor's cache
_PILOT_CASES = 100  # for each coefficient


class Minimum(NamedTuple):
    weights: Floats
    hessian: Floats
    loss: float


def newton(
    design: Floats, sign: Floats, weights: Floats, most_steps: int = 100, settled: float = _SETTLED
) -> Minimum | None:
    """Minimise the summed log loss from the given weights; None if the steps never settle."""
    margin = sign * (design @ weights)  # the log odds of each case's own class
    for _ in range(most_steps):
        miss = _miss(margin)
        gradient = design.T @ (-sign * miss)  # X'(q - y)
        hessian = _weighted_square(design, miss * (1 - miss))  # X' diag(q (1 - q)) X
        try:
            step = -linalg.cho_solve(linalg.cho_factor(hessian), gradient)
        except linalg.LinAlgError:
            return None
        move = sign * (design @ step)
        if not np.isfinite(move).all():
            return None
        if (np.abs(move) < settled * (1 + np.abs(margin))).all():
            return Minimum(weights + step, hessian, _log_loss(margin + move))
        # A step that moves no log odds by more than 1 always lowers the loss. A longer one may overshoot.
        while np.abs(move).max() > 1 and _log_loss(margin + move) > _log_loss(margin):
            step, move = step / 2, move / 2
        weights, margin = weights + step, margin + move
    return None


def head_start(design: Floats, sign: Floats) -> Floats:
    """Where to begin: zero, or for many cases a rough fit to every k-th, which spares the first steps."""
    N, p = design.shape
    weights, k = np.zeros(p), N // (_PILOT_CASES * p)
    if k < 4:
        return weights
    pilot = newton(np.asfortranarray(design[::k]), sign[::k], weights, most_steps=15, settled=0.05)
    if pilot is None or _log_loss(sign * (design @ pilot.weights)) >= N * np.log(2):
        return weights
    return pilot.weights


def _miss(margin: Floats) -> Floats:
    """|y - q|, the probability of the other class, which stays accurate when it is tiny."""
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(margin)))


def _log_loss(margin: Floats) -> float:
    """The sum of log(1 + exp(-margin)), in a form that cannot overflow."""
    return float(np.log1p(np.exp(-np.abs(margin))).sum() - np.minimum(margin, 0).sum())


def _weighted_square(design: Floats, variance: Floats) -> Floats:
    total = np.zeros((design.shape[1],) * 2)
    for first in range(0, len(design), _BLOCK):
        rows = design[first : first + _BLOCK] * np.sqrt(variance[first : first + _BLOCK, None])
        total += rows.T @ rows
    return total
