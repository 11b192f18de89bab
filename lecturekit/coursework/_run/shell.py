"""The shell in which a student's cells run."""

import contextlib
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from .execute import RUN_CODE

_NEED_A_PERSON = ("matplotlib", "gui", "pdb", "debug", "pip", "conda", "mamba", "micromamba", "uv")


class Shell(InteractiveShell):
    """IPython, so that magics work, less the parts that need a screen or would install things."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def system(self, cmd: str) -> None:
        pass

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        pass

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        """A magic that sets up the student's own editor must not cost them the code below it."""
        if magic_name in _NEED_A_PERSON:
            return None
        with contextlib.suppress(*(() if magic_name in RUN_CODE else (Exception,))):
            return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        """These either are not installed here or would keep the cell's variables and errors to themselves."""
        shell: Any = super()
        if magic_name in (*RUN_CODE, "capture") or shell.find_cell_magic(magic_name) is None:
            return self.run_own(cell)
        return shell.run_cell_magic(magic_name, line, cell)

    def run_own(self, source: str) -> Any:
        result = self.run_cell(source)  # type: ignore[no-untyped-call]
        result.raise_error()
        return result.result
