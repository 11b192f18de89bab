"""The book's own assignments. ``lecturekit course check`` tests how they grade."""

import inspect
import json
import math

import numpy as np
import pytest
from sample_course import MASTERS

from lecturekit.cli import main
from lecturekit.coursework._master.cells import SELF_CHECK, SELF_STUDY, Master
from lecturekit.coursework._master.handout import student_version
from lecturekit.coursework._run.execute import execute
from lecturekit.coursework._run.frame import Frame

BOOK = MASTERS.parents[1] / "book"
each_master = pytest.mark.parametrize("path", sorted(MASTERS.glob("*.ipynb")), ids=lambda path: path.stem)


@each_master
def test_the_site_offers_the_current_student_version(path, tmp_path):
    assert main(["course", "handout", str(tmp_path), str(path)]) == 0
    assert (BOOK / "handouts" / path.name).read_bytes() == (tmp_path / path.name).read_bytes(), (
        "Run `lecturekit course handout book/handouts`."
    )
    assert f"handouts/{path.name}" in (BOOK / "assignments.md").read_text("utf-8")


@each_master
def test_only_the_sites_copy_gives_results_to_compare_with(path):
    master = Master(path.stem, path.read_bytes())
    assert b"compare_results" in (BOOK / "handouts" / path.name).read_bytes()
    assert b"compare_results" not in student_version(master, "ML 2027")


def solved(path, student_id):
    """The master's frame, and the variables that its solutions leave."""
    frame = Frame(
        Master(path.stem, path.read_bytes()), SELF_STUDY, [(BOOK / "handouts" / path.name).read_bytes()]
    )
    variables = {"STUDENT_ID": student_id}
    for step in frame.model_steps():
        execute(step.source, variables)
    return frame, variables


def passes(frame, part, variables):
    (check,) = (cell for cell in frame.cells if SELF_CHECK in cell.tags and cell.name in part.places)
    try:
        execute(check.source, variables)
    except Exception:
        return False
    return True


@pytest.mark.slow
@each_master
def test_self_checks_pass_right_answers_on_anyones_data(path):
    for number in range(10):
        frame, variables = solved(path, f"student{number}")
        assert [passes(frame, part, variables) for part in frame.parts] == [True] * 5


@pytest.mark.slow
@each_master
def test_self_checks_refuse_nonsense(path):
    frame, variables = solved(path, "example")
    for part in frame.parts:
        for name in part.results:
            if callable(right := variables[name]):
                count = len(inspect.signature(right).parameters)
                nonsense = [lambda *given, i=i: given[i] for i in range(count)]
                nonsense += [lambda *given, c=c: c for c in (0, 1, 2, None, [0], [1], np.nan)]
            else:
                nonsense = [0, None, math.nan, math.inf, -right, 100 * right, right / 100]
            passed = [i for i, wrong in enumerate(nonsense) if passes(frame, part, variables | {name: wrong})]
            assert passed == [], name


@pytest.mark.slow
def test_someone_studying_alone_can_have_their_notebook_marked(tmp_path, in_process, capsys):
    notebook = json.loads((BOOK / "handouts" / "02_bayes_classifier.ipynb").read_bytes())
    master = Master("", (MASTERS / "02_bayes_classifier.ipynb").read_bytes())
    answers = {cell.id: cell.source for cell in master.cells if cell.answer and cell.name != "answer-29"}
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], "".join(cell["source"])).replace("g.std()", "g.std(ddof=1)")
    (tmp_path / "mine.ipynb").write_text(json.dumps(notebook))
    assert main(["course", "score", str(tmp_path / "mine.ipynb"), str(MASTERS)]) == 0
    said = capsys.readouterr().out
    for line in (
        "Not right for: the standard deviations",
        "was not answered",
        "19 of 24",
        "**Regions (2).**",
    ):
        assert line in said


def test_outside_a_clone_the_error_asks_for_the_master(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["course", "score", str(BOOK / "handouts" / "02_bayes_classifier.ipynb")]) == 1
    assert "Name the master" in capsys.readouterr().err
