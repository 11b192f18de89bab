"""Interrupt a cell that is out of time. CPU time, so that a busy laptop costs no marks."""

import _thread
import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any

WAIT_FACTOR = 4  # a cell may wait, or share the processor, for this many times its CPU limit


class Clock:
    def __init__(self) -> None:
        self._armed = self._expired = False
        self.lap()

    def lap(self) -> bool:
        """Start afresh, and say whether the time had run out."""
        self._began = time.process_time(), time.monotonic()
        expired, self._expired = self._expired, False
        return expired

    @contextlib.contextmanager
    def interruptible(self, armed: bool = True) -> Iterator[None]:
        """Only a cell's own code is interrupted, and never a message on its way."""
        before, self._armed = self._armed, armed
        try:
            yield
        finally:
            self._armed = before

    def enforce(self, seconds: float) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, args=[seconds], daemon=True).start()

    def _interrupt(self, *_: Any) -> None:
        if self._armed and self._expired:
            self._armed = False
            raise KeyboardInterrupt

    def _watch(self, seconds: float) -> None:
        while True:
            time.sleep(0.05)
            used, waited = time.process_time() - self._began[0], time.monotonic() - self._began[1]
            if self._armed and (used > seconds or waited > WAIT_FACTOR * seconds):
                self._expired = True
                try:  # a real signal also ends a sleep
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
                except (AttributeError, OSError):  # on Windows, or in a fork under Landlock
                    _thread.interrupt_main()
