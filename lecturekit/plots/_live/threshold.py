"""A threshold, under costs and priors."""

import numpy as np

from ... import decision
from .. import decision as decision_plots
from .._style import legend
from .scene import Scene


def scene() -> Scene:
    clinic = decision.GaussianMixtureProblem([-1, 1], [0, 1], 1.0, priors=[0.667, 0.333])
    ax = decision_plots.densities(clinic, np.linspace(-4, 4, 161), threshold=-1, names=["healthy", "cancer"])
    ax.set(xlabel="marker x")
    alt = "Two overlapping bell curves and a threshold. The mistakes on either side of it are shaded."
    return Scene({"threshold": -1, "cost": 1, "prior": 0.333}, legend(ax, columns=2), alt)
