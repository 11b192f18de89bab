"""Hand and Till's AUC for any number of classes."""

from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import as_distribution, as_labels, check_order, check_paired, last_axis_labels
from ._cases import as_class_numbers
from ._roc import roc


def multiclass_auc(y_true: ArrayLike, probabilities: ArrayLike, *, labels: ArrayLike | None = None) -> float:
    """Average, over the ordered pairs of classes, the AUC with which one is told from the other.

    For the pair (i, j) we keep the cases of those two classes, and score them by their probability of i.
    Every pair counts equally, so the result does not depend on the sizes of the classes.

    Parameters
    ----------
    y_true : array_like of shape (N,)
        The true labels. At least two classes must be present.
    probabilities : array_like of shape (N, K)
        A row for each case, summing to one, as from ``predict_proba``.
    labels : array_like of shape (K,), optional
        The class of each column, such as a model's ``classes_``. The default is the names of a
        data frame's columns, if they are the classes, and otherwise the sorted labels of ``y_true``.
        A class with no case in ``y_true`` is in no pair.

    Returns
    -------
    float
        1 for a perfect ranking of every pair, and 1/2 for forecasts that ignore the input.

    Examples
    --------
    >>> forecasts = [[0.6, 0.3, 0.1], [0.2, 0.3, 0.5], [0.1, 0.1, 0.8]]
    >>> round(multiclass_auc(["a", "b", "c"], forecasts), 3)
    0.917
    """
    named = last_axis_labels(probabilities)
    if named is not None and list(named) == list(range(len(named))):
        named = None  # mere positions
    if labels is None and named is not None and set(as_labels(y_true, "y_true")) <= set(named):
        labels = list(named)
    classes, (truth,) = as_class_numbers(labels, y_true=y_true)
    forecast = as_distribution(probabilities, "probabilities")
    if forecast.shape[1:] != (len(classes),):
        raise ValueError(
            f"probabilities has shape {forecast.shape}, and needs a row for each case and a column for each "
            f"of the {len(classes)} class(es). If y_true lacks a class, name the columns with labels=."
        )
    check_paired(y_true=y_true, probabilities=probabilities)
    if named is not None and set(named) == set(classes):
        forecast = forecast[:, [list(named).index(label) for label in classes]]
    else:
        check_order(probabilities=named, labels=classes)
    rows = {k: np.flatnonzero(truth == k) for k in np.unique(truth)}
    if len(rows) < 2:
        raise ValueError("y_true has only one class, and an AUC needs two. Use a stratified split.")
    pairs = ((i, np.concatenate([rows[i], rows[j]])) for i, j in permutations(rows, 2))
    return float(np.mean([roc(truth[both] == i, forecast[both, i]).auc for i, both in pairs]))
