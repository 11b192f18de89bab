"""Whose variable a test means by a name: the examiner's own or, failing that, the student's."""

import ast
import builtins
import contextlib
import types
from collections.abc import Callable
from typing import Any

from .._master.code import bound, reached, statements
from .execute import Magics, execute_statements
from .link import digest
from .remote import is_remote

IMPORTS = ast.Import | ast.ImportFrom


class Variables(dict[str, Any]):
    """The tests' globals. Imports, built-ins and the set-up's data are ours, so no student can swap them."""

    def __init__(self, ask: Callable[..., Any]) -> None:
        super().__init__(__name__="__main__", get_ipython=lambda: Magics(self))
        self._ask, self._testing = ask, False
        self.asked: set[str] = set()  # what the solutions set
        self._shared: set[str] = set()  # the globals of their functions, which a test may replace
        self._imported: dict[str, Any] = {}  # what they import
        self._data: set[str] = set()  # what the set-up made
        self._fetched: dict[str, Any] = {}

    def set_up(self, source: str) -> None:
        """Run a given cell. What it makes of an answer cannot be made here, and is left to the student."""
        self._testing = False
        for statement in statements(source) or []:
            try:
                execute_statements([statement], self)
            except Exception:
                self.give_up(bound(statement))
            else:
                if not isinstance(statement, IMPORTS):
                    self._data |= bound(statement)

    def expect(self, solution: str) -> None:
        """Pass an answer cell, whose solution shows which names are the student's from here on."""
        for statement in statements(solution) or []:
            if isinstance(statement, IMPORTS):
                with contextlib.suppress(Exception):
                    execute_statements([statement], self._imported)
            else:
                # A solution's ``sum = 0`` hides no built-in from the tests, though its ``def sum`` does.
                names = bound(statement)
                self.give_up(names)
                self.asked |= (
                    names if isinstance(statement, ast.FunctionDef) else names - vars(builtins).keys()
                )
        self._shared |= reached(solution)

    def give_up(self, names: set[str]) -> None:
        self._data -= names
        for name in names:
            self.pop(name, None)
            self._imported.pop(name, None)

    def begin_test(self) -> None:
        self._testing, self._fetched = True, {}

    def altered(self, names: set[str]) -> set[str]:
        """Those of ``names`` that the set-up made, and that are something else in the student's process."""
        made = {n for n in names & self._data if not isinstance(self.get(n), types.FunctionType | type)}
        for name in set(made):
            with contextlib.suppress(Exception):
                if digest(self.get(name)) == self._ask("digest", name):
                    made.remove(name)
        return made

    def __missing__(self, name: str) -> Any:
        if name in self._imported and (not self._testing or self._ask("has", name)):
            return self._imported[name]
        if not self._testing or (name in vars(builtins) and name not in self.asked):
            raise KeyError(name)
        if name in self._shared or name not in self._fetched:
            self._fetched[name] = self._ask("get", name)
        return self._fetched[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or (self._testing and bool(self._ask("has", name)))

    def __setitem__(self, name: str, value: Any) -> None:
        stand_in = value is None or callable(value)
        if self._testing:
            self._data.discard(name)
            if name in self._shared and (stand_in or name not in vars(builtins)):
                self._ask("set", name, value)
                if is_remote(value) or (name in self.asked and not stand_in):
                    self.pop(name, None)  # their function may change it, and the test will want to see
                    return
            elif name in vars(builtins) and stand_in:  # as in ``sorted = None``, to forbid it
                self._ask("set", name, value)
        super().__setitem__(name, value)

    def __delitem__(self, name: str) -> None:
        ours = super().__contains__(name)
        self.pop(name, None)
        if self._testing and (name in self._shared or name in vars(builtins) or not ours):
            self._fetched.pop(name, None)
            self._shared.add(name)  # so that it can be put back
            with contextlib.suppress(*([KeyError] if ours else [])):
                self._ask("delete", name)
