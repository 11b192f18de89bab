"""Work that repeats the master, and the follow-up that asks a student about their own."""

import html
import re

import nbformat
import pytest
from nbclient import NotebookClient
from sample_course import (
    MASTERS,
    SECOND,
    SECRET,
    disguised,
    independent_students,
    read_csv,
    reworded,
    write_csv,
)

from lecturekit.coursework._master.cells import read_cells

pytestmark = pytest.mark.slow


def test_only_those_who_repeat_the_master_are_named(second_room):
    room, cells = second_room, read_cells((MASTERS / f"{SECOND}.ipynb").read_bytes())
    answers = {cell.name: cell.source for cell in cells if cell.answer and not cell.asks_id}
    notes = answers.pop("q6")
    code = {name: disguised(re.sub(r" *###.*\n?", "", source)) for name, source in answers.items()}
    work = independent_students(room) | {
        "s12.ipynb": room.solved("s12", only=code),
        "s13.ipynb": room.solved("s13", only={"q6": reworded(notes)}),
    }
    for said in (room.run("grade", SECOND, room.hand_in(work)), room.run("similar", SECOND)):
        assert sorted(re.findall(r"(s\d+): \d+%.* (code|notes)", said)) == [("s12", "code"), ("s13", "notes")]
    page = (room.folder / "similar" / f"{SECOND}.html").read_text("utf-8")
    assert "my own work" in page
    assert not any("my own work" in text for text in re.findall(r"(?s)<mark>(.*?)</mark>", page))
    assert "<b>6. " in page


def test_the_follow_up_asks_about_their_own_work_and_counts(room):
    claim = "My spread of 0.7 does not move when I add a constant."
    room.grade({"b2.ipynb": room.solved("b2", a3="largest = 0.125", q4=f"So. {claim}")})
    assert "007 (missing)" in room.run("followup", "hw1")
    folder = room.folder / "followup" / "hw1"
    paper, key = (html.unescape((folder / name).read_text("utf-8")) for name in ("papers.html", "key.html"))
    assert all(text in paper and text in key for text in ("Émile Roy", "0.125", claim, "(values)"))
    assert all(text in key and text not in paper for text in (SECRET, "right:", "max(data)"))
    sheet = folder / "marks.csv"
    write_csv(sheet, [row | {"mark": "1" if row["id"] == "b2" else ""} for row in read_csv(sheet)])
    room.run("followup", "hw1")
    room.run("marks", "hw1-followup", sheet)
    room.run("mark", "hw1", "b2", "q4", 1)
    room.run("totals", room.root / "term.csv", "--weights", "hw1=1", "hw1-followup=4")
    assert read_csv(room.root / "term.csv")[2]["total"] == "55"  # 9 of 12 once, and 3 of 6 four times


def test_run_all_reaches_the_end_of_an_unanswered_handout():
    notebook = nbformat.read(MASTERS.parents[1] / "book" / "handouts" / f"{SECOND}.ipynb", 4)
    notebook.cells[1].source = 'STUDENT_ID = "example"'
    NotebookClient(notebook).execute()
    assert "not done   Question 5" in notebook.cells[-1].outputs[0].text
