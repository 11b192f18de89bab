import numpy as np
from scipy import stats


def expected(x, means, sds, shares, first):
    densities = stats.norm.pdf(np.c_[x], means, sds) @ shares
    return {"first mean": means[0], "first share": shares[0], "log-likelihood": np.log(densities).sum()}
