"""Students are not told what is for staff, and markers are not told whose an answer is."""

import json
import zipfile

import pytest
from moodle_class import DUE, LATE, MoodleClass
from sample_course import cell, read_csv

from lecturekit.coursework._markers.masking import Mask, ordinary_words
from lecturekit.coursework._markers.rendering import markdown
from lecturekit.coursework._store.roster import Student

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


def test_no_command_shows_a_student_its_reason(tmp_path, in_process):
    room = MoodleClass(tmp_path)
    room.collect(answer="So.", s103=LATE, s104={"Status": "Draft"})
    commands = [
        ["deadline", "hw1", *DUE],
        ["extend", "hw1", "s103", "--days", 1, "--comment", "Get well"],
        ["adjust", "hw1", "s103", 1, "--comment", "Well spotted"],
        ["adjust", "hw1", "s103", -1],
        ["submitted", "hw1", "s101", "2020-12-29"],
        ["mark", "hw1", "s103", "q1", 3, "--comment", "Nearly"],
        ["marks", "hw1", room.fill(room.sheet("answers.csv"), s103=1)],
        ["accept", "hw1", "s104"],
        ["rename", "s102", "--name", "Bob Neil"],
    ]
    for command in commands:
        room.run(*command, "--reason", "CONFIDENTIAL")
    room.upload(room.worksheet(), "--comments")
    shown = [
        str(room.returned(room.worksheet())),
        (room.root / "out.csv").read_text("utf-8"),
        room.feedback("s103"),
    ]
    for text in shown:
        assert "CONFIDENTIAL" not in text
        assert all(comment in text for comment in ("Get well", "Well spotted", "Nearly"))
    assert (
        sum(line.endswith("CONFIDENTIAL") and line[3] != " " for line in room.run("history").splitlines())
        == 9
    )


def test_a_canvas_group_is_told_nothing_of_the_member_who_sent_its_work(room):
    room.grade(
        {"team_red_3_70_hw1.ipynb": room.solved("b2")},
        "--sheet",
        sheet := room.write("s.csv", "Student,ID,SIS User ID,Section\nÉmile Roy,3,b2,A\n"),
    )
    room.run("extend", "hw1", "b2", "2999-01-01", "--comment", "Get well")
    assert "nothing personal: b2" in room.run(
        "feedback", "hw1", "--zip", room.root / "up.zip", "--sheet", sheet
    )
    page = json.loads(zipfile.ZipFile(room.root / "up.zip").read("team_red_3_70_hw1.ipynb"))["cells"][0][
        "source"
    ]
    assert "Marks: 10 out of 12" in page
    assert not any(text in page for text in ("Roy", "b2", "xtension", "Get well"))


@pytest.mark.parametrize(
    ("name", "text", "masked"),
    [
        ("José García", "By Jose Garcia.", "By [name]."),
        ("Jose Garcia", "GARCÍA, Jose\u0301: x", "[name]: x"),
        ("Zoë Müller", "zoe mueller, muller_hw.png", "[name]_hw.png"),
        ("Łukasz Żak", "lukasz wrote this", "[name] wrote this"),
        ("王小明", "我是王小明。小明的答案", "我是[name]。[name]的答案"),
        ("김민수", "저는 김민수입니다", "저는 [name]입니다"),
        ("Priya Nair", "我是Priya。", "我是[name]。"),
        ("Priya Nair", "priyanair, pnair99; Nairobi", "[name], [name]99; Nairobi"),
        (
            "Priya Nair",
            "/Users/pri/a.py /home/x1/ C:\\Users\\P N\\a",
            "/Users/[name]/a.py /home/[name]/ C:\\Users\\[name]\\a",
        ),
        ("Bob O'Neil", "bob o\u2019neil (ONeil)", "[name] ([name])"),
        ("Иван Петров", "иван петров", "[name]"),
        ("Ann Lee", "me@elsewhere.org, ab1234, AB1234.", "[name], [name], [name]."),
        ("Ann Lee", "annealing sleeps, X@w.T", None),
        ("Sam Low", "Low bias, so low error, and a slow flow. Low, too.", None),
        (
            "Sam Low",
            "sam low, or S. Low, wrote to Low.\nName: low",
            "[name], or [name], wrote to [name].\nName: [name]",
        ),
        ("Will Best", "Will it be best? It will.\n\n- Will", "Will it be best? It will.\n\n- [name]"),
        ("Ann Kernel", "the kernel is wide", None),
    ],
)
def test_a_name_is_masked_in_any_form_and_a_word_is_not(name, text, masked):
    mask = Mask([Student("ab1234", name)], ordinary_words("Choose a kernel.", []))
    assert mask(text) == (masked or text)


@pytest.mark.parametrize("edit", ["", " And more."])
def test_an_earlier_comment_is_masked_and_comes_back_whole(room, edit):
    room.grade({"b2.ipynb": room.solved("b2", q4="So.")})
    room.run("mark", "hw1", "b2", "q4", 1, "--comment", "Good, Émile.")
    (row,) = read_csv(sheet := room.sheet("a.csv", "--anonymous"))[1:]
    assert row["comment"] == "Good, [name]."
    assert "Entered 0" in room.run("marks", "hw1", sheet)
    room.run("marks", "hw1", room.fill(sheet, **{row["id"]: (2, row["comment"] + edit)}))
    assert ("Good, Émile Roy. And more." if edit else "Good, Émile.") in room.feedback("b2")


def test_an_anonymous_page_keeps_a_picture_that_is_named_after_its_author(room):
    work = room.solved("b2", q4="![b2 roy.png](attachment:b2%20roy.png)")
    cell(work, "q4")["attachments"] = {"b2 roy.png": {"image/png": DOT}}
    room.grade({"b2.ipynb": work})
    page = room.sheet("page.html", "--anonymous").read_text("utf-8")
    assert DOT in page
    assert "roy" not in page.lower()


@pytest.mark.parametrize(
    ("text", "formulae", "dollars"),
    [
        ("A miss costs $5,000 and an alarm $200.", 0, 2),
        ("From $5-$10, or 5$ and 6$.", 0, 4),
        ("It costs $200, so $p > 0.04$ and $2 + x$.", 2, 1),
        ("So $0.5$ and $ x $ and $$2x$$, at $3.", 3, 1),
    ],
)
def test_a_price_is_not_mathematics(text, formulae, dollars):
    assert (markdown(text).count("<math"), markdown(text).count("$")) == (formulae, dollars)
