"""The ledger: its history, undoing, and commands that overlap, are killed or run out of disk."""

import errno
import os
import re
import sqlite3
import subprocess
import sys

import pytest
from sample_course import MEAN, ROSTER, Classroom, cell, killed, master

from lecturekit.coursework._store import ledger

pytestmark = pytest.mark.slow

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def last_change(room):
    return re.findall(r"(?m)^ *(\d+)  \d{4}-", room.run("history"))[-1]


def test_the_history_says_who_changed_what_and_why(room):
    room.grade({"b2.ipynb": room.solved("b2", q4="Because.")})
    room.run("mark", "hw1", "b2", "q4", 1, "--by", "Kim")
    room.run("mark", "hw1", "b2", "q4", 2, "--by", "Sam", "--reason", "on appeal")
    room.run("mark", "hw1", "007", "q4", 0)
    submission = next((room.folder / "assignments" / "hw1" / "submissions").iterdir()).name[:8]
    header, event = room.run("history", "hw1", "--student", "b2").splitlines()[-2:]
    assert re.fullmatch(r" +5  \d{4}-\d\d-\d\d \d\d:\d\d \S+  Sam  mark  on appeal", header)
    assert event.strip() == f"hw1 b2 q4: 1 of 2 -> 2 of 2, for submission {submission}, because: on appeal"
    with sqlite3.connect(room.folder / "course.db") as database:
        for statement in ("DELETE FROM entries", "UPDATE changes SET who = 'Al'"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                database.execute(statement)


def test_every_kind_of_change_can_be_undone_and_the_undoing_too(room):
    room.grade(
        {"b2.ipynb": room.solved("b2", q4="Because."), "007.ipynb": room.solved("nobody")}, "--file-times"
    )
    worth_less = master()
    cell(worth_less, "q4").metadata.nbgrader.points = 1
    changes = [
        lambda: room.run("marks", "hw1", room.fill(room.sheet("answers.csv"), b2=1)),
        lambda: room.run("mark", "hw1", "b2", "q1", 3),
        lambda: room.run("accept", "hw1", "007"),
        lambda: room.run("deadline", "hw1", "2020-01-01", "--penalty", 10, "--per", "once"),
        lambda: room.run("extend", "hw1", "b2", "2999-01-01"),
        lambda: room.run("adjust", "hw1", "b2", -1, "--reason", "no name on it"),
        lambda: room.run("enrol", room.write("new.csv", "id,name\nc3,Cy\n")),
        lambda: room.grade({"b2.ipynb": room.solved("b2", a1=""), "who.pdf": b"%PDF"}, name="second"),
        lambda: room.release(worth_less),
    ]

    def state():
        return room.rows(), (room.folder / "release" / "hw1.ipynb").read_bytes()

    for change in changes:
        before = state()
        change()
        after = state()
        assert after != before
        for expected in (before, after):
            room.run("undo", last_change(room))
            assert state() == expected


def test_undoing_never_overwrites_a_later_change(room):
    room.grade({f"{name}.ipynb": room.solved(name, q4="Because.") for name in ("007", "b2")})
    sheet = room.fill(room.sheet("answers.csv"), b2=1, _007=1)
    room.run("marks", "hw1", sheet)
    imported = last_change(room)
    room.run("mark", "hw1", "007", "q4", 2)
    assert "Nothing was undone" in room.run("undo", imported, status=1)
    assert room.row("b2")["q4"] == "1"
    room.run("undo", imported, "--student", "b2")
    assert (room.row("007")["q4"], room.row("b2")["q4"]) == ("2", "")
    room.run("marks", "hw1", sheet)
    assert (room.row("007")["q4"], room.row("b2")["q4"]) == ("2", "1")
    for beginning in (1, 2):
        room.run("undo", beginning, status=1)


def test_commands_that_run_together_lose_nothing(tmp_path):
    room = Classroom(tmp_path, ROSTER)
    slow = f"import time\ntime.sleep(1)\n{MEAN}"
    commands = [
        *(["grade", "hw1", room.hand_in({f"{n}.ipynb": room.solved(n, a1=slow)}, n)] for n in ("007", "b2")),
        *(["adjust", "hw1", "b2", "-1", "--reason", f"slip {number}"] for number in range(3)),
    ]
    program = [
        sys.executable,
        "-c",
        "import sys; from lecturekit.cli import main; sys.exit(main())",
        "course",
    ]
    processes = [subprocess.Popen([*program, *command], cwd=room.folder) for command in commands]
    assert [process.wait() for process in processes] == [0] * 5
    assert room.results() == {"007": ("graded", "10"), "008": ("missing", ""), "b2": ("graded", "7")}


def test_a_ledger_that_stays_busy_is_explained(room, monkeypatch):
    monkeypatch.setattr(ledger, "WAIT", 0.01)
    with sqlite3.connect(room.folder / "course.db") as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Another command or program" in room.run("mark", "hw1", "b2", "q4", 1, status=1)


@forks
def test_a_killed_run_resumes_where_it_stopped(room):
    folder = room.hand_in({f"{name}.ipynb": room.solved(name) for name in ("007", "008", "b2")})
    after = 0
    while not any(status == "graded" for status, _ in room.results().values()):
        assert killed(lambda: room.run("grade", "hw1", folder), after := after + 1)
    waiting = sum(status == "waiting" for status, _ in room.results().values())
    assert 0 < waiting < 3
    assert f"Ran {waiting} submission{'s' * (waiting != 1)}." in room.run("grade", "hw1")
    assert set(room.results().values()) == {("graded", "10")}


def test_a_full_disk_is_named_and_leaves_nothing(room, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    said = room.run("grade", "hw1", room.hand_in({"b2.ipynb": room.solved("b2")}), status=1)
    assert re.search(r"submissions.\w+\.ipynb could not be written: No space left", said)
    assert list(room.folder.rglob("*.part")) == []
    assert room.results()["b2"] == ("missing", "")


def test_a_ledger_that_cannot_grow_is_named_and_unchanged(room, monkeypatch):
    def cramped(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite3, "connect", cramped)
    said = room.run("mark", "hw1", "b2", "q4", 1, "--comment", "long " * 5000, status=1)
    assert "course.db cannot be used (database or disk is full). Free some space" in said
    assert room.row("b2")["q4"] == ""


def test_everyday_commands_load_nothing_heavy(room):
    room.grade({"b2.ipynb": room.solved("b2")})
    code = "import sys; from lecturekit.cli import main\n"
    for command in (["report", "hw1"], ["mark", "hw1", "b2", "q4", "1"], ["export", "hw1", "out.csv"]):
        code += f"assert main({['course', *command]}) == 0\n"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}print(*sys.modules)"], cwd=room.folder, text=True
    )
    assert not {"nbgrader", "nbformat", "IPython", "matplotlib", "pandas", "sklearn"} & set(loaded.split())
