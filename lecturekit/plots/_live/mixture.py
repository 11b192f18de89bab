"""EM for two normal components on a line, half a round at a time."""

import numpy as np
from scipy import stats

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    x = np.array([0.8, 1.5, 1.9, 2.2, 2.6, 3.3, 4.6, 5.9, 6.8, 7.4, 8.2, 9.3])
    means = [1, 3]
    start = {"means": means, "sds": [1, 1], "shares": [0.5, 0.5]}
    ax, grid = axes(xlabel="input x", ylabel="share × density", xlim=(-1, 11)), np.linspace(-1, 11, 200)
    for k, (mean, style) in enumerate(zip(means, ["-", "--"], strict=True)):
        bell = stats.norm.pdf(grid, mean) / 2
        ax.plot(grid, bell, style, color=colors.CLASSES[k], label=f"component {k + 1}, at the start")
    ax.plot(x, 0 * x, "o", color=colors.DATA, label="cases")
    alt = "Twelve cases form two loose groups on a line. Both bell curves start over the left-hand group."
    return Scene({"x": x, **start, "first": None}, legend(ax), alt)
