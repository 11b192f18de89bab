"""Least squares. With the design matrix factorised as QR, the whole method is::

    coef = solve(R, Q.T @ y)
    leverage = (Q**2).sum(axis=1)
    loo_residuals = (y - design @ coef) / (1 - leverage)

`_solve` is that. The cases in which it breaks down are in ``_degenerate.py``.
"""

from functools import partial
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .._linear import (
    Basis,
    Data,
    LinearBasis,
    PolynomialBasis,
    as_data,
    null_direction,
    thin_qr,
)
from .._validation import Floats, as_count, check_memory
from ._degenerate import left_out, name_culprits, refitted_residual
from ._fit import LinearFit

_REMEDY = "or use ridge(X, y, penalty) or minimum_norm(X, y)."


def least_squares(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> LinearFit:
    """Fit a linear model by minimising the sum of squared residuals.

    The columns are centred and scaled, and the design matrix is factorised as QR. The normal equations
    then reduce to ``R b = Q'y``, and the leverages are the squared lengths of the rows of Q.

    Parameters
    ----------
    X : array_like of shape (N, n)
        The inputs, without a column of ones. A DataFrame's column names label the table.
    y : array_like of shape (N,)
        The outputs.
    intercept : bool
        Whether to fit a constant term.

    Returns
    -------
    LinearFit

    Raises
    ------
    ValueError
        If the columns are collinear or outnumber the cases, so that the solution is not unique.

    Examples
    --------
    >>> from lecturekit.regression import least_squares
    >>> least_squares([0, 1, 2, 3, 4, 5], [1, 3, 2, 5, 4, 8])
                coef  std_error
    intercept 0.9048      0.945
    x          1.171     0.3121
    6 cases, 2 degrees of freedom, noise sd 1.306
    """
    data = as_data(X, y)
    _check_size(len(data.y), data.X.shape[1] + bool(intercept), "Use fewer inputs")
    data = data._replace(X=np.asfortranarray(data.X))  # what follows works column by column
    return _fit(data, LinearBasis(data.X, intercept=bool(intercept)), "Drop one of them")


def polynomial_fit(x: ArrayLike, y: ArrayLike, degree: int) -> LinearFit:
    """Fit a polynomial by least squares.

    The fit and its predictions are computed with Chebyshev polynomials, which stay accurate where the
    powers of x are nearly collinear. So call ``predict``, and do not sum the powers yourself.

    Parameters
    ----------
    x : array_like of shape (N,) or (N, n)
        The input. With several, the model has every product of powers up to the total degree.
    y : array_like of shape (N,)
        The outputs.
    degree : int
        The highest power; 0 fits a constant.

    Returns
    -------
    LinearFit
        With coefficients for increasing powers of x.

    Raises
    ------
    ValueError
        If x has too few distinct values for the degree.

    Examples
    --------
    >>> from lecturekit.regression import polynomial_fit
    >>> fit = polynomial_fit([0, 1, 2, 3], [1, 2, 5, 10], degree=2)
    >>> fit.predict([4, 5]).round(6)
    array([17., 26.])
    """
    data, degree = as_data(x, y, "x"), as_count(degree, "degree", minimum=0)
    _check_size(len(data.y), comb(data.X.shape[1] + degree, degree), "Lower the degree")
    remedy = f"There are too few distinct, well-separated inputs for degree {degree}. Lower it"
    return _fit(data, PolynomialBasis(data.X, degree), remedy)


def _check_size(N: int, p: int, remedy: str) -> None:
    if p > N:
        raise ValueError(
            f"There are {p} coefficients but only {N} case(s), so least squares has no unique solution. "
            f"{remedy}, {_REMEDY}"
        )
    check_memory(4 * N * p, f"Fitting {p} coefficients to {N} cases")


def _solve(design: Floats, y: Floats, Q: Floats, R_inverse: Floats) -> tuple[Floats, Floats, Floats]:
    """The weights of the design's columns, the residuals and the leverages."""
    weights = R_inverse @ (Q.T @ y)
    weights += R_inverse @ (Q.T @ (y - design @ weights))  # fitting the residuals wins back digits
    return weights, y - design @ weights, np.einsum("ij,ij->i", Q, Q)


def _fit(data: Data, basis: Basis, remedy: str) -> LinearFit:
    design, y, terms = basis(data.X), data.y, basis.terms(data.names)
    N, p = design.shape
    Q, R = thin_qr(design)
    if (null := null_direction(R, N)) is not None:
        raise ValueError(f"{name_culprits(null, R, terms)} {remedy}, {_REMEDY}")
    R_inverse = np.asarray(np.linalg.inv(R), dtype=float)  # the standard errors need it anyway
    weights, residuals, leverage = _solve(design, y, Q, R_inverse)
    residuals = residuals if p < N else np.zeros(N)
    loo = left_out(residuals, leverage, partial(refitted_residual, design, y))
    leverage = np.where(np.isnan(loo), 1.0, np.minimum(leverage, 1))

    to_coef, rss = basis.to_coef(), float(residuals @ residuals)
    return LinearFit(
        coef=to_coef @ weights,
        terms=terms,
        fitted=y - residuals,
        residuals=residuals,
        leverage=leverage,
        rss=rss,
        degrees_of_freedom=float(p),
        noise_variance=rss / (N - p) if p < N else np.nan,
        _sensitivity=np.hypot.reduce(to_coef @ R_inverse, axis=1, initial=0),
        _loo=loo,
        _basis=basis,
        _weights=weights,
        _names=data.names if data.named else None,
        _root=R_inverse,
    )
