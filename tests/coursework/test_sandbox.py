import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from sample_course import ROSTER, Classroom

from lecturekit._threads import ONE_THREAD
from lecturekit.cli import main
from lecturekit.coursework._run import isolation
from lecturekit.coursework._run import sandbox as module
from lecturekit.coursework._run.process import Crash, _environment
from lecturekit.coursework._run.sandbox import Limits, Sandbox
from lecturekit.coursework._run.steps import Step

pytestmark = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux isolates")


def errors(sandbox, cells):
    return [outcome.error for outcome in sandbox.run([Step("", cell) for cell in cells])]


@pytest.fixture(scope="module")
def sandbox():
    return Sandbox(Limits(seconds=0.5, megabytes=500), must_isolate=False)


@pytest.fixture(params=[isolation.bubblewrap, isolation.landlock])
def isolated(request, lacking):
    def make(hidden=(), seconds=20):
        sandbox = Sandbox(Limits(seconds, 2048), hidden, must_isolate=False)
        sandbox.isolation, why_not = isolation.first_that_works([request.param], hidden)
        return sandbox if sandbox.isolation else lacking(why_not)

    return make


@pytest.fixture
def refused_bubblewrap(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'setting up uid map: Permission denied' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


@linux_only
def test_other_files_processes_and_the_network_are_out_of_reach(isolated, tmp_path):
    (marks := tmp_path / "course.db").write_text("marks")
    before = marks.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        tempfile.TemporaryDirectory() as short,
        socket.create_server(f"{short}/s", family=socket.AF_UNIX),
    ):
        cells = [
            f"open({str(marks)!r})",
            f"open({__file__!r})",
            f"os.listdir({str(Path(__file__).parent)!r})",
            f"socket.create_connection({server.getsockname()}, 1)",
            f"socket.socket(socket.AF_UNIX).connect('{short}/s')",
            f"os.kill({os.getpid()}, 0)",
            f"os.truncate({str(marks)!r}, 0)",
            f"os.remove({str(marks)!r})",
        ]
        cells, sandbox = [f"import os, socket; {cell}" for cell in cells], isolated()
        assert None not in errors(sandbox, [*cells, f"import os; os.chmod({str(marks)!r}, 0); 1 / 0"])
        assert (marks.read_text(), marks.stat().st_mode) == ("marks", before.st_mode)
        sandbox.isolation = None
        assert errors(sandbox, cells) == [None] * len(cells)


@linux_only
def test_a_course_among_pythons_own_files_is_hidden(isolated, tmp_path, monkeypatch):
    (course := tmp_path / "site-packages" / "course").mkdir(parents=True)
    files = course / "course.db", course.with_name("library.py")
    for file in files:
        file.touch()
    monkeypatch.syspath_prepend(course.parent)
    found = errors(isolated([course]), [f"open({str(file)!r})" for file in files])
    assert [error is None for error in found] == [False, True]


@linux_only
def test_ordinary_work_runs_in_isolation(isolated):
    cells = [
        "import shutil, tempfile; open('a', 'w').close(); shutil.copy2('a', tempfile.mkdtemp())",
        "import matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('a.png')",
        "import lecturekit as lk; cars = lk.datasets.auto_mpg()",
        "from sklearn.ensemble import RandomForestRegressor as Forest\n"
        "Forest(3, n_jobs=-1).fit(cars[['weight']], cars['mpg'])",
        "import asyncio; await asyncio.sleep(0)",
    ]
    assert errors(isolated(), cells) == [None] * len(cells)


@linux_only
def test_either_side_is_interrupted_and_the_run_goes_on(isolated):
    steps = [Step("", "def f():\n    while True: pass")]
    steps += [Step("", test, "test") for test in ("f()", "while True: pass", "try: f()\nexcept: pass", "1")]
    assert [outcome.error for outcome in isolated(seconds=0.3).run(steps)] == [None, *["Timeout"] * 3, None]


@linux_only
def test_landlock_stands_in_for_a_bubblewrap_that_is_refused(refused_bubblewrap):
    assert Sandbox(Limits(20, 2048)).isolation is isolation.landlock


@linux_only
def test_with_neither_nothing_runs_unless_that_is_asked_for(
    refused_bubblewrap, tmp_path, monkeypatch, capsys
):
    def landlock(folder, hidden):
        return ["/bin/sh", "-c", "echo disabled >&2; exit 1"]

    monkeypatch.setattr(module, "landlock", landlock)
    room = Classroom(tmp_path, ROSTER)
    folder = room.hand_in({"b2.ipynb": room.solved("b2")})
    said = room.run("grade", "hw1", folder, status=1)
    for words in (
        "bubblewrap: setting up uid map: Permission denied",
        "landlock: disabled",
        "--no-isolation",
    ):
        assert words in said
    assert room.results()["b2"] == ("missing", "")
    assert "NOT ISOLATED" in room.run("grade", "hw1", folder, "--no-isolation")
    assert room.results()["b2"] == ("graded", "10")

    score = ["course", "score", str(folder / "b2.ipynb"), str(room.root / "hw1.ipynb")]
    assert main(score) == 1
    assert "--no-isolation" in capsys.readouterr().err
    assert main([*score, "--no-isolation"]) == 0
    assert "NOT ISOLATED" in "".join(capsys.readouterr())


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can change account")
def test_another_account_cannot_read_what_is_hidden():
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        for folder in ("own", "open", "hidden"):
            (root / folder).mkdir()
            (root / folder / "file").write_text(json.dumps(folder))
        command = isolation.another_account(root / "own", [root / "hidden"])
        read = subprocess.run(
            [*command, "cat", *sorted(root.glob("*/file"))], capture_output=True, check=False
        )
    assert read.stdout == b'"open""own"'


def test_the_environment_is_scrubbed_and_each_run_has_its_own_folder(sandbox, monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    for _ in range(2):
        assert errors(sandbox, ["import os; os.environ['LMS_TOKEN']", "open('left', 'x')"]) == [
            "KeyError",
            None,
        ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on one file's size")
def test_a_cell_that_breaks_a_limit_costs_only_itself(sandbox):
    cells = ["import time; time.sleep(60)", "open('big', 'w').truncate(2**30)", "input()", "exit()", "6 * 7"]
    found = errors(sandbox, cells)
    assert (found[:3], found[-1]) == (["Timeout", "OSError", "EOFError"], None)


def test_code_that_ignores_interruption_is_killed(sandbox, monkeypatch):
    monkeypatch.setattr(Limits, "total_seconds", 2)
    with pytest.raises(Crash, match="still running"):
        errors(sandbox, ["import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"])


def test_all_the_runs_share_one_allowance(monkeypatch):
    sandbox, clock = Sandbox(Limits(20, 2048, all_runs=540), must_isolate=False), time.monotonic
    assert errors(sandbox, ["pass"]) == [None]
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 540)
    with pytest.raises(Crash, match="540 s in all"):
        errors(sandbox, ["while True: pass"])


def test_the_environment_has_what_numpy_needs_on_every_system(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    environment = _environment(tmp_path)
    assert str(Path(sys.prefix, "Library", "bin")) in environment["PATH"].split(os.pathsep)
    assert ONE_THREAD.items() <= environment.items()


def test_a_full_disk_is_not_the_students_fault(sandbox):
    with pytest.raises(Crash, match="is full"):
        errors(sandbox, ["import errno; raise OSError(errno.ENOSPC, 'No space left on device')"])
