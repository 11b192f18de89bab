"""The widest street between six points."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    x, u = np.array([[1, 1], [1, 4], [4, 1], [4, 3], [6, 4], [3, 6]]), np.repeat([-1, 1], 3)
    ax, ends = axes(xlabel="$x_1$", ylabel="$x_2$", xlim=(0, 7), ylim=(0, 7), aspect=1), np.array([0, 7])
    ax.fill_between(ends, 5 - ends, 7 - ends, color=colors.tint(colors.ESTIMATE, 0.15), label="street")
    ax.plot(ends, 6 - ends, color=colors.ESTIMATE, label="boundary")
    for k, name in enumerate(["label −1", "label +1"]):
        ax.plot(*x[u == 2 * k - 1].T, colors.MARKERS[k], ms=7, color=colors.CLASSES[k], label=name)
    ax.plot(*x[1:4].T, "o", ms=14, color=colors.TRUTH, fillstyle="none")
    for letter, point in zip("ABCDEF", x, strict=True):
        ax.annotate(letter, point, xytext=(9, 2), textcoords="offset points")
    alt = "Three points lie on each side of a diagonal street. B, C and D are ringed, and touch its kerbs."
    return Scene({"x": x, "u": u, "C": 100}, legend(ax), alt)
