"""A mark given by hand is never undone, or left standing when it is out of date, without a word."""

import itertools
import shutil

import openpyxl
import pytest
from sample_course import cell, master, read_csv, write_csv

pytestmark = pytest.mark.slow


@pytest.fixture
def room(room):
    room.grade({f"{name}.ipynb": room.solved(name, q4="Because.") for name in ("007", "b2")})
    return room


def q4(room):
    return room.row("007")["q4"], room.row("b2")["q4"]


@pytest.mark.parametrize("form", ["as written", "under another name", "made by hand"])
def test_an_old_sheet_does_not_undo_a_regrade(room, form):
    sheet = room.fill(room.sheet("answers.csv"), b2=(1, "Thin."), _007=2)
    if form == "made by hand":
        room.write("answers.csv", "id,question,mark,comment\nb2,q4,1,Thin.\n007,q4,2,\n")
    room.run("marks", "hw1", sheet)
    room.run("mark", "hw1", "b2", "q4", 1.5, "--comment", "On appeal.")
    if form == "under another name":
        sheet = shutil.copy(sheet, room.root / "answers (1).csv")
    assert "Entered 0 marks" in room.run("marks", "hw1", sheet)
    assert q4(room) == ("2", "1.5")
    assert "On appeal." in room.feedback("b2")


def test_a_mark_that_a_sheet_only_showed_is_not_entered_again(room):
    room.run("mark", "hw1", "b2", "q4", 1, "--comment", "Two\nlines.")
    sheet = room.fill(room.sheet("answers.csv"), _007=2)
    room.run("mark", "hw1", "b2", "q4", 2)
    assert "Entered 1 mark from" in room.run("marks", "hw1", sheet)
    assert q4(room) == ("2", "2")


def test_two_markers_who_disagree_are_in_conflict_and_the_rest_is_entered(room):
    first = room.sheet("first.csv")
    second = room.fill(shutil.copy(first, room.root / "second.csv"), b2=2, _007=0.5)
    room.run("marks", "hw1", room.fill(first, b2=1), "--by", "Kim")
    assert "b2 q4, second.csv line 5: 2, but Kim gave 1" in room.run("marks", "hw1", second, status=1)
    assert q4(room) == ("0.5", "1")
    room.run("marks", "hw1", second, "--overwrite")
    room.run("marks", "hw1", first)
    assert q4(room) == ("0.5", "2")


def test_a_marker_can_correct_their_own_sheet_but_an_earlier_save_is_a_conflict(room):
    sheet = room.sheet("answers.csv")
    room.run("marks", "hw1", room.fill(sheet, b2=1))
    assert "b2 q4: 1 is now 2" in room.run("marks", "hw1", room.fill(sheet, b2=2))
    room.run("marks", "hw1", room.fill(sheet, b2=1), status=1)
    assert q4(room) == ("", "2")


@pytest.mark.parametrize("points", [1, 4])
@pytest.mark.parametrize("imported", ["before", "after"])
def test_a_mark_out_of_another_maximum_is_held(room, points, imported):
    sheet, changed = room.fill(room.sheet("answers.csv"), b2=2), master()
    cell(changed, "q4").metadata.nbgrader.points = points
    if imported == "before":
        room.run("marks", "hw1", sheet)
    room.release(changed)
    room.run("grade", "hw1")
    room.run("marks", "hw1", sheet)
    assert room.results()["b2"] == ("review", "")
    assert f"2 of 2 by hand, and is now worth {points}" in room.row("b2")["note"]
    canvas = room.write(
        "canvas.csv", "Student,ID,SIS User ID,Section,hw1 (4)\nPoints Possible,,,,100\nRoy,3,b2,A,\n"
    )
    assert "0 totals" in room.run("export", "hw1", room.root / "out.csv", "--sheet", canvas)
    room.run("accept", "hw1", "b2", status=1)
    room.run("mark", "hw1", "b2", "q4", points)
    assert room.results()["b2"] == ("graded", str(10 + points))


@pytest.mark.parametrize("event", ["corrected test", "resubmission"])
@pytest.mark.parametrize(
    ("decision", "total"), [(["accept", "b2"], "7"), (["mark", "b2", "q2", "clear"], "10")]
)
def test_an_override_is_flagged_until_someone_decides(room, event, decision, total):
    room.grade({"b2.ipynb": room.solved("b2", a2="spread = min")}, name="second")
    room.run("mark", "hw1", "b2", "q2", 1, "--reason", "right idea")
    assert (room.row("b2")["total"], room.row("b2")["note"]) == (
        "7",
        "q2 overridden from 0 to 1 (right idea)",
    )
    if event == "resubmission":
        room.grade({"b2.ipynb": room.solved("b2")}, name="third")
    else:
        lenient = master()
        cell(lenient, "q2").source = "### BEGIN HIDDEN TESTS\nassert spread([0]) == 0\n### END HIDDEN TESTS"
        room.release(lenient)
    room.run("grade", "hw1", "--again")
    room.run(
        "marks", "hw1", room.fill(room.sheet("answers.csv"), b2=0)
    )  # marking something else settles nothing
    assert room.results()["b2"] == ("review", "")
    assert "the test now gives 4" in room.run("report", "hw1")
    room.run(decision[0], "hw1", *decision[1:])
    assert room.results()["b2"] == ("graded", total)


def test_a_fresh_sheet_asks_again_for_a_resubmitted_answer(room):
    room.run("mark", "hw1", "b2", "q4", 1, "--comment", "Thin.")
    room.grade({"b2.ipynb": room.solved("b2", q4="Because of this.")}, name="second")
    sheet = room.sheet("answers.csv")
    assert "resubmitted" in read_csv(sheet)[-1]["note"]
    room.run("marks", "hw1", sheet)
    assert room.results()["b2"] == ("review", "")
    room.run("marks", "hw1", room.fill(sheet, b2=1))
    assert room.results()["b2"] == ("graded", "11")


@pytest.mark.parametrize("typed", ["1.5", '"1,5"', "1.50E+00", "１．５"])
def test_a_mark_may_be_written_in_any_usual_way(room, typed):
    room.run("marks", "hw1", room.write("sheet.csv", f"id,question,mark\nb2,q4,{typed}\n"))
    assert room.row("b2")["q4"] == "1.5"


def test_a_mark_filled_down_over_the_notes_is_explained(room):
    sheet = room.sheet("filled.csv")
    write_csv(sheet, [row | {"mark": "1"} for row in read_csv(sheet)])
    assert "line 2: this row holds the marking notes" in room.run("marks", "hw1", sheet, status=1)
    assert q4(room) == ("", "")


def test_a_workbook_goes_out_and_comes_back(room):
    room.grade({"b2.ipynb": room.solved("b2", q4="=1+1 ![plot](data:image/png;base64,AAAA)")}, name="second")
    book = openpyxl.load_workbook(sheet := room.sheet("answers.xlsx"))
    assert (book.active["F4"].value, book.active["F4"].data_type) == ("=1+1 [a picture]", "s")
    book.active["D3"], book.active["D4"] = 1.5, "=1/4"  # a formula that no spreadsheet has worked out
    book.save(sheet)
    assert "line 4" in room.run("marks", "hw1", sheet, status=1)
    book.active["D4"] = 0.25
    book.save(sheet)
    room.run("marks", "hw1", sheet)
    assert q4(room) == ("1.5", "0.25")


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
@pytest.mark.parametrize("first", [None, 1])
def test_a_pages_newest_save_wins_in_any_order(room, first, order, together):
    room.run("mark", "hw1", "b2", "q4", first or "clear")
    page, edits = room.sheet("page.html"), [("b2", 2), ("b2", 0.5), ("b2", first)]
    files = [room.saved(page, f"Sam ({n}).json", edits[: n + 1]) for n in order]
    for batch in [files] if together else [[file] for file in files]:
        room.run("marks", "hw1", *batch)
    assert room.row("b2")["q4"] == str(first or "")


@pytest.mark.parametrize("step", [1, -1])
def test_two_copies_of_a_spreadsheet_that_disagree_change_nothing(room, step):
    room.run("mark", "hw1", "b2", "q4", 1)
    corrected = room.sheet("Sam (1).csv")
    slip = room.fill(shutil.copy(corrected, room.root / "Sam.csv"), b2=2, _007=2)
    assert "2, but Sam (1).csv" in room.run("marks", "hw1", *[slip, corrected][::step], status=1)
    assert q4(room) == ("2", "1")
