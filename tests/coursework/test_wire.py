"""Plain data arrives as it left, and nothing else is ever built."""

import json
from collections import Counter, OrderedDict, deque, namedtuple
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lecturekit.coursework._run.wire import decode, encode


def crossed(value):
    def refuse(other):
        raise AssertionError(f"{other!r} is plain data")

    return decode(json.loads(json.dumps(encode(value, refuse))), refuse)


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, -0.0, float("nan"), -(10**30), 1j, "Zoë \ud800", b"\0", bytearray(b"a"), ..., int),
        *([], ["object", 1], (1, [2, {3}]), {(1, 2): frozenset()}, deque([1]), range(1, 9, 2), slice(3)),
        *(Counter("aab"), OrderedDict(a=1), Fraction(1, 3), Decimal("0.10"), Path("a/b")),
        *(date(2027, 1, 2), datetime(2027, 1, 2, tzinfo=UTC), timedelta(-1, 2, 3)),
        *(np.float32(0.1), np.float64(0.1), np.True_, np.str_("a"), np.datetime64("2027"), np.dtype("i2")),
        *(np.array(1), np.zeros((0, 3)), np.arange(6).reshape(2, 3).T, np.array(["ab", "c"])),
        *(np.array([None, [1]], object), np.zeros(2, [("a", "i4"), ("b", "f8", 2)])),
        *(pd.NA, pd.NaT, pd.Timestamp("2027-01-02 03:04"), pd.Interval(0, 1), pd.Period("2027-01")),
    ],
    ids=ascii,
)
def test_a_value_keeps_its_type_and_content(value):
    assert (type(crossed(value)), repr(crossed(value))) == (type(value), repr(value))


def test_a_named_tuple_keeps_its_fields():
    assert crossed(namedtuple("Fit", "slope level")(1, 2)).level == 2


def test_frames():
    frame = pd.DataFrame(
        {
            "text": ["a", None, "a"],
            "mixed": pd.Series([1, "a", None], dtype=object),
            "count": pd.array([1, None, 3], "Int64"),
            "band": pd.cut([1, 5, 9], 2),
            "when": pd.date_range("2027-01-01", periods=3, tz="Europe/Brussels"),
            "x": [0.5, np.nan, 2],
        }
    )
    daily = frame.set_axis(pd.date_range("2027-01-01", periods=3, name="day"))
    grouped = frame.groupby(["text", "count"]).agg({"x": ["mean", "size"]})
    for each in (
        frame,
        daily,
        grouped,
        frame[["x", "x"]],
        frame.iloc[:0],
        frame.set_index("band"),
        pd.DataFrame(),
    ):
        pd.testing.assert_frame_equal(crossed(each), each)
    pd.testing.assert_series_equal(crossed(daily["band"]), daily["band"])


@pytest.mark.parametrize(
    "message",
    [["eval", "1"], ["type", "exec"], ["array", ["tuple", 1], "|O", ["bytes", "QUFBQUFBQUE="]]],
    ids=["a function", "a built-in", "a pointer"],
)
def test_nothing_else_is_built(message):
    with pytest.raises((KeyError, ValueError)):
        decode(message, None)
