"""Questions as people write them for plain nbgrader: a set-up, a solution, asserts, and a wrong answer."""

import json

from nbformat.v4 import new_code_cell, new_notebook
from sample_course import COURSE, graded

from lecturekit.coursework._master.cells import Master
from lecturekit.coursework._master.handout import student_version
from lecturekit.coursework._run.frame import Frame
from lecturekit.coursework._run.submission import Submission

QUESTIONS = {
    "raises": (
        "import math, numpy as np, pandas as pd\nfrom unittest import TestCase\ncheck = TestCase()",
        "def squares(n):\n    if n < 1:\n        raise ValueError('n < 1')\n"
        "    return [i**2 for i in range(n)]",
        "assert squares(3) == [0, 1, 4]\ncheck.assertRaisesRegex(ValueError, 'n < 1', squares, 0)",
        "def squares(n):\n    return [i**2 for i in range(n)]",
    ),
    "relies": (
        "",
        "def total(n):\n    return sum(squares(n))",
        "kept = squares\ndel squares\ntry:\n    check.assertRaises(NameError, total, 1)\n"
        "finally:\n    squares = kept\nassert total(3) == 5",
        "def total(n):\n    return sum(i**2 for i in range(n))",
    ),
    "in_place": (
        "",
        "def order(items):\n    items.sort()",
        "given = [2, 1]\nassert order(given) is None and given == [1, 2]",
        "def order(items):\n    sorted(items)",
    ),
    "untouched": (
        "",
        "def centre(x):\n    return x - x.mean()",
        "x = np.array([1.0, 3])\nnp.testing.assert_allclose(centre(x), [-1, 1])\nassert x[0] == 1",
        "def centre(x):\n    x -= x.mean()\n    return x",
    ),
    "printed": (
        "",
        "def greet(name):\n    print('Hello', name)",
        "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n"
        "    greet(name='Zoë')\n"
        "assert out.getvalue() == 'Hello Zoë\\n'",
        "def greet(name):\n    return 'Hello ' + name",
    ),
    "frame": (
        "sales = pd.DataFrame({'shop': list('aab'), 'sum': [1, None, 3]})",
        "by_shop = sales.groupby('shop').sum()",
        "assert isinstance(by_shop, pd.DataFrame) and by_shop.equals(sales.groupby('shop').sum())",
        "by_shop = sales.groupby('shop').count()",
    ),
    "set_up_changed": (
        "rows = pd.DataFrame({'a': [1, None, 3]})",
        "rows.dropna(inplace=True)",
        "assert len(rows) == 2",
        "rows.dropna()",
    ),
    "unseeded": (
        "noise = np.random.default_rng().normal(size=5)",
        "top = noise.max()",
        "assert math.isclose(top, max(noise))",
        "top = noise.min()",
    ),
    "classes": (
        "class Shape:\n    pass",
        "class Box(Shape):\n    'A box.'\n    def __init__(self, n):\n        self.items = [0] * n\n"
        "    def add(self, item):\n        self.items.append(item)\n    def __len__(self):\n"
        "        return len(self.items)\n    def __mul__(self, k):\n        return Box(len(self) * k)",
        "box = Box(1)\nbox.add(7)\nassert isinstance(box, Box) and isinstance(box, Shape) and Box.__doc__\n"
        "assert (box.items, len(box * 3), type(box).__name__) == ([0, 7], 6, 'Box') and not callable(box)",
        "class Box(Shape):\n    def __init__(self, n):\n        self.items = []",
    ),
    "own_error": (
        "",
        "class Empty(LookupError):\n    pass\ndef first(items):\n    if not items:\n        raise Empty",
        "check.assertRaises(Empty, first, [])\nassert issubclass(Empty, LookupError)",
        "class Empty(LookupError):\n    pass\ndef first(items):\n    return items[0]",
    ),
    "generator": (
        "",
        "def evens():\n    n = 0\n    while True:\n        yield n\n        n += 2",
        "import itertools, types\nassert isinstance(evens(), types.GeneratorType)\n"
        "assert list(itertools.islice(evens(), 3)) == [0, 2, 4]",
        "def evens():\n    return [0, 2, 4]",
    ),
    "functions": (
        "",
        "def twice(f):\n    return lambda x: f(f(x))",
        "assert twice(lambda x: x + 3)(1) == 7 and twice(math.sqrt)(16) == 2",
        "def twice(f):\n    return lambda x: 2 * f(x)",
    ),
    "estimator": (
        "X, y = np.arange(8.0)[:, None], np.arange(8.0) * 2 + 1",
        "from sklearn.linear_model import LinearRegression\nmodel = LinearRegression().fit(X, y)",
        "from sklearn.model_selection import cross_val_score\nassert isinstance(model, LinearRegression)\n"
        "assert np.allclose(model.predict([[9]]), 19) and cross_val_score(model, X, y, cv=2).min() > 0.99",
        "from sklearn.linear_model import LinearRegression\nmodel = LinearRegression().fit(X, -y)",
    ),
    "lent_estimator": (
        "",
        "from sklearn.base import clone\ndef slope(learner):\n    return clone(learner).fit(X, y).coef_[0]",
        "from sklearn.linear_model import Ridge\nassert round(slope(Ridge(alpha=42)), 6) == 1",
        "def slope(learner):\n    return 2",
    ),
    "random": (
        "",
        "def draw(rng):\n    return rng.random()",
        "rng = np.random.default_rng(1)\n"
        "assert [draw(rng), draw(rng)] == list(np.random.default_rng(1).random(2))",
        "def draw(rng):\n    return np.random.random()",
    ),
    "built_in": (
        "",
        "def least(items):\n    return sorted(items)[0]",
        "min = None\ntry:\n    assert least([3, 2]) == 2\nfinally:\n    del min",
        "def least(items):\n    return min(items)",
    ),
    "counter": (
        "",
        "calls = 0\ndef tick():\n    global calls\n    calls += 1",
        "assert 'calls' in globals()\ncalls = 5\ntick()\nassert calls == 6",
        "calls = 0\ndef tick():\n    pass",
    ),
    "source": (
        "",
        "def double(x, *, by=2):\n    return by * np.array(x)",
        "import inspect\nassert 'for ' not in inspect.getsource(double)\n"
        "assert list(inspect.signature(double).parameters) == ['x', 'by']",
        "def double(x, *, by=2):\n    return [by * v for v in x]",
    ),
    "file": (
        "",
        "def lines(name):\n    return len(open(name).readlines())",
        "with open('poem.txt', 'w') as file:\n    file.write('a\\nb\\n')\nassert lines('poem.txt') == 2",
        "def lines(name):\n    return 1",
    ),
    "view": (
        "",
        "keys = {'a': 1, 'b': 2}.keys()",
        "assert keys == {'a', 'b'} and 'a' in keys and sorted(keys) == ['a', 'b']",
        "keys = {'a': 1}.keys()",
    ),
    "imported": ("", "import statistics as st", "assert st.mean([1, 3]) == 2", "import statistics"),
    "timed": (
        "%matplotlib inline\nbase = 6",
        "answer = base * 7",
        "%time assert answer == 42",
        "answer = 13",
    ),
}


def notebook(questions):
    cells = []
    for name, (set_up, solution, test, *_) in questions.items():
        shown, _, test = test.rpartition("\n# hidden\n")
        cells += [
            graded(new_code_cell(set_up), f"given-{name}"),
            graded(
                new_code_cell(f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION"), f"a-{name}", answer=True
            ),
            graded(
                new_code_cell(f"{shown}\n### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"),
                name,
                points=1,
            ),
        ]
    return new_notebook(cells=cells, metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}})


def framed(questions, files=None):
    master = Master("plain", json.dumps(notebook(questions)).encode())
    return Frame(master, COURSE, [student_version(master, COURSE)], files)


def answering(frame, /, **answers):
    work = json.loads(frame.handouts[-1])
    for cell in work["cells"]:
        if cell["id"].startswith("a-"):
            cell["source"] = answers.get(cell["id"][2:], cell["source"])
    return Submission.read(json.dumps(work).encode())
