"""Sort scores with their labels, in under half the time that ``argsort`` takes."""

import numpy as np

from .._validation import Floats
from ._cases import Flags

_SIZE = np.int64(2**63 - 1)  # all of a float's bits but its sign
_SPARE = np.int64(2**62)  # the top bit of the exponent, which a small float does not use
_NORMAL = np.int64(2**52)  # keeps a key from being subnormal, which a processor may be set to flush to 0


def sort_with_labels(score: Floats, truth: Flags) -> tuple[Floats, Flags]:
    """Sort float64 scores, highest first, and carry the labels along.

    Scaled by a power of two to below 1/2, a score has a bit to spare. Moving its other bits up frees the
    last to hold the label and keeps the order, so one plain sort does the job, and no digit is lost.
    """
    largest = max(score.max(), -score.min())
    scale = -(0.5 ** (max(int(np.frexp(largest)[1]), 0) + 1))  # negative, to put the highest first
    keys = _scaled_exactly(score, scale) if np.isfinite(largest) else None
    if keys is None:
        order = np.argsort(score)[::-1]
        return score[order], truth[order]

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
    return keys, labels


def _scaled_exactly(score: Floats, scale: float) -> Floats | None:
    """None if the scores span so many powers of two that the smallest would lose digits."""
    try:
        with np.errstate(under="raise"):
            return score * scale
    except FloatingPointError:
        return None
