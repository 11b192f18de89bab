"""Feedback uploads, and the term's totals."""

import json
import random
import zipfile
from datetime import datetime
from itertools import combinations
from statistics import fmean

import nbformat
import pytest
from sample_course import SECRET, master, read_csv

from lecturekit.coursework._files.disk import zipped
from lecturekit.coursework._marks import totals

pytestmark = pytest.mark.slow


def upload(room, *options):
    said = room.run("feedback", "hw1", "--zip", room.root / "up.zip", "--force", *options)
    with zipfile.ZipFile(room.root / "up.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, said


def test_canvas_feedback_goes_only_to_an_account_known_to_be_the_students(room):
    files = {
        "royemile_LATE_3_70_my_work.zip": zipped(
            {"a.ipynb": json.dumps(room.solved("b2", q4="*<b>\n\n# x")).encode()}
        ),
        "leeann_2_71_hw1.ipynb": room.solved("007"),  # the other Ann Lee, who handed in her friend's notebook
    }
    room.grade(files, name="in.zip")
    sent, said = upload(room)
    assert list(sent) == ["royemile_LATE_3_70_my_work.zip"]
    assert "007: nothing shows that the Canvas account is theirs" in said
    (room.root / "inner.zip").write_bytes(sent["royemile_LATE_3_70_my_work.zip"])
    notebook = nbformat.reads(zipfile.ZipFile(room.root / "inner.zip").read("feedback.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert "*&lt;b&gt;<br><br># x" in notebook.cells[0].source

    for owner, names in [("008", 1), ("007", 2)]:
        sheet = room.write("sheet.csv", f"Student,ID,SIS User ID,Section\nAnn Lee,2,{owner},A\n")
        assert len(upload(room, "--sheet", sheet)[0]) == names


def test_moodle_feedback_reaches_everyone_and_needs_this_assignments_worksheet(room):
    text = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Feedback comments\n" + "".join(
        f"Participant {number},{name},{student},Submitted,,12,typed in Moodle\n"
        for number, name, student in [
            (31, "Ann_Lee", "008"),
            (32, "Ann Lee", "007"),
            (33, "~Émile Roy", "b2"),
        ]
    )
    sheet = room.write("sheet.csv", text)
    room.grade(
        {"Ann Lee_32_assignsubmission_file/a.ipynb": room.solved("007", a2="", q4="So.")}, "--sheet", sheet
    )
    room.run("mark", "hw1", "007", "q4", 1, "--comment", "x < y")
    sent, _ = upload(room, "--sheet", sheet)
    assert {name: page.decode().partition("<br>")[2].partition("<")[0] for name, page in sent.items()} == {
        "Ann Lee_32_assignsubmission_file/feedback.html": "Ann Lee (007)",
        "Ann Lee_31_assignsubmission_file/feedback.html": "Ann Lee (008)",
        "Émile Roy_33_assignsubmission_file/feedback.html": "Émile Roy (b2)",
    }
    said = room.run("export", "hw1", room.root / "out.csv", "--sheet", sheet, "--comments")
    assert "REPLACE the comments of: 007." in said
    (comments,) = [row["Feedback comments"] for row in read_csv(room.root / "out.csv")]
    assert comments.startswith("<p>Total: 7 out of 12</p>")
    assert comments.endswith("<p>4. Explain: 1 / 2. x &lt; y</p>")
    assert not any(secret in str([sent, comments]) for secret in (SECRET, "766", "977"))

    other = room.write("other.csv", text.replace("Participant 3", "Participant 7"))
    assert "another assignment's" in room.run("feedback", "hw1", "--zip", "x.zip", "--sheet", other, status=1)


@pytest.fixture
def term(room):
    """b2 has 100%, 50% and 25%. 007 has the same, but the last is under review. 008 sent only the first."""
    for name, points in [("hw1", 12), ("hw2", 6), ("hw3", 3)]:
        room.release(master(), name)
        students = ["007", "008", "b2"] if name == "hw1" else ["007", "b2"]
        work = {f"{s}.ipynb": room.solved("other" if (s, name) == ("007", "hw3") else s) for s in students}
        room.run("grade", name, room.hand_in(work, f"in-{name}"))
        for student in students:
            room.run("adjust", name, student, points - 10, "--reason", "to suit the test")

    def totals(*options):
        room.run("totals", room.root / "term.csv", "--force", *options)
        return [(row["total"], row["dropped"]) for row in read_csv(room.root / "term.csv")]

    return totals


def test_totals_never_count_work_under_review_as_zero(term):
    assert term() == [("", ""), ("", ""), ("58.33", "")]
    assert term("--missing-as-zero", "--drop-lowest", 1) == [("", ""), ("50", "hw3"), ("75", "hw3")]
    assert term("--weights", "hw1=3", "hw2=1") == [("87.5", ""), ("", ""), ("87.5", "")]


def test_the_assignment_dropped_is_the_one_that_helps_most(term):
    # Without hw3 it would be (100 + 8 x 50) / 9 = 55.6.
    assert term("--weights", "hw1=1", "hw2=8", "hw3=1", "--drop-lowest", 1)[2] == ("62.5", "hw2")


def test_work_that_is_not_yet_due_is_not_missing(room, term):
    room.run("extend", "hw2", "008", "2999-01-01")
    assert term("--missing-as-zero")[1] == ("", "")
    assert "cannot be dropped" in room.run("totals", room.root / "t.csv", "--drop-lowest", 3, status=1)


def test_uncollected_work_is_not_a_zero(room):
    def totals():
        room.run("totals", room.root / "term.csv", "--force", "--missing-as-zero")
        return [row["total"] for row in read_csv(room.root / "term.csv")][1:]

    room.grade({f"{s}.ipynb": room.solved(s) for s in ("008", "b2")})
    room.release(master(), "hw2")
    assert totals() == ["", ""]
    room.run("deadline", "hw2", "2020-01-01")
    assert totals() == ["", ""]
    room.run("grade", "hw2", (folder := room.hand_in({"b2.ipynb": room.solved("b2")}, "two")) / "b2.ipynb")
    assert totals() == ["", "83.33"]
    room.run("grade", "hw2", folder)
    assert totals() == ["41.67", "83.33"]
    room.run("grade", "hw2", room.hand_in({"who.ipynb": room.solved("nobody")}, "stray"))
    assert totals() == ["", "83.33"]
    room.run("accept", "hw2", "008")
    assert totals() == ["41.67", "83.33"]


def test_work_that_fell_due_after_it_was_collected_is_not_a_zero(room, monkeypatch):
    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(3000, 1, 1, tzinfo=zone)

    room.grade({"b2.ipynb": room.solved("b2")})
    room.run("extend", "hw1", "008", "2999-01-01")
    monkeypatch.setattr(totals, "datetime", Later)
    said = room.run("totals", room.root / "term.csv", "--missing-as-zero")
    assert "2 of 3" in said
    assert "008: hw1 has no total (not collected since it was due)" in said


def test_the_best_choice_is_that_of_brute_force():
    draw = random.Random(0)
    for _ in range(300):
        marks = {name: draw.choice([0, 50, 100, 100 * draw.random()]) for name in "abcdefg"}
        weights, keep = {name: draw.choice([0.1, 1, 2, 30]) for name in marks}, draw.randint(1, 7)
        means = {
            kept: fmean([marks[n] for n in kept], [weights[n] for n in kept])
            for kept in combinations(marks, keep)
        }
        total, kept = totals.best_mean(marks, weights, keep)
        assert [total, means[tuple(sorted(kept))]] == pytest.approx([max(means.values())] * 2)
    many = {str(number): float(number) for number in range(100)}  # which brute force would never finish
    assert totals.best_mean(many, dict.fromkeys(many, 1), 50)[0] == 74.5
