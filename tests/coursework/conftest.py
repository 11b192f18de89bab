import contextlib
import json
import shutil
import tempfile
import threading
from pathlib import Path

import pytest
from sample_course import MASTERS, ROSTER, SECOND, Classroom

from lecturekit.coursework._run import isolation, sandbox
from lecturekit.coursework._run.examiner import Examiner
from lecturekit.coursework._run.execute import execute
from lecturekit.coursework._run.student import Student


@pytest.fixture(autouse=True)
def _outside_the_book(monkeypatch, tmp_path):
    """In a book's folder, every `release` would read that book for its lectures' numbers."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def in_process(monkeypatch):
    """Run notebooks in this process, which is far quicker, for tests of what becomes of their marks."""
    one_at_a_time = threading.Lock()

    def run(self, steps, files=None, public=None):
        with one_at_a_time, tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for name, data in (files or {}).items():
                Path(name).parent.mkdir(exist_ok=True)
                Path(name).write_bytes(data)
            variables = {"__name__": "__main__"}
            examiner = Examiner(lambda request: student.answer(request))
            student = Student(examiner.answer, variables, lambda source: execute(source, variables))
            return [examiner.run(step) for step in steps]

    monkeypatch.setattr(sandbox.Sandbox, "run", run)
    monkeypatch.setattr(sandbox, "first_that_works", lambda *_: (isolation.bubblewrap, ""))


@pytest.fixture(scope="session")
def empty_room(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("room"), ROSTER)


@pytest.fixture
def room(empty_room, tmp_path, in_process):
    room = Classroom(Path(shutil.copytree(empty_room.root, tmp_path, dirs_exist_ok=True)))
    room.released = empty_room.released
    return room


@pytest.fixture
def second_room(tmp_path, in_process):
    """The students s0 to s13, who have been handed the book's second assignment."""
    room = Classroom(tmp_path, "\n".join(["id", *(f"s{number}" for number in range(14))]))
    room.release(json.loads((MASTERS / f"{SECOND}.ipynb").read_bytes()), SECOND)
    return room
