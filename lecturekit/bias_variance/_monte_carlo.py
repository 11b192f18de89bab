"""Bias and variance by simulation. With a row of ``fits`` for each training set::

    squared_bias = (fits.mean(axis=0) - f(points)) ** 2
    variance = fits.var(axis=0)

``_moments.py`` keeps those two as running totals, and ``_batched.py`` fits many sets at once.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._learners import check_learner
from .._parallel import check_n_jobs
from .._validation import Floats, Seed, as_count, as_inputs, as_rng, check_memory
from ..regression import RegressionProblem
from ._batched import batched_fitter
from ._fitting import fit_each
from ._jackknife import std_errors
from ._moments import Moments
from ._result import Decomposition, evaluation_points

_SETS_AT_ONCE = 250
_VALUES_AT_ONCE = 2**18


def decompose(
    learner: Any,
    problem: RegressionProblem,
    *,
    n_train: int | None = None,
    n_sets: int = 1000,
    rng: Seed = None,
    n_jobs: int | None = None,
    design: ArrayLike | None = None,
    at: ArrayLike | None = None,
) -> Decomposition:
    """Estimate a learner's squared bias and variance by fitting it to fresh training sets.

    The squared bias is corrected for the noise in the average fit. For an unbiased learner it is therefore
    zero on average, and can come out slightly negative. The same seed gives every learner the same
    training sets, which makes comparisons sharper than the standard errors suggest.

    Parameters
    ----------
    learner : scikit-learn regressor
        It is copied, not changed. :class:`~lecturekit.regression.Ridge`, and
        :class:`~lecturekit.regression.Polynomial` on one input, are fitted to many sets at once, which is
        much faster.
    problem : ~lecturekit.regression.RegressionProblem
        The source of the training sets.
    n_train : int
        The number of cases in a training set. Give this or ``design``.
    n_sets : int
        The number of training sets.
    rng : int or numpy.random.Generator, optional
        The source of the data, and of any ``random_state`` that the learner leaves at None.
    n_jobs : int, optional
        The number of joblib workers. The result does not depend on it.
    design : array_like of shape (N, n), optional
        Training inputs to hold fixed, so that only the noise is redrawn.
    at : array_like of shape (G, n), optional
        Inputs to average over, with equal weights. The default is the problem's own distribution: a Gauss
        rule of 200 points for one input, or 2,048 fixed points, whose error joins the standard errors.

    Returns
    -------
    Decomposition

    Notes
    -----
    A flexible fit to few random inputs now and then extrapolates wildly. Its variance is then driven by
    rare training sets and may be infinite, and the standard errors understate the uncertainty.

    Examples
    --------
    >>> from scipy import stats
    >>> import lecturekit as lk
    >>> problem = lk.regression.RegressionProblem(lambda x: x**2, noise_sd=1, inputs=stats.uniform(0, 6))
    >>> parts = lk.bias_variance.decompose(lk.regression.Polynomial(1), problem, n_train=200, rng=0)
    >>> round(parts.squared_bias, 1), round(parts.variance, 1), parts.noise
    (7.2, 0.1, 1.0)
    """
    check_learner(learner)
    check_n_jobs(n_jobs)
    points, weights, sampled = evaluation_points(problem, at)
    n_sets = as_count(n_sets, "n_sets", minimum=2)
    if (n_train is None) == (design is None):
        raise ValueError("Give either n_train, to redraw the inputs, or design, to hold them fixed.")
    fixed = None if design is None else as_inputs(design, "design", n_inputs=problem.n_inputs)
    N = as_count(n_train, "n_train", minimum=2) if fixed is None else len(fixed)
    check_memory(8 * N * (problem.n_inputs + 1), f"n_train={N}")

    for_data, for_learner = map(np.random.default_rng, as_rng(rng).integers(2**63, size=2))
    chunks = _training_sets(problem, N, n_sets, fixed, for_data)
    moments = Moments(problem.f(points))
    if fit := batched_fitter(learner, points):
        for X, Y in chunks:
            moments.add(fit(X, Y))
    else:
        sets = (pair for X, Y in chunks for pair in zip(X, Y, strict=True))
        for prediction in fit_each(learner, sets, points, total=n_sets, rng=for_learner, n_jobs=n_jobs):
            moments.add(prediction[None])

    mean_fit, squared_bias, variance = moments.terms()
    errors = std_errors(moments, weights)
    if sampled:
        spread = np.std([squared_bias, variance, squared_bias + variance], axis=1)
        errors = np.hypot(errors, spread / np.sqrt(len(points)))
    return Decomposition(
        squared_bias=float(weights @ squared_bias),
        variance=float(weights @ variance),
        noise=problem.bayes_risk(),
        mise=float(weights @ (squared_bias + variance)),
        squared_bias_std_error=float(errors[0]),
        variance_std_error=float(errors[1]),
        mise_std_error=float(errors[2]),
        points=points,
        weights=weights,
        truth=moments.truth,
        mean_fit=mean_fit,
        pointwise_squared_bias=squared_bias,
        pointwise_variance=variance,
        fits=moments.first,
    )


def _training_sets(
    problem: RegressionProblem, N: int, n_sets: int, fixed: Floats | None, rng: np.random.Generator
) -> Iterator[tuple[Floats, Floats]]:
    """Yield stacks of inputs (S, N, n) and outputs (S, N). S depends on nothing about the learner."""
    step = int(np.clip(_VALUES_AT_ONCE // (N * problem.n_inputs), 1, _SETS_AT_ONCE))
    for start in range(0, n_sets, step):
        S = min(step, n_sets - start)
        if fixed is None:
            X, y = problem.sample(S * N, rng=rng)
            yield X.reshape(S, N, -1), y.reshape(S, N)
        else:
            noise = problem.noise_sd * rng.standard_normal((S, N))
            yield np.broadcast_to(fixed, (S, *fixed.shape)), problem.f(fixed) + noise
