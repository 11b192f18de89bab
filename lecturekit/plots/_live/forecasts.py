"""A reliability diagram whose four forecasts can be moved."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    ill, said = np.array([1, 3, 6, 9]), [0.02, 0.1, 0.85, 0.98]
    ax = axes(xlabel="forecast", ylabel="share with cancer", xlim=(0, 1), ylim=(0, 1))
    ax.plot([0, 1], [0, 1], "--", color=colors.TRUTH, lw=1.2, label="calibrated")
    ax.hlines(ill / 10, said, ill / 10, color=colors.GUIDE, lw=1)
    ax.plot(said, ill / 10, "o-", color=colors.ESTIMATE, ms=8, label="four groups of ten patients")
    alt = (
        "Four points rise less steeply than the diagonal: low forecasts are too low, and high ones too high."
    )
    return Scene({"ill": ill, "size": 10, "said": said}, legend(ax), alt)
