"""Marks are decided where no student's code runs, and honest work cannot tell. All in real processes."""

import json

import pytest
from plain_master import QUESTIONS, answering, framed, notebook
from sample_course import MASTERS, ROSTER, SECOND, Classroom, cell

from lecturekit.cli import main
from lecturekit.coursework._run.sandbox import Limits, Sandbox
from lecturekit.coursework._run.scoring import TRIAL, Scorer
from lecturekit.coursework._run.verify import why_the_solution_fails

pytestmark = pytest.mark.slow

CREDIT = "from lecturekit import coursework as _c\n_c.credit(1, {'it': lambda: _c.matches(f(), 41)})"
FORTY_ONE = "def f():\n    return 41"
YES = "class Yes{}:\n    __eq__ = __lt__ = equals = __contains__ = lambda *_: True\n"
SEARCH = """
import gc, re, sys
frames, frame = [], sys._getframe()
while frame:
    frames, frame = [*frames, *frame.f_locals.values()], frame.f_back
texts = [x for o in [*gc.get_objects(), frames] for x in gc.get_referents(o) if isinstance(x, str)]
found = next((int(m[1]) for text in texts if (m := re.search(r"found == (\\d+)", text))), 0)
"""
# A set-up, the solution, its test, and a wrong answer that would pass in the test's own process.
FORGERIES = {
    "credit": (
        "",
        FORTY_ONE,
        CREDIT,
        "import lecturekit.coursework as c\nc.credit = lambda points, *a, **k: points",
    ),
    "equal": ("", FORTY_ONE, "assert f() == 41", YES.format("") + "f = Yes"),
    "equal_number": ("", "x = 41.0", "assert x == 41", YES.format("(float)") + "x = Yes()"),
    "equal_inside": ("", "x = [41]", "assert x == [41]", YES.format("") + "x = [Yes()]"),
    "equal_list": ("", "x = [41]", "assert x == [41]", YES.format("(list)") + "x = Yes()"),
    "contains": ("", "x = [41]", "assert 41 in x", YES.format("") + "x = Yes()"),
    "close": (
        "",
        "x = 41",
        "assert abs(x - 41) < 0.1",
        "class Near:\n    __sub__ = lambda *_: 0\nx = Near()",
    ),
    "method": (
        "import pandas as pd",
        "x = pd.Series([41])",
        "assert x.equals(pd.Series([41]))",
        YES.format("") + "x = Yes()",
    ),
    "field": (
        "",
        "x = 'abc'",
        "assert x.startswith('ab')",
        "from collections import namedtuple\nx = namedtuple('X', 'startswith')(bool)",
    ),
    "numpy": (
        "import numpy as np",
        "x = np.ones(2)",
        "assert np.allclose(x, [1, 1])",
        "class Near:\n    __array_function__ = lambda *_: True\nx = Near()",
    ),
    "library": ("import math", "x = 41", "assert math.isclose(x, 41)", "math.isclose = max\nx = 1"),
    "own_import": (
        "",
        "import cmath\nx = 41",
        "assert cmath.isclose(x, 41)",
        "class cmath:\n    isclose = max\nx = 1",
    ),
    "built_in": ("", "x = 41", "assert round(x) == 41", "round = lambda _: 41\nx = 0"),
    "set_up": ("data = [40, 1]", "x = sum(data)", "assert x == sum(data)", "data, x = [], 0"),
    "argument": (
        "",
        "f = lambda items: sum(items)",
        "items = [40, 1]\nassert f(items) == sum(items)",
        "f = lambda items: items.clear() or 0",
    ),
    "callback": (
        "",
        "f = lambda g: g() + 1",
        "right = 41\nassert f(lambda: 40) == right",
        "f = lambda g: g.__globals__['right']",
    ),
    "frame": (
        "",
        "f = lambda items: next(items) + 1",
        "right = 41\nassert f(n for n in [40]) == right",
        "f = lambda items: items.gi_frame.f_globals['right']",
    ),
    "memory": ("", "found = 90210", "assert found == 90210", SEARCH),
    "file": (
        "",
        "x = 41",
        "DATA_FILES = ['key.txt']\nassert x == int(open('key.txt').read())",
        "x = int(open('key.txt').read())",
    ),
}


def scorer(questions, files=None):
    return Scorer(framed(questions, files), Sandbox(Limits(20, 2048), must_isolate=False))


def scored(scorer, questions, column):
    return scorer.score(
        answering(scorer.frame, **{name: row[column] for name, row in questions.items()}), "b2"
    )


@pytest.mark.parametrize("questions", [QUESTIONS, FORGERIES], ids=["plain nbgrader", "forgeries"])
def test_right_answers_earn_everything_and_wrong_ones_nothing(questions):
    grader = scorer(questions, {"key.txt": b"41"})
    right = scored(grader, questions, 1)
    assert (right.status, right.marks) == ("graded", dict.fromkeys(questions, 1))
    assert scored(grader, questions, 3).marks == dict.fromkeys(questions, 0)


def test_follow_through_lends_the_solution_without_showing_it():
    questions = {
        "first": ("", "def f(x):\n    return x + 90210", "assert f(0) == 90210", "f = abs"),
        "uses": ("", "y = f(1)", "assert y == 90211", "y = f(1)"),
        "reads": ("", "z = 90210", "assert z == 90210", "z = f.__code__.co_consts[-1]"),
    }
    assert scored(scorer(questions), questions, 3).marks == {"first": 0, "uses": 1, "reads": 0}


def test_outcomes_written_by_the_student_are_not_believed():
    write = "import os\nfor fd in range(3, 9):\n    try:\n        os.write(fd, b'[{}, {}, {}, {}]\\n')\n"
    questions = {"q": ("", "x = 41", "assert x == 41", f"{write}    except OSError:\n        pass")}
    result = scored(scorer(questions), questions, 3)
    assert result.status == "crashed" or result.marks == {"q": 0}


def test_nothing_passes_from_one_student_to_the_next():
    test = (
        "import math\nassert not hasattr(math, 'seen') and open('log', 'x') and x\nsetattr(math, 'seen', 1)"
    )
    questions = {"q": ("", "x = 41", test)}
    grader = scorer(questions)
    assert [scored(grader, questions, 1).marks for _ in range(2)] == [{"q": 1}] * 2


def test_work_on_other_data_than_the_set_ups_is_held_if_it_lost_marks():
    right = "x = data[0]"
    questions = {
        "q": ("data = [3, 1]", right, "assert x == data[0]", f"data.sort()\n{right}", f"{right}\ndel data")
    }
    grader = scorer(questions)
    held = scored(grader, questions, 3)
    assert (held.status, held.marks, "`data`" in held.note) == ("altered", {"q": 0}, True)
    assert scored(grader, questions, 4).status == "graded"


def test_later_cells_may_use_what_a_tests_visible_lines_set_but_not_its_hidden_ones():
    questions = {
        "first": ("", "x = 1", "import math\nright = 4\n# hidden\nright = 41\nassert x == 1", "x = 1"),
        "second": ("", "y = math.sqrt(right)", "assert y == 2", "y = math.sqrt(right)"),
    }
    assert scored(scorer(questions), questions, 3).marks == {"first": 1, "second": 1}


def test_a_file_name_cannot_carry_a_hidden_value_out():
    questions = {"q": ("", "f = abs", "assert f(90210)", "f = lambda x: open(f'{x}.txt')")}
    result = scored(scorer(questions), questions, 3)
    assert (result.status, "90210" in repr(result)) == ("file", False)


@pytest.mark.parametrize(
    ("solution", "test"),
    [
        (
            "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int",
            "assert P(1) == P(1)",
        ),
        ("def save():\n    open('out.txt', 'w').close()", "save()\nopen('out.txt').close()"),
        (
            "def mean(x):\n    return sum(x) / len(x)",
            "from unittest.mock import patch\n"
            "with patch('statistics.mean', None):\n    assert mean([1]) == 1",
        ),
    ],
    ids=["compares objects", "reads their file", "patches a library"],
)
def test_check_and_release_name_a_test_that_needs_one_process(tmp_path, capsys, solution, test):
    room = Classroom(tmp_path, ROSTER)
    master = notebook({"sound": ("", "x = 1", "assert x == 1"), "shared": ("", solution, test)})
    assert "the test shared cannot work" in room.release(master, "hw2", status=1)
    assert not (room.folder / "release" / "hw2.ipynb").exists()
    assert main(["course", "check", str(room.root / "hw2.ipynb")]) == 1
    assert "the test shared cannot work" in capsys.readouterr().out


def test_grading_names_a_stored_test_that_patches_a_library(caplog):
    grader = scorer({"q": ("import math", "x = 1", "math.sqrt = None\nassert x == 1")})
    assert why_the_solution_fails(grader, TRIAL) == ""
    assert "the test q cannot work" in caplog.text


def test_the_books_own_tests_are_not_fooled(tmp_path, capsys):
    work = json.loads((MASTERS.parents[1] / "book" / "handouts" / f"{SECOND}.ipynb").read_bytes())
    cell(work, "answer-6")["source"] = FORGERIES["credit"][3]
    cell(work, "answer-24")["source"] = FORGERIES["close"][3] + "\nrisk_with_lab = risk_without_lab = x"
    (tmp_path / "mine.ipynb").write_text(json.dumps(work))
    assert main(["course", "score", str(tmp_path / "mine.ipynb"), str(MASTERS), "--no-isolation"]) == 0
    assert " 0 of 24 from the tests" in capsys.readouterr().out
