"""Ways to cut a process off from all but its own folder. Each gives the words to put before a command."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

Isolation = Callable[[Path, Sequence[Path]], list[str]]  # of the process's folder, and what it must not see
PACKAGE = Path(__file__).resolve().parents[2]
LIBRARY = ".library"  # a folder of the process's own, which is on its import path

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts")
# Landlock refuses a file where bubblewrap hides it, and libraries are ready only for the second.
_CONSULTED = (
    *("/dev/zero", "/dev/random", "/dev/urandom", "/etc/localtime", "/etc/mime.types", "/etc/os-release"),
    *(
        "/proc/self",
        "/proc/cpuinfo",
        "/proc/meminfo",
        "/proc/stat",
        "/sys/devices/system/cpu",
        "/sys/fs/cgroup",
    ),
)
_SETPRIV = "/usr/bin/setpriv"
_NOBODY = 65534


def bubblewrap(folder: Path, hidden: Sequence[Path]) -> list[str]:
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    command += ["--proc", "/proc", "--dev", "/dev"]
    command += ["--bind", str(folder), "/dev/shm", "--bind", str(folder), "/tmp"]
    visible = _visible()
    for path in visible:
        command += ["--ro-bind-try", path, path]
    for secret in hidden:
        if any(secret.is_relative_to(path) for path in visible):
            command += ["--tmpfs", str(secret)] if secret.is_dir() else ["--ro-bind", os.devnull, str(secret)]
    command += ["--bind", str(folder), str(folder), "--chdir", str(folder)]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/"]


def landlock(folder: Path, hidden: Sequence[Path]) -> list[str]:
    (folder / LIBRARY).mkdir()  # Python cannot list the package's parent, so it finds the package here
    (folder / LIBRARY / PACKAGE.name).symlink_to(PACKAGE)
    readable = [str(part) for path in _visible() for part in _around(Path(path).resolve(), hidden)]
    rules = json.dumps([[*readable, *_CONSULTED], [str(folder), os.devnull]])
    powerless = [_SETPRIV, "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    return [*powerless, sys.executable, "-P", str(Path(__file__).with_name("landlock.py")), rules]


def another_account(folder: Path, hidden: Sequence[Path]) -> list[str]:
    """For root in a container that is thrown away afterwards. It closes ``hidden`` to everyone else."""
    for secret in hidden:
        secret.chmod(0o700)
    for path in [folder, *folder.rglob("*")]:
        os.chown(path, _NOBODY, _NOBODY)
    return [_SETPRIV, f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups", "--no-new-privs"]


def first_that_works(ways: Sequence[Isolation], hidden: Sequence[Path]) -> tuple[Isolation | None, str]:
    """That way or, if there is none, the causes and their remedy."""
    if sys.platform != "linux":
        return None, "That needs Linux, which may be a virtual machine."
    causes = []
    for way in ways:
        with tempfile.TemporaryDirectory() as name:
            try:
                command = [*way(Path(name), hidden), sys.executable, "-c", "pass"]
                trial = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
            except OSError as error:
                cause = "not installed" if isinstance(error, FileNotFoundError) else str(error)
            else:
                if trial.returncode == 0:
                    return way, ""
                cause = " ".join(trial.stderr.split()) or "no message"
        causes.append(f"{way.__name__.replace('_', ' ')}: {cause}")
    return None, (
        f"Nothing worked ({'; '.join(causes)}). Install bubblewrap and allow it user namespaces, "
        "or use Linux 6.2 or later with libseccomp."
    )


def _visible() -> list[str]:
    # The package alone, not its parent: in a clone, that holds the masters.
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), str(PACKAGE)]
    python += [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    python += [str(path.parents[1]) for path in _links(Path(sys.executable))]
    return [path for path in dict.fromkeys([*_SYSTEM, *python]) if path != "/"]


def _links(path: Path) -> list[Path]:
    """A virtual environment's interpreter is a chain of links, each of which must be visible."""
    if not path.is_symlink():
        return [path]
    return [path, *_links(Path(os.path.normpath(path.parent / path.readlink())))]


def _around(path: Path, hidden: Sequence[Path]) -> Iterator[Path]:
    """All of ``path`` but what is hidden, since Landlock can only allow."""
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for child in path.iterdir():
            yield from [] if child.is_symlink() else _around(child, hidden)
