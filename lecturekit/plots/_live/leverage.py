"""A line and its points."""

import numpy as np

from ... import regression
from .. import colors
from .._style import axes, legend
from .scene import XY, Scene


def scene() -> Scene:
    x = np.array([1.0, 1.7, 2.3, 3.0, 3.6, 4.4, 5.0, 5.7, 9.0])
    y = np.array([2.6, 2.2, 3.9, 3.2, 4.7, 4.2, 5.9, 5.3, 3.0])
    ax, ends = axes(xlim=(0, 10), ylim=(0, 10), **XY), np.array([0.0, 10.0])
    ax.plot(x, y, "o", color=colors.DATA)
    ax.plot(x[-1], y[-1], "o", color=colors.TRUTH, fillstyle="none", markersize=13)
    ax.plot(ends, regression.polynomial_fit(x, y, 1).predict(ends), color=colors.ESTIMATE, label="fit to all")
    without = regression.polynomial_fit(x[:-1], y[:-1], 1).predict(ends)
    ax.plot(ends, without, "--", color=colors.METHODS[1], label="fit without the ringed point")
    alt = "Eight points rise along a line. A ninth, far to the right and low, pulls the fitted line flat."
    return Scene({"x": x, "y": y, "chosen": 8}, legend(ax), alt)
