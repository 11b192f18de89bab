"""The names that a cell's code sets, and those that it needs from earlier cells."""

import ast
import symtable
from collections.abc import Iterator
from functools import lru_cache


def names_set(code: str) -> set[str]:
    found = (name for statement in _statements(code) for name in _table(statement).get_symbols())
    return {name.get_name() for name in found if name.is_assigned() or name.is_imported()}


def free_names(code: str) -> set[str]:
    needed: set[str] = set()
    known: set[str] = set()
    for statement in _statements(code):
        # A loop reads what it has itself just set. A plain assignment, as in `x = x + 1`, does not.
        own = set() if isinstance(ast.parse(statement).body[0], ast.Assign) else names_set(statement)
        needed |= set(_read(_table(statement))) - known - own
        known |= names_set(statement)
    return needed


@lru_cache
def _statements(code: str) -> list[str]:
    try:
        return [ast.unparse(statement) for statement in ast.parse(code).body]
    except SyntaxError:  # such as IPython's magics
        return []


@lru_cache
def _table(statement: str) -> symtable.SymbolTable:
    return symtable.symtable(statement, "cell", "exec")


def _read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (name.get_name() for name in table.get_symbols() if name.is_referenced() and name.is_global())
    for inner in table.get_children():
        yield from _read(inner)
