"""An ROC curve from eight cases."""

from ... import evaluation
from .. import evaluation as evaluation_plots
from .scene import Scene


def scene() -> Scene:
    label, score = [1, 1, 0, 1, 0, 0, 1, 0], [0.9, 0.8, 0.8, 0.6, 0.4, 0.3, 0.3, 0.1]
    ax = evaluation_plots.roc(evaluation.roc(label, score))
    alt = "The ROC curve of eight cases: up for a positive, right for a negative, and diagonally for a tie."
    return Scene({"label": label, "score": score, "threshold": 1}, ax, alt)
