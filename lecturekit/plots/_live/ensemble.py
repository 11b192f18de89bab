"""Bagging, a tree at a time."""

import numpy as np

from .. import colors
from .._style import legend
from .scene import GRID, Scene, wave, wave_axes


def scene() -> Scene:
    rng, ax = np.random.default_rng(3), wave_axes()
    # The jitter keeps every input of the script's grid off the midpoint of two cases.
    x = (np.linspace(0.03, 0.97, 14) + rng.uniform(-0.015, 0.015, 14)).round(6)
    y, members = wave(x, rng), rng.integers(14, size=(30, 14))
    trees = np.array([y[rows][np.abs(x[rows] - GRID[:, None]).argmin(axis=1)] for rows in members])
    ax.plot(x, y, "o", color=colors.DATA)
    ax.plot(GRID, trees[0], color=colors.tint(colors.ESTIMATE, 0.5), lw=1, label="one tree")
    ax.plot(GRID, trees.mean(axis=0), color=colors.ESTIMATE, label="average of many")
    alt = "One tree jumps between the noisy points around a wave. The average of many takes smaller steps."
    return Scene({"x": x, "y": y, "members": members[:1]}, legend(ax), alt)
