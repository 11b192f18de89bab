import os
import socket
import sys
from pathlib import Path

import pytest

from lecturekit._threads import ONE_THREAD
from lecturekit.coursework._run.sandbox import Crash, Limits, Sandbox, _environment, announced
from lecturekit.coursework._run.steps import Step

pytestmark = pytest.mark.slow


def run(sandbox, cells):
    return sandbox.run([Step("", cell) for cell in cells])


@pytest.fixture(scope="module")
def sandbox():
    return Sandbox(Limits(seconds=0.5, megabytes=500))


def test_bubblewrap_hides_other_files_and_the_network(sandbox, tmp_path, lacking):
    if not sandbox.isolated:
        lacking("bubblewrap is not installed, or cannot make namespaces here")
    (tmp_path / "course.db").write_text("marks")
    with socket.create_server(("127.0.0.1", 0)) as server:
        cells = [
            f"open({str(tmp_path / 'course.db')!r})",
            f"open({__file__!r})",
            f"import socket; socket.create_connection({server.getsockname()}, 1)",
            "open('own.txt', 'w').write('x')",
        ]
        assert [outcome.error is None for outcome in run(sandbox, cells)] == [False, False, False, True]
        bare = Sandbox(sandbox.limits)
        bare.isolated = False
        assert [outcome.error for outcome in run(bare, cells)] == [None] * 4


def test_the_environment_is_scrubbed_and_each_run_has_its_own_folder(sandbox, monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    cells = ["import os; 'LMS_TOKEN' in os.environ", "os.path.exists('left')", "open('left', 'w').close()"]
    for _ in range(2):
        assert [outcome.value for outcome in run(sandbox, cells)] == [0, 0, None]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on one file's size")
def test_a_cell_that_breaks_a_limit_costs_only_itself(sandbox):
    cells = ["import time; time.sleep(60)", "open('big', 'w').truncate(2**30)", "input()", "exit()", "6 * 7"]
    outcomes = run(sandbox, cells)
    assert [outcome.error for outcome in outcomes[:3]] == ["Timeout", "OSError", "EOFError"]
    assert outcomes[-1].value == 42


def test_code_that_ignores_interruption_is_killed(sandbox, monkeypatch):
    monkeypatch.setattr(Limits, "total_seconds", 2)
    with pytest.raises(Crash, match="still running"):
        run(sandbox, ["import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"])


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")
def test_a_bubblewrap_that_is_refused_is_explained(tmp_path, monkeypatch, caplog):
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1"
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not announced(Sandbox(Limits())).isolated
    assert "setting up uid map: Permission denied" in caplog.text
    assert "AppArmor" in caplog.text
    assert "Install bubblewrap" not in caplog.text


def test_the_environment_has_what_numpy_needs_on_every_system(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    environment = _environment(tmp_path)
    assert str(Path(sys.prefix, "Library", "bin")) in environment["PATH"].split(os.pathsep)
    assert ONE_THREAD.items() <= environment.items()


def test_a_full_disk_is_not_the_students_fault(sandbox):
    with pytest.raises(Crash, match="is full"):
        run(sandbox, ["import errno; raise OSError(errno.ENOSPC, 'No space left on device')"])
