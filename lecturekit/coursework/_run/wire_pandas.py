"""pandas' types as plain data, in the form that `wire` takes."""

from typing import Any

import numpy as np
import pandas as pd


def _values(labelled: Any) -> Any:
    return labelled.to_numpy() if isinstance(labelled.dtype, np.dtype) else labelled.array


def _series(values: Any, index: Any, name: Any) -> Any:
    # An entry is also an attribute, so one that could be called would pass for a method.
    if values.dtype == object and any(map(callable, values)):
        raise TypeError("A series or a frame must hold plain data.")
    return pd.Series(values, index, values.dtype, name)


def _frame(index: Any, columns: Any, *values: Any) -> Any:
    rows = pd.RangeIndex(len(index))
    frame = pd.DataFrame({place: _series(column, rows, None) for place, column in enumerate(values)}, rows)
    return frame.set_axis(index).set_axis(columns, axis=1)


def _index(values: Any, name: Any, frequency: str | None) -> Any:
    index = pd.Index(values, values.dtype, name=name, tupleize_cols=False)
    return pd.DatetimeIndex(index, freq=frequency) if frequency else index


FORMS: dict[str, Any] = {
    "DataFrame": (pd.DataFrame, lambda v: [v.index, v.columns, *(_values(c) for _, c in v.items())], _frame),
    "Series": (pd.Series, lambda v: [_values(v), v.index, v.name], _series),
    "RangeIndex": (
        pd.RangeIndex,
        lambda v: [v.start, v.stop, v.step, v.name],
        lambda start, stop, step, name: pd.RangeIndex(start, stop, step, name=name),
    ),
    "MultiIndex": (
        pd.MultiIndex,
        lambda v: map(v.get_level_values, range(v.nlevels)),
        lambda *levels: pd.MultiIndex.from_arrays(levels),
    ),
    "Index": (
        pd.Index,
        lambda v: [_values(v), v.name, v.freqstr if isinstance(v, pd.DatetimeIndex) else None],
        _index,
    ),
    "Categorical": (pd.Categorical, lambda v: [v.codes, v.categories, v.ordered], pd.Categorical.from_codes),
    "column": (pd.api.extensions.ExtensionArray, lambda v: [list(v), str(v.dtype)], pd.array),
    "NA": (type(pd.NA), lambda v: [], lambda: pd.NA),
    "NaT": (type(pd.NaT), lambda v: [], lambda: pd.NaT),
    "Timestamp": (pd.Timestamp, lambda v: [v.isoformat()], pd.Timestamp),
    "Timedelta": (pd.Timedelta, lambda v: [v.to_timedelta64()], pd.Timedelta),
    "Period": (pd.Period, lambda v: [str(v), v.freqstr], pd.Period),
    "Interval": (pd.Interval, lambda v: [v.left, v.right, v.closed], pd.Interval),
}
