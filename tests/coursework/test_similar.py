"""Copies are found, and work that is alike only because it is right is not."""

import random
import re
from itertools import combinations

import pytest
from sample_course import SECOND, cell, disguised, independent_answers, independent_students, reworded

from lecturekit.coursework._similarity.pairs import alike
from lecturekit.coursework._similarity.texts import CODE, WORDS

pytestmark = pytest.mark.slow


def test_only_the_copies_are_listed_and_no_mark_changes(second_room):
    room, work = second_room, independent_students(second_room)
    room.run("grade", SECOND, room.hand_in(work))
    assert "No two submissions" in room.run("similar", SECOND)

    copies = independent_students(room, {"s12": 4, "s13": 5})
    for each in copies["s12.ipynb"]["cells"]:
        if each["metadata"]["nbgrader"]["grade_id"].startswith("answer"):
            each["source"] = disguised(each["source"])
    cell(copies["s12.ipynb"], "q6")["source"] = "I ran out of time."
    essay = f"<script>alert(1)</script> {reworded(cell(copies['s13.ipynb'], 'q6')['source'])}"
    copies["s13.ipynb"] = room.solved("s13", only={"id-1": 'STUDENT_ID = "s13"', "q6": essay})
    room.run("grade", SECOND, room.hand_in(copies, "later"))
    before = room.run("history")
    assert sorted(re.findall(r"their (.*)", room.run("similar", SECOND))) == [
        "code: s4 and s12",
        "words: s5 and s13",
    ]
    page = (room.folder / "similar" / f"{SECOND}.html").read_text("utf-8")
    assert "<mark>" in page
    assert "<script>" not in page
    assert room.run("history") == before


@pytest.mark.parametrize("kind", [CODE, WORDS], ids=lambda kind: kind.name)
def test_a_copy_of_anyones_work_is_found(kind):
    students = independent_answers()
    texts = {
        str(n): "\n\f".join(answers[:5]) if kind is CODE else answers[5] for n, answers in enumerate(students)
    }
    for name, text in texts.items():
        copy = "\n\f".join(map(disguised, text.split("\n\f"))) if kind is CODE else reworded(text)
        assert [(pair.first, pair.second) for pair in alike(texts | {"copy": copy}, [], kind)] == [
            (name, "copy")
        ]


def test_a_ring_too_large_to_be_rare_is_found():
    texts = {str(n): "\n\f".join(answers[:5]) for n, answers in enumerate(independent_answers())}
    ring = {"0", *"abcde"}
    pairs = alike(texts | dict.fromkeys(ring, texts["0"]), [], CODE)
    assert {frozenset([pair.first, pair.second]) for pair in pairs} == set(
        map(frozenset, combinations(ring, 2))
    )


def test_a_large_class_that_converges_on_the_same_few_idioms_raises_no_alarm():
    """Each of 150 students happens on one of the twelve forms of each answer, so many share several whole."""
    students, draw = independent_answers(), random.Random(0)
    texts = {str(n): "\n\f".join(draw.choice(students)[i] for i in range(5)) for n in range(150)}
    assert alike(texts, [], CODE) == []
