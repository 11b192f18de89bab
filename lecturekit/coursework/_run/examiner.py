"""The examiner's process: it runs the master's tests and solutions, and never a line of a student's."""

import ast
import contextlib
import linecache
import sys
import types
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._master.code import names_read, nodes, reached, strings
from .execute import Magics, described, execute, returned, show
from .link import Link, Message, Printed
from .remote import is_remote
from .steps import Outcome, Step
from .variables import Variables

_HARMLESS = ("__name__", "__sklearn_clone__", "__sklearn_tags__", "__sklearn_is_fitted__")
_INTERNALS = types.FrameType | types.CodeType | types.TracebackType


class Examiner(Link):
    variables: Variables

    def __init__(self, post: Callable[[Message], Message]) -> None:
        super().__init__(post, Variables(self.ask))
        self._id = ""
        self._model: dict[str, Any] = {}
        self._helpers_read: set[str] = set()  # the globals of the set-up's functions
        self._files: set[str] = set()
        self._permitted: tuple[str, ...] | None = None
        self._used: set[str] = set()

    def run(self, step: Step) -> Outcome:
        if step.role == "id":
            self._id, self._model = step.source, {}
            return Outcome()
        self._permitted, self._used, self._files = step.methods, set(), set()
        theirs = step.role != "model" or bool(step.carry)  # whether their process takes part
        if theirs:
            self.ask("lap")
        self.clock.lap()
        try:
            with self.clock.interruptible(not step.own):
                outcome: Outcome = getattr(self, f"_run_{step.role}")(step)
        except BaseException as error:
            outcome = Outcome(*described(error))
        if self.clock.lap() | (theirs and bool(self.ask("lap"))):
            outcome = replace(outcome, error="Timeout")
        return replace(outcome, student_id=self._id, shown=self._shown(step), methods=sorted(self._used))

    def _run_own(self, step: Step) -> Outcome:
        with contextlib.redirect_stdout(Printed()):
            self.ask("own", step.source)
        return Outcome()

    def _run_answer(self, step: Step) -> Outcome:
        self.variables.expect(step.source)
        return Outcome()

    def _run_given(self, step: Step) -> Outcome:
        self._take_id()
        self._helpers_read |= reached(step.source)
        try:
            with self.clock.interruptible(False):
                self.ask("given", step.source)
        finally:
            self.clock.lap()
            self.variables.set_up(step.source)
        return Outcome()

    def _run_test(self, step: Step) -> Outcome:
        self._take_id()
        variables = self.variables
        variables.give_up(set(step.theirs))
        altered = variables.altered(names_read(step.source) | self._helpers_read)
        if step.methods is None:  # a rehearsal: it is the solution that altered them
            variables.give_up(altered)
        for call in nodes(step.source):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in variables.asked:
                self._files |= set(strings(call))
        if "getsource" in step.source:
            sources = self.ask("sources").items()
            linecache.cache.update({n: (0, None, list(text), n) for n, text in sources if n.startswith("<")})
        variables.begin_test()
        try:
            outcome = returned(execute(step.source, variables))
        except Exception as error:
            outcome = Outcome(*described(error))
        return replace(outcome, altered=sorted(altered))

    def _run_model(self, step: Step) -> Outcome:
        model = self._model
        if not model or model["STUDENT_ID"] != self._id:
            model.clear()
            model.update(__name__="__main__", STUDENT_ID=self._id, get_ipython=lambda: Magics(model))
        with contextlib.redirect_stdout(printed := Printed()):
            outcome = returned(execute(step.source, model))
        for name in filter(model.__contains__, step.carry):
            self.ask("set", name, model[name])
        return replace(outcome, printed=printed.getvalue()[:4000])

    def _take_id(self) -> None:
        """The id that they typed draws the data on both sides, and is reported with the marks."""
        with contextlib.suppress(KeyError):
            self._id = str(self.ask("get", "STUDENT_ID"))[:100]
            self.variables.update(STUDENT_ID=self._id)

    def _shown(self, step: Step) -> dict[str, str]:
        if step.role == "model" or not step.show:
            return show(self._model, step.show)
        with contextlib.suppress(Exception, KeyboardInterrupt):
            theirs = self.ask("show", list(step.show))
            return {name: str(theirs[name])[:300] for name in step.show if name in theirs}
        return {}

    # The rest is what a student's code may do to this process.

    def ask(self, verb: str, *arguments: Any) -> Any:
        for name in arguments if verb == "call" else []:  # as in ``their_function("hidden.csv")``
            if type(name) is str and name in self._files and Path(name).is_file():
                super().ask("file", name, Path(name).read_bytes())
        return super().ask(verb, *arguments)

    def permits(self, method: str) -> bool:
        """Only what the test did to the solution's objects. Else ``answer.equals(right)`` could be faked."""
        self._used.add(method)
        return self._permitted is None or method in self._permitted

    def do_getattr(self, value: Any, name: str) -> Any:
        if type(name) is not str or (name.startswith("_") and name not in _HARMLESS):
            raise AttributeError(name)
        return getattr(value, name)

    def do_setattr(self, value: Any, name: str, new: Any) -> None:
        if type(name) is not str or name.startswith("_") or type(value).__module__ != "__main__":
            raise AttributeError(name)
        setattr(value, name, new)

    def accepts(self, verb: str, arguments: list[Any]) -> bool:
        """Only what was lent is worked on. Data of their making, such as a path, has methods too."""
        subjects = arguments[1:] if verb == "operate" else arguments[:1]
        return any(id(subject) in self._numbers for subject in subjects)

    def lend(self, value: Any) -> list[Any]:
        """A library's functions and classes go by name, so that they use their own copy."""
        if is_remote(value):
            return super().lend(value)
        if isinstance(value, _INTERNALS):
            raise TypeError("The tests' code is not lent.")
        if isinstance(value, types.ModuleType):
            return ["library", value.__name__, ""]
        module, name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
        if module != "__main__" and getattr(sys.modules.get(module), str(name), None) is value:
            return ["library", module, name]
        return super().lend(value)
