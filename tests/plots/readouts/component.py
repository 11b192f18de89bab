import numpy as np


def expected(x, towards):
    _, errors, *_ = np.linalg.lstsq(np.c_[towards], np.transpose(x))
    total = np.var(x, axis=0).sum()
    return {
        "variance along it": total - errors.mean(),
        "mean squared error": errors.mean(),
        "their sum": total,
    }
