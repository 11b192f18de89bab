"""A learner's ``class_weight`` names the real classes, but each column's learner sees only 0 and 1."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from .._validation import Floats, Integers


def as_case_weights(estimator: Any, classes: NDArray[Any], index: Integers) -> tuple[Any, dict[str, Floats]]:
    """The learner without its class weights, and the arguments of ``fit`` that stand for them."""
    labels, found = classes.tolist(), {}
    for name, weights in estimator.get_params().items():
        if name.rpartition("__")[2] != "class_weight" or not isinstance(weights, Mapping):
            continue
        if set(weights) <= {0, 1} and not set(weights) <= set(labels):
            continue  # these can only mean the two sides of a column
        if unknown := set(weights) - set(labels):
            raise ValueError(f"estimator's {name} names {unknown.pop()!r}, which is no class of y.")
        if name != "class_weight" and not (isinstance(estimator, Pipeline) and name.count("__") == 1):
            raise ValueError(f"estimator's {name} lies too deep to apply. Move it to the outer learner.")
        found[name] = np.array([weights.get(label, 1.0) for label in labels], dtype=float)[index]
    plain = clone(estimator).set_params(**dict.fromkeys(found))
    return plain, {name.replace("class_weight", "sample_weight"): weights for name, weights in found.items()}
