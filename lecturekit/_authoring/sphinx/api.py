"""The package's reference: linked tables, return values and no private names."""

import dataclasses
import inspect
import re
from typing import Any

from sphinx.application import Sphinx

_DRAWINGS = {"Axes": "The Matplotlib axes that it drew on.", "Figure": "The Matplotlib figure."}


def _hide_constructor(app: Sphinx, what: str, name: str, obj: Any, *rest: Any) -> tuple[str, str] | None:
    """A result with private fields is made by a function, never by hand."""
    if dataclasses.is_dataclass(obj) and any(field.name.startswith("_") for field in dataclasses.fields(obj)):
        return "", ""
    return None


def _complete(app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]) -> None:
    if what == "module":
        members = [key for key in getattr(obj, "__all__", []) if callable(getattr(obj, key))]
        if len(members) > 1:
            lines += ["", ".. autosummary::", "   :nosignatures:", "", *(f"   {key}" for key in members), ""]
    elif (
        what in ("function", "method") and lines and "Returns" not in lines and (value := _returns(name, obj))
    ):
        later = (index for index, line in enumerate(lines) if line in ("Raises", "Notes", "Examples"))
        place = next(later, len(lines))
        lines[place:place] = ["", "Returns", "-------", ":", f"    {value}", ""]


def _returns(name: str, function: Any) -> str | None:
    """Put the annotation into words, if it says more than a type. A result's entry lists its fields."""
    kind = getattr(function, "__annotations__", {}).get("return")
    word = re.sub(r"^\w+\.|\[.*", "", kind if isinstance(kind, str) else getattr(kind, "__name__", ""))
    if word == "Self":
        return "The estimator itself." if name.endswith(".fit") else f"A new :class:`{name.split('.')[-2]}`."
    if inspect.isclass(kind) and kind.__module__.startswith("lecturekit"):
        summary = (inspect.getdoc(kind) or "").partition("\n")[0]
        return f":class:`.{word}`. {summary}"
    return _DRAWINGS.get(word)


def register(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", _hide_constructor)
    app.connect("autodoc-process-docstring", _complete, priority=400)  # before napoleon reads the sections
