"""Standard errors for a simulated decomposition, by leaving out one group of fits at a time."""

import numpy as np

from .._validation import Floats
from ._moments import Moments


def std_errors(moments: Moments, weights: Floats) -> Floats:
    """Those of the integrated squared bias, the variance and their sum."""
    used = int(np.count_nonzero(moments.counts))
    if used < 3:
        return np.full(3, np.nan)
    _, squared_bias, variance = np.array([moments.terms(without=k) for k in range(used)]).swapaxes(0, 1)
    replicates = np.array([squared_bias, variance, squared_bias + variance]) @ weights
    variances = (used - 1) * replicates.var(axis=1)

    # The jackknife counts twice what comes from squaring the noise in the mean fit, so take one away.
    means = moments.sums[:used] / moments.counts[:used]
    means -= means.mean(axis=0)
    products = np.triu(means * weights @ means.T, k=1)
    from_squaring = np.sum(products**2) / (used * (used - 1) / 2) ** 2
    variances[0] = max(variances[0] - from_squaring, from_squaring)
    return np.asarray(np.sqrt(variances))
