"""Lists, arrays and pandas objects in; finite arrays of a known shape out."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
_Scalar = TypeVar("_Scalar", bound=np.generic)


def first_entry(name: str, array: NDArray[Any], where: NDArray[np.bool_]) -> str:
    """Describe the first offending entry, as in ``X[3, 0] is nan``."""
    position = np.unravel_index(np.argmax(where), where.shape)
    subscript = f"[{', '.join(map(str, position))}]" if position else ""
    value = array[position]
    shown = f"{value:.10g}" if isinstance(value, float) else repr(np.asarray(value).item())
    return f"{name}{subscript} is {shown}"


def _missing(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind in "biu":
        return np.zeros(array.shape, dtype=bool)
    if array.dtype.kind != "O":
        return np.asarray(array != array)
    import pandas as pd

    return np.asarray(pd.isna(array))


def rectangular(values: object, name: str) -> NDArray[Any]:
    """An array of any type and shape, with at least one entry."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if isinstance(values, np.ma.MaskedArray) and np.any(values.mask):
        raise ValueError(f"{name} has masked entries. Drop or fill them first.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. Give every row the same length.") from None
    if array.ndim == 0 and array.dtype.kind == "O" and not hasattr(values, "__float__"):
        raise ValueError(f"{name} must be a list, an array or a pandas object, not {type(values).__name__}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give at least one value.")
    return array


def _flat(array: NDArray[_Scalar], name: str) -> NDArray[_Scalar]:
    if array.ndim > 2 or (array.ndim == 2 and array.shape[1] != 1):
        raise ValueError(
            f"{name} must hold one value per case, but has shape {array.shape}. "
            "Pass a single column, and check the order of the arguments."
        )
    return array.reshape(-1)


def as_array(values: object, name: str, *, allow_inf: bool = False) -> Floats:
    """Real numbers in any shape, none of them missing."""
    array = rectangular(values, name)
    if array.dtype.kind not in "biuf":
        wrong = np.ones(array.shape, dtype=bool)
        if array.dtype.kind == "O":
            array = np.where(_missing(array), np.nan, array)
            wrong.flat[:] = [isinstance(v, str) or not hasattr(v, "__float__") for v in array.flat]
        if wrong.any():
            raise ValueError(
                f"{name} must hold real numbers, but {first_entry(name, array, wrong)}. "
                "Convert such values or leave them out."
            )
    numbers = array.astype(np.float64, copy=False)
    usable = ~np.isnan(numbers) if allow_inf else np.isfinite(numbers)
    if not usable.all():
        raise ValueError(
            f"{first_entry(name, numbers, ~usable)}. Drop or replace missing and infinite values first."
        )
    return numbers


def as_vector(values: object, name: str, *, allow_inf: bool = False) -> Floats:
    """One number per case, shape (N,). A column or a lone number will do."""
    return _flat(as_array(values, name, allow_inf=allow_inf), name)


def as_labels(values: object, name: str) -> NDArray[Any]:
    """One label of any type per case, shape (N,), none of them missing."""
    labels = _flat(rectangular(values, name), name)
    # NumPy would turn the NaN of ["a", nan] into the label "nan".
    as_text = labels.dtype.kind == "U" and not isinstance(values, np.ndarray)
    original = np.asarray(values, dtype=object).reshape(-1) if as_text else labels
    missing = _missing(original)
    if missing.any():
        raise ValueError(
            f"{first_entry(name, original, missing)}. Drop the cases with a missing label first."
        )
    return labels


def encode(labels: NDArray[Any], name: str) -> tuple[NDArray[Any], Integers]:
    """The distinct labels in sorted order, and each case's place among them."""
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError(f"{name} mixes labels of different types. Convert them to one type.") from None


def check_class_labels(distinct: Iterable[Any], name: str, remedy: str = "") -> None:
    """Refuse fractions and infinities, which show that scores or measurements were passed for labels."""
    for label in distinct:
        if isinstance(label, Real) and not float(label).is_integer():
            raise ValueError(
                f"{name} holds {float(label):.10g}, which looks like a score or a continuous measurement. "
                f"Pass class labels. {remedy}".rstrip()
            )


def as_indices(values: object, name: str, *, below: int | None = None) -> Integers:
    """Whole numbers counted from zero, shape (N,)."""
    numbers = as_vector(values, name)
    wrong = (numbers != np.floor(numbers)) | (numbers < 0) | (numbers >= (2**53 if below is None else below))
    if wrong.any():
        allowed = "from 0 up" if below is None else f"from 0 to {below - 1}"
        raise ValueError(
            f"{name} must hold whole numbers {allowed}, but {first_entry(name, numbers, wrong)}. "
            "Count from 0, and check the order of the arguments."
        )
    return numbers.astype(np.intp)


def as_rows(values: object, name: str, *, below: int | None = None) -> Integers:
    """The positions of some cases, given as such or as a mask."""
    array = rectangular(values, name)
    return as_indices(np.flatnonzero(array) if array.dtype == bool else array, name, below=below)


def check_no_category(values: Any, name: str) -> None:
    """Refuse a pandas category, whose labels 1, 2 and 3 NumPy would take for quantities."""
    kinds = values.dtypes.items() if hasattr(values, "iloc") and values.ndim == 2 else []
    for column, kind in [(None, getattr(values, "dtype", None)), *kinds]:
        if getattr(kind, "name", None) == "category":
            where = name if column is None else f"The column {column!r} of {name}"
            raise ValueError(
                f"{where} is a category, not a quantity. Make indicators with "
                "pd.get_dummies(..., drop_first=True), or use .astype(float) if its labels are amounts."
            )


def as_inputs(values: object, name: str = "X", *, n_inputs: int | None = None) -> Floats:
    """One row per case and one column per input, shape (N, n). A flat list is N cases of one input."""
    check_no_category(values, name)
    array = as_array(values, name)
    if array.ndim > 2:
        raise ValueError(f"{name} must have a row per case and a column per input, not shape {array.shape}.")
    inputs = array if array.ndim == 2 else array.reshape(-1, 1)
    if n_inputs is not None and inputs.shape[1] != n_inputs:
        raise ValueError(
            f"{name} must have {n_inputs} column(s), one per input, but has shape {array.shape}. "
            "Give one row per case; a single case is written [[x1, x2, ...]]."
        )
    return inputs


def read_only(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """A copy that is safe to keep and to hand out."""
    return frozen(array.copy())


def frozen(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """Lock an array that nobody else holds, which spares the copy."""
    array.flags.writeable = False
    return array
