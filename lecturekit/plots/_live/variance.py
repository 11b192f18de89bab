"""Fits to new samples."""

import numpy as np

from ... import regression
from .. import colors
from .._style import legend
from .scene import GRID, NOISE, Scene, wave, wave_axes


def scene() -> Scene:
    rng, x, ax = np.random.default_rng(0), np.linspace(0.04, 0.96, 15).round(3), wave_axes()
    sets = [wave(x, rng) for _ in range(20)]
    for y in sets:
        ax.plot(
            GRID,
            regression.polynomial_fit(x, y, 3).predict(GRID),
            color=colors.ESTIMATE,
            lw=0.6,
            label="fits",
        )
    alt = "Curves fitted to different noisy samples of one wave form a bundle, which is widest at its ends."
    return Scene({"x": x, "sets": sets[:1], "noise": NOISE, "degree": 3, "at": 0.25}, legend(ax), alt)
