"""One of a run's two processes, with a folder of its own and none of the instructor's environment."""

import contextlib
import os
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable, Mapping
from pathlib import Path

import psutil

from ..._threads import ONE_THREAD
from .._files.disk import MEGABYTE, write_bytes
from .._files.errors import CourseError
from .isolation import LIBRARY, PACKAGE
from .steps import WORK

_DIED = "Python died while running it"
_OUTPUT = 100 * MEGABYTE
_MAX_PROCESSES = 32


class Crash(CourseError):
    """The cells did not run to the end, so nothing is known about the marks."""


class Process:
    def __init__(self, side: str, seconds: float, megabytes: int) -> None:
        self._megabytes = megabytes
        self._arguments = [side, str(seconds), str(megabytes * MEGABYTE), str(_OUTPUT)]
        self._resources = contextlib.ExitStack()
        self.close = weakref.finalize(self, self._resources.close)
        scratch = tempfile.TemporaryDirectory(prefix="lecturekit-", ignore_cleanup_errors=True)
        self.folder = Path(self._resources.enter_context(scratch))
        import matplotlib  # slow, and the commands that run nothing load this module too

        for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
            shutil.copy(fonts, self.folder)  # or every submission would scan the fonts again
        self._popen: psutil.Popen = None

    def start(self, files: Mapping[str, bytes], isolate: Callable[[Path], list[str]]) -> None:
        """Give it a working folder that holds only ``files``, and start it unless it is waiting already."""
        shutil.rmtree(self.folder / WORK, ignore_errors=True)
        (self.folder / WORK).mkdir()
        for name, data in files.items():
            write_bytes(self.folder / WORK / name, data)
        if self._popen is None:
            self._popen = psutil.Popen(
                [
                    *isolate(self.folder),
                    sys.executable,
                    "-P",
                    "-m",
                    f"{__package__}.runner",
                    *self._arguments,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self.folder,
                env=_environment(self.folder),
                start_new_session=True,
            )
            self._resources.callback(_kill, self._popen)

    def exchange(self, line: bytes) -> bytes:
        """Send a message, and wait for the next from it."""
        try:
            self._popen.stdin.write(line)
            self._popen.stdin.flush()
            reply: bytes = self._popen.stdout.readline(2 * _OUTPUT)
        except OSError:
            raise Crash(_DIED) from None
        if not reply.endswith(b"\n"):
            too_large = f"a value of more than {_OUTPUT // MEGABYTE} MB passed between it and a test"
            raise Crash(too_large if len(reply) == 2 * _OUTPUT else _DIED)
        return reply

    def check(self) -> None:
        """Raise if it has passed a limit."""
        with contextlib.suppress(psutil.Error, OSError):  # processes and files come and go
            family = [self._popen, *self._popen.children(recursive=True)]
            if len(family) > _MAX_PROCESSES:
                raise Crash(f"it started more than {_MAX_PROCESSES} processes")
            if sum(member.memory_info().rss for member in family) > 1.25 * self._megabytes * MEGABYTE:
                raise Crash(f"it used more than {self._megabytes} MB of memory")
            if sum(file.lstat().st_size for file in self.folder.rglob("*")) > 2 * _OUTPUT:
                raise Crash(f"it wrote more than {2 * _OUTPUT // MEGABYTE} MB of files")


def _environment(folder: Path) -> dict[str, str]:
    own = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR", "MPLCONFIGDIR")
    programs = [Path(sys.executable).parent]
    if sys.platform == "win32":  # where conda keeps the libraries that NumPy loads
        programs += [Path(sys.base_prefix, "Library", "bin"), Path(sys.prefix, "Library", "bin")]
    libraries = [folder / LIBRARY, PACKAGE.parent, *filter(sys.path.count, [site.getusersitepackages()])]
    return {
        **{name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ},
        **dict.fromkeys(own, str(folder)),
        **ONE_THREAD,
        "LOKY_MAX_CPU_COUNT": "1",
        "PATH": os.pathsep.join([*map(str, programs), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(str, libraries)),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
    }


def _kill(process: psutil.Popen) -> None:
    with contextlib.suppress(psutil.Error):
        for member in [*process.children(recursive=True), process]:
            member.kill()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    for pipe in (process.stdin, process.stdout):
        pipe.raw.close()  # its buffer may be locked by a thread that still waits on it
