"""Run cells in a process of their own, under limits and, with bubblewrap, cut off from everything else."""

import contextlib
import json
import os
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import matplotlib
import psutil

from ..._threads import ONE_THREAD
from .._files.disk import MEGABYTE, write_bytes
from .._files.errors import CourseError, notices
from .session import DISK_FULL
from .steps import Outcome, Step

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts")
_OUTPUT = 100 * MEGABYTE
_MAX_PROCESSES = 32


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # of CPU time, for each cell
    megabytes: int = 2048

    @property
    def total_seconds(self) -> float:
        return 20 + 15 * self.seconds


class Crash(CourseError):
    """The cells did not run to the end, so nothing is known about the marks."""


class Sandbox:
    def __init__(self, limits: Limits, hidden: Sequence[Path] = (), *, must_isolate: bool = True) -> None:
        self.limits, self.hidden = limits, [path.resolve() for path in hidden]
        self.stopping = threading.Event()
        self.why_not_isolated = self._try_bubblewrap()
        self.isolated = not self.why_not_isolated
        if must_isolate and not self.isolated:
            raise CourseError(f"Nothing was run, because code cannot be isolated. {self.why_not_isolated}")

    def run(self, steps: Sequence[Step], files: Mapping[str, bytes] | None = None) -> list[Outcome]:
        """Run the steps in order, in a fresh folder that holds ``files``."""
        job = {
            "steps": [asdict(step) for step in steps],
            "seconds": self.limits.seconds,
            "memory": self.limits.megabytes * MEGABYTE,
            "output": _OUTPUT,
        }
        with (
            tempfile.TemporaryDirectory(prefix="lecturekit-", ignore_cleanup_errors=True) as name,
            tempfile.TemporaryFile() as request,
            tempfile.TemporaryFile() as reply,
        ):
            folder = Path(name)
            for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
                shutil.copy(fonts, folder)  # or every submission would scan the fonts again
            for file, data in (files or {}).items():
                write_bytes(folder / file, data)
            request.write(json.dumps(job).encode())
            request.seek(0)
            command = [sys.executable, "-P", "-m", f"{__package__}.runner"]
            process = psutil.Popen(
                [*(self._bubblewrap(folder) if self.isolated else []), *command],
                stdin=request,
                stdout=reply,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=_environment(folder),
                start_new_session=True,
            )
            try:
                self._watch(process, folder)
            finally:
                _kill(process)
            reply.seek(0)
            lines = reply.read(16 * MEGABYTE).splitlines()
        if len(lines) != len(steps):
            raise Crash("Python died while running it")
        try:
            outcomes = [Outcome(**json.loads(line)) for line in lines]
        except (ValueError, TypeError):
            raise Crash("it interfered with the grader") from None
        if any((DISK_FULL, "") in outcome.errors for outcome in outcomes):
            raise Crash(f"the disk that holds {folder.parent} is full")
        return outcomes

    def _watch(self, process: psutil.Popen, folder: Path) -> None:
        deadline = time.monotonic() + self.limits.total_seconds
        while True:
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.25)
                return
            if self.stopping.is_set():
                raise KeyboardInterrupt
            if time.monotonic() > deadline:
                raise Crash(f"it was still running after {self.limits.total_seconds:g} s")
            with contextlib.suppress(psutil.Error, OSError):  # processes and files come and go
                family = [process, *process.children(recursive=True)]
                if len(family) > _MAX_PROCESSES:
                    raise Crash(f"it started more than {_MAX_PROCESSES} processes")
                if (
                    sum(member.memory_info().rss for member in family)
                    > 1.25 * self.limits.megabytes * MEGABYTE
                ):
                    raise Crash(f"it used more than {self.limits.megabytes} MB of memory")
                if sum(file.lstat().st_size for file in folder.rglob("*")) > 2 * _OUTPUT:
                    raise Crash(f"it wrote more than {2 * _OUTPUT // MEGABYTE} MB of files")

    def _bubblewrap(self, folder: Path) -> list[str]:
        # The package alone, not its parent: in a clone, that holds the masters.
        python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), str(_PACKAGE)]
        visible = [*_SYSTEM, *python, *(str(path.parents[1]) for path in _links(Path(sys.executable)))]
        visible = [path for path in dict.fromkeys(visible) if path != "/"]
        command = [
            shutil.which("bwrap") or "bwrap",
            "--unshare-all",
            "--die-with-parent",
            "--cap-drop",
            "ALL",
        ]
        command += [
            "--proc",
            "/proc",
            "--dev",
            "/dev",
            "--bind",
            str(folder),
            "/dev/shm",
            "--bind",
            str(folder),
            "/tmp",
        ]
        for path in visible:
            command += ["--ro-bind-try", path, path]
        for secret in self.hidden:
            if any(secret.is_relative_to(path) for path in visible):
                command += (
                    ["--tmpfs", str(secret)] if secret.is_dir() else ["--ro-bind", os.devnull, str(secret)]
                )
        command += ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        return [*command, "--remount-ro", "/dev", "--remount-ro", "/"]

    def _try_bubblewrap(self) -> str:
        """Nothing if it works, or else the cause and its remedy."""
        if shutil.which("bwrap") is None:
            linux = sys.platform == "linux"
            return "Install bubblewrap." if linux else "Use a spare account or a virtual machine."
        with tempfile.TemporaryDirectory() as name:
            command = [*self._bubblewrap(Path(name)), sys.executable, "-c", "pass"]
            trial = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if trial.returncode == 0:
            return ""
        return (
            f"bubblewrap is installed, but failed with: {' '.join(trial.stderr.split()) or 'no message'}. "
            "It needs unprivileged user namespaces. On Ubuntu 24.04 an administrator can allow them with an "
            "AppArmor profile for bwrap, or with `sysctl kernel.apparmor_restrict_unprivileged_userns=0`."
        )


def announced(sandbox: Sandbox) -> Sandbox:
    if not sandbox.isolated:
        notices.warning(
            f"The notebooks' code is NOT ISOLATED: it can reach your files and the network. "
            f"{sandbox.why_not_isolated}"
        )
    return sandbox


def _links(path: Path) -> list[Path]:
    """A virtual environment's interpreter is a chain of links, each of which must be visible."""
    if not path.is_symlink():
        return [path]
    return [path, *_links(Path(os.path.normpath(path.parent / path.readlink())))]


def _environment(folder: Path) -> dict[str, str]:
    own = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR", "MPLCONFIGDIR")
    programs = [Path(sys.executable).parent]
    if sys.platform == "win32":  # where conda keeps the libraries that NumPy loads
        programs += [Path(sys.base_prefix, "Library", "bin"), Path(sys.prefix, "Library", "bin")]
    return {
        **{name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ},
        **dict.fromkeys(own, str(folder)),
        **ONE_THREAD,
        "LOKY_MAX_CPU_COUNT": "1",
        "PATH": os.pathsep.join([*map(str, programs), os.defpath]),
        "PYTHONPATH": os.pathsep.join(
            [str(_PACKAGE.parent), *filter(sys.path.count, [site.getusersitepackages()])]
        ),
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
