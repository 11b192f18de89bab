"""Plain data as JSON. Decoding builds only the types named here, so it is safe whoever wrote the message."""

import sys
from base64 import b64decode, b64encode
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr

# A type's name, how to take one of its values apart, and how to build one from those parts.
Forms = dict[str, tuple[type, Callable[[Any], Iterable[Any]], Callable[..., Any]]]
OBJECT = "object"


def encode(value: Any, lend: Callable[[Any], Any]) -> Any:
    """``lend`` describes whatever is not plain data."""
    kind = type(value)
    if value is None or kind in (bool, float, str) or (kind is int and value.bit_length() < 64):
        return value
    for name, (plain, parts, _) in _forms("pandas" in sys.modules).items():
        # A container's subclass is there for its methods, so it stays behind.
        if kind is plain or (plain not in _CONTAINERS and issubclass(kind, plain)):
            return [name, *(encode(part, lend) for part in parts(value))]
    if issubclass(kind, tuple) and hasattr(kind, "_asdict"):
        return ["namedtuple", encode(list(value._fields), lend), *(encode(part, lend) for part in value)]
    if kind is type and value in _TYPES.values():
        return ["type", value.__name__]
    return [OBJECT, lend(value)]


def decode(data: Any, borrow: Callable[[Any], Any]) -> Any:
    if not isinstance(data, list):
        return data
    name, *encoded = data
    if name == OBJECT:
        return borrow(*encoded)
    parts = [decode(part, borrow) for part in encoded]
    if name == "namedtuple":  # a field that could be called would pass for a method
        fields, *items = parts
        return tuple(items) if any(map(callable, items)) else namedtuple("Result", fields)(*items)
    if name == "type":
        return _TYPES[parts[0]]
    return _forms(name not in _FORMS)[name][2](*parts)


def refill(old: Any, new: Any) -> None:
    """Repeat on ``old`` what a function did, in place, to its copy."""
    if type(old) is not type(new):
        return
    if isinstance(old, tuple):
        for pair in zip(old, new, strict=True):
            refill(*pair)
    elif isinstance(old, np.ndarray):
        old[...] = new
    elif isinstance(old, np.random.Generator):
        old.bit_generator.state = new.bit_generator.state
    elif isinstance(old, np.random.RandomState):
        old.set_state(new.get_state())
    elif isinstance(old, dict):
        old.clear()
        old.update(new)
    elif type(old).__name__ in ("list", "set", "deque", "bytearray", "DataFrame", "Series"):
        old.__init__(new)


def _array_parts(value: Any) -> tuple[Any, ...]:
    array = np.asarray(value)
    if array.dtype.hasobject:
        return array.shape, None, array.ravel().tolist()
    return array.shape, dtype_to_descr(array.dtype), array.tobytes()


def _array(shape: tuple[int, ...], descr: Any, content: Any) -> Any:
    if descr is None:
        return np.fromiter(content, object, len(content)).reshape(shape)
    return np.frombuffer(content, descr_to_dtype(descr)).reshape(shape).copy()


def _generator(state: dict[str, Any]) -> np.random.Generator:
    kinds = np.random.PCG64, np.random.PCG64DXSM, np.random.MT19937, np.random.Philox, np.random.SFC64
    bits: Any = {kind.__name__: kind for kind in kinds}[state["bit_generator"]](0)
    bits.state = state
    return np.random.Generator(bits)


def _random_state(state: Any) -> np.random.RandomState:
    made = np.random.RandomState(0)
    made.set_state(state)
    return made


_MAPPINGS = dict, OrderedDict, Counter, defaultdict
_COLLECTIONS = list, tuple, set, frozenset, deque
_CONTAINERS = {*_MAPPINGS, *_COLLECTIONS}
_TYPES = {kind.__name__: kind for kind in (bool, int, float, complex, str, list, tuple, set, dict)}


def _mapping(kind: Any) -> Callable[..., Any]:
    return lambda *pairs: defaultdict(None, pairs) if kind is defaultdict else kind(dict(pairs))


def _collection(kind: Any) -> Callable[..., Any]:
    return lambda *items: kind(items)


_FORMS: Forms = {
    **{kind.__name__: (kind, iter, _collection(kind)) for kind in _COLLECTIONS},
    **{kind.__name__: (kind, dict.items, _mapping(kind)) for kind in _MAPPINGS},
    "array": (np.ndarray, _array_parts, _array),
    "scalar": (np.generic, _array_parts, lambda *parts: _array(*parts)[()]),
    "bytes": (bytes, lambda v: [b64encode(v).decode()], b64decode),
    "bytearray": (bytearray, lambda v: [bytes(v)], bytearray),
    "int": (int, lambda v: [hex(v)], lambda text: int(text, 16)),
    "float": (float, lambda v: [float.__float__(v)], float),
    "str": (str, lambda v: [str.__str__(v)], str),
    "complex": (complex, lambda v: [v.real, v.imag], complex),
    "Fraction": (Fraction, Fraction.as_integer_ratio, Fraction),
    "Decimal": (Decimal, lambda v: [str(v)], Decimal),
    "range": (range, lambda v: [v.start, v.stop, v.step], range),
    "slice": (slice, lambda v: [v.start, v.stop, v.step], slice),
    "...": (type(...), lambda v: [], lambda: ...),
    "datetime": (datetime, lambda v: [v.isoformat()], datetime.fromisoformat),
    "date": (date, lambda v: [v.isoformat()], date.fromisoformat),
    "time": (time, lambda v: [v.isoformat()], time.fromisoformat),
    "timedelta": (timedelta, lambda v: [v.days, v.seconds, v.microseconds], timedelta),
    "Path": (Path, lambda v: [str(v)], Path),
    "dtype": (np.dtype, lambda v: [dtype_to_descr(v)], descr_to_dtype),
    "Generator": (np.random.Generator, lambda v: [v.bit_generator.state], _generator),
    "RandomState": (np.random.RandomState, lambda v: [v.get_state()], _random_state),
}


@cache
def _forms(with_pandas: bool) -> Forms:
    """pandas is slow to import, so it waits until a frame crosses."""
    if not with_pandas:
        return _FORMS
    from .wire_pandas import FORMS

    return FORMS | _FORMS
