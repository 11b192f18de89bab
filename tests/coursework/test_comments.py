"""Comments that cost points, edits that reach everyone, and feedback that accounts for each point."""

import base64
import io
import json
import re

import numpy as np
import pytest
from marker import Marker
from PIL import Image
from sample_course import cell, master

from lecturekit.coursework._markers import rendering
from lecturekit.coursework._master.comments import revised

pytestmark = pytest.mark.slow
browser_test = pytest.mark.browser
CLASS = ("007", "008", "b2")
EDITS = [
    (5, "A (-1)", "A (-2)", 4),
    (3, "A (-1)\nAlso thin.", "A (-2)", 2),  # a lower mark that was typed moves by the difference
    (0, "A (-4)\nB (-4)", "A (-3)", 0),  # still more than there is to lose
    (0, "A (-4)\nB (-4)", "A (-1)", 1),
    (0.5, "A (\u22121,5)", "A (-3)", 0),
    (5, "A (-1)", "A", 6),
    (None, "A (-1)", "A (-2)", None),
]


@pytest.fixture
def room(room):
    """The written answer is worth 6, and the tests give everyone 10."""
    notebook = master()
    cell(notebook, "q4").metadata.nbgrader.points = 6
    cell(notebook, "q4").source += "\n\n- No units. (-1)\n- No reason. (-2)"
    room.release(notebook)
    room.grade({f"{name}.ipynb": room.solved(name, q4="Because.") for name in CLASS})
    return room


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        yield context


def marks(room):
    return [row["q4"] for row in room.rows()]


def edit(marker, line, cost):
    marker.page.get_by_label(f"Edit: {line}").click()
    holders = marker.sees("holders").splitlines()
    marker.page.keyboard.type(str(cost))
    marker.press("Enter")
    return holders


@pytest.mark.parametrize(("points", "comment", "new", "expected"), EDITS)
def test_an_edit_moves_the_mark(points, comment, new, expected):
    assert revised(points, comment, 6, {comment.split("\n")[0]: new})[0] == expected


@browser_test
def test_the_page_does_the_same_sums(room, context):
    page = Marker(context, room.sheet("page.html")).page
    sums = "([points, comment, to]) => revised({points, comment}, 6, new Map([[linesOf(comment)[0], to]]))"
    assert [page.evaluate(sums, list(case))["points"] for case in EDITS] == [case[3] for case in EDITS]


def test_an_edit_reaches_marks_already_in_and_sheets_still_out(room):
    sheet = room.fill(room.sheet("a.csv"), _007=(5, "No units. (-1)"))
    room.run("marks", "hw1", sheet)
    assert "No units. (-1)\n     1  007\n" in room.run("comments", "hw1")
    assert "2 comments hold" in room.run("comments", "hw1", "No", "--cost", 3, status=1)
    assert "007: 5 is now 3" in room.run("comments", "hw1", "units", "--cost", 3)
    assert "change it back" in room.run(
        "undo", re.findall(r"(\d+) .* comments", room.run("history"))[0], status=1
    )
    room.run("marks", "hw1", room.fill(sheet, b2=(3, "No units. (-1)\nNo reason. (-2)")))
    assert marks(room) == ["3", "", "1"]
    room.run("comments", "hw1", "units", "--cost", 1, "--text", "Give units.")
    assert "Entered 0 marks" in room.run("marks", "hw1", sheet)
    assert marks(room) == ["5", "", "3"]
    assert "Give units. (-1)" in room.feedback("b2")


def test_a_mark_above_what_its_comments_allow_has_no_total(room):
    room.run("mark", "hw1", "b2", "q4", 4, "--comment", "No reason. (-2)")
    assert "its comments cost 2" in room.run("mark", "hw1", "b2", "q4", 6)
    assert room.results()["b2"] == ("review", "")
    room.run("accept", "hw1", "b2")
    assert room.results()["b2"] == ("graded", "16")


def test_a_settled_conflict_stays_settled(room):
    sheet = room.fill(room.sheet("a.csv"), b2=2)
    room.run("mark", "hw1", "b2", "q4", 1)
    for _ in range(2):
        room.run("marks", "hw1", sheet, status=1)
    room.run("mark", "hw1", "b2", "q4", 1)
    room.run("marks", "hw1", sheet)
    room.run("marks", "hw1", room.fill(sheet, b2=3), status=1)
    assert marks(room)[2] == "1"


def test_feedback_accounts_for_every_lost_point(room):
    answer = "$\\arg\\min_k x$\n\n| a |\n|---|\n| 1 |\n\nשלום."
    work = {"007.ipynb": room.solved("007", a2="spread = min"), "b2.ipynb": room.solved("b2", q4=answer)}
    room.grade(work, name="again")
    room.run("mark", "hw1", "007", "q2", 1)
    room.run("mark", "hw1", "008", "q4", 3, "--comment", "No units. (-1)")
    room.run("mark", "hw1", "b2", "q4", 5, "--comment", "Is <b> $x^2$? (-1)")
    assert "no comment explains:\n  008 q4\n" in room.run("feedback", "hw1")
    assert all(text in room.feedback("007") for text in ("did not pass the test", "was not answered"))
    page = room.feedback("b2")
    assert page.index("Is <b> <span><math") < page.index("<blockquote>") < page.index("<table")
    assert '<p dir="auto">שלום' in page
    assert "\\arg" not in page


def test_a_large_picture_is_shrunk():
    pixels = np.random.default_rng(0).integers(200, 256, (1500, 2000, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG", compress_level=1)
    shown = rendering.markdown(
        "![](attachment:a)", {"a": {"image/png": base64.b64encode(file.getvalue()).decode()}}
    )
    assert len(shown) < len(file.getvalue()) / 10
    assert Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.*?)"', shown)[1]))).size == (1400, 1050)


@browser_test
def test_one_markers_edit_reaches_the_others_students_once(room, context):
    room.sheet("page.html", "--markers", "Kim", "Sam")
    kim, sam = (Marker(context, room.root / f"page-{name}.html") for name in ("kim", "sam"))
    kim.press("a", "Enter")
    assert edit(kim, "No units. (-1)", 3) == ["Ann Lee (007): 5"]
    kim.press("a", "b")
    sam.press("a")
    room.run("marks", "hw1", kims := kim.save(), sam.save())
    assert marks(room) == ["3", "1", "3"]
    edit(sam, "No units. (-1)", 2)
    assert "had already become" in room.run("marks", "hw1", sam.save())
    assert marks(room) == ["3", "1", "3"]
    room.run("comments", "hw1", "units", "--cost", 1)
    room.run("marks", "hw1", kims, sam.save())
    assert marks(room) == ["5", "3", "5"]
    assert kim.complaints == sam.complaints == []


@browser_test
def test_a_slip_a_second_tab_and_a_dropped_comment_lose_nothing(room, context):
    marker = Marker(context, room.sheet("page.html"))
    marker.mark(4)
    marker.press("ArrowUp", "1", "5")
    marker.page.select_option("#jump", index=2)
    assert "It still has 4" in marker.sees("problem")
    other = Marker(context, marker.path)
    assert other.page.input_value("#points") == "4"
    other.mark(3, "Thin.")
    marker.page.wait_for_function("() => document.getElementById('comment').value === 'Thin.'")
    marker.page.get_by_label("Drop: No units").click()
    marker.press("a", "b")
    marker.page.get_by_label("Restore: No units").click()
    marker.press("a", "6")
    assert "take off 3" in marker.sees("problem")
    marker.press("Backspace", "2")
    saved = json.loads(marker.save().read_text())["marks"]
    assert [(row["points"], row["comment"]) for row in saved] == [
        (2, "Thin.\nNo reason. (-2)\nNo units. (-1)")
    ]


@browser_test
def test_work_carries_over_to_a_new_page_and_another_browser(room, context, browser):
    marker = Marker(context, room.sheet("page.html"))
    marker.mark(1)
    room.run("marks", "hw1", marker.save())
    room.run("mark", "hw1", "007", "q4", 2)
    marker.mark(3)
    marker.mark(4)
    room.grade({"b2.ipynb": room.solved("b2", q4="Better.")}, name="again")
    old = room.write("old.html", marker.path.read_text("utf-8"))
    marker = Marker(context, room.sheet("page.html", "--force"))
    assert re.findall(r"· (\d|to do)$", marker.sees("jump"), re.M) == ["2", "3", "to do"]
    room.run("marks", "hw1", saved := marker.save())
    assert (marks(room)[:2], room.results()["b2"][0]) == (["2", "3"], "review")

    with browser.new_context() as elsewhere:
        marker = Marker(elsewhere, old)
        for file, said in ((room.write("other.json", "[]"), "was not loaded"), (saved, "Loaded 3")):
            marker.page.set_input_files("#file", file)
            marker.page.get_by_text(said).wait_for()
        marker.press("ArrowDown", "5")
        room.run("marks", "hw1", marker.save())
    assert marks(room)[:2] == ["2", "5"]
