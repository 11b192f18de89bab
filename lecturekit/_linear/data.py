"""A training set as the caller gave it, turned into arrays and the names of the inputs."""

from typing import NamedTuple

from .._validation import Floats, as_inputs, as_vector, check_no_category, check_paired
from .._validation.frames import column_names


class Data(NamedTuple):
    X: Floats
    y: Floats
    names: tuple[str, ...]
    named: bool  # whether the names are the caller's own


def as_data(X: object, y: object, name: str = "X") -> Data:
    check_no_category(y, "y")
    inputs, outputs = as_inputs(X, name), as_vector(y, "y")
    check_paired(**{name: X, "y": y})
    n, given = inputs.shape[1], column_names(X)
    default = ("x",) if n == 1 else tuple(f"x{j + 1}" for j in range(n))
    return Data(inputs, outputs, given or default, given is not None)
