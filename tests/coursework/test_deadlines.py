"""Lateness is worked out from what is known, and never from what is not."""

import os
from datetime import datetime

import pytest

pytestmark = pytest.mark.slow
DUE = ("2020-03-28 17:00", "--zone", "Europe/Brussels")  # the clocks go forward that night


def moodle(room, status, time):
    sheet = room.write(
        "sheet.csv",
        "Identifier,Full name,Status,Grade,Last modified (submission)\n"
        f'Participant 3,Émile Roy,"{status}",,"{time}"\n',
    )
    room.grade({"Émile Roy_3_assignsubmission_file/hw1.ipynb": room.solved("b2")}, "--sheet", sheet)
    return room.results()["b2"]


def canvas(room, late):
    name = f"royemile_{'LATE_' * late}3_70_hw1.ipynb"
    room.grade({name: room.solved("b2")}, name=f"{late}.zip")
    return room.results()["b2"]


@pytest.mark.parametrize(
    ("time", "rule", "expected"),
    [
        ("2020-03-28T16:00:00Z", [], ("graded", "10")),
        ("2020-03-28T16:00:01Z", [], ("graded, late", "8.8")),
        ("2020-03-29T17:30:00+02:00", [], ("graded, late", "8.8")),
        ("2020-03-29T18:30:00+02:00", [], ("graded, late", "7.6")),
        ("2020-03-28T18:30:00Z", ["--per", "hour"], ("graded, late", "6.4")),
        ("2020-05-01T00:00:00Z", ["--cap", "25"], ("graded, late", "7")),
        ("2020-05-01T00:00:00Z", ["--per", "once"], ("graded, late", "8.8")),
        ("2020-05-01T00:00:00Z", [], ("graded, late", "0")),
    ],
)
def test_a_penalty_is_a_share_of_the_points_for_each_period_begun(room, time, rule, expected):
    folder = room.hand_in({"b2.ipynb": room.solved("b2")})
    os.utime(folder / "b2.ipynb", (0, datetime.fromisoformat(time).timestamp()))
    room.run("grade", "hw1", folder, "--file-times")
    room.run("deadline", "hw1", *DUE, "--penalty", 10, *rule)
    assert room.results()["b2"] == expected


def test_a_files_date_is_not_taken_for_its_submission_unasked(room):
    room.run("deadline", "hw1", *DUE)
    room.grade({"b2.ipynb": room.solved("b2")})
    assert room.results()["b2"] == ("graded, lateness unknown", "10")
    room.run("deadline", "hw1", *DUE, "--penalty", 10)
    assert room.results()["b2"] == ("undated, lateness unknown", "")
    room.run("accept", "hw1", "b2")
    assert room.results()["b2"] == ("graded, lateness unknown", "10")
    room.run("deadline", "hw1", "2999-01-01")  # it is here already, so it cannot be late
    assert room.results()["b2"] == ("graded", "10")


def test_canvas_gives_no_time_and_a_download_after_an_extension_is_not_late(room):
    room.run("deadline", "hw1", *DUE, "--penalty", 10)
    assert canvas(room, late=True) == ("undated, late", "")
    assert "total of 7.6" in room.run("submitted", "hw1", "b2", "2020-03-30 09:00")
    assert canvas(room, late=True) == ("graded, late", "7.6")
    assert canvas(room, late=False) == ("graded", "10")
    assert canvas(room, late=True) == ("graded", "10")  # the old download again


def test_moodles_time_is_read_in_the_deadlines_zone_and_its_extension_is_honoured(room):
    room.run("deadline", "hw1", *DUE, "--penalty", 10)
    time = "Saturday, 28 March 2020, 5:30 PM"
    assert moodle(room, "Submitted for grading - 30 mins late", time) == ("graded, late", "8.8")
    assert moodle(room, "Submitted for grading - Extension granted until: 1 April 2020", time) == (
        "graded",
        "10",
    )


def test_every_decision_is_in_the_history_the_export_and_the_feedback(room):
    room.run("deadline", "hw1", *DUE, "--penalty", 10)
    moodle(room, "Submitted for grading - 3 days late", "Tuesday, 31 March 2020, 9:00 AM")
    room.run("extend", "hw1", "b2", "--days", 2, "--comment", "illness", "--reason", "saw the doctor")
    room.run("adjust", "hw1", "b2", 1.5, "--comment", "found a misprint")
    room.run("adjust", "hw1", "b2", -0.5, "--comment", "no plot")
    row = room.row("b2")
    assert (row["total"], row["penalty"], row["adjustment"]) == ("9.8", "1.2", "1")
    for text in (
        "2020-03-30 17:00 CEST (illness)",
        "1 day late",
        "+1.5 (found a misprint)",
        "-0.5 (no plot)",
    ):
        assert text in row["note"].replace("saw the doctor; ", "")
        assert text in room.feedback("b2")
    assert "saw the doctor" in row["note"]
    for text in ("10% each day", "extend  saw the doctor", "adjustment: none -> -0.5"):
        assert text in room.run("history", "hw1", "--student", "b2")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["deadline", "2020-01-01", "--zone", "Brussels"], "not a time zone"),
        (["deadline", "2020-03-29 02:30"], "The clocks change"),
        (["deadline", "2020-01-01", "--penalty", "nan"], "percentages"),
        (["extend", "b2", "2020-01-01"], "must end after the deadline"),
        (["extend", "b2"], "Give the new due time"),
        (["submitted", "b2", "2020-01-01"], "Nothing has been received"),
        (["adjust", "b2", "50", "--reason", "a slip"], "up to 12 points"),
        (["adjust", "b2", "1", "--reason", " "], "needs a --reason"),
    ],
)
def test_a_slip_is_refused(room, command, said):
    room.run("deadline", "hw1", *DUE)
    assert said in room.run(command[0], "hw1", *command[1:], status=1)
