"""What happens between grading runs: marking, resubmitting, correcting a master, resuming."""

import json
import os

import nbformat
import pytest
from sample_course import Classroom, cell, master

from lecturekit.coursework._lms import downloads

pytestmark = pytest.mark.slow


def test_marks_entered_by_hand_survive_regrading_and_a_corrected_master(room):
    room.run("grade", "hw1", room.hand_in({"007.ipynb": room.solved("007", q4="Because.", a2="")}))
    sheet = room.root / "sheet.csv"
    sheet.write_text("ID;Question;Mark;Comment\n7;q4;1,5;Très bien\n", encoding="cp1252")  # as Excel saves it
    room.run("marks", "hw1", sheet)
    room.run("mark", "hw1", "007", "q1", 3)
    room.run("grade", "hw1", "--again")
    assert room.results()["007"] == ("graded", "6.5")

    lenient = master()
    cell(lenient, "q2").source = "### BEGIN HIDDEN TESTS\npass\n### END HIDDEN TESTS"
    nbformat.write(lenient, room.root / "hw1.ipynb")
    room.run("release", room.root / "hw1.ipynb")
    assert room.results()["007"] == ("waiting", "")
    room.run("grade", "hw1")
    assert room.results()["007"] == ("graded", "10.5")

    lenient.cells.remove(cell(lenient, "q4"))
    nbformat.write(lenient, room.root / "hw1.ipynb")
    room.run("release", room.root / "hw1.ipynb", status=1)
    assert room.results()["007"] == ("graded", "10.5")


@pytest.mark.parametrize("line", ["b2,q4,3", "b2,q9,1", "zz,q4,1", "b2,q4,good", "007,q4,2", "b2,q4,nan"])
def test_a_sheet_with_one_bad_line_enters_nothing(room, line):
    (room.root / "sheet.csv").write_text(f"id,question,mark\n007,q4,1\n{line}\n")
    assert "line 3" in room.run("marks", "hw1", room.root / "sheet.csv", status=1)
    assert room.rows()[0]["q4"] == ""


def test_the_instructor_can_settle_each_case_left_for_review(room):
    files = {
        "007/a.ipynb": room.solved("007"),
        "007/b.ipynb": room.solved("007", a1=""),
        "b2.ipynb": room.solved("b3"),
    }
    folder = room.hand_in({**files, "who.ipynb": room.solved("nobody")})
    room.run("grade", "hw1", folder)
    assert [row["status"] for row in room.rows()] == ["duplicate", "missing", "mismatch", "unmatched"]
    room.run("grade", "hw1", folder / "007" / "b.ipynb", "--student", "007")
    room.run("grade", "hw1", folder / "who.ipynb", "--student", "008")
    room.run("accept", "hw1", "B2")
    room.run("accept", "hw1", "008")
    room.run("grade", "hw1", folder)  # the same download again undoes none of it
    assert [(row["status"], row["total"]) for row in room.rows()] == [
        ("graded", "6"),
        ("graded", "10"),
        ("graded", "10"),
    ]


def test_a_later_batch_adds_to_the_first_and_may_be_late(room):
    first = room.hand_in({"007.ipynb": room.solved("007"), "b2.ipynb": room.solved("b2", a1="")})
    room.run("grade", "hw1", first)
    second = room.hand_in({"hw1_b2.ipynb": room.solved("b2")}, "later")
    room.run("grade", "hw1", second, "--due", "2020-01-31")
    room.run("grade", "hw1", first)
    assert room.results() == {"007": ("graded", "10"), "008": ("missing", ""), "b2": ("graded, late", "10")}


def test_moodle_namesakes_are_told_apart_by_the_worksheet(room):
    sheet = room.root / "worksheet.csv"
    text = (
        "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung\r\n"
        "Teilnehmer/in31;Ann Lee;lee@example.org;Submitted - 2 days late;{};12,00\r\n"
        "Teilnehmer/in32;Ann Lee;ann@example.org;Submitted;{};12,00\r\n"
        "Teilnehmer/in33;Émile Roy;;Submitted;{};12,00\r\n"
    )
    sheet.write_bytes(text.format("", "", "").encode("utf-16"))
    files = {
        "Ann Lee_31_assignsubmission_file/hw1.ipynb": room.solved("008", a1=""),
        "Ann Lee_32_assignsubmission_file_/hw1.ipynb": room.solved("007"),
        "Émile Roy_33_assignsubmission_file_hw1.ipynb": room.solved("b2", a3=""),
    }
    room.run("grade", "hw1", room.hand_in(files, "moodle.zip"), "--sheet", sheet)
    assert room.results()["008"] == ("graded, late", "6")
    room.run("export", "hw1", room.root / "out.csv", "--sheet", sheet, status=1)
    room.run("export", "hw1", room.root / "out.csv", "--sheet", sheet, "--column", "Bewertung")
    assert (room.root / "out.csv").read_bytes() == text.format("6,00", "10,00", "8,00").encode("utf-16")


def test_canvas_keeps_an_excused_student_and_an_earlier_mark(room):
    room.run("grade", "hw1", room.hand_in({"007.ipynb": room.solved("007"), "b2.ipynb": room.solved("b2")}))
    text = "LastName,FirstName,ID,SIS User ID,Section,hw1 (4)\nPoints Possible,,,,,12\n"
    room.write("sheet.csv", text + "Lee,Ann,1,007,A,EX\nLee,Ann,2,008,A,9\nRoy,Émile,3,,A,\n")
    room.run("export", "hw1", room.root / "out.csv", "--sheet", room.root / "sheet.csv")
    assert (room.root / "out.csv").read_bytes() == f"{text}Roy,Émile,3,,A,10.00\n".encode()
    room.run("export", "hw1", room.root / "sheet.csv", status=1)  # never over an existing file


def test_nobody_is_graded_if_the_master_cannot_pass(room):
    broken = master()
    cell(broken, "setup").source += "\nimport a_library_that_is_not_installed"
    cell(broken, "q2").source = "a_library_that_is_not_installed"
    nbformat.write(broken, room.root / "hw1.ipynb")
    room.run("release", room.root / "hw1.ipynb")
    assert "own solution loses marks on q2" in room.run(
        "grade", "hw1", room.hand_in({"007.ipynb": room.solved("007")}), status=1
    )
    assert room.results()["007"] == ("waiting", "")


def test_names_and_archive_entries_stay_text_and_stay_inside(tmp_path, in_process):
    (inner := tmp_path / "a" / "b").mkdir(parents=True)
    room = Classroom(inner, "id,name\n../../x,=1+1\nok,<b>Bo</b>\n")
    room.run("grade", "hw1", room.hand_in({"../../../up.ipynb": room.solved("../../x")}, "in.zip"))
    room.run("feedback", "hw1")
    assert [(row["name"], row["total"]) for row in room.rows()] == [("'=1+1", "10"), ("<b>Bo</b>", "")]
    assert "&lt;b&gt;Bo" in (room.folder / "feedback" / "hw1" / "ok.html").read_text("utf-8")
    outside = {
        path.name for path in tmp_path.rglob("*") if path.is_file() and room.folder not in path.parents
    }
    assert outside == {"roster.csv", "hw1.ipynb", "in.zip", "marks.csv"}


def test_oversized_and_foreign_files_are_set_aside(room, monkeypatch):
    lecture = {"cells": [{"cell_type": "markdown", "source": "# 1.1", "metadata": {}}]}
    archive = room.hand_in(
        {"007.ipynb": b" " * 21 * 2**20, "008.ipynb": lecture, "b2.ipynb": b"[" * 10**5}, "in.zip"
    )
    room.run("grade", "hw1", archive)
    assert [row["note"].partition(": ")[2] for row in room.rows()] == [
        "it is larger than the limit of 20 MB",
        "it is not a notebook of this assignment",
        "it is not a readable notebook",
    ]
    monkeypatch.setattr(downloads, "MAX_FILES", 2)
    assert "past the limit" in room.run("grade", "hw1", archive, status=1)


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_link_to_someone_elses_work_is_not_followed(room):
    folder = room.hand_in({"007.ipynb": room.solved("007")})
    (folder / "008.ipynb").symlink_to(folder / "007.ipynb")
    room.run("grade", "hw1", folder)
    assert room.results()["008"] == ("corrupt", "")


def test_an_answer_typed_beside_its_cell_is_read_and_the_site_version_is_flagged(room):
    typed, elsewhere = room.solved("007", ask4="## 4. Explain\nBecause."), room.solved("008")
    cell(elsewhere, "setup")["source"] = 'COURSE = "self-study"'
    room.run("grade", "hw1", room.hand_in({"007.ipynb": typed, "008.ipynb": elsewhere}))
    assert [row["status"] for row in room.rows()] == ["unmarked", "mismatch", "missing"]


def test_enrolling_adds_students_and_drops_none(room):
    (room.root / "new.csv").write_text("id,name\nB2,Émile Roy\nc3,Cy\n", encoding="utf-8")
    room.run("enrol", room.root / "new.csv")
    assert list(room.results()) == ["007", "008", "B2", "c3"]


def test_a_folder_from_a_newer_release_is_left_alone(room):
    path = room.folder / "course.json"
    assert json.loads(path.read_text())["format"] == 3
    path.write_text(json.dumps({"format": 4}))
    assert "needs a newer lecturekit" in room.run("report", "hw1", status=1)


def test_an_unreadable_maximum_is_never_guessed(room):
    (room.root / "sheet.csv").write_text(
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Émile Roy,,n/a\n", "utf-8"
    )
    assert "line 2: 'n/a'" in room.run(
        "export", "hw1", room.root / "out.csv", "--sheet", room.root / "sheet.csv", status=1
    )
