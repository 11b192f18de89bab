"""A band of doubt."""

import numpy as np

from .. import colors
from .._style import axes, legend
from .scene import Scene


def scene() -> Scene:
    forecast = np.arange(1, 100, 2) / 100
    share = forecast**-0.72 * (1 - forecast) ** -0.6
    share = (share / share.sum()).round(5)
    ax = axes(xlabel="forecast probability of spam", ylabel="share of the mail", xlim=(0, 1))
    good = share * (1 - forecast)
    ax.bar(forecast, good, 0.018, color=colors.CLASSES[0], label="good mail")
    ax.bar(forecast, share - good, 0.018, good, color=colors.CLASSES[1], label="spam, stacked above it")
    for edge in (0.4, 0.6):
        ax.axvline(edge, color=colors.ESTIMATE)
    alt = "Most forecasts are near 0 or 1. Two lines cut them into an inbox, a quarantine and deleted mail."
    state = {"forecast": forecast, "share": share, "low": 0.4, "high": 0.6, "lost": 10, "doubt": 0.2}
    return Scene(state, legend(ax), alt)
