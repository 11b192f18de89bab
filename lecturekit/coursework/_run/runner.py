"""The start of both processes. Each reads and writes one message a line."""

import contextlib
import gc
import json
import os
import sys
import threading
from typing import Any

from .._master.code import nodes
from .examiner import Examiner
from .execute import execute_statements
from .link import Link, Message
from .steps import WORK, Step
from .student import Student
from .variables import IMPORTS


class _Pipes:
    """Takes over the standard streams, so that nothing which a cell prints or reads is a message."""

    link: Link

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._turn = threading.RLock()  # a cell's threads may all call across
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)

    def send(self, message: Any) -> None:
        self._out.write(json.dumps(message).encode() + b"\n")
        self._out.flush()

    def receive(self) -> Any:
        return json.loads(self._in.readline() or os._exit(0))

    def serve(self) -> Message:
        """Answer requests until a reply comes."""
        while "verb" in (message := self.receive()):
            self.send(self.link.answer(message))
        return dict(message)

    def post(self, request: Message) -> Message:
        with self._turn:
            self.send(request)
            return self.serve()


def _student(pipes: _Pipes, seconds: float) -> None:
    from traitlets.config import Config

    from .shell import Shell

    os.chdir(WORK)
    shell: Any = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    pipes.link = Student(pipes.post, shell.user_ns, shell.run_own)
    pipes.link.clock.enforce(seconds)
    pipes.serve()


def _examiner(pipes: _Pipes, seconds: float) -> None:
    """Imports are most of a run's cost, so on Linux they are made once, and each run is a fresh fork."""
    while True:
        steps = [Step(**step) for step in pipes.receive()]
        masters = [step.source for step in steps if step.role not in ("own", "id")]
        for statement in (node for source in masters for node in nodes(source) if isinstance(node, IMPORTS)):
            with contextlib.suppress(Exception):
                execute_statements([statement], {})
        gc.freeze()  # or collecting would copy every page that the fork shares
        if sys.platform != "linux" or os.fork() == 0:
            os.chdir(WORK)
            pipes.link = examiner = Examiner(pipes.post)
            examiner.clock.enforce(seconds)
            pipes.send([vars(examiner.run(step)) for step in steps])
            os._exit(0)
        if os.wait()[1]:
            return


def _limit(memory: int, output: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in [
            (resource.RLIMIT_DATA, memory),
            (resource.RLIMIT_FSIZE, output),
            (resource.RLIMIT_CORE, 0),
        ]:
            with contextlib.suppress(ValueError, OSError):  # the parent watches too
                resource.setrlimit(kind, (most, most))


def main(side: str, seconds: str, memory: str, output: str) -> None:
    _limit(int(memory), int(output))
    gc.set_threshold(20_000)  # the default looks for garbage all through a large import
    try:
        {"student": _student, "examiner": _examiner}[side](_Pipes(), float(seconds))
    finally:
        os._exit(1)  # whatever threads a cell started


if __name__ == "__main__":
    main(*sys.argv[1:])
