"""One class through a term: two assignments, three markers in a browser, and everything that goes wrong."""

import re
import zipfile

import pytest
from marker import Marker
from sample_course import MEAN, SECRET, Classroom, cell, master, read_csv

pytestmark = [pytest.mark.slow, pytest.mark.browser]
NAMES = {"ann": "Ann Lee", "bo": "Bo Li", "cy": "Cy Day", "di": "Di Ng", "ed": "Ed Fox", "flo": "Flo Ray"}
ACCOUNT = {student: 31 + place for place, student in enumerate(NAMES)}
TEAM = ("kim", "sam", "lou")


def mark_in_pages(room, browser, name, *options):
    """Each answer says what it deserves, so a mark that strays to another student shows."""
    room.run("answers", name, room.root / f"{name}.html", "--markers", *TEAM, *options)
    markers = [Marker(browser.new_context(), room.root / f"{name}-{who}.html") for who in TEAM]
    for marker in markers:
        while "left" in marker.sees("left"):
            points, word = re.search(r"Worth (\S+), (\w+)", marker.sees("answer")).groups()
            marker.mark(points, f"About {word}.")
        assert marker.complaints == []
    return markers


def table(room, name):
    columns = ("status", "q1", "q2", "q3", "q4", "total")
    return {row["id"]: " ".join(row[column] or "-" for column in columns) for row in room.rows(name)}


def returned(room, name, *options):
    room.run("feedback", name, "--zip", room.root / f"{name}.zip", *options)
    with zipfile.ZipFile(room.root / f"{name}.zip") as archive:
        return {file: archive.read(file).decode() for file in archive.namelist()}


def assert_private(text, student, total):
    assert f"Total: {total} out of 12" in text
    assert [other for other, name in NAMES.items() if name in text] == [student]
    assert set(re.findall(r"word(\w+)", text)) == {student}
    assert not any(secret in text for secret in (SECRET, "766", "977", "sum(values)"))


def test_a_term(tmp_path, browser):
    gradebook = "Student,ID,SIS User ID,Section,Quiz (1),hw1 (2)\nPoints Possible,,,,5,24\n"
    room = Classroom(tmp_path, gradebook + "".join(f"{NAMES[s]},{ACCOUNT[s]},{s},A,4,\n" for s in NAMES))

    def work(student, deserved, **changes):
        return room.solved(student, q4=f"Worth {deserved}, word{student}.", **changes)

    # The first assignment comes from Canvas. Its test of the spread wrongly wants a whole number's type.
    faulty = master()
    cell(faulty, "q2").source = cell(faulty, "q2").source.replace(
        "== 766", "== 766 and type(spread([1])) is int"
    )
    room.release(faulty)
    room.run(
        "deadline", "hw1", "2020-02-03 17:00", "--zone", "America/New_York", "--penalty", 25, "--per", "once"
    )
    first = {
        "ann": work("ann", 2),
        "bo": work("bo", 1, a1=MEAN.replace("/", "//")),
        "cy": work("cy", 0.5, a2="spread = lambda values: float(max(values) - min(values))"),
        "di": work("di", 1.5),
        "ed": work("ed", 1),
        "flo": work("flo", 0, a3="largest = 1"),
    }

    def from_canvas(late):
        short = {s: name.replace(" ", "").lower() for s, name in NAMES.items()}
        return {
            f"{short[s]}_{'LATE_' * (s in late)}{ACCOUNT[s]}_7{ACCOUNT[s]}_hw1.ipynb": first[s] for s in NAMES
        }

    room.grade(from_canvas(late={"di", "ed"}), name="canvas.zip")
    kim, sam, lou = mark_in_pages(room, browser, "hw1")
    room.run("mark", "hw1", "ed", "q4", 2, "--by", "lecturer")  # while Lou was marking it too
    saved = [marker.save() for marker in (kim, sam, lou)]
    said = room.run("marks", "hw1", *saved, status=1)
    assert re.findall(r"(\w+) q4, .*, but (\w+) gave", said) == [("ed", "lecturer")]
    assert table(room, "hw1") == {
        "ann": "graded 4 4 2 2 12",
        "bo": "graded 2 4 2 1 9",
        "cy": "graded 4 0 2 0.5 6.5",
        "di": "graded, late 4 4 2 1.5 8.5",
        "ed": "graded, late 4 4 2 2 9",
        "flo": "graded 4 4 0 0 8",
    }

    # Regrades: the test is corrected, Bo appeals, and Di is given an extension in Canvas.
    room.release(master())
    room.grade(from_canvas(late={"ed"}), name="again.zip")
    room.run("mark", "hw1", "bo", "q4", 1.5, "--reason", "on appeal")
    assert "Entered 0 marks" in room.run("marks", "hw1", saved[0])
    totals = {"ann": 12, "bo": 9.5, "cy": 10.5, "di": 11.5, "ed": 9, "flo": 8}
    assert table(room, "hw1") == {
        "ann": "graded 4 4 2 2 12",
        "bo": "graded 2 4 2 1.5 9.5",
        "cy": "graded 4 4 2 0.5 10.5",
        "di": "graded 4 4 2 1.5 11.5",
        "ed": "graded, late 4 4 2 2 9",
        "flo": "graded 4 4 0 0 8",
    }
    room.run("export", "hw1", room.root / "canvas.csv", "--sheet", room.root / "roster.csv")
    uploaded = {row["SIS User ID"]: float(row["hw1 (2)"]) for row in read_csv(room.root / "canvas.csv")[1:]}
    assert uploaded == {student: 2 * total for student, total in totals.items()}
    files = returned(room, "hw1")
    assert list(files) == list(from_canvas(late={"ed"}))
    for (student, total), text in zip(totals.items(), files.values(), strict=True):
        assert_private(text, student, total)

    # The second comes from Moodle, and is marked anonymously. Flo sends nothing.
    room.release(master(), "hw2")
    room.run("deadline", "hw2", "2020-03-02 17:00", "--zone", "America/New_York", "--penalty", 10)
    days = {
        "ann": "Monday, 2",
        "bo": "Wednesday, 4",
        "cy": "Wednesday, 4",
        "di": "Monday, 2",
        "ed": "Monday, 2",
    }
    lines = ["Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Feedback comments"]
    for s in NAMES:
        status = (
            "No submission" if s == "flo" else "Submitted for grading" + " - 2 days late" * ("4" in days[s])
        )
        lines.append(
            f'Participant {ACCOUNT[s] + 50},{NAMES[s]},{status},,12.00,"{days.get(s)} March 2020, 4:00 PM",'
        )
    sheet = room.write("worksheet.csv", "\n".join(lines))
    second = {"ann": work("ann", 1, a2=""), "bo": work("bo", 2), "cy": work("cy", 2), "di": work("di", 0.5)}
    second["ed"] = work("ed", 1, a1="")

    def from_moodle(notebooks, name):
        files = {
            f"{NAMES[s]}_{ACCOUNT[s] + 50}_assignsubmission_file/a.ipynb": n for s, n in notebooks.items()
        }
        room.run("grade", "hw2", room.hand_in(files, name), "--sheet", sheet)

    from_moodle(second, "moodle.zip")
    markers = mark_in_pages(room, browser, "hw2", "--anonymous", "--split", "question")
    from_moodle({"ed": work("ed", 2)}, "ed.zip")  # after the pages were written
    assert "ed: q4 was marked 1 of 2" in room.run("marks", "hw2", *(marker.save() for marker in markers))
    room.run("extend", "hw2", "cy", "--days", 2, "--reason", "illness")
    room.run("adjust", "hw2", "di", 1, "--reason", "found a misprint")

    def term():
        options = "--weights", "hw1=1", "hw2=3", "--missing-as-zero", "--force"
        room.run("totals", room.root / "term.csv", *options)
        return {row["id"]: row["total"] for row in read_csv(room.root / "term.csv")}

    assert (table(room, "hw2")["ed"], term()["ed"]) == ("review 4 4 2 1 -", "")
    room.run("answers", "hw2", room.root / "left.html", "--unmarked")
    again = Marker(browser.new_context(), room.root / "left.html")
    assert (again.sees("left"), "resubmitted" in again.sees("doubt")) == ("1 of 1 left", True)
    again.mark(2)
    room.run("marks", "hw2", again.save())
    assert table(room, "hw2") == {
        "ann": "graded 4 0 2 1 7",
        "bo": "graded, late 4 4 2 2 9.6",
        "cy": "graded 4 4 2 2 12",
        "di": "graded 4 4 2 0.5 11.5",
        "ed": "graded 4 4 2 2 12",
        "flo": "missing - - - - -",
    }
    later = {"ann": 7, "bo": 9.6, "cy": 12, "di": 11.5, "ed": 12}
    room.run("export", "hw2", room.root / "moodle.csv", "--sheet", sheet, "--comments")
    rows, files = read_csv(room.root / "moodle.csv"), returned(room, "hw2", "--sheet", sheet)
    assert [row["Grade"] for row in rows] == [f"{total:.2f}" for total in later.values()]
    for (student, total), row in zip(later.items(), rows, strict=True):
        assert f"About word{student}." in row["Feedback comments"]
        assert_private(
            files[f"{NAMES[student]}_{ACCOUNT[student] + 50}_assignsubmission_file/feedback.html"],
            student,
            total,
        )

    expected = {s: 100 * (totals[s] + 3 * later.get(s, 0)) / 48 for s in NAMES}
    assert {s: float(total) for s, total in term().items()} == pytest.approx(expected, abs=0.006)
    assert set(re.findall(r"(\w+)  marks  from hw\d-marks-", room.run("history"))) == set(TEAM)
