"""The mean and variance of a stream of fits, in memory that does not grow with their number."""

import numpy as np

from .._validation import Floats

GROUPS = 50


class Moments:
    """Running sums over fits, which are dealt in turn into groups so that any one can be left out."""

    def __init__(self, truth: Floats) -> None:
        self.truth = truth
        self.counts = np.zeros((GROUPS, 1))
        self.sums, self.squares = np.zeros((2, GROUPS, len(truth)))
        self.first = np.empty((0, len(truth)))

    def add(self, fits: Floats) -> None:
        """Take in predictions of shape (S, G)."""
        if len(self.first) < GROUPS:
            self.first = np.vstack([self.first, fits[: GROUPS - len(self.first)]])
        # Measured from the first fit, so that a large mean cannot cancel the digits of the variance.
        shifted, so_far = fits - self.first[0], int(self.counts.sum())
        for turn in range(min(GROUPS, len(fits))):
            group, dealt = (so_far + turn) % GROUPS, shifted[turn::GROUPS]
            self.counts[group] += len(dealt)
            self.sums[group] += dealt.sum(axis=0)
            self.squares[group] += (dealt**2).sum(axis=0)

    def terms(self, without: int | None = None) -> tuple[Floats, Floats, Floats]:
        """The mean fit, squared bias and variance at each point, perhaps without one group."""
        kept = np.arange(GROUPS) != without
        count, sums, squares = (kept @ total for total in (self.counts, self.sums, self.squares))
        mean = self.first[0] + sums / count
        variance = np.maximum(squares - sums**2 / count, 0) / (count - 1)
        # The mean of the fits is itself noisy, which would add variance / count to the squared bias.
        return mean, (mean - self.truth) ** 2 - variance / count, variance
