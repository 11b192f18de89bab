"""Honest students whose notebooks and files are not as they were handed out."""

import json

import pytest
from sample_course import COURSE, MEAN, SPREAD, Classroom, cell, master

from lecturekit.coursework import credit
from lecturekit.coursework._lms.class_list import read_roster
from lecturekit.coursework._lms.matching import match, read_sheet
from lecturekit.coursework._master.cells import Master
from lecturekit.coursework._master.handout import student_version
from lecturekit.coursework._run.edits import added_code
from lecturekit.coursework._run.frame import Frame
from lecturekit.coursework._run.sandbox import Limits, Sandbox
from lecturekit.coursework._run.scoring import Scorer
from lecturekit.coursework._run.submission import Submission
from lecturekit.coursework._store.roster import Roster, Student

ROSTER = Roster([Student("20417", "Ann Lee"), Student("b2", "Bo van Dam")])


@pytest.fixture(scope="module")
def frame():
    sample = Master("hw1", json.dumps(master()).encode())
    return Frame(sample, COURSE, [student_version(sample, COURSE)])


@pytest.fixture
def notebook(frame):
    notebook = json.loads(frame.handouts[-1])
    answers = {"id": 'STUDENT_ID = "b2"', "a1": MEAN, "a2": SPREAD, "a3": "largest = max(data)"}
    for each in notebook["cells"]:
        each["source"] = answers.get(each["id"], "".join(each["source"]))
    return notebook


def add(notebook, after, source, kind="code"):
    place = notebook["cells"].index(cell(notebook, after)) + 1
    notebook["cells"].insert(place, {"cell_type": kind, "metadata": {}, "source": source})


def graded(notebook, frame):
    return Scorer(frame, Sandbox(Limits(20, 2048))).score(
        Submission.read(json.dumps(notebook).encode()), "b2"
    )


@pytest.mark.slow
def test_edits_to_given_cells_and_a_hidden_built_in_cost_nothing(notebook, frame):
    cell(notebook, "id")["source"] = 'STUDENT_ID = ""\nimport operator'
    cell(notebook, "setup")["source"] = (
        'STUDENT_ID = "b2"\r\n%pip install x\r\nimport math\r\n' + cell(notebook, "setup")["source"]
    )
    cell(notebook, "a1")["source"] = MEAN.replace("sum", "math.fsum")
    cell(notebook, "a3")["source"] = "largest = max(data)\nsorted = data[:2]\n10**400"
    result = graded(notebook, frame)
    assert (result.status, result.marks) == ("graded", {"q1": 4, "q2": 4, "q3": 2, "q4": 0})


@pytest.mark.slow
def test_magics_for_the_students_own_editor_cost_nothing(notebook, frame):
    install = 'from importlib.util import find_spec\nif find_spec("absent") is None:\n    %pip install absent'
    add(notebook, "title", f"%pip install -q lecturekit\n{install}")
    cell(notebook, "a1")["source"] = (
        f"%matplotlib widget\n%load_ext absent\n%no_such_magic\n%cd /content\n{MEAN}"
    )
    cell(notebook, "a2")["source"] = f"%%black\n{SPREAD}"
    cell(notebook, "a3")["source"] = "%%timeit\nlargest = max(data)"
    result = graded(notebook, frame)
    assert (result.status, result.marks) == ("graded", {"q1": 4, "q2": 4, "q3": 2, "q4": 0})


@pytest.mark.slow
@pytest.mark.parametrize(
    "setting",
    [
        '%config InteractiveShell.ast_node_interactivity = "none"',
        "import sys; sys.displayhook = lambda value: None; get_ipython().displayhook.quiet = lambda: True",
    ],
)
def test_a_setting_that_hides_results_earns_nothing(notebook, frame, setting):
    cell(notebook, "a1")["source"] = f"{setting}\ndef mean(values):\n    return 0"
    assert graded(notebook, frame).marks == {"q1": 0, "q2": 4, "q3": 2, "q4": 0}


@pytest.mark.parametrize(
    ("kind", "text", "status", "mark"),
    [
        ("markdown", MEAN, "graded", 4),
        ("raw", MEAN, "graded", 4),
        ("markdown", f"My answer:\n```python\n{MEAN}\n```", "graded", 4),
        ("markdown", f"My answer:\n{MEAN}", "misplaced", 0),
    ],
)
def test_code_in_a_text_cell_is_run_or_held(notebook, frame, in_process, kind, text, status, mark):
    cell(notebook, "a1").update(cell_type=kind, source=text)
    result = graded(notebook, frame)
    assert (result.status, result.marks["q1"]) == (status, mark)


@pytest.mark.parametrize(
    ("place", "source", "question", "said"),
    [
        ("a1", MEAN.replace("mean", "Mean"), "q1", "`mean` was never set. You set `Mean`"),
        ("a3", "largets = max(data)", "q3", "`largest` was never set. You set `largets`"),
        ("a1", MEAN.replace(":\n", ":\n    raise NotImplementedError()\n"), "q1", "is still above your code"),
        ("a3", "raise NotImplementedError()\nlargest = max(data)", "q3", "is still above your code"),
        ("a3", "# YOUR CODE HERE\nraise NotImplementedError()", "q3", "This question was not answered."),
        ("a1", MEAN.replace("len(", "length("), "q1", "Your code uses `length`, which is not defined"),
        ("a1", MEAN.replace("len(values)", "0"), "q1", "stopped with ZeroDivisionError for: whole means"),
    ],
)
def test_feedback_says_what_happened(notebook, frame, in_process, place, source, question, said):
    cell(notebook, place)["source"] = source
    remarks = graded(notebook, frame).remarks[question]
    assert said in remarks[0]
    assert not any("Not right" in remark for remark in remarks)


def test_a_name_cannot_carry_a_hidden_value_out(notebook, frame, in_process):
    cell(notebook, "a2")["source"] = "def spread(values):\n    return eval(f'secret_{values[0]}')"
    assert graded(notebook, frame).remarks["q2"] == ["The test of your answer stopped with NameError."]


def test_a_file_from_the_students_own_computer_is_left_for_review(notebook, frame, in_process):
    cell(notebook, "a3")["source"] = "largest = float(open('mine.txt').read())"
    result = graded(notebook, frame)
    assert result.status == "file"
    assert "mine.txt" in result.note


def test_an_answer_or_a_helper_below_its_test_counts(notebook, frame, in_process):
    cell(notebook, "a1")["source"] = ""
    cell(notebook, "q1")["source"] += f"\n{MEAN}"
    cell(notebook, "a3")["source"] = "largest = top(data)"
    add(notebook, "q3", "top = max\nspread = 0.5")  # and a name that is reused after its test
    assert graded(notebook, frame).marks == {"q1": 4, "q2": 4, "q3": 2, "q4": 0}


def test_a_library_that_the_grader_lacks_is_left_for_review(tmp_path, in_process):
    room = Classroom(tmp_path, "id\nb2\n")
    work = room.solved("b2", a3="import a_plotting_library\nlargest = max(data)")
    room.run("grade", "hw1", room.hand_in({"b2.ipynb": work}))
    assert room.results()["b2"] == ("library", "")
    assert "a_plotting_library" in room.rows()[0]["note"]
    assert "To review" in room.run("report", "hw1")
    room.run("accept", "hw1", "b2")
    assert room.results()["b2"] == ("graded", "8")
    assert "To review" not in room.run("report", "hw1")
    assert "a_plotting_library" in room.rows()[0]["note"]


@pytest.mark.parametrize(
    ("theirs", "added"),
    [
        (["x = draw()", "x[0] += 1\nprint(x)"], ["", "print(x)"]),
        (["x = draw(7)\nx[0] += 1\ny = 2 * x"], ["y = 2 * x"]),
        (["x = draw()  # mine\nx[0] += 1\nx = x / 2"], ["x = x / 2"]),
        (["x = ("], ["x = ("]),
    ],
)
def test_a_split_or_altered_set_up_never_runs_twice(theirs, added):
    assert added_code(theirs, "x = draw()\nx[0] += 1") == added


@pytest.mark.parametrize("where", ["raw", "above the question", "in the question"])
def test_a_misplaced_written_answer_is_read(notebook, frame, where):
    if where == "raw":
        cell(notebook, "q4").update(cell_type="raw", source="Because.")
    elif where == "above the question":
        add(notebook, "q3", "Because.", "markdown")
    else:
        cell(notebook, "ask4")["source"] = "## Question 4\nBecause."
    assert frame.written(frame.work(Submission.read(json.dumps(notebook).encode())))["q4"].endswith(
        "Because."
    )


def test_importing_a_library_is_not_calling_it(tmp_path, monkeypatch):
    (tmp_path / "off_limits.py").write_text("def helper():\n    return 1\n\nONE = helper()\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert credit(1, {"imports": lambda: __import__("off_limits").ONE}, forbid=["off_limits"]) == 1
    assert credit(1, {"calls": lambda: __import__("off_limits").helper()}, forbid=["off_limits"]) == 0


@pytest.mark.parametrize(
    ("path", "inside", "owner"),
    [
        ("ann_20417_03_regression.ipynb", "20417", "20417"),
        ("Bo van Dam - hw1.ipynb", "20417", "b2"),
        ("hw1_LeeAnn.ipynb", "", "20417"),
        ("stranger_55_66_hw1.ipynb", "20417", None),
    ],
)
def test_a_file_goes_to_whoever_it_is_named_after(path, inside, owner):
    assert [student.id for student in match(path, inside, ROSTER, None).students] == (
        [owner] if owner else []
    )


def test_a_namesake_who_is_not_enrolled_neither_gives_nor_gets_a_mark(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text('Student,ID,SIS User ID,Section,hw1 (4)\n"Lee, Ann",1,999,A,\n"Lee, Ann",2,20417,A,\n')
    sheet = read_sheet(path, ROSTER)
    assert match("leeann_1_70_hw1.ipynb", "999", ROSTER, sheet).students == []
    sheet.fill(4, {"20417": 7}, {"canvas:1": "20417"})
    assert [entry.row[4] for entry in sheet.entries] == ["", "7.00"]


def test_the_test_student_is_left_out_when_canvas_splits_names(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("LastName,FirstName,ID,SIS User ID,Section\nLee,Ann,1,007,A\nStudent,Test,2,,A\n")
    assert [student.id for student in read_roster(path)[0]] == ["007"]
