"""Exact leave-one-out errors for a whole family of linear fits, from one factorisation."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from .._linear import (
    NEARLY_ONE,
    PolynomialBasis,
    Shrinking,
    as_data,
    null_direction,
    thin_qr,
)
from .._validation import (
    Floats,
    as_count,
    as_nonnegative,
    as_vector,
    check_memory,
    check_no_category,
    check_paired,
)
from ..regression import LinearFit, polynomial_fit, ridge


def polynomial_loo(x: ArrayLike, y: ArrayLike, max_degree: int) -> Floats:
    """Give the leave-one-out mean squared error of the polynomial of every degree up to ``max_degree``.

    Factorise the design matrix of the highest degree as QR. The first d + 1 columns of Q span the
    polynomials of degree d, so running sums over the columns give every degree's residuals and leverages.
    A left-out residual is then ``residual / (1 - leverage)``.

    Parameters
    ----------
    x, y : array_like of shape (N,)
        One input, and the outputs.
    max_degree : int
        The highest degree. With any case left out, x must keep more distinct values than this.

    Returns
    -------
    ndarray of shape (max_degree + 1,)
        Entry d is the error of degree d.

    Examples
    --------
    >>> polynomial_loo([0, 1, 2, 3, 4, 5], [1, 3, 2, 5, 4, 8], max_degree=2).round(3)
    array([7.4  , 2.739, 5.318])
    """
    check_no_category(x, "x")
    inputs, outputs = as_vector(x, "x")[:, None], as_vector(y, "y")
    check_paired(x=x, y=y)
    N, top = len(outputs), as_count(max_degree, "max_degree", minimum=0)
    too_high = f"With a case left out, x has too few distinct values for degree {top}. Lower max_degree."
    if top > N - 2:
        raise ValueError(too_high)
    check_memory(6 * N * (top + 1), f"max_degree={top} with {N} cases")
    Q, R = thin_qr(PolynomialBasis(inputs, top)(inputs))
    if null_direction(R, N) is not None:
        raise ValueError(too_high)

    centred = outputs - outputs.mean()
    residuals = centred[:, None] - np.cumsum(Q * (centred @ Q), axis=1)
    leverage = np.cumsum(Q * Q, axis=1)
    errors: Floats = np.mean((residuals / (1 - np.minimum(leverage, NEARLY_ONE))) ** 2, axis=0)
    for degree in np.flatnonzero(leverage.max(axis=0) > NEARLY_ONE):
        errors[degree] = _refitted(polynomial_fit(inputs, outputs, int(degree)), too_high)
    return errors


def ridge_loo(X: ArrayLike, y: ArrayLike, penalties: ArrayLike, *, intercept: bool = True) -> Floats:
    """Give the leave-one-out mean squared error of ridge regression for each of many penalties.

    Write the centred inputs as ``U diag(d) V'``. A penalty removes the share ``penalty / (d**2 + penalty)``
    of the least-squares fit along each column of U, so one SVD gives the residuals and leverages for all.

    Parameters
    ----------
    X, y, intercept
        As in `lecturekit.regression.ridge`. The inputs may outnumber the cases.
    penalties : array_like of shape (S,)
        The values of λ to try.

    Returns
    -------
    ndarray of shape (S,)

    Examples
    --------
    >>> ridge_loo([0, 1, 2, 3, 4, 5], [1, 3, 2, 5, 4, 8], penalties=[0, 1, 100]).round(3)
    array([2.739, 2.787, 6.486])
    """
    data, intercept = as_data(X, y), bool(intercept)
    path = as_nonnegative(as_vector(penalties, "penalties"), "penalties")
    if len(data.y) < 2:
        raise ValueError("Leave-one-out needs at least 2 cases, but there is only one.")
    svd = Shrinking.of(data.X, data.y, intercept)
    residuals, slack = svd.residuals_and_slack(path)
    # Where least squares would fit exactly, nothing cancels in the slack, and any that is positive will do.
    unsafe = slack.min(axis=0) <= (1 - NEARLY_ONE if svd.spare else 0)
    errors: Floats = np.mean((residuals / np.where(unsafe, 1, slack)) ** 2, axis=0)
    for s in np.flatnonzero(unsafe):
        fault = f"With a case left out, penalty {path[s]:g} has no unique fit. Use penalties above zero."
        errors[s] = _refitted(ridge(data.X, data.y, path[s], intercept=intercept), fault)
    return errors


def _refitted(fit: LinearFit, fault: str) -> float:
    """The error by way of a single fit, which refits any case whose leverage is too near 1 to divide by."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        error = float(np.mean(fit.loo_residuals**2))
    if np.isnan(error):
        raise ValueError(fault)
    return error
