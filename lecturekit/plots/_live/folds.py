"""Cross-validation, a fold at a time."""

import numpy as np

from ... import regression
from .. import colors
from .._style import axes, legend
from .scene import GRID, XY, Scene, wave


def scene() -> Scene:
    rng, x = np.random.default_rng(3), np.linspace(0.025, 0.975, 20).round(3)
    y, fold = wave(x, rng), rng.permutation(20) % 4
    held, ax = fold == 0, axes(xlim=(0, 1), ylim=(-2, 2), **XY)
    fit = regression.polynomial_fit(x[~held], y[~held], 3)
    ax.plot(x[~held], y[~held], "o", color=colors.DATA)
    ax.plot(GRID, fit.predict(GRID), color=colors.ESTIMATE, label="fit to the other folds")
    ax.vlines(x[held], y[held], fit.predict(x[held]), color=colors.VALIDATION)
    ax.plot(x[held], y[held], "o", color=colors.VALIDATION, fillstyle="none", label="held-out fold")
    alt = "A cubic fitted to fifteen points, with its errors on five others drawn as upright lines."
    return Scene({"x": x, "y": y, "fold": fold, "K": 4, "degree": 3, "shown": 0}, legend(ax), alt)
