"""AdaBoost on ten points, a round at a time."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    x = np.column_stack([np.arange(1, 11), [7, 1, 10, 6, 9, 5, 8, 3, 2, 4]])
    u = np.array([-1, -1, -1, 1, 1, -1, 1, -1, 1, 1])
    ax = axes(xlabel="$x_1$", ylabel="$x_2$", xlim=(0, 11), ylim=(0, 11))
    corners = [(3.5, 11), (3.5, 5.5), (8.5, 5.5), (8.5, 0), (11, 0), (11, 11)]
    ax.fill(*np.transpose(corners), color=colors.tint(colors.CLASSES[1], 0.15), label="the vote says +1")
    ax.vlines([3.5, 8.5], 0, 11, colors=colors.ESTIMATE, linestyles="--", lw=1.2, label="three stumps")
    ax.axhline(5.5, color=colors.ESTIMATE, ls="--", lw=1.2)
    for k, name in enumerate(["label −1", "label +1"]):
        ax.plot(*x[u == 2 * k - 1].T, colors.MARKERS[k], ms=8, color=colors.CLASSES[k], label=name)
    for letter, point in zip("ABCDEFGHIJ", x, strict=True):
        ax.annotate(letter, point, xytext=(7, -4), textcoords="offset points")
    alt = "Ten lettered points of two classes. Three straight cuts make a step that separates them."
    return Scene({"x": x, "u": u, "rounds": 0}, legend(ax), alt)
