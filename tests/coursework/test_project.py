"""Work that is a rubric and files, and the book's own project."""

import re

import matplotlib.pyplot as plt
import pytest
from marker import Marker
from sample_course import MASTERS, read_csv, write_csv

from lecturekit._authoring import downloads, published
from lecturekit._authoring.edition import Edition
from lecturekit.coursework._actions import grading
from lecturekit.coursework._master.cells import read_cells

BOOK = MASTERS.parents[1] / "book"
RUBRIC = """# Essay
Write it.
## The method (6 points)
Say how.
**Marking notes:** a secret.
- No baseline. (-2)
## Style (4 points)
"""
NOTEBOOK = {"cells": [{"cell_type": "code", "source": "raise SystemExit('Émile Roy')"}]}


@pytest.fixture
def essays(room, monkeypatch):
    monkeypatch.setattr(grading, "Sandbox", None)  # nothing may run
    room.run("release", room.write("essay.md", RUBRIC))
    files = {"007.pdf": b"%PDF-1", "b2/a.pdf": b"%PDF-2", "b2/b.ipynb": NOTEBOOK, "b2/c.html": b"<script>"}
    room.run("grade", "essay", room.hand_in(files))
    return room


def totals(room):
    return [(row["status"], row["total"]) for row in room.rows("essay")]


def test_files_go_through_deadlines_marks_feedback_and_totals(essays):
    room = essays
    brief = (room.folder / "release" / "essay.md").read_text("utf-8")
    assert brief == "# Essay\nWrite it.\n\n## The method (6 points)\nSay how.\n\n## Style (4 points)\n"
    room.run("answers", "essay", sheet := room.root / "a.csv")
    write_csv(sheet, [row | {"mark": "3" if row["id"] else ""} for row in read_csv(sheet)])
    room.run("marks", "essay", sheet)
    room.run("deadline", "essay", "2020-01-01 12:00", "--penalty", 10)
    room.run("submitted", "essay", "007", "2020-01-01 13:00")
    room.run("submitted", "essay", "b2", "2020-01-01 11:00")
    room.run(
        "grade",
        "essay",
        room.hand_in(
            {
                f"b2/{3 - n}-{p.name}": p.read_bytes()
                for n, p in enumerate(sorted((room.root / "in/b2").iterdir()))
            },
            "same",
        ),
    )
    assert totals(room) == [("graded, late", "5"), ("missing", ""), ("graded", "6")]
    room.run("feedback", "essay")
    assert "secret" not in (room.folder / "feedback/essay/b2.html").read_text("utf-8")
    room.run("totals", room.root / "term.csv", "--weights", "essay")
    assert [row["total"] for row in read_csv(room.root / "term.csv")] == ["50", "", "60"]
    assert "no longer count" in room.run("grade", "essay", room.write("new.pdf", "%PDF-3"), "--student", "b2")
    write_csv(sheet, [row | {"mark": "2" if row["id"] else ""} for row in read_csv(sheet)])
    room.run("marks", "essay", sheet)  # which are marks for the earlier files
    assert totals(room)[2][1] == ""


@pytest.mark.browser
def test_a_marker_sees_the_files(essays, browser):
    essays.run("answers", "essay", path := essays.root / "my page.html", "--anonymous")
    copies = list(path.with_name("my page_files").glob("anon-*/*"))
    assert sorted(copy.suffix for copy in copies) == [".ipynb", ".pdf", ".pdf", ".zip"]
    with browser.new_context() as context:
        marker, links, seen = Marker(context, path), set(), ""
        for _ in range(2):
            links |= set(marker.page.eval_on_selector_all("#answer a", "all => all.map(a => a.href)"))
            seen += marker.sees("answer")
            marker.press("a", "Enter", "4", "Enter")
        essays.run("marks", "essay", marker.save())
    assert links == {copy.as_uri() for copy in copies}
    assert ("SystemExit" in seen, "Roy" in seen) == (True, False)
    assert [total for _, total in totals(essays)] == ["8", "", "8"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("method (6 points)", "method", "marking notes under 'The method'"),
        ("**Marking notes:**", "### Notes\n", "students would see '### Notes'"),
        ("Marking notes", "Markng notes", "students would see 'No baseline"),
        ("Style", "The Method", "two criteria"),
        ("## Style", "### Style", "is headed like"),
        ("Style (4 points)", "Style: 4 points", "is headed like"),
    ],
)
def test_a_faulty_rubric_is_refused(room, old, new, said):
    assert said in room.run("release", room.write("essay.md", RUBRIC.replace(old, new)), status=1)


def test_the_site_shows_the_brief_that_is_released(room):
    assert "worth 50 points" in room.run("release", MASTERS / "project.md")
    page = (BOOK / "project.md").read_text("utf-8")
    brief = (room.folder / "release" / "project.md").read_text("utf-8")
    assert [paragraph for paragraph in brief.split("\n\n") if paragraph not in page] == []
    assert "(-" not in page


@pytest.mark.slow
def test_the_starter_travels_with_the_book_and_the_marking_notes_do_not():
    edition = Edition(BOOK.parent)
    for names in (published.source_files(edition), downloads.reader_files(edition)):
        assert "book/project/starter.ipynb" in names
        assert "notebooks/assignments/project.md" not in names


@pytest.mark.slow
@pytest.mark.parametrize("task", ["regression", "classification", "in time order"])
def test_the_starter_runs_and_keeps_its_test_set_apart(task, monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)
    cells, found = read_cells((BOOK / "project" / "starter.ipynb").read_bytes()), {}
    (other,) = re.findall(r"(?s)```python\n(.*?)```", "\n".join(cell.source for cell in cells))
    tables = {
        "classification": other,
        "in time order": f"{other}table['day'] = table.index % 50\nTIME = 'day'",
    }
    for source in (cell.source for cell in cells if cell.code):
        source = tables.get(task, source) if source.startswith("table =") else source
        exec(
            source.replace("FINAL = False", "FINAL = True").replace("=leaf,", "=leaf, n_estimators=10,"),
            found,
        )
    train, test = found["train"], found["test"]
    assert len(train) + len(test) == len(found["rows"])
    assert float(re.search(r"interval (\S+)", found["tested"]["Gain over the baseline"])[1]) > 0
    if task == "regression":
        assert set(train["mixture"]).isdisjoint(test["mixture"])
    if task == "in time order":
        assert train["day"].max() < test["day"].min()
