"""What stands in for an object in the other process.

It can be called, indexed and looked into, but it is never asked to compare itself. It is compared here, as
the plain data that it amounts to. If it amounts to none, it equals only itself.
"""

import operator
from collections.abc import Callable, Mapping, Sequence, Set, ValuesView
from typing import Any, Protocol

import numpy as np

# What an object may do for itself, if its class can.
SPECIAL = [
    f"__{name}__"
    for group in (
        "call len iter next reversed getitem setitem delitem instancecheck subclasscheck",
        "bool int float index round abs neg str repr format array",
    )
    for name in group.split()
]
ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor")


class Owner(Protocol):
    def ask(self, verb: str, *arguments: Any) -> Any: ...

    def permits(self, method: str) -> bool: ...


class Remote:
    __slots__ = ("_number", "_owner")
    _number: int
    _owner: Owner

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):  # NumPy would hand over its operands, or follow a raw pointer
            raise AttributeError(name)
        value = self._owner.ask("getattr", self, name)
        if is_remote(value) and callable(value) and not self._owner.permits(name):
            return getattr(_data(self), name)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        self._owner.ask("setattr", self, name, value)

    def __contains__(self, item: Any) -> bool:
        if (data := _data(self)) is None and self._owner.permits("contains"):
            return bool(self._owner.ask("operate", "contains", self, item))
        return item in (iter(self) if data is None else data)

    def __copy__(self) -> Any:
        return self._owner.ask("copy", self, False)

    def __deepcopy__(self, memo: Any) -> Any:
        return self._owner.ask("copy", self, True)


def stand_in(owner: Owner, number: int, name: str, known: type | None, special: Sequence[str]) -> Remote:
    """``known`` is the nearest of its classes that this process has too, which ``isinstance`` then sees."""
    members: dict[str, Any] = {method: _forwarded(method) for method in SPECIAL if method in special}
    members |= _OPERATORS | {
        "__slots__": (),
        "__hash__": object.__hash__,
        "__class__": property(lambda self: known or type(self)),
        "__doc__": property(lambda self: self.__getattr__("__doc__")),
    }
    made: Remote = type(name, (Remote,), members)()
    object.__setattr__(made, "_owner", owner)
    object.__setattr__(made, "_number", number)
    return made


def is_remote(value: Any) -> bool:
    return issubclass(type(value), Remote)


def as_data(value: Any) -> Any:
    """The plain data that an object amounts to, or None."""
    kinds: list[tuple[Any, Any]] = [(Mapping, dict), (Set, set), (Sequence | ValuesView, list)]
    for kind, plain in kinds:
        if isinstance(value, kind):
            return plain(value)
    if hasattr(type(value), "__array__"):
        return np.asarray(value)
    return float(value) if hasattr(type(value), "__float__") else None


def _data(remote: Remote) -> Any:
    data = remote._owner.ask("data", remote)
    return None if is_remote(data) else data


def _forwarded(method: str) -> Callable[..., Any]:
    if method == "__array__":
        return lambda self, dtype=None, copy=None: np.asarray(_data(self), dtype)
    if method == "__call__":
        return lambda self, /, *given, **named: self._owner.ask(
            "call", self, list(named), *given, *named.values()
        )
    return lambda self, *given: self._owner.ask("special", self, method, *given)


def _operator(name: str, reflected: bool = False) -> Callable[[Remote, Any], Any]:
    order = -1 if reflected else 1

    def apply(self: Remote, other: Any) -> Any:
        if name in ARITHMETIC and is_remote(other):
            return self._owner.ask("operate", name, *(self, other)[::order])
        if (data := _data(self)) is not None:
            return getattr(operator, f"__{name}__")(*(data, other)[::order])
        if name in ARITHMETIC and self._owner.permits(name):
            return self._owner.ask("operate", name, *(self, other)[::order])
        return NotImplemented

    return apply


_OPERATORS = {
    **{f"__{name}__": _operator(name) for name in ("eq", "ne", "lt", "le", "gt", "ge", *ARITHMETIC)},
    **{f"__r{name}__": _operator(name, reflected=True) for name in ARITHMETIC},
}
