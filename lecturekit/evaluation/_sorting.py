"""Sort scores with their labels: ordinary floats in under half the time that ``argsort`` takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._validation import Floats
from ._cases import Flags

_SIZE = np.int64(2**63 - 1)  # all of a float's bits but its sign
_SPARE = np.int64(2**62)  # the top bit of the exponent, which a small float does not use
_NORMAL = np.int64(2**52)  # keeps a key from being subnormal, which a processor may be set to flush to 0


def sort_with_labels(score: NDArray[Any], truth: Flags) -> tuple[NDArray[Any], Flags]:
    """Sort scores, highest first, and carry the labels along.

    Scaled by a power of two to below 1/2, a float has a bit to spare. Moving its other bits up frees the
    last to hold the label and keeps the order, so one plain sort does the job, and no digit is lost.
    """
    if (scaled := _scaled_exactly(score)) is None:
        order = np.argsort(score)[::-1]
        return score[order], truth[order]

    keys, scale = scaled
    bits = keys.view(np.int64)
    bits += bits & _SIZE
    bits += _NORMAL
    bits |= truth
    keys.sort()
    labels = (bits.astype(np.uint8) & 1).view(np.bool_)
    bits -= _NORMAL
    bits >>= 1
    bits &= ~_SPARE  # the shift copied the sign there
    keys /= scale
    return keys.astype(score.dtype, copy=False), labels


def _scaled_exactly(score: NDArray[Any]) -> tuple[Floats, float] | None:
    """The scores as float64 below 1/2 in size, and the factor used; None if that could lose anything."""
    if score.dtype not in (np.float32, np.float64):
        return None
    largest = max(score.max(), -score.min())
    if np.isinf(largest):
        return None
    scale = -(0.5 ** (max(int(np.frexp(largest)[1]), 0) + 1))  # negative, to put the highest first
    try:
        with np.errstate(under="raise"):
            return score.astype(np.float64, copy=False) * scale, scale
    except FloatingPointError:
        return None
