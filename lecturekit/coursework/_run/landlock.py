"""Confine this process with Landlock, and become a command: ``landlock.py RULES COMMAND...``."""

import errno
import json
import os
import sys

# Landlock governs what is in files. These would reach a service or another process, or outlive the run.
_REFUSED = ("socket", "connect", "io_uring_setup", "tkill", "pidfd_send_signal", "setsid", "setpgid")
_SIGNALS = ("kill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
# These would alter any file's mode, owner or dates. Copying a file uses them, so they succeed and do nothing.
_IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "fsetxattr", "lsetxattr", "removexattr", "fremovexattr", "lremovexattr"),
)
_FCHMODAT2 = 452  # by number, since an older libseccomp has no name for it


def confine(readable: list[str], writable: list[str]) -> None:
    import pyseccomp
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False)
    if rules.abi_version < 3:
        raise OSError("before Linux 6.2 it cannot stop a file from being emptied")
    read = AccessFs.READ_FILE | AccessFs.EXECUTE
    write = read | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    make = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.MAKE_SYM | AccessFs.MAKE_FIFO | AccessFs.REFER
    manage = AccessFs.READ_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR | make
    for paths, file, folder in [(readable, read, AccessFs.READ_DIR), (writable, write, manage)]:
        for path in filter(os.path.exists, paths):
            rules.add_path_rule(path, access=file | folder if os.path.isdir(path) else file)
    rules.apply()

    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in _REFUSED:
        calls.add_rule(pyseccomp.ERRNO(errno.EPERM), call)
    for call in _SIGNALS:
        calls.add_rule(pyseccomp.ERRNO(errno.EPERM), call, pyseccomp.Arg(0, pyseccomp.NE, os.getpid()))
    for ignored in (*_IGNORED, _FCHMODAT2):
        calls.add_rule(pyseccomp.ERRNO(0), ignored)
    calls.load()


if __name__ == "__main__":
    try:
        confine(*json.loads(sys.argv[1]))
    except Exception as error:
        sys.exit(str(error))
    os.execv(sys.argv[2], sys.argv[2:])
