"""Run cells under limits in two isolated processes, the examiner's and the student's."""

import json
import math
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

from .._files.errors import CourseError, notices
from .isolation import another_account, bubblewrap, first_that_works, landlock
from .process import Crash, Process
from .steps import DISK_FULL, Outcome, Step

Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Limits:
    seconds: float  # of CPU time, for each cell
    megabytes: int
    all_runs: float = math.inf  # seconds on the clock, for everything that one sandbox runs

    @property
    def total_seconds(self) -> float:
        return 20 + 15 * self.seconds


class Sandbox:
    """``hidden`` is out of reach wherever it lies. ``disposable`` says that the machine is a container."""

    def __init__(
        self,
        limits: Limits,
        hidden: Sequence[Path] = (),
        *,
        must_isolate: bool = True,
        disposable: bool = False,
    ) -> None:
        self.limits, self.hidden = limits, [path.resolve() for path in hidden]
        self.stopping, self._end = threading.Event(), time.monotonic() + limits.all_runs
        self._waiting = threading.local()  # each thread keeps its examiner, which bubblewrap ends with it
        ways = [bubblewrap, landlock, *([another_account] if disposable else [])]
        self.isolation, self.why_not_isolated = first_that_works(ways, self.hidden)
        if must_isolate and not self.isolation:
            raise CourseError(
                f"Nothing was run, because students' code cannot be isolated here. {self.why_not_isolated} "
                "To run it all the same, with the use of your files and the network, add --no-isolation."
            )

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() > self._end

    def run(
        self, steps: Sequence[Step], files: Files | None = None, public: Files | None = None
    ) -> list[Outcome]:
        """Run the steps in order. The examiner's folder holds ``files``, and the student's ``public``."""
        limits = self.limits.seconds, self.limits.megabytes
        examiner = vars(self._waiting).pop("examiner", None) or Process("examiner", *limits)
        student = Process("student", *limits)
        try:
            # Sharing the student's account would lay the examiner open to them.
            examiner.start(
                files or {}, (lambda _: []) if self.isolation is another_account else self._isolate
            )
            running = [examiner]
            if any(step.role not in ("model", "id") for step in steps):
                student.start(public or {}, self._isolate)
                running.append(student)
            outcomes = self._watch(_relay(steps, examiner, student), running)
        except BaseException:
            examiner.close()
            raise
        finally:
            student.close()
        if sys.platform == "linux":
            self._waiting.examiner = examiner
        if any((DISK_FULL, "") in outcome.errors for outcome in outcomes):
            raise Crash(f"the disk that holds {student.folder.parent} is full")
        return outcomes

    def _isolate(self, folder: Path) -> list[str]:
        return self.isolation(folder, self.hidden) if self.isolation else []

    def _watch(self, outcomes: Future[list[Outcome]], running: list[Process]) -> list[Outcome]:
        deadline = time.monotonic() + self.limits.total_seconds
        while not wait([outcomes], 0.25).done:
            if self.stopping.is_set():
                raise KeyboardInterrupt
            if time.monotonic() > deadline:
                raise Crash(f"it was still running after {self.limits.total_seconds:g} s")
            if self.out_of_time:
                raise Crash(f"its runs took more than {self.limits.all_runs:g} s in all")
            for process in running:
                process.check()
        return outcomes.result()


def _relay(steps: Sequence[Step], examiner: Process, student: Process) -> Future[list[Outcome]]:
    """Carry messages, unread, until the examiner sends the outcomes, which alone are a list."""
    outcomes: Future[list[Outcome]] = Future()

    def carry() -> None:
        try:
            line = json.dumps([vars(step) for step in steps]).encode() + b"\n"
            while not (line := examiner.exchange(line)).startswith(b"["):
                line = student.exchange(line)
            outcomes.set_result([Outcome(**outcome) for outcome in json.loads(line)])
        except Exception as error:
            outcomes.set_exception(error)

    threading.Thread(target=carry, daemon=True).start()
    return outcomes


def announced(sandbox: Sandbox) -> Sandbox:
    if not sandbox.isolation:
        notices.warning("The notebooks' code is NOT ISOLATED: it can reach your files and the network.")
    return sandbox
