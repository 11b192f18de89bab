"""Data frames of any library that narwhals knows, such as pandas, polars and pyarrow."""

from typing import Any

import narwhals.stable.v1 as nw
import numpy as np


def _wrapped(values: object) -> Any:
    if isinstance(values, np.ndarray):  # narwhals would ask every library, which takes as long as a small fit
        return None
    found = nw.from_native(values, eager_only=True, allow_series=True, pass_through=True)
    return found if isinstance(found, nw.DataFrame | nw.Series) else None


def is_frame(values: object) -> bool:
    """Whether it is a data frame, or one of its columns."""
    return hasattr(values, "iloc") or _wrapped(values) is not None


def column_names(X: Any) -> tuple[str, ...] | None:
    """The names that a frame gives its inputs; mere positions are not names."""
    frame = X if hasattr(X, "iloc") else _wrapped(X)  # pandas allows repeated names, and narwhals does not
    labels = [] if frame is None else list(frame.columns) if len(frame.shape) == 2 else [frame.name or None]
    return tuple(map(str, labels)) if any(isinstance(label, str) for label in labels) else None


def as_columns(frame: object) -> dict[str, list[Any]] | None:
    """A data frame's columns by name, or None for anything else."""
    found = _wrapped(frame)
    return found.to_dict(as_series=False) if isinstance(found, nw.DataFrame) else None


def take(X: Any, rows: Any, columns: Any = None) -> Any:
    """Some rows, and perhaps some columns, of an array, a sparse matrix or a frame, which keeps its type."""
    if hasattr(X, "iloc") or (frame := _wrapped(X)) is None:
        picked = getattr(X, "iloc", X)[rows]
        return picked if columns is None else getattr(picked, "iloc", picked)[:, columns]
    return (frame[rows] if columns is None else frame[rows, list(columns)]).to_native()


def as_one_column(series: Any) -> Any:
    """A frame made of one column."""
    return series.to_frame() if hasattr(series, "iloc") else _wrapped(series).to_frame().to_native()
