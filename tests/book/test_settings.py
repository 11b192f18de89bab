"""A line such as `cost = 10  # try 5` invites a change. The lecture must then run, and its exercises hold."""

import contextlib
import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from browsing import SMALLEST_LABEL
from matplotlib.text import Text
from real_book import BOOK

import lecturekit as lk
from lecturekit._authoring.lecture import Cell, Lecture

pytestmark = pytest.mark.slow

SETTING = re.compile(r"(?m)^([\w, ]+ = ).*  # try (.*)$")
LECTURES = {entry.key: entry.lecture for entry in BOOK.lectures}


@pytest.fixture
def faults_after_changing(monkeypatch):
    """Run a reader's copy of a lecture with every setting changed. Figures are built but not rendered."""
    check, wanted, small = lk.exercises.check, [], set()

    def recording(answer, expected, **options):
        wanted.append(np.asarray(expected).tolist())
        check(answer, expected, **options)

    def measure(drawing, **_):
        texts = (text for text in drawing.figure.findobj(Text) if text.get_visible() and text.get_text())
        small.update(text.get_text() for text in texts if text.get_size() / 72 * 100 < SMALLEST_LABEL)
        plt.close("all")

    monkeypatch.setattr(lk.exercises, "check", recording)
    monkeypatch.setattr(lk.plots, "show", measure)
    monkeypatch.setattr(lk.plots, "live", lambda *_, **__: None)
    monkeypatch.setattr(lk.plots, "slider", lambda draw, values, **_: measure(draw(next(iter(values)))))

    def run(cells, names):
        wanted.clear()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            for cell in (cell for cell in cells if cell.kind == "code"):
                exec(compile(SETTING.sub(r"\1\2", cell.source), str(cell), "exec"), names)
        return printed.getvalue().split(), list(wanted)

    def faults(lecture):
        names = {"display": lambda *_: None}
        with plt.rc_context():
            for block in lecture.blocks:
                run([block.cell], names)
                _, of_starter = run(block.starter, names)
                words, of_solution = run(block.solution, names)
                stored = [out.get("text", "") for cell in block.solution for out in cell.outputs]
                unstable = any(cell.is_unstable for cell in block.solution)
                if "Not" in words if unstable else words != "".join(map("".join, stored)).split():
                    yield f"{block.cell}: the solution now prints {' '.join(words)}"
                if repr(of_starter) != repr(of_solution):
                    yield f"{block.cell}: the starter and the solution check against different values"
        yield from (f"the label {label} is smaller than the decks and the site allow for" for label in small)

    return lambda lecture: list(faults(lecture))


@pytest.mark.parametrize("key", LECTURES)
def test_a_changed_setting_breaks_no_cell_and_no_exercise(key, faults_after_changing):
    lecture = LECTURES[key]
    assert any(SETTING.search(cell.source) for cell in lecture.of_kind("code")), "No line says `# try`."
    assert faults_after_changing(lecture) == []


def test_a_check_that_follows_a_setting_is_caught(faults_after_changing):
    right = [{"output_type": "stream", "text": "Right.\n"}]
    cells = (
        Cell(1, "code", "import lecturekit as lk\ncost = 10  # try 5"),
        Cell(2, "markdown", "**Exercise 1.** Double a cost of 10.", {"tags": ["exercise"]}),
        Cell(3, "code", "lk.exercises.check(..., 2 * cost)", {"tags": ["starter"]}),
        Cell(4, "code", "lk.exercises.check(20, 2 * cost)", {"tags": ["solution"]}, right),
    )
    (fault,) = faults_after_changing(Lecture(cells))
    assert "Not yet" in fault


def test_a_small_label_is_caught(faults_after_changing):
    code = "import lecturekit as lk\nlk.plots.show(lk.plots.axes().text(0, 0, 'tiny', size=8))"
    (fault,) = faults_after_changing(Lecture((Cell(1, "code", code),)))
    assert "tiny" in fault
