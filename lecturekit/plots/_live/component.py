"""A line to turn through four centred points."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    x, v = np.array([[3, 4], [5, 0], [-3, -4], [-5, 0]]), np.array([2, 1]) / np.sqrt(5)
    ax = axes(xlabel="$x_1$", ylabel="$x_2$", xlim=(-8, 8), ylim=(-5.5, 5.5), aspect=1)
    ax.plot(*np.outer([-9, 9], v).T, color=colors.ESTIMATE, label="the best line")
    shadows = np.outer(x @ v, v)
    ax.plot(*np.stack([x, shadows]).transpose(2, 0, 1), "--", color=colors.VALIDATION, label="what is lost")
    ax.plot(*shadows.T, "o", color=colors.ESTIMATE, mfc="white", label="projections")
    ax.plot(*x.T, "o", color=colors.DATA, ms=7)
    alt = "Four points lie round a sloping line through the origin, each joined to it at a right angle."
    return Scene({"x": x, "towards": [1.5, 4]}, legend(ax), alt)
