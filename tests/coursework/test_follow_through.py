"""A slip costs marks on its own question only, and follow-through gives nothing away."""

import json

import pytest
from nbformat.v4 import new_code_cell
from sample_course import MEAN, SECOND, cell, graded, independent_students, master

from lecturekit.cli import main

pytestmark = pytest.mark.slow
ROUNDED = MEAN.replace("/", "//")


def hidden(code):
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


def dependent():
    """A master whose third question uses the first."""
    notebook = master()
    cell(notebook, "a3").source = "### BEGIN SOLUTION\ncentre = mean(data)\n### END SOLUTION"
    cell(notebook, "q3").source = hidden("assert abs(centre - sum(data) / 5) < 1e-9")
    return notebook


@pytest.mark.parametrize(
    ("first", "third", "marks"),
    [
        (ROUNDED, "centre = mean(data)", ("2", "2")),
        (f"{ROUNDED}\nmine = mean(data)", "centre = mine", ("2", "2")),
        ("", "centre = mean(data)", ("0", "2")),
        (ROUNDED, "centre = mean(data) + 1", ("2", "0")),
        (ROUNDED, "", ("2", "0")),
        (f"{ROUNDED}\ncentre = 0", "pass", ("2", "0")),
    ],
)
def test_a_later_answer_is_judged_by_its_own_work(room, first, third, marks):
    room.release(dependent())
    room.grade({"b2.ipynb": room.solved("b2", a1=first, a3=third)})
    assert (room.row("b2")["q1"], room.row("b2")["q3"]) == marks
    assert ("no slip is charged twice" in room.feedback("b2")) == (marks[1] == "2")


@pytest.mark.parametrize("after", ["q1", "q3"])
def test_a_second_test_of_the_same_function_is_not_passed_by_the_solution(room, after):
    notebook = master()
    again = graded(new_code_cell(hidden("assert mean([1, 2]) == 1.5")), "again", points=1)
    notebook.cells.insert(notebook.cells.index(cell(notebook, after)) + 1, again)
    room.release(notebook)
    room.grade({"b2.ipynb": room.solved("b2", a1=ROUNDED)})
    assert (room.row("b2")["again"], room.row("b2")["total"]) == ("0", "8")


def test_both_tests_of_one_answer_are_followed_through(room):
    notebook = master()
    cell(notebook, "a2").source = "### BEGIN SOLUTION\nmiddle = mean([1, 2])\n### END SOLUTION"
    cell(notebook, "q2").source = hidden("assert middle == 1.5")
    again = graded(new_code_cell(hidden("assert middle > 1")), "again", points=1)
    notebook.cells.insert(notebook.cells.index(cell(notebook, "q2")) + 1, again)
    room.release(notebook)
    room.grade({"b2.ipynb": room.solved("b2", a1=ROUNDED, a2="middle = mean([1, 2])")})
    assert (room.row("b2")["q2"], room.row("b2")["again"]) == ("4", "1")


def test_check_finds_a_slip_that_is_charged_twice_unless_that_is_meant(tmp_path, in_process, capsys):
    def check(notebook):
        (tmp_path / "hw1.ipynb").write_text(json.dumps(notebook))
        return main(["course", "check", str(tmp_path)])

    notebook = dependent()
    assert check(notebook) == 0
    cell(notebook, "q3").source = hidden("assert mean([1, 2]) == 1.5")
    assert check(notebook) == 1
    assert "a wrong answer to q1 is charged again on q3" in capsys.readouterr().out
    cell(notebook, "q3").metadata.tags = ["no-follow-through"]
    assert check(notebook) == 0


def test_the_wrong_divisor_costs_one_point_however_the_rest_is_written(second_room):
    right = independent_students(second_room)
    for notebook in right.values():
        answer = cell(notebook, "answer-6")
        answer["source"] = answer["source"].replace("def fit_classes", "def _fit") + (
            "\ndef fit_classes(x, y):\n    shares, means, sds = _fit(x, y)\n    n = np.bincount(y)\n"
            "    return shares, means, sds * np.sqrt(n / (n - 1))"
        )
    second_room.run("grade", SECOND, second_room.hand_in(right))
    marks = [[row[f"q{number}"] for number in range(1, 6)] for row in second_room.rows(SECOND)]
    assert marks[:12] == [["3", "6", "5", "5", "4"]] * 12
