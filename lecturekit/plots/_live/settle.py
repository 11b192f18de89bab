"""A running estimate."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    q, counts = 0.426, np.arange(1, 201)
    days = np.random.default_rng(1).random((6, len(counts))) < q
    ax = axes(xlabel="days drawn", ylabel="share of wet days", xlim=(0, 200), ylim=(0, 1))
    band = 2 * np.sqrt(q * (1 - q) / counts)
    ax.fill_between(counts, q - band, q + band, color=colors.tint(colors.DATA), label="± 2 standard errors")
    ax.plot(counts, (days.cumsum(axis=1) / counts).T, color=colors.ESTIMATE, lw=1)
    ax.axhline(q, color=colors.TRUTH, ls="--", label="truth")
    alt = "Running shares of wet days wander at first, and then settle inside a narrowing band."
    return Scene({"q": q, "days": days[0, :5].astype(int)}, legend(ax), alt)
