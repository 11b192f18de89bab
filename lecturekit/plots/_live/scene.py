"""A live figure's opening state, which its script takes as JSON, and the still that stands in for it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from .. import colors
from .._style import axes

Floats = NDArray[np.float64]

NOISE = 0.4
GRID = np.linspace(0, 1, 201)
XY: dict[str, Any] = {"xlabel": "input x", "ylabel": "output y"}


@dataclass(frozen=True)
class Scene:
    state: dict[str, Any]
    still: Axes
    alt: str


def wave(x: Floats, rng: np.random.Generator | None = None) -> Floats:
    noise = 0 if rng is None else NOISE * rng.standard_normal(len(x))
    return np.round(np.sin(2 * np.pi * x) + noise, 3)


def wave_axes() -> Axes:
    ax = axes(xlim=(0, 1), ylim=(-2, 2), **XY)
    ax.plot(GRID, wave(GRID), "--", color=colors.TRUTH, label="truth", zorder=3)
    return ax
