"""A course folder of every released format must keep opening. Never regenerate these archives."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest
from sample_course import MASTERS, Classroom, killed, read_csv

pytestmark = pytest.mark.slow

HISTORY = {
    "007": ["graded, late", "9.5", "4", "1.5", "2", "2", "q2 overridden from 0 to 1.5 (no reason given)"],
    "b2": ["graded", "10", "4", "4", "2", "0", "the notebook uses the id 'b3'"],
    "c3": [
        "review",
        "",
        "4",
        "4",
        "2",
        "1",
        "q4 was marked 1 of 2 by hand, and the work was then resubmitted",
    ],
    "d4": ["duplicate", "", "", "", "", "", "ngdi_4_73_a.ipynb; ngdi_4_74_b.ipynb"],
    "e5": [
        "graded",
        "4",
        "1",
        "1",
        "1",
        "1",
        "; ".join(f"q{n} overridden to 1 (no reason given)" for n in "123"),
    ],
}


def opened(archive, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(archive), tmp_path / "course")
    return Classroom(tmp_path)


def marks(room, name="hw1"):
    return {row["id"]: list(row.values())[2:] for row in room.rows(name)}


@pytest.mark.parametrize("regrade", [False, True])
def test_format_1(tmp_path, in_process, regrade):
    room = opened("format_1.zip", tmp_path)
    if regrade:  # each student's data must also still be what it was
        room.run("grade", "hw1", "--again")
    assert [list(row.values()) for row in room.rows()] == [
        ["007", "Ann Lee", "graded", "7.5", "4", "0", "2", "1.5", ""],
        ["b2", "Émile Roy", "graded", "10", "4", "4", "2", "0", ""],
        ["c3", "Cy", "missing", "", "", "", "", "", ""],
        ["", "", "unmatched", "", "", "", "", "", "x.pdf"],
    ]


def test_format_1_keeps_every_decision_and_a_backup(tmp_path, in_process):
    room = opened("format_1_with_history.zip", tmp_path)
    before = {path: path.read_bytes() for path in room.folder.rglob("*") if path.is_file()}
    assert marks(room) == HISTORY
    assert "Très bien." in room.feedback("007")
    assert "Entered 0 marks" in room.run("marks", "hw1", room.folder / "answers.csv")

    room.run("mark", "hw1", "c3", "q4", 2)
    zipfile.ZipFile(room.folder / "backup" / "format-1.zip").extractall(room.folder)
    assert {path: path.read_bytes() for path in before} == before
    assert marks(room) == HISTORY
    assert len(list(room.folder.glob("backup/course-*.db"))) == 1  # the mark given in between
    (room.folder / "gradebook.db").write_text("the instructor's own")
    assert marks(room) == HISTORY
    assert (room.folder / "gradebook.db").exists()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_migration_may_be_killed_at_any_write(tmp_path):
    whole = marks(opened("format_1.zip", tmp_path))
    for after in range(100):
        room = opened("format_1.zip", tmp_path / str(after))
        died = killed(room.rows, after)
        assert marks(room) == whole
        assert not (room.folder / "gradebook.db").exists()
        if not died:
            break
    assert 20 < after < 99


@pytest.mark.parametrize("regrade", [False, True])
def test_format_2(tmp_path, in_process, regrade):
    room = opened("format_2.zip", tmp_path)
    if regrade:
        room.run("grade", "hw1", "--again")
    assert [
        [row[name] for name in ("id", "status", "total", "penalty", "adjustment")] for row in room.rows()
    ] == [
        ["007", "graded, late", "6.1", "2.4", ""],
        ["008", "review", "", "", ""],
        ["b2", "graded", "11", "", "-1"],
        ["", "unmatched", "", "", ""],
    ]
    assert room.row("007")["note"].startswith("q2 overridden from 0 to 1 (right idea)")
    assert "Extension until 2020-03-05 17:00 CET." in room.feedback("b2")
    assert "CET (illness)" in room.row("b2")["note"]
    assert "Adjusted by -1 (" in room.feedback("b2")  # whose text was written for the student
    assert "Kim  marks  from answers.csv" in room.run("history")
    assert "Entered 0 marks" in room.run("marks", "hw1", room.folder / "answers.csv")


def test_a_handout_of_the_first_edition_is_graded_by_todays_master(tmp_path, in_process):
    """This student divided by n - 1 in question 1, and was charged for it in questions 4 and 5 too."""
    room, name = opened("format_1_with_history.zip", tmp_path), "02_bayes_classifier"
    assert float(marks(room, name)["007"][1]) < 23
    room.run("release", MASTERS / f"{name}.ipynb")
    room.run("grade", name)
    assert marks(room, name)["007"] == ["graded", "23", "3", "6", "5", "5", "4", "0", ""]


def test_format_2_takes_what_its_markers_saved_and_knows_what_was_collected(tmp_path, in_process):
    room = opened("format_2_with_markers.zip", tmp_path)
    room.run("rename", "b2", "z9")
    # The first save was read under format 2. The third takes back the second's change.
    room.run(
        "marks",
        "hw1",
        *(room.folder / name for name in ("Sam (2).json", "Sam (1).json", "Sam.json", "Kim.csv")),
    )
    assert room.results() == {"007": ("graded", "11"), "008": ("missing", ""), "z9": ("graded", "11.5")}
    room.run("totals", room.root / "a.csv", "--missing-as-zero", "--weights", "hw1")
    assert read_csv(room.root / "a.csv")[1]["total"] == "0"
    assert "0 of 3" in room.run("totals", room.root / "b.csv", "--missing-as-zero")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_leaving_format_2_may_be_killed_at_any_write(tmp_path):
    whole = marks(opened("format_2.zip", tmp_path))
    for after in range(4):
        room = opened("format_2.zip", tmp_path / str(after))
        assert killed(room.rows, after)
        assert marks(room) == whole
        assert room.run("history").count("migrate") == 1
        assert (room.folder / "course.json").read_text() == '{"format": 3}'


@pytest.mark.parametrize("regrade", [False, True])
def test_format_3(tmp_path, in_process, regrade):
    room = opened("format_3.zip", tmp_path)
    if regrade:
        room.run("grade", "hw1", "--again")
    assert "a later save" in room.run("marks", "hw1", room.folder / "Sam.json")
    assert room.results() == {
        "s101": ("graded", "11"),
        "t102": ("graded", "13"),
        "s103": ("undated, lateness unknown", ""),
        "s104": ("graded, late", "8.6"),
        "s105": ("review", ""),
        "s102": ("missing", ""),
    }
    assert "(Well spotted)" in room.feedback("t102")
    assert "misprint" not in room.feedback("t102")
