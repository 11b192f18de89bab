"""Requests and replies between the examiner's process and the student's. Either may ask while it answers."""

import contextlib
import copy
import hashlib
import io
import json
import operator
import sys
import types
from collections.abc import Callable
from typing import Any

from .._checks import Calls, traced
from .clock import Clock
from .remote import ARITHMETIC, SPECIAL, Remote, as_data, is_remote, stand_in
from .steps import IN_PLACE
from .wire import decode, encode, refill

Message = dict[str, Any]
_DETAILS = ("name", "filename", "errno")  # of an error, which feedback needs


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(2**20 - self.tell(), 0)])
        return len(text)


class Link:
    """``post`` delivers a request and returns its reply. The other side may ask for any ``do_`` method."""

    def __init__(self, post: Callable[[Message], Message], variables: dict[str, Any]) -> None:
        self.variables, self.clock, self._post = variables, Clock(), post
        self._lent: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._borrowed: dict[int, Remote] = {}
        self._errors: dict[str, type] = {}

    def ask(self, verb: str, *arguments: Any) -> Any:
        calls = sys.gettrace()
        with traced(None):
            request = {"verb": verb, "arguments": list(map(self._encode, arguments))}
            with self.clock.interruptible(False):
                reply = self._post(request | {"watch": isinstance(calls, Calls)})
            if isinstance(calls, Calls):
                calls.update((str(module), str(name)) for module, name in reply["calls"])
            sys.stdout.write(reply["printed"])
            if "error" in reply:
                raise self._rebuilt(*reply["error"])
            if reply["changed"] and self.permits(IN_PLACE):
                for place, changed in reply["changed"]:
                    refill(arguments[place], self._decode(changed))
            return arguments[reply["same"]] if "same" in reply else self._decode(reply["value"])

    def answer(self, request: Message) -> Message:
        calls, printed, reply = Calls(), Printed(), Message()
        try:
            with self.clock.interruptible(request["verb"] != "lap"):
                verb, arguments = request["verb"], list(map(self._decode, request["arguments"]))
                if not self.accepts(verb, arguments):
                    raise TypeError("That object was not lent.")
                before = list(map(self._encode, arguments if verb == "call" else []))
                with traced(calls if request["watch"] else None), contextlib.redirect_stdout(printed):
                    value = getattr(self, f"do_{verb}")(*arguments)
                after = enumerate(map(self._encode, arguments[: len(before)]))
                reply["changed"] = [[place, now] for place, now in after if now != before[place]]
                same = [place for place, given in enumerate(arguments) if given is value]
                reply |= {"same": same[0]} if same else {"value": self._encode(value)}
        except BaseException as error:
            reply = {"error": _taken_apart(error)}
        return reply | {"calls": list(calls), "printed": printed.getvalue()}

    def accepts(self, verb: str, arguments: list[Any]) -> bool:
        return True

    def permits(self, method: str) -> bool:
        """Whether this side's values may be handed to that method of the other side's object."""
        return True

    def do_call(self, function: Any, names: list[str], *values: Any) -> Any:
        split = len(values) - len(names)
        return function(*values[:split], **dict(zip(names, values[split:], strict=True)))

    def do_getattr(self, value: Any, name: str) -> Any:
        return getattr(value, name)

    def do_setattr(self, value: Any, name: str, new: Any) -> None:
        setattr(value, name, new)

    def do_special(self, value: Any, method: str, *arguments: Any) -> Any:
        if method not in SPECIAL:
            raise TypeError(method)
        return getattr(type(value), method)(value, *arguments)

    def do_operate(self, name: str, left: Any, right: Any) -> Any:
        if name not in (*ARITHMETIC, "contains"):
            raise TypeError(name)
        return getattr(operator, f"__{name}__")(left, right)

    def do_copy(self, value: Any, deep: bool) -> Any:
        return copy.deepcopy(value) if deep else copy.copy(value)

    def do_data(self, value: Any) -> Any:
        return as_data(value)

    def lend(self, value: Any) -> list[Any]:
        """Describe an object that stays here."""
        if is_remote(value):
            return ["yours", value._number]
        if isinstance(value, type) and issubclass(value, BaseException):
            return ["error", _lineage(value)]
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._lent)
            self._lent.append(value)
        members = {name for kind in type(value).__mro__ for name in vars(kind)}
        return ["mine", self._numbers[id(value)], _lineage(type(value)), sorted(members & set(SPECIAL))]

    def borrow(self, description: list[Any]) -> Any:
        match description:
            case ["yours", number]:
                return self._lent[number]
            case ["error", lineage]:
                return self._error_class(lineage)
            case ["mine", number, lineage, special]:
                if number not in self._borrowed:
                    known = next(filter(None, (self._known(*kind) for kind in lineage[:-1])), None)
                    self._borrowed[number] = stand_in(self, number, lineage[0][1], known, special)
                return self._borrowed[number]
        raise TypeError("Not a description of an object.")

    def _encode(self, value: Any) -> Any:
        return encode(value, self.lend)

    def _decode(self, data: Any) -> Any:
        return decode(data, self.borrow)

    def _known(self, module: str, name: str) -> type | None:
        """A class that this process has already. Nothing is imported on the other side's word."""
        members = self.variables if module == "__main__" else getattr(sys.modules.get(module), "__dict__", {})
        found = {"function": types.FunctionType, "generator": types.GeneratorType, "code": types.CodeType}
        kind = (found.get(name) if module == "builtins" else None) or members.get(name)
        return kind if issubclass(type(kind), type) else None

    def _error_class(self, lineage: list[list[str]]) -> Any:
        (module, name), *bases = lineage
        if (kind := self._known(module, name)) and issubclass(kind, BaseException):
            return kind
        if (key := f"{module}.{name}") not in self._errors:
            self._errors[key] = type(name, (self._error_class(bases),), {})
        return self._errors[key]

    def _rebuilt(self, lineage: list[list[str]], message: str, details: dict[str, str | int]) -> Any:
        kind = self._error_class(lineage)
        error = kind.__new__(kind)  # its own constructor may want anything
        error.args = (message,)
        for name in details.keys() & _DETAILS:
            setattr(error, name, details[name])
        return error


def digest(value: Any) -> str:
    """The same for equal values in either process. Raises if there is no telling."""

    def hashed(other: Any) -> Any:
        import joblib

        return joblib.hash(other)

    return hashlib.sha256(json.dumps(encode(value, hashed)).encode()).hexdigest()


def _lineage(kind: type) -> list[list[str]]:
    errors_only = issubclass(kind, BaseException)
    bases = [base for base in kind.__mro__ if issubclass(base, BaseException) or not errors_only]
    return [[str(base.__module__), base.__name__] for base in bases]


def _taken_apart(error: BaseException) -> list[Any]:
    message = ""
    with contextlib.suppress(Exception):  # a student's error may fail to print
        message = str(error)[:2000]
    details = {name: value for name in _DETAILS if type(value := getattr(error, name, None)) in (str, int)}
    return [_lineage(type(error)), message, details]
