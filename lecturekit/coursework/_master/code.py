"""What a cell's code sets and reads, found without running it."""

import ast
import json
import re
import symtable
from functools import lru_cache

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def setting(source: str, name: str) -> str | None:
    """The text that a line such as ``STUDENT_ID = "ab123"`` assigns."""
    found = re.findall(rf"""(?m)^{name} *= *(["'])(.*?)\1""", source)
    return found[-1][1] if found else None


def with_setting(source: str, name: str, value: str) -> str:
    line = f"{name} = {json.dumps(value, ensure_ascii=False)}"
    return re.sub(rf"""(?m)^{name} *= *(["']).*?\1""", lambda _: line, source)


def statements(source: str) -> list[ast.stmt] | None:
    """A cell's statements, with magics as calls, or None if it is not valid code."""
    try:
        return ast.parse(_as_python(source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=256)
def _as_python(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    return str(TransformerManager().transform_cell(source))


@lru_cache(maxsize=64)
def nodes(source: str) -> tuple[ast.AST, ...]:
    return tuple(node for statement in statements(source) or [] for node in ast.walk(statement))


def names_read(source: str) -> set[str]:
    return {n.id for n in nodes(source) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def names_set(source: str) -> set[str]:
    """The global names that a cell binds."""
    return {name for statement in statements(source) or [] for name in bound(statement)}


def reached(source: str) -> set[str]:
    """The global names that a cell's functions use."""
    try:
        top = symtable.symtable(_as_python(source), "<cell>", "exec").get_children()
    except SyntaxError:
        return set()
    scopes = [scope for scope in top if not scope.get_name().endswith(("comp", "genexpr"))]
    for scope in scopes:
        scopes += scope.get_children()
    return {symbol.get_name() for scope in scopes for symbol in scope.get_symbols() if symbol.is_global()}


def local_names(source: str) -> set[str]:
    """The variables, arguments and functions that a cell's author named, at any depth."""
    found = nodes(source)
    names = {node.id for node in found if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names |= {node.arg for node in found if isinstance(node, ast.arg)}
    return names | {node.name for node in found if isinstance(node, _DEFINITIONS)}


def bound(node: ast.AST) -> set[str]:
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Lambda | ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound(child)}


def strings(node: ast.AST) -> list[str]:
    return [n.value for n in ast.walk(node) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
