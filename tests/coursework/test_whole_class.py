"""One class, with every kind of submission, from its roster to filled Canvas and Moodle sheets."""

import copy
import csv
import io
import json
import sys

import pytest
from sample_course import MEAN, SECRET, SPREAD, Classroom, cell, largest

pytestmark = pytest.mark.slow

# What each student deserves. The tests are worth 10, and the written answer 2.
DESERVED = {
    "right": ("graded", "10"),
    "essay": ("graded", "11.5"),
    "unread": ("unmarked", ""),
    "blank": ("graded", "0"),
    "half": ("graded", "8"),
    "doubled": ("graded", "10"),
    "deleted": ("graded", "10"),
    "renamed": ("graded", "10"),
    "noisy": ("graded", "10"),
    "looping": ("graded", "6"),
    "greedy": ("graded", "6"),
    "stripped": ("graded", "10"),
    "helper": ("graded", "10"),
    "magic": ("graded", "10"),
    "tampered": ("graded", "6"),
    "library": ("graded", "6"),
    "copied": ("graded", "8"),
    "spaced": ("graded", "10"),
    "tardy": ("graded, late", "10"),
    "borrowed": ("mismatch", ""),
    "garbled": ("corrupt", ""),
    "printed": ("corrupt", ""),
    "killed": ("crashed", ""),
    "twice": ("duplicate", ""),
    "absent": ("missing", ""),
}
ACCOUNT = {name: 500 + number for number, name in enumerate(DESERVED)}


def gradebook():
    lines = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8)",
        "    Points Possible,,,,,5.00,12.00",
    ]
    lines += [f'"{name.title()}, Zoë",{number},{name},,A,3.50,' for name, number in ACCOUNT.items()]
    return "\r\n".join([*lines, '"Student, Test",999,,,A,,', ""])


def notebooks(room):
    def code(source):
        return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}

    changes = {
        "essay": {"q4": "<script>alert(1)</script> Shifting changes nothing."},
        "unread": {"q4": "=1+1"},
        "half": {"a1": MEAN.replace("/", "//")},
        "noisy": {
            "a1": f"import sys, warnings\n{MEAN}\nwarnings.warn('x')\nprint('y' * 10**7, file=sys.stderr)"
        },
        "looping": {"a2": "def spread(values):\n    while True:\n        pass"},
        "greedy": {"a2": "def spread(values):\n    return bytearray(2**33)"},
        "magic": {"a1": f"%pip install nothing-at-all\n!echo hello\n%time x = 1\n{MEAN}"},
        "tampered": {"a2": "def spread(values):\n    return 0", "q2": "4"},
        "library": {"a1": "from statistics import fmean as average\nmean = lambda values: average(values)"},
        "copied": {"a3": largest("right")},
        "spaced": {"id": "STUDENT_ID = ' SPACED '"},
        "killed": {"a1": "import os\nos._exit(1)"},
    }
    made = {name: room.solved(name, **changes.get(name, {})) for name in DESERVED if name != "absent"}
    made["blank"], made["borrowed"] = room.released, room.solved("right", a2=SPREAD + "\n")
    made["garbled"] = json.dumps(made["garbled"]).encode()[:700]
    made["printed"] = b"%PDF-1.7"
    made["doubled"]["cells"] = [copy.deepcopy(c) for c in made["doubled"]["cells"] for _ in range(2)]
    made["deleted"]["cells"] = [c for c in made["deleted"]["cells"] if c["id"] not in ("q1", "q2", "q3")]
    made["stripped"]["cells"] = [{**c, "metadata": {}, "id": "x"} for c in made["stripped"]["cells"]]
    cell(made["helper"], "a1")["source"] = "def mean(values):\n    return add(values) / len(values)"
    made["helper"]["cells"].insert(4, code("add = sum"))
    return made


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"), gradebook())
    names = {"renamed": "hw1 (1).ipynb", "printed": "hw1.pdf"}
    files = {
        f"{name}zoe_{'LATE_' * (name == 'tardy')}{ACCOUNT[name]}_77_{names.get(name, 'hw1.ipynb')}": notebook
        for name, notebook in notebooks(room).items()
    }
    files[f"twicezoe_{ACCOUNT['twice']}_78_hw1-1.ipynb"] = room.solved("twice", a1="")
    files[f"rightzoe_{ACCOUNT['right']}_79_notes.pdf"] = b"%PDF-1.4"
    files["strangersam_1_80_hw1.ipynb"] = room.solved("absent")
    files["__MACOSX/._hw1.ipynb"] = b"\0"
    room.archive = room.hand_in(files, "submissions.zip")
    room.original = room.archive.read_bytes()
    room.run("grade", "hw1", room.archive, "--timeout", 2, "--jobs", 2)
    room.run("mark", "hw1", "essay", "q4", 1.5, "--comment", "Say <b>why</b>.")
    return room


@pytest.mark.parametrize("name", DESERVED)
def test_each_student_gets_what_they_deserve(room, name):
    if name == "greedy" and sys.platform != "linux":
        pytest.skip("only Linux refuses a single allocation")
    assert room.results()[name] == DESERVED[name]


def test_a_strangers_file_is_listed_and_nothing_is_altered(room):
    assert [row["note"] for row in room.rows() if row["status"] == "unmatched"] == [
        "strangersam_1_80_hw1.ipynb"
    ]
    assert room.archive.read_bytes() == room.original


def test_the_canvas_sheet_holds_the_totals_and_nothing_else(room):
    room.run("export", "hw1", room.root / "canvas.csv", "--sheet", room.root / "roster.csv")
    expected = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (8)\r\n    Points Possible,,,,,12.00\r\n"
    )
    for name, (_, total) in DESERVED.items():
        if total:
            expected += f'"{name.title()}, Zoë",{ACCOUNT[name]},{name},,A,{float(total):.2f}\r\n'
    assert (room.root / "canvas.csv").read_bytes() == expected.encode()


def test_the_moodle_sheet_gains_totals_on_its_own_scale(room):
    header = ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Last modified (grade)"]
    rows = [
        [f"Participant {9 + i}", f"Zoë {name.title()}", "Submitted", "", "120.00", "-"]
        for i, name in enumerate(DESERVED)
    ]
    (room.root / "worksheet.csv").write_text("\n".join(map(",".join, [header, *rows])), encoding="utf-8-sig")
    room.run("export", "hw1", room.root / "moodle.csv", "--sheet", room.root / "worksheet.csv")
    for row, (_, total) in zip(rows, DESERVED.values(), strict=True):
        row[3] = total and f"{10 * float(total):.2f}"
    assert list(csv.reader(io.StringIO((room.root / "moodle.csv").read_text("utf-8-sig")))) == [
        header,
        *(row for row in rows if row[3]),
    ]


def test_feedback_explains_without_giving_anything_away(room):
    room.run("feedback", "hw1")
    pages = {path.stem: path.read_text("utf-8") for path in (room.folder / "feedback" / "hw1").iterdir()}
    assert pages.keys() == DESERVED.keys()
    assert "Not right for: fractions" in pages["half"]
    assert "ran out of time" in pages["looping"]
    assert "library function" in pages["library"]
    assert "Say &lt;b&gt;why" in pages["essay"]
    assert "no total yet" in pages["killed"]
    for secret in ("766", "101", "7.5", SECRET, "sum(values)", "<script>"):
        assert not any(secret in page for page in pages.values())


def test_the_report_puts_the_hardest_question_first(room):
    lines = room.run("report", "hw1").partition("hardest first:\n")[2].splitlines()
    assert [line.split()[1] for line in lines if "full marks" in line] == ["q4", "q2", "q1", "q3"]
    assert "80%  q2  2. The spread (full marks: 16 of 20)" in "\n".join(lines)


def test_the_answer_sheet_keeps_text_as_text(room):
    room.run("answers", "hw1", room.root / "answers.csv")
    rows = {
        row["id"]: row
        for row in csv.DictReader(io.StringIO((room.root / "answers.csv").read_text("utf-8-sig")))
    }
    assert rows["unread"]["answer"] == "'=1+1"
    assert rows["essay"]["mark"] == "1.5"
    assert SECRET in rows[""]["answer"]
