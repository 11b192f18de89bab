"""The autograder's own scripts, run in a local copy of Gradescope's layout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from sample_course import MEAN, ROSTER, SECRET, Classroom, cell, master

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="the scripts are for Linux")]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("gradescope"), ROSTER)
    notebook = master()
    cell(notebook, "setup").source += '\nDATA_FILES = ["shift.txt"]\ndata[0] += len(open("shift.txt").read())'
    cell(notebook, "a3").source = "### BEGIN SOLUTION\nlargest = mean(data)\n### END SOLUTION"
    cell(
        notebook, "q3"
    ).source = "### BEGIN HIDDEN TESTS\nassert largest == sum(data) / 5\n### END HIDDEN TESTS"
    room.write("shift.txt", "abc")
    room.release(notebook)
    room.run("gradescope", "hw1", room.root / "autograder.zip")

    room.layout = room.root / "autograder"
    shutil.unpack_archive(room.root / "autograder.zip", room.layout / "source")
    # pip is shown the libraries that are installed here, and must find every pin satisfied.
    libraries = sysconfig.get_path("purelib")
    path = os.pathsep.join([str(Path(sys.base_prefix, "bin")), os.environ["PATH"]])
    room.environment = {"AUTOGRADER": str(room.layout), "PATH": path}
    stand_in = room.write("apt-get", "#!/bin/sh\necho 'this Python has no ensurepip' >&2; exit 1")
    stand_in.chmod(0o755)  # so that a test can never install anything
    offline = {"PIP_NO_INDEX": "1", "PYTHONPATH": libraries, "PATH": f"{room.root}{os.pathsep}{path}"}
    subprocess.run(["bash", room.layout / "source" / "setup.sh"], env=room.environment | offline, check=True)
    (next(room.layout.glob("source/venv/lib/*/site-packages")) / "here.pth").write_text(libraries)
    shutil.copy(room.layout / "source" / "run_autograder", room.layout)
    (room.layout / "run_autograder").chmod(0o755)
    return room


def autograded(room, email, files):
    shutil.rmtree(room.layout / "submission", ignore_errors=True)
    room.hand_in(files, "autograder/submission")
    room.write("autograder/submission_metadata.json", json.dumps({"users": [{"email": email, "id": 1}]}))
    tools = room.root / "tools"  # without bubblewrap, which Gradescope lacks
    if not tools.exists():
        tools.mkdir()
        (tools / "bash").symlink_to(shutil.which("bash"))
    subprocess.run(
        ["./run_autograder"], cwd=room.layout, env=room.environment | {"PATH": str(tools)}, check=True
    )
    return json.loads((room.layout / "results" / "results.json").read_text())


def test_it_gives_the_marks_of_course_grade(room):
    work = {
        "007": ("Ann@Example.org", room.solved("007", a1=MEAN.replace("/", "//"), a3="largest = mean(data)")),
        "008": ("lee@example.org", room.solved("007", a2="spread = min", a3="largest = mean(data)")),
        "b2": ("unknown@example.org", room.solved("b2")),
    }
    room.grade({f"{name}.ipynb": notebook for name, (_, notebook) in work.items()})
    for (name, (email, notebook)), expected in zip(
        work.items(), [[2, 4, 2], [4, 0, 2], [4, 4, 0]], strict=True
    ):
        results, row = (
            autograded(room, email, {"my work.ipynb": notebook, "notes.pdf": b"%PDF"}),
            room.row(name),
        )
        assert (
            [test["score"] for test in results["tests"]] == [float(row[f"q{n}"]) for n in "123"] == expected
        )
        assert results["extra_data"]["status"] == row["status"]
        assert ("To be reviewed" in results["output"]) == (name != "007")
        assert {test["visibility"] for test in results["tests"]} == {"after_published"}
        assert not any(secret in json.dumps(results) for secret in (SECRET, "766", "977"))


def test_students_code_can_neither_read_the_master_nor_write_the_results(room):
    master_file, forged = (
        room.layout / "source" / "assignment" / "master.ipynb",
        room.layout / "results" / "x",
    )
    work = room.solved("007", a1=f"open({str(master_file)!r})\n{MEAN}", a3=f"open({str(forged)!r}, 'w')")
    results = autograded(room, "ann@example.org", {"hw1.ipynb": work})
    assert [test["score"] for test in results["tests"]] == [0, 4, 0]
    assert (master_file.exists(), forged.exists()) == (True, False)


def test_a_student_who_sends_no_notebook_is_told_at_once(room):
    results = autograded(room, "ann@example.org", {"hw1.py": MEAN.encode()})
    assert results["output"].startswith("NOT GRADED, because it holds 0 notebooks")
    assert results["output_format"] == "text"
