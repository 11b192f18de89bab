"""Checks on arguments, shared by every chapter so that each function's body can be its formula.

An ``as_*`` function returns its argument in one standard form; a ``check_*`` function returns nothing.
Both raise ``ValueError`` naming the argument, the fault and the remedy. To spare a copy, a returned array
may share memory with the caller's: never write to it, and keep it only through ``read_only``.
"""

from .arrays import (
    Floats,
    Integers,
    as_array,
    as_indices,
    as_inputs,
    as_labels,
    as_rows,
    as_vector,
    check_class_labels,
    check_no_category,
    encode,
    first_entry,
    frozen,
    read_only,
    rectangular,
)
from .binary import as_positives
from .memory import check_memory
from .options import Seed, as_count, as_number, as_rng, check_choice
from .pairing import check_order, check_paired, last_axis_labels
from .quantities import as_covariance, as_distribution, as_loss, as_nonnegative, as_priors, as_probabilities

__all__ = [
    "Floats",
    "Integers",
    "Seed",
    "as_array",
    "as_count",
    "as_covariance",
    "as_distribution",
    "as_indices",
    "as_inputs",
    "as_labels",
    "as_loss",
    "as_nonnegative",
    "as_number",
    "as_positives",
    "as_priors",
    "as_probabilities",
    "as_rng",
    "as_rows",
    "as_vector",
    "check_choice",
    "check_class_labels",
    "check_memory",
    "check_no_category",
    "check_order",
    "check_paired",
    "encode",
    "first_entry",
    "frozen",
    "last_axis_labels",
    "read_only",
    "rectangular",
]
