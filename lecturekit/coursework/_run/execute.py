"""Run one of the master's cells, and say what came of it."""

import ast
import asyncio
import builtins
import contextlib
import errno
import inspect
import numbers
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .._checks import Credit
from .._master.code import statements
from .remote import is_remote
from .steps import DISK_FULL, Outcome

RUN_CODE = ("time", "timeit", "prun", "run")  # the magics that do


class Magics:
    """All that the master's cells get of IPython in the examiner: a magic's code runs, and nothing more."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables

    def run_line_magic(self, name: str, line: str) -> Any:
        return execute(line, self.variables) if name in RUN_CODE else None

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        return execute(cell, self.variables)

    def system(self, command: str) -> None:
        pass


def execute(source: str, variables: dict[str, Any]) -> Any:
    """Run a cell and return its last expression, whatever settings a student has given the shell."""
    body = statements(source)
    if body is None:
        raise SyntaxError
    last = body.pop() if body and isinstance(body[-1], ast.Expr) and source.rstrip()[-1] != ";" else None
    execute_statements(body, variables)
    return _evaluate(ast.Expression(last.value), "eval", variables) if isinstance(last, ast.Expr) else None


def execute_statements(body: list[ast.stmt], variables: dict[str, Any]) -> None:
    _evaluate(ast.Module(body, []), "exec", variables)


def _evaluate(tree: Any, mode: str, variables: dict[str, Any]) -> Any:
    code = compile(tree, "<cell>", mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    value = eval(code, variables)
    return asyncio.run(value) if code.co_flags & inspect.CO_COROUTINE else value


def returned(value: Any) -> Outcome:
    if is_remote(value) or not isinstance(value, numbers.Real):
        return Outcome()
    number: Any = value
    outcome = Outcome(value=float(number) if -1e9 < number < 1e9 else None, numeric=True)
    if not isinstance(value, Credit):
        return outcome
    missed = {
        case: list(described(value.errors[case])) if case in value.errors else [] for case in value.missed
    }
    return replace(outcome, missed=missed, borrowed=value.borrowed)


def described(error: BaseException) -> tuple[str, str]:
    """Only a built-in kind and a name are passed on, since a message could carry a hidden test's values."""
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return DISK_FULL, ""
    kind = next(kind.__name__ for kind in type(error).__mro__ if hasattr(builtins, kind.__name__))
    if isinstance(error, FileNotFoundError | PermissionError):  # NumPy gives the name only in its message
        return kind, str(error.filename or error).removesuffix(" not found.")[:200]
    return kind, str(error.name or "")[:200] if isinstance(error, NameError | ImportError) else ""


def show(variables: dict[str, Any], names: Iterable[str]) -> dict[str, str]:
    """Results as a marker sees them."""
    shown = {}
    for name in names:
        with contextlib.suppress(Exception):  # a student's object may fail to print
            if not callable(value := variables[name]):
                shown[name] = f"{value:.6g}" if isinstance(value, numbers.Real) else str(value)[:300]
    return shown
