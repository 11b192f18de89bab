"""Ridge and the lasso for two inputs, as contours that meet a budget."""

import numpy as np

from .. import colors
from .._style import legend, panels
from .scene import Scene


def scene() -> Scene:
    free, turn = np.array([2.5, 0.5]), np.linspace(0, 2 * np.pi, 201)
    circle = np.array([np.cos(turn), np.sin(turn)])
    both = panels(2, size=(6.0, 3.6), sharey=True)
    # Uncorrelated inputs and a penalty of 1 halve the coefficients, or take 1 off each.
    fits = {"Ridge": (free / 2, 2), "Lasso": (np.maximum(free - 1, 0), 1)}
    for ax, (name, (fit, power)) in zip(both, fits.items(), strict=True):
        edge = circle * np.linalg.norm(fit, power) / np.linalg.norm(circle, power, axis=0)
        ax.fill(*edge, color=colors.tint(colors.ESTIMATE), label="budget")
        ax.plot(*(free[:, None] + np.linalg.norm(free - fit) * circle), color=colors.GUIDE, label="equal RSS")
        ax.plot(*free, "+", ms=10, color=colors.TRUTH, label="least squares")
        ax.plot(*fit, "o", color=colors.ESTIMATE, label="solution")
        ax.axhline(0, color=colors.GUIDE, lw=0.6)
        ax.set(xlabel="$b_1$", xlim=(-2, 4), ylim=(-3, 3), aspect=1, title=name)
    both[0].set(ylabel="$b_2$")
    alt = "A contour round the least-squares point touches a disc on its side, and a diamond at its corner."
    return Scene({"free": free, "penalty": 1, "correlation": 0}, legend(both[0]), alt)
