"""A logistic curve through six cases, and the loss of its slope."""

import numpy as np
from scipy.special import expit

from ... import regression
from .. import colors
from .._style import legend, panels
from .scene import Scene


def scene() -> Scene:
    x, y = np.array([-3, -2, -1, 1, 2, 3]), np.array([0, 0, 1, 0, 1, 1])
    best = regression.logistic(x, y)
    curve, bowl = panels(2)
    grid, slopes = np.linspace(-4, 4, 81), np.linspace(-0.5, 3, 71)
    curve.plot(grid, expit(best.coef[1] * grid), color=colors.ESTIMATE, label="best curve, and the loss")
    for k in (0, 1):
        curve.plot(x[y == k], y[y == k], colors.MARKERS[k], color=colors.CLASSES[k])
    curve.set(xlabel="input x", ylabel="probability of class 1")
    losses = np.logaddexp(0, np.outer(slopes, (1 - 2 * y) * x)).sum(axis=1)
    bowl.plot(slopes, losses, color=colors.ESTIMATE)
    parabola = len(x) * np.log(2) + (0.5 - y) @ x * slopes + x @ x / 8 * slopes**2
    bowl.plot(slopes, parabola, "--", color=colors.METHODS[1], label="Newton's parabola at slope 0")
    bowl.set(xlabel="slope", ylabel="loss J", ylim=(0, 8))
    alt = "Left: an S-shaped curve between six labels. Right: a bowl of loss, and a parabola that touches it."
    return Scene({"x": x, "y": y, "b": [0, 0], "before": [0, 0], "by": "hand"}, legend(bowl), alt)
