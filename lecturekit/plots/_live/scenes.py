"""Each live figure's opening state, which its script takes as JSON, and the still that stands in for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ... import decision, evaluation, multiclass, regression
from .. import colors
from .. import decision as decision_plots
from .. import evaluation as evaluation_plots
from .. import multiclass as multiclass_plots
from .._style import axes, legend

Floats = NDArray[np.float64]

_NOISE = 0.4
_GRID = np.linspace(0, 1, 201)
_XY: dict[str, Any] = {"xlabel": "input x", "ylabel": "output y"}


@dataclass(frozen=True)
class Scene:
    state: dict[str, Any]
    still: Axes
    alt: str


def _wave(x: Floats, rng: np.random.Generator | None = None) -> Floats:
    noise = 0 if rng is None else _NOISE * rng.standard_normal(len(x))
    return np.round(np.sin(2 * np.pi * x) + noise, 3)


def _wave_axes() -> Axes:
    ax = axes(xlim=(0, 1), ylim=(-2, 2), **_XY)
    ax.plot(_GRID, _wave(_GRID), "--", color=colors.TRUTH, label="truth", zorder=3)
    return ax


def settle() -> Scene:
    q, counts = 0.426, np.arange(1, 201)
    days = np.random.default_rng(1).random((6, len(counts))) < q
    ax = axes(xlabel="days drawn", ylabel="share of wet days", xlim=(0, 200), ylim=(0, 1))
    band = 2 * np.sqrt(q * (1 - q) / counts)
    ax.fill_between(counts, q - band, q + band, color=colors.tint(colors.DATA), label="± 2 standard errors")
    ax.plot(counts, (days.cumsum(axis=1) / counts).T, color=colors.ESTIMATE, lw=1)
    ax.axhline(q, color=colors.TRUTH, ls="--", label="truth")
    alt = "Running shares of wet days wander at first, and then settle inside a narrowing band."
    return Scene({"q": q, "days": days[0, :5].astype(int)}, legend(ax), alt)


def threshold() -> Scene:
    clinic = decision.GaussianMixtureProblem([-1, 1], [0, 1], 1.0, priors=[0.667, 0.333])
    ax = decision_plots.densities(clinic, np.linspace(-4, 4, 161), threshold=-1, names=["healthy", "cancer"])
    ax.set(xlabel="marker x")
    alt = "Two overlapping bell curves and a threshold. The mistakes on either side of it are shaded."
    return Scene({"threshold": -1, "cost": 1, "prior": 0.333}, legend(ax, columns=2), alt)


def leverage() -> Scene:
    x = np.array([1.0, 1.7, 2.3, 3.0, 3.6, 4.4, 5.0, 5.7, 9.0])
    y = np.array([2.6, 2.2, 3.9, 3.2, 4.7, 4.2, 5.9, 5.3, 3.0])
    ax, ends = axes(xlim=(0, 10), ylim=(0, 10), **_XY), np.array([0.0, 10.0])
    ax.plot(x, y, "o", color=colors.DATA)
    ax.plot(x[-1], y[-1], "o", color=colors.TRUTH, fillstyle="none", markersize=13)
    ax.plot(ends, regression.polynomial_fit(x, y, 1).predict(ends), color=colors.ESTIMATE, label="fit to all")
    without = regression.polynomial_fit(x[:-1], y[:-1], 1).predict(ends)
    ax.plot(ends, without, "--", color=colors.METHODS[1], label="fit without the ringed point")
    alt = "Eight points rise along a line. A ninth, far to the right and low, pulls the fitted line flat."
    return Scene({"x": x, "y": y, "chosen": 8}, legend(ax), alt)


def variance() -> Scene:
    rng, x, ax = np.random.default_rng(0), np.linspace(0.04, 0.96, 15).round(3), _wave_axes()
    sets = [_wave(x, rng) for _ in range(20)]
    for y in sets:
        ax.plot(
            _GRID,
            regression.polynomial_fit(x, y, 3).predict(_GRID),
            color=colors.ESTIMATE,
            lw=0.6,
            label="fits",
        )
    alt = "Curves fitted to different noisy samples of one wave form a bundle, which is widest at its ends."
    return Scene({"x": x, "sets": sets[:1], "noise": _NOISE, "degree": 3, "at": 0.25}, legend(ax), alt)


def folds() -> Scene:
    rng, x = np.random.default_rng(3), np.linspace(0.025, 0.975, 20).round(3)
    y, fold = _wave(x, rng), rng.permutation(20) % 4
    held, ax = fold == 0, axes(xlim=(0, 1), ylim=(-2, 2), **_XY)
    fit = regression.polynomial_fit(x[~held], y[~held], 3)
    ax.plot(x[~held], y[~held], "o", color=colors.DATA)
    ax.plot(_GRID, fit.predict(_GRID), color=colors.ESTIMATE, label="fit to the other folds")
    ax.vlines(x[held], y[held], fit.predict(x[held]), color=colors.VALIDATION)
    ax.plot(x[held], y[held], "o", color=colors.VALIDATION, fillstyle="none", label="held-out fold")
    alt = "A cubic fitted to fifteen points, with its errors on five others drawn as upright lines."
    return Scene({"x": x, "y": y, "fold": fold, "K": 4, "degree": 3, "shown": 0}, legend(ax), alt)


def ensemble() -> Scene:
    rng, ax = np.random.default_rng(3), _wave_axes()
    # The jitter keeps every input of the script's grid off the midpoint of two cases.
    x = (np.linspace(0.03, 0.97, 14) + rng.uniform(-0.015, 0.015, 14)).round(6)
    y, members = _wave(x, rng), rng.integers(14, size=(30, 14))
    trees = np.array([y[rows][np.abs(x[rows] - _GRID[:, None]).argmin(axis=1)] for rows in members])
    ax.plot(x, y, "o", color=colors.DATA)
    ax.plot(_GRID, trees[0], color=colors.tint(colors.ESTIMATE, 0.5), lw=1, label="one tree")
    ax.plot(_GRID, trees.mean(axis=0), color=colors.ESTIMATE, label="average of many")
    alt = "One tree jumps between the noisy points around a wave. The average of many takes smaller steps."
    return Scene({"x": x, "y": y, "members": members[:1]}, legend(ax), alt)


def roc() -> Scene:
    label, score = [1, 1, 0, 1, 0, 0, 1, 0], [0.9, 0.8, 0.8, 0.6, 0.4, 0.3, 0.3, 0.1]
    ax = evaluation_plots.roc(evaluation.roc(label, score))
    alt = "The ROC curve of eight cases: up for a positive, right for a negative, and diagonally for a tie."
    return Scene({"label": label, "score": score, "threshold": 1}, ax, alt)


def codeword() -> Scene:
    kinds = {"binary": "binary", "one against the rest": "one_vs_rest", "Hadamard": "hadamard"}
    codes = {name: multiclass.code_matrix(kind, 8) for name, kind in kinds.items()}
    bits = {name: (code > 0).astype(int) for name, code in codes.items()}
    alt = "A table with one codeword for each of eight classes."
    return Scene({"codes": bits, "code": "Hadamard"}, multiclass_plots.code(codes["Hadamard"]), alt)


def quarantine() -> Scene:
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


SCENES: dict[str, Callable[[], Scene]] = {
    scene.__name__: scene
    for scene in (settle, threshold, leverage, variance, folds, ensemble, roc, codeword, quarantine)
}
