import numpy as np

import lecturekit as lk


def expected(q, days):
    error = lk.probability.monte_carlo_mean(days)
    return {"days": len(days), "estimate": error.estimate, "standard error": np.sqrt(q * (1 - q) / len(days))}
