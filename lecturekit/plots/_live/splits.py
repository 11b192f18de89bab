"""Six cars, and the three questions of a tree."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    x = np.column_stack([np.arange(2, 5, 0.5), [70, 130, 90, 110, 170, 150]])
    y = np.array([34, 30, 32, 20, 18, 16])
    ax = axes(xlabel="weight (thousands of pounds)", ylabel="horsepower", xlim=(1.5, 5), ylim=(40, 200))
    ax.plot(*x.T, "o", color=colors.DATA)
    for point, mpg in zip(x, y, strict=True):
        ax.annotate(str(mpg), point, xytext=(0, 6), textcoords="offset points", ha="center")
    ax.axvline(3.25, color=colors.ESTIMATE, label="first question")
    ax.hlines([110, 130], [1.5, 3.25], [3.25, 5], colors.METHODS[1], "--", label="second questions")
    cuts = [{"axis": 0, "at": 2.25}, {"axis": 1, "at": 190}, {"axis": 1, "at": 190}]
    alt = "Six cars, marked with their miles per gallon. One upright cut and two level ones make four boxes."
    return Scene({"x": x, "y": y, "cuts": cuts, "greedy": False}, legend(ax), alt)
