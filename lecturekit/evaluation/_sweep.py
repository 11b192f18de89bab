"""Lower a threshold through the scores and count what it passes. Every curve is read from these counts::

    truth = truth[argsort(-score)]
    tp, fp = cumsum(truth), cumsum(~truth)

`sweep` adds weights, and keeps only the last of each run of equal scores.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._validation import Floats
from ._cases import Cases


class Sweep(NamedTuple):
    """Positives and negatives that score at least each threshold.

    Entry 0 calls nothing positive. The other thresholds are the distinct scores, highest first.
    """

    thresholds: NDArray[Any]
    tp: Floats
    fp: Floats

    def at(self, points: NDArray[np.intp]) -> "Sweep":
        return Sweep(self.thresholds[points], self.tp[points], self.fp[points])

    def steps(self) -> tuple[Floats, Floats]:
        """The positives, and all the cases, that each threshold adds."""
        positives = np.diff(self.tp)
        return positives, positives + np.diff(self.fp)


def _running_total(values: NDArray[Any]) -> Floats:
    total = np.empty(len(values) + 1)
    # Counting in small integers is quicker than adding floats.
    kind = np.min_scalar_type(len(values)) if values.dtype == bool else np.float64
    total[0], total[1:] = 0, np.cumsum(values, dtype=kind)
    return total


def sweep(cases: Cases) -> Sweep:
    """Count the true and false positives at every threshold."""
    truth, score, weight = cases
    if weight is None:
        order = np.argsort(score)[::-1]
        score, truth = score[order], truth[order]
        tp = _running_total(truth)
        fp = np.arange(len(tp), dtype=np.float64)
        fp -= tp
    else:
        # Ties are put in order of weight, so that not even rounding depends on the order of the rows.
        order = np.lexsort((weight, score))[::-1]
        score, truth, weight = score[order], truth[order], weight[order]
        tp, fp = _running_total(weight * truth), _running_total(weight * ~truth)

    # No score is >= NaN, so NaN stands in when a score of infinity would pass an infinite threshold.
    top = np.nan if score[0] == np.inf else np.inf
    kind = score.dtype if score.dtype.kind == "f" else np.dtype(object)
    counts = Sweep(np.concatenate([np.array([top], dtype=kind), score], dtype=kind), tp, fp)

    # A threshold cannot part equal scores, so only the last of each run is a point.
    last = np.concatenate([[True], score[:-1] != score[1:], [True]])
    return counts if last.all() else counts.at(np.flatnonzero(last))


def hull_points(counts: Sweep) -> NDArray[np.intp]:
    """The positions of the corners of the ROC curve's convex hull.

    Isotonic regression pools neighbouring scores until the share of positives falls with the score. That
    share fixes the curve's slope, so the pools are the straight pieces of the hull.
    """
    from scipy.optimize import isotonic_regression

    positives, sizes = counts.steps()
    sizes = np.maximum(sizes, np.finfo(float).tiny)  # a minute weight can vanish from a running total
    ends = isotonic_regression(positives / sizes, weights=sizes, increasing=False).blocks
    positives, sizes = counts.at(ends).steps()
    bends = positives[:-1] * sizes[1:] != positives[1:] * sizes[:-1]
    return np.asarray(ends[np.concatenate([[True], bends, [True]])], dtype=np.intp)


def isotonic_fit(counts: Sweep) -> Floats:
    """The share of positives in the pool of each distinct score, highest score first."""
    ends = hull_points(counts)
    positives, sizes = counts.at(ends).steps()
    return np.repeat(positives / sizes, np.diff(ends))
