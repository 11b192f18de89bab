"""What goes to and from Moodle reaches the right student, and spoils nothing that is there."""

import pytest
from moodle_class import DUE, LATE, PEOPLE, MoodleClass
from sample_course import master, read_csv

pytestmark = pytest.mark.slow


@pytest.fixture
def room(tmp_path, in_process):
    room = MoodleClass(tmp_path)
    room.run("deadline", "hw1", *DUE)
    return room


def test_a_groups_page_has_the_groups_number_and_nothing_personal(room):
    room.collect(groups=True, answer="We think so.")
    for student, comment in {"s101": "Clear.", "s102": "Clear.", "s103": "See me.", "s104": ""}.items():
        room.run("mark", "hw1", student, "q4", 0.5 if student == "s103" else 2, "--comment", comment)
    before = room.returned(room.worksheet(groups=True))
    room.run("extend", "hw1", "s101", "--days", 2, "--comment", "Get well.")
    room.run("adjust", "hw1", "s102", -3, "--comment", "You did not help.")
    assert room.returned(room.worksheet(groups=True)) == before
    assert [name.partition("_assign")[0] for name in before] == ["Red_1", "Blue_2", "Green_3"]
    red, blue, _ = before.values()
    assert all(text in red for text in ("Marks: 12 out of 12", "Clear.", "We think so."))
    assert not any(
        text in blue for text in ("See me.", "0.5 / 2", "2 / 2</span></h2>\n<blockquote>", "Marks:")
    )
    assert not any(text in str(before) for text in (*PEOPLE, *PEOPLE.values()))


@pytest.mark.parametrize("graded_with_groups", [True, False])
def test_a_participants_number_is_never_sent_where_work_came_from_groups(room, graded_with_groups):
    room.run("grade", "hw1", room.download(groups=True), "--sheet", room.worksheet(groups=graded_with_groups))
    said = room.run("feedback", "hw1", "--zip", room.root / "up.zip", "--sheet", room.worksheet(), status=1)
    assert "no Group column" in said


def test_each_member_of_a_group_has_their_own_lateness(room):
    extended = LATE | {
        "Status": "Submitted for grading - Extension granted until: Friday, 1 January 2021 -  - "
    }
    room.collect(groups=True, s103=extended, s104=LATE)
    assert [room.results()[s] for s in ("s103", "s104")] == [("graded", "10"), ("graded, late", "7.6")]


def test_an_upload_holds_only_new_marks_and_lists_what_it_replaces(room):
    room.collect(s105={"Status": "Draft (not submitted) -  - "})
    sheet = room.worksheet(
        s101={"Grade": "41.67"}, s102={"Grade": "100.00"}, s103={"Grade can be changed": "No"}
    )
    said = room.upload(sheet)
    rows = read_csv(room.root / "out.csv")
    assert [(row["Identifier"], row["Grade"]) for row in rows] == [
        (f"Participant {n}", "100.00") for n in (5, 1, 6)
    ]
    assert list(rows[0])[-1] == "Last modified (grade)"
    for text in (
        "REPLACE these grades: s101 (41.67 with 100.00).",
        "locked in Moodle: s103.",
        "before any feedback",
    ):
        assert text in said


def test_translated_comments_are_not_sent_back(room):
    room.collect()
    text = room.worksheet().read_text("utf-8").replace("Feedback comments", "Feedback als Kommentar")
    room.upload(room.write("de.csv", text.replace("Last modified (grade)", "Zuletzt geändert (Bewertung)")))
    assert "See my notes" not in (room.root / "out.csv").read_text("utf-8")


@pytest.mark.parametrize("groups", [False, True])
def test_another_assignments_worksheet_is_refused_by_every_command(room, groups):
    room.collect(groups=groups)
    room.release(master(), "hw2")
    first = room.worksheet(groups=groups)
    download = room.download(groups=groups, offset=20)
    assert "another assignment's" in room.run("grade", "hw2", download, "--sheet", first, status=1)
    room.collect("hw2", groups=groups, offset=20)
    second = room.worksheet(groups=groups, offset=20)
    for command in (
        ["export", "hw1", room.root / "out.csv"],
        ["feedback", "hw1", "--zip", room.root / "up.zip"],
    ):
        assert "another assignment's" in room.run(*command, "--sheet", second, status=1)


@pytest.mark.parametrize("seen_before", [False, True])
@pytest.mark.parametrize(
    ("without", "expected"),
    [
        (["Full name"], ("graded, late", "7.6")),
        (["Email address"], ("graded, late", "7.6")),
        (["Full name", "Email address"], ("graded, late", "7.6")),
        (["Status"], ("undated, lateness unknown", "")),
        (["Last modified (submission)"], ("undated, late", "")),
    ],
)
def test_no_penalty_vanishes_with_a_column(room, without, expected, seen_before):
    if seen_before:
        room.run("grade", "hw1", room.download())
    room.collect(without=without, s103=LATE)
    assert room.results()["s103"] == expected


@pytest.mark.parametrize(
    ("status", "time", "decision", "total"),
    [
        ("", "Wednesday, 30 December 2020, 7:46 AM", ["accept", "hw1", "s103"], "10"),  # an override
        ("", "Monday, 28 December 2020, 8:30 AM", ["accept", "hw1", "s103"], "10"),  # a zone to the east
        (
            " - 3 hours late",
            "Monday, 28 December 2020, 5:46 AM",
            ["submitted", "hw1", "s103", "2020-12-28 10:46"],
            "8.8",
        ),
        (
            " - 2 hours late",
            "Thursday, 31 December 2020, 9:46 AM",
            ["extend", "hw1", "s103", "--days", 3],
            "8.8",
        ),
    ],
)
def test_a_mark_is_held_where_moodle_and_the_clock_disagree(room, status, time, decision, total):
    room.collect(s103={"Status": f"Submitted for grading{status} -  - ", "Last modified (submission)": time})
    assert room.results()["s103"] == ("undated, lateness unknown", "")
    assert "the LMS calls it" in room.row("s103")["note"]
    room.run(*decision)
    assert room.results()["s103"][1] == total


def test_the_date_of_an_unpacked_file_does_not_overrule_canvas(room):
    room.grade({"leeann_3_70_hw1.ipynb": room.solved("s101")}, "--file-times")
    assert room.results()["s101"] == ("undated, lateness unknown", "")


@pytest.mark.parametrize("points", ["Points Possible,,,,\n", "Points Possible,,,,0\n", ""])
def test_a_sheet_that_gives_no_maximum_is_refused(room, points):
    room.collect()
    assert "no Points Possible" in room.upload(
        room.write("canvas.csv", f"Student,ID,SIS User ID,Section,hw1 (4)\n{points}Ann Lee,1,s101,A,\n"),
        status=1,
    )
    assert "no Maximum Grade" in room.upload(room.worksheet(without=["Maximum Grade"]), status=1)
