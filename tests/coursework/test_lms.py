"""Files as Canvas and Moodle name them, and sheets as they import them."""

import json

import pytest
from sample_course import Classroom, read_csv

from lecturekit.coursework._files.disk import zipped
from lecturekit.coursework._lms import downloads
from lecturekit.coursework._lms.matching import match
from lecturekit.coursework._store.roster import Roster, Student

WANGS = "id,name,email\nweiwang,Wei Wang,w1@example.org\nweiwang2,Wei Wang,w2@example.org\n"


def packed(**notebooks):
    return zipped(
        {f"work/{name}.ipynb": json.dumps(notebook).encode() for name, notebook in notebooks.items()}
    )


def test_a_resubmission_that_is_no_notebook_is_held(room):
    assert "b2/old.py is no notebook" in room.grade({"b2.ipynb": room.solved("b2"), "b2/old.py": b"x = 1"})
    assert room.results()["b2"] == ("graded", "10")
    later = {"b2.py": b"def mean(values): ..."}
    assert "b2.py came later, but it is not a readable notebook" in room.grade(later, name="later")
    assert room.results()["b2"] == ("review", "")
    room.run("accept", "hw1", "b2")
    room.grade(later, name="later")
    assert room.results()["b2"] == ("graded", "10")


def test_a_zipped_notebook_is_graded_within_the_limits(room, monkeypatch):
    files = {
        "royemile_LATE_3_70_my work.zip": packed(hw1=room.solved("b2")),
        "007.zip": zipped({"hw1.ipynb": b" " * 21 * 2**20}),
        "008.zip": zipped({"inner.zip": packed(hw1=room.solved("008"))}),
    }
    room.grade(files, name="in.zip")
    assert [(row["status"], row["total"], row["note"].partition(": ")[2]) for row in room.rows()] == [
        ("corrupt", "", "it is larger than the limit of 20 MB"),
        ("corrupt", "", "it is a zip that holds no notebook"),
        ("graded, late", "10", ""),
    ]
    monkeypatch.setattr(downloads, "ARCHIVE_LIMIT", 1000)
    assert "unpack to more than" in room.run("grade", "hw1", room.hand_in(files), status=1)


def test_canvas_says_which_upload_is_the_later_whatever_the_order_of_download(room):
    good, poor = room.solved("b2"), room.solved("b2", a1="")
    room.grade({"royemile_3_71_hw1.ipynb": good}, name="second.zip")
    assert "later one still counts" in room.grade({"royemile_3_70_hw1.ipynb": poor}, name="first.zip")
    assert room.results()["b2"] == ("graded", "10")
    assert "replaces" in room.grade({"royemile_3_72_hw1.ipynb": poor}, name="third.zip")
    assert room.results()["b2"] == ("graded", "6")


def test_a_strangers_copy_of_a_students_file_is_still_listed(room):
    room.grade({"royemile_3_70_hw1.ipynb": room.released, "stranger_4_71_hw1.ipynb": room.released})
    assert room.rows()[-1]["note"] == "stranger_4_71_hw1.ipynb"


def test_canvas_is_sent_only_the_marks_just_placed(room):
    room.grade({f"{name}.ipynb": room.solved(name) for name in ("007", "b2")})
    sheet = room.write(
        "gradebook.csv",
        "Student,ID,SIS User ID,Section,Quiz (7),hw1 (8),Current Score\n,,,,,Manual Posting,\n"
        "Points Possible,,,,5,24,(read only)\nAnn Lee,1,007,A,3,N/A,60\n"
        "Ann Lee,2,008,A,,,\nÉmile Roy,3,b2,A,4,,80\n",
    )
    said = room.run("export", "hw1", room.root / "out.csv", "--sheet", sheet)
    assert (room.root / "out.csv").read_text("utf-8") == (
        "Student,ID,SIS User ID,Section,hw1 (8)\n,,,,Manual Posting\nPoints Possible,,,,24\n"
        "Émile Roy,3,b2,A,20.00\n"
    )
    assert "1 totals" in said
    assert "(N/A): 007." in said


@pytest.mark.parametrize("worksheet", ["with groups", "without groups", "none"])
def test_a_groups_number_is_never_taken_for_a_participants(room, worksheet):
    lines = [
        "Identifier,Full name,ID number,Status,Group",
        "Participant 31,Émile Roy,b2,No submission,Team B",
        "Participant 32,Ann Lee,007,Submitted for grading,Team A",
        "Participant 33,Ann Lee,008,Submitted for grading,Team A",
    ]
    lines = lines if worksheet == "with groups" else [line.rpartition(",")[0] for line in lines]
    options = [] if worksheet == "none" else ["--sheet", room.write("sheet.csv", "\n".join(lines))]
    room.grade({"Team A_31_assignsubmission_file/hw1.ipynb": room.solved("007")}, *options, name="in.zip")
    team = ("graded", "10") if worksheet == "with groups" else ("missing", "")
    assert room.results() == {"007": team, "008": team, "b2": ("missing", "")}
    assert worksheet == "with groups" or "group" in room.rows()[-1]["note"]


def test_an_unmatched_file_has_the_latest_reason(room):
    files = {"Team A_31_assignsubmission_file/hw1.ipynb": room.solved("007")}
    assert "give --sheet" in room.grade(files)
    sheet = room.write("sheet.csv", "Identifier,Full name,Status\nParticipant 31,Émile Roy,Submitted\n")
    assert "participant 31 is Émile Roy, not Team A" in room.grade(files, "--sheet", sheet)


def test_a_name_is_never_read_as_an_id_in_a_worksheet(tmp_path, in_process):
    room = Classroom(tmp_path, WANGS)
    sheet = room.write(
        "sheet.csv",
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
        "Participant 1,Wei Wang,w2@example.org,Submitted,,12\n"
        "Participant 2,Wei Wang,w1@example.org,Submitted,,12\n",
    )
    files = {
        "Wei Wang_1_assignsubmission_file/a.ipynb": room.solved("weiwang2", a1=""),
        "Wei Wang_2_assignsubmission_file/a.ipynb": room.solved("weiwang"),
    }
    room.grade(files, "--sheet", sheet)
    room.run("export", "hw1", room.root / "out.csv", "--sheet", sheet)
    assert [row["Grade"] for row in read_csv(room.root / "out.csv")] == ["6.00", "10.00"]


@pytest.mark.parametrize(
    "path",
    [
        "Wei Wang.ipynb",
        "hw1_WeiWang.ipynb",
        "weiwang_12_70_a.ipynb",
        "Wei Wang_3_assignsubmission_file/a.ipynb",
    ],
)
def test_a_name_is_never_read_as_an_id_in_a_files_name(path):
    first, second = wangs = Roster([Student("weiwang", "Wei Wang"), Student("weiwang2", "Wei Wang")])
    assert [match(path, inside, wangs, None).students for inside in ("", first.id, second.id)] == [
        [],
        [first],
        [second],
    ]


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Zur Bewertung abgegeben", "graded"),
        ("Zur Bewertung abgegeben - 2 Tage zu spät", "graded, late"),
        ("Zur Bewertung abgegeben - 3 Stunden später - Bewertet", "graded, late"),
        ("Entwurf (nicht abgegeben)", "draft"),
        ("Draft (not submitted)", "draft"),
        ("Submitted for grading - Extension granted until: Monday, 1 March 2027, 5:00 PM", "graded"),
        ("Remis pour évaluation - En retard de 2 jours", "graded, lateness unknown"),
        ("評定のため提出", "graded, lateness unknown"),
    ],
)
def test_a_translated_status_is_read_or_said_to_be_unknown(room, said, status):
    sheet = room.write(
        "sheet.csv", f"ID;Vollständiger Name;Status;Bewertung\nTeilnehmer/in31;Émile Roy;{said};\n"
    )
    room.grade({"Teilnehmerin_31_assignsubmission_file/hw1.ipynb": room.solved("b2")}, "--sheet", sheet)
    assert room.results()["b2"] == (status, "" if status == "draft" else "10")


def test_lateness_is_said_to_be_unknown_without_a_status_to_read(room):
    files = {"Émile Roy_31_assignsubmission_file/hw1.ipynb": room.solved("b2")}
    assert "do not say which are late" in room.grade(files)
    room.grade(files, "--sheet", room.write("sheet.csv", "ID,氏名,ステータス\n参加者31,Émile Roy,下書き\n"))
    assert room.results()["b2"] == ("graded, lateness unknown", "10")


@pytest.mark.parametrize(
    "path", ["ann_lee_2027_02_15.ipynb", "a1_2027_11_15.ipynb", "x_a1_20417_3_fit.ipynb"]
)
def test_a_date_or_a_number_in_a_name_is_not_canvass_word(path):
    ann = Student("a1", "Ann Lee")
    found = match(path, "", Roster([ann]), None)
    assert (found.students, found.account, found.timing.late) == ([ann], "", None)


def test_a_draft_counts_once_it_is_submitted_and_blind_marking_goes_by_the_id_inside(room):
    files = {"Teilnehmerin_31_assignsubmission_file/hw1.ipynb": room.solved("008")}
    for said, status in [
        ("Draft", "draft"),
        ("Submitted - 1 day late", "graded, late"),
        ("Draft", "graded, late"),
    ]:
        room.grade(
            files, "--sheet", room.write("sheet.csv", f"Identifier,Status,Grade\nParticipant 31,{said},\n")
        )
        assert room.results()["008"][0] == status


@pytest.mark.parametrize(("canvas_id", "inside"), [("1001", ""), ("", "a1")])
def test_a_canvas_name_may_hold_underscores(canvas_id, inside):
    ann = Student("a1", "Ann Lee", canvas_id=canvas_id)
    found = match("ann_leexorg_LATE_1001_555_a.ipynb", inside, Roster([ann]), None)
    assert (found.students, found.account, found.timing.late) == ([ann], "canvas:1001", True)


def test_ids_that_were_read_with_brightspaces_guard_are_not_enrolled_twice(tmp_path, in_process):
    room = Classroom(tmp_path, "Username,Name\n#ab1,Ann\nb2,Bo\n")
    assert "Added 0" in room.run("enrol", room.write("new.csv", "Username,Name\n#ab1,Ann\n#b2,Bo\n"))
