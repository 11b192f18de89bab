import numpy as np

import lecturekit as lk


def expected(x, sets, noise, degree, at):
    fits = np.array([lk.regression.polynomial_fit(x, y, degree).predict([at])[0] for y in sets])
    truth = np.sin(2 * np.pi * at)
    return {
        "squared bias": (fits.mean() - truth) ** 2,
        "variance": fits.var(),
        "MSE": np.mean((fits - truth) ** 2),
    }
