"""The student's process: it runs their cells, and does what the examiner asks. It is sent no hidden line."""

import builtins
import importlib
import linecache
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._files.disk import write_bytes
from .execute import execute, show
from .link import Link, Message, digest


class Student(Link):
    """``run_own`` runs a student's cell on ``variables``, and raises its error."""

    def __init__(
        self, post: Callable[[Message], Message], variables: dict[str, Any], run_own: Callable[[str], Any]
    ) -> None:
        super().__init__(post, variables)
        self._run_own = run_own

    def do_own(self, source: str) -> None:
        self._run_own(source)

    def do_given(self, source: str) -> None:
        # A variable such as ``sum = 0`` must not hide a built-in that the master calls.
        called = set(re.findall(r"(\w+)\(", source)) & vars(builtins).keys() & self.variables.keys()
        aside = {name: self.variables.pop(name) for name in called if not callable(self.variables[name])}
        try:
            execute(source, self.variables)
        finally:
            self.variables.update(aside)

    def do_get(self, name: str) -> Any:
        return self.variables[name]

    def do_has(self, name: str) -> bool:
        return name in self.variables

    def do_set(self, name: str, value: Any) -> None:
        self.variables[name] = value

    def do_delete(self, name: str) -> None:
        del self.variables[name]

    def do_digest(self, name: str) -> str:
        return digest(self.variables[name])

    def do_show(self, names: list[str]) -> dict[str, str]:
        return show(self.variables, names)

    def do_sources(self) -> dict[str, list[str]]:
        """The text of their cells, for ``inspect.getsource``."""
        return {name: linecache.getlines(name) for name in list(linecache.cache) if name.startswith("<")}

    def do_file(self, name: str, data: bytes) -> None:
        write_bytes(Path(name), data)

    def do_lap(self) -> bool:
        return self.clock.lap()

    def borrow(self, description: list[Any]) -> Any:
        if description[0] != "library":
            return super().borrow(description)
        module = importlib.import_module(description[1])
        return getattr(module, description[2]) if description[2] else module
