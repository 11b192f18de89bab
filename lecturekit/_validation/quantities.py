"""Arrays with a meaning: counts, probabilities, losses and covariances."""

from typing import Any

import numpy as np

from .arrays import Floats, as_array, first_entry
from .pairing import check_order, last_axis_labels

_ROUNDING = 1e-12
_TOLERANCE = 1e-6
_SINGLE_PRECISION = 1e-3  # float32 probabilities made from logarithms in the thousands are no closer


def as_nonnegative(values: object, name: str) -> Floats:
    """Counts, weights or likelihoods in any shape."""
    array = as_array(values, name)
    if array.min() < 0:
        raise ValueError(f"{name} cannot be negative, but {first_entry(name, array, array < 0)}.")
    return array


def as_probabilities(values: object, name: str) -> Floats:
    """Numbers from 0 to 1 in any shape; one that rounding pushed just outside is put back."""
    array = as_array(values, name)
    low, high = array.min(), array.max()
    if low < -_ROUNDING or high > 1 + _ROUNDING:
        outside = (array < -_ROUNDING) | (array > 1 + _ROUNDING)
        remedy = " If these are percentages, divide them by 100." if low >= 0 and high <= 100 else ""
        raise ValueError(
            f"{name} must hold probabilities from 0 to 1, but {first_entry(name, array, outside)}.{remedy}"
        )
    return array if low >= 0 and high <= 1 else np.asarray(array.clip(0, 1))


def as_distribution(values: object, name: str, *, joint: bool = False) -> Floats:
    """Probabilities that sum to one along the last axis or, if joint, over the whole array.

    A lone column that sums to one is read as one distribution.
    """
    array = as_probabilities(values, name)
    if array.ndim == 0:
        raise ValueError(f"{name} must give a probability for every value. For two values, pass [1 - p, p].")
    if not joint and array.ndim == 2 and array.shape[1] == 1 and not (array == 1).all():
        array = array[:, 0]
    totals = np.asarray(array.sum(axis=None if joint else -1))
    gap = np.abs(totals - 1)
    if gap.max() > _TOLERANCE and not (
        gap.max() <= _SINGLE_PRECISION and np.asarray(values).dtype == np.float32
    ):
        remedy = "Give every value's probability, or divide by the sum."
        if totals.ndim == 1 and np.allclose(array.sum(axis=0), 1):
            remedy = "Its columns do, so transpose it."
        found = first_entry(name, totals, gap > _TOLERANCE)
        raise ValueError(
            f"{name} must sum to one{' in each row' * bool(totals.ndim)}, but the sum of {found}. {remedy}"
        )
    return array if gap.max() <= _ROUNDING else array / totals[..., None]


def as_priors(values: object, name: str, n_classes: int, *, classes: Any = None) -> Floats:
    """One probability per class. Pandas labels must follow ``classes``, which are 0, 1, ... by default."""
    priors = as_distribution(values, name)
    if priors.shape != (n_classes,):
        raise ValueError(
            f"{name} must give one probability for each of {n_classes} classes, not shape {priors.shape}."
        )
    # value_counts() lists the commonest class first.
    _check_class_order(last_axis_labels(values), name, range(n_classes) if classes is None else classes)
    return priors


def as_loss(
    values: object, name: str = "loss", *, n_classes: int | None = None, classes: Any = None
) -> Floats:
    """A matrix indexed [true, decided], shape (K, A). A negative loss is a gain. Labels are as for priors."""
    loss = as_array(values, name)
    if loss.ndim != 2:
        raise ValueError(
            f"{name} must be a matrix with a row per true class and a column per decision, "
            f"but has shape {loss.shape}. Check the order of the arguments."
        )
    if n_classes is not None and len(loss) != n_classes:
        remedy = "transpose it" if loss.shape[1] == n_classes else "give one row per true class"
        raise ValueError(
            f"{name} has {len(loss)} row(s) but there are {n_classes} classes. "
            f"It is indexed [true, decided], so {remedy}."
        )
    if axes := getattr(values, "axes", None):
        rows, decisions = axes[0], axes[1][: len(loss)]
        classes = range(len(loss)) if classes is None else classes
        _check_class_order(rows, name, classes)
        for order in (classes, rows):
            if set(decisions) == set(order):  # other decisions may come in any order
                _check_class_order(decisions, name, order)
    return loss


def _check_class_order(labels: Any, name: str, classes: Any) -> None:
    check_order(**{name: labels, "the classes": list(classes)})


def as_covariance(
    values: object, name: str = "covariance", *, size: int | None = None, singular: bool = False
) -> Floats:
    """A symmetric matrix, positive definite or, if it may be singular, semidefinite.

    It is judged on its correlations, so that units do not matter.
    """
    matrix = as_array(values, name)
    if matrix.ndim != 2 or matrix.shape != (size or len(matrix),) * 2:
        wanted = "square" if size is None else f"{size} by {size}"
        raise ValueError(
            f"{name} must be a {wanted} matrix, but has shape {matrix.shape}. For uncorrelated variables "
            "pass np.diag(variances), and for a table of values np.cov(table, rowvar=False)."
        )
    if axes := getattr(values, "axes", None):
        check_order(**{f"The rows of {name}": axes[0], "its columns": axes[1]})
    if not singular and matrix.diagonal().min() <= 0:
        raise ValueError(f"{name} must have positive variances, but one is {matrix.diagonal().min():g}.")
    sd = np.sqrt(np.abs(matrix.diagonal()))
    sd[sd == 0] = 1
    correlation = matrix / np.outer(sd, sd)
    if np.abs(correlation - correlation.T).max() > _TOLERANCE:
        raise ValueError(f"{name} must be symmetric: entry [i, j] must equal entry [j, i].")
    least = np.linalg.eigvalsh((correlation + correlation.T) / 2)[0]
    if singular and least < -_TOLERANCE * len(matrix):
        raise ValueError(
            f"{name} gives some combination a negative variance, which is impossible. "
            "Check that it holds variances on its diagonal and covariances off it."
        )
    if not singular and least <= 2 * len(matrix) * np.finfo(float).eps:
        raise ValueError(
            f"{name} must be positive definite, but gives some combination of the variables a variance of "
            "zero or less. Drop a redundant variable, or add a little to the diagonal."
        )
    return (matrix + matrix.T) / 2
