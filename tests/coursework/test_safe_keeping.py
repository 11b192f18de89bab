"""No mark passes to another student or another assignment, and nothing stored is lost without a word."""

import sqlite3

import pytest
from sample_course import MASTERS, master, other_assignment, read_csv

from lecturekit.coursework._store.ledger import remedy
from lecturekit.coursework._store.versions import difference

pytestmark = pytest.mark.slow


def collect(room):
    room.grade({"b2.ipynb": room.solved("b2", q4="Because."), "007.ipynb": room.solved("007")})


def test_another_assignment_is_refused_under_a_name_that_has_marks(room):
    collect(room)
    assert "asks for `top` in place of `spread`" in room.release(other_assignment("top"), status=1)
    assert "more than case" in room.release(master(), "HW1", status=1)
    assert room.results()["007"] == ("graded", "10")


def test_the_books_assignments_are_told_apart_by_their_text_alone():
    handouts = [
        path.read_bytes() for path in sorted((MASTERS.parents[1] / "book" / "handouts").glob("*.ipynb"))
    ]
    prose = [data.replace(b'"solution": true', b'"solution": false') for data in handouts]
    assert len(prose) > 1
    assert [[bool(difference(a, b)) for a in prose] for b in prose] == [
        [a != b for a in prose] for b in prose
    ]


@pytest.mark.parametrize("graded_before", [True, False])
def test_marks_lost_to_a_changed_handout_are_held(room, graded_before):
    old = room.solved("007")
    if graded_before:
        room.grade({"007.ipynb": old})
    room.release(other_assignment("spread" if graded_before else "top"))
    room.grade({"007.ipynb": old, "008.ipynb": room.solved("008", a2="")})
    room.run("grade", "hw1", "--again")
    assert [room.results()[s] for s in ("007", "008")] == [("review", ""), ("graded", "6")]
    assert ("q2 fell from 4 to 0" if graded_before else "earlier handout") in room.run("report", "hw1")
    room.run("accept", "hw1", "007")
    room.run("grade", "hw1", "--again")
    assert room.results()["007"] == ("graded", "6")


@pytest.mark.parametrize(
    ("row", "status"),
    [
        ("007,Bo Kim,bo@example.org", 1),
        ("007,Bo Kim,", 1),
        ("007,Ann Kim,kim@example.org", 1),
        ("007,Ann Kim,ann@example.org", 0),
        ('007,"Lee, Ann B.",new@example.org', 0),
        ("009,Ann Lee,ann@example.org", 1),
    ],
)
def test_an_id_never_passes_to_another_person(room, row, status):
    said = room.run("enrol", room.write("new.csv", f"id,name,email\nc3,Cy,\n{row}\n"), status=status)
    assert ("course rename" if status else "is now") in said
    assert ("c3" in room.results()) == (status == 0)


@pytest.mark.parametrize("options", [[], ["--anonymous"]])
def test_a_renamed_student_keeps_everything_and_a_newcomer_gets_nothing(room, options):
    collect(room)
    sheet = room.sheet("answers.csv", *options)
    room.fill(sheet, **{row["id"]: 1.5 for row in read_csv(sheet) if row["answer"] == "Because."})
    assert "has the id 007" in room.run("rename", "b2", "007", status=1)
    room.run("rename", "b2", "z9", "--email", "roy@example.org")
    assert "Added 0" in room.run("enrol", room.root / "roster.csv")
    assert "Added 1" in room.run("enrol", newer := room.write("new.csv", "id,name\nb2,Bo Kim\n"))
    assert "Added 0" in room.run("enrol", newer)
    room.run("marks", "hw1", sheet)
    room.run("grade", "hw1", room.root / "in", "--again")
    assert (room.results()["z9"], room.results()["b2"]) == (("graded", "11.5"), ("missing", ""))
    assert "Émile Roy (z9)" in room.feedback("z9")
    assert "two students would then have the id b2" in room.run("undo", 4, status=1)
    room.grade({"b2.ipynb": room.solved("b2", a1="")}, name="theirs")
    assert (room.results()["z9"], room.results()["b2"]) == (("graded", "11.5"), ("graded", "6"))


@pytest.mark.parametrize(
    "target",
    ["course.db", "COURSE.JSON", "feedback/../course.db", "release/marks.csv", "assignments/hw1/x.csv"],
)
def test_no_output_replaces_part_of_the_course(room, target):
    collect(room)
    for command in (
        ["export", "hw1"],
        ["answers", "hw1"],
        ["totals"],
        ["similar", "hw1"],
        ["gradescope", "hw1"],
    ):
        assert "belongs to the course" in room.run(*command, room.folder / target, "--force", status=1)
    assert room.results()["007"] == ("graded", "10")


@pytest.mark.parametrize("fault", ["is missing", "has been altered"])
def test_a_lost_submission_is_named_and_costs_no_mark(room, fault):
    collect(room)
    before, files = room.results(), list((room.folder / "assignments" / "hw1" / "submissions").iterdir())
    for file in files:
        file.unlink() if fault == "is missing" else file.write_text("{")
    commands = [
        ["report"],
        ["grade", "--again"],
        ["similar"],
        ["export", room.root / "m.csv"],
        ["answers", room.root / "p.html"],
    ]
    for verb, *rest in commands:
        said = room.run(verb, "hw1", *rest)
        assert all(f"{file.name} {fault}" in said for file in files)
    assert "Because." in (room.root / "p.html").read_text("utf-8")
    assert room.results() == before
    assert fault not in room.run("grade", "hw1", room.root / "in")


def test_the_ledger_is_opened_by_its_path_and_a_failure_has_its_cause(room, monkeypatch):
    """SQLite refuses the URI of a Windows share, file://server/share/course.db."""
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: opened.append(path) or connect(path, **options)
    )
    room.run("report", "hw1")
    assert opened == [room.folder / "course.db"]
    with pytest.raises(sqlite3.Error) as raised:
        connect(room.folder / "absent" / "course.db")
    assert "permission" in remedy(raised.value)
    (room.folder / "course.db").unlink()
    assert "course.db is missing" in room.run("report", "hw1", status=1)
    assert not (room.folder / "course.db").exists()
