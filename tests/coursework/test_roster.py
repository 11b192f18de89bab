import openpyxl
import pytest

from lecturekit.cli import main
from lecturekit.coursework._files.errors import CourseError
from lecturekit.coursework._lms.class_list import read_roster

PLAIN = "Student ID,Name\n007,Zoë Ünal\nab12,Jo O'Neil\n"
SAVED = {
    "plain": PLAIN.encode(),
    "byte order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-be"),
    "Windows": PLAIN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "old Mac endings": PLAIN.replace("\n", "\r").encode(),
    "separator line": ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
    "title rows": ("Class list, spring\nID\n,\n" + PLAIN).encode(),
    "blank rows and a repeated header": PLAIN.replace("\nab", "\n\n,\nStudent ID,Name\nab").encode(),
    "headings": PLAIN.replace("Student ID,Name", " STUDENT_id , full  name ").encode(),
    "padding": PLAIN.replace(",", " , ").encode(),
    "guarded zeros": PLAIN.replace("007", '"=""007"""').encode(),
    "split names": "Surname,First name,ID number,,\nÜnal,Zoë,007,,\nO'Neil,Jo,ab12\n".encode(),
    "Gradescope": "Name,SID,Email\nZoë Ünal,007,z@example.org\nJo O'Neil,ab12,j@example.org\n".encode(),
    "Brightspace": "OrgDefinedId,Name,End-of-Line Indicator\n#007,Zoë Ünal,#\n#ab12,Jo O'Neil,#\n".encode(),
    "a row twice": (PLAIN + "007,Zoë Ünal\n").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "roster.csv").write_bytes(SAVED[form])
    roster, _ = read_roster(tmp_path / "roster.csv")
    assert [(s.id, s.name) for s in roster] == [("007", "Zoë Ünal"), ("ab12", "Jo O'Neil")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "AB12,Someone Else\n", "line 4: the id 'AB12' is also on line 3"),
        (PLAIN + ",No Id\n", "line 4: there is no id"),
        (PLAIN + "c3,Lee, Ann\n", "line 4: more cells than headings"),
        (PLAIN + "1.23E+11,Big\n", "line 4: .* saved as a number"),
        (PLAIN + "Total\n", "line 4: 'Total' has no name"),
        (PLAIN + 'c3,"Lee\nd4,Kim\n', "line 4: a quotation mark is never closed"),
        ('Student,ID,Section\nPoints Possible,,\n"Student, Test",99,A\n', "lists no students"),
        ("id,ID\n1,2\n", "line 1: two columns"),
        ("Matrikel,Name\n1,A\n", "--id-column"),
        ("id,name\n", "no students"),
        ("", "no header row"),
        ("PK\x03\x04", "Save the sheet as CSV"),
    ],
)
def test_an_ambiguous_roster_is_explained(tmp_path, text, message):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(CourseError, match=message):
        read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wałęsa", "Paweł Żółć", "Michał Dąbrowski", "Małgorzata Wójcik"]),
        ("cp1252", ["Émile Roy", "José Muñoz", "Søren Åberg"]),
        ("cp1251", ["Иван Петров", "Ольга Соколова"]),
    ],
)
def test_an_old_encoding_is_detected_and_announced(tmp_path, caplog, encoding, names):
    text = "".join(f"{number},{name}\r\n" for number, name in enumerate(names, 1))
    (tmp_path / "roster.csv").write_bytes(f"id,name\r\n{text}".encode(encoding))
    assert [student.name for student in read_roster(tmp_path / "roster.csv")[0]] == names
    assert names[0] in caplog.text


WESTERN = "Zoë Müller,José García,Hélène Côté,Åsa Lindström,João Magalhães,Nicolò Bianchi,Jürgen Groß"
NAMES = {
    **dict.fromkeys(("cp1252", "mac_roman", "cp850"), WESTERN),
    "cp1250": "Przemysław Gołąb,Zdeněk Říha,Győző Szűcs,Lucie Čechová,Željko Perić",
    "cp1251": "Сергей Волков,Юлия Белова",
    "cp1253": "Γιώργος Λάμπρου,Σοφία Ράπτη",
    "cp1254": "Barış Çelik,Özge Güneş,Uğur Kılıç",
    "cp1255": "נועה ברק,יוסי אדלר",
    "cp1256": "ليلى منصور,عمر خالد",
    "cp932": "田中健,中村美咲",
    "cp949": "최유진,정하늘",
    "gb18030": "陈静,赵磊",
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_short_roster_in_an_old_encoding_is_right_or_refused(tmp_path, encoding):
    path, known = tmp_path / "roster.csv", NAMES[encoding].split(",")
    classes = [*([name] for name in known), *([name, "Ann Lee", "Tom Fox"] for name in known), known]
    for names in classes:
        path.write_bytes(
            "".join(["id,name\n", *(f"{i},{n}\n" for i, n in enumerate(names))]).encode(encoding)
        )
        try:
            roster = read_roster(path)[0]
        except CourseError:
            assert (encoding, names) != ("cp1252", known)  # an ordinary class, as Excel saves it
            with pytest.raises(CourseError, match=r"encoding is in doubt .* or give --encoding"):
                read_roster(path)
            roster = read_roster(path, encoding=encoding)[0]
        assert [student.name for student in roster] == names


def test_an_encoding_can_be_given(tmp_path):
    (tmp_path / "roster.csv").write_bytes("id,name\n1,Émile\n".encode("mac_roman"))
    assert [student.name for student in read_roster(tmp_path / "roster.csv", encoding="mac_roman")[0]] == [
        "Émile"
    ]
    with pytest.raises(CourseError, match="not text in utf-8"):
        read_roster(tmp_path / "roster.csv", encoding="utf-8")


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Class")
    for row in [["Spring"], [], ["Student ID", "Name"], [7, "Zoë"], [123456789012.0, "Jo"]]:
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert [(s.id, s.name) for s in read_roster(tmp_path / "roster.xlsx")[0]] == [
        ("007", "Zoë"),
        ("123456789012", "Jo"),
    ]
    book.copy_worksheet(sheet)
    book.save(tmp_path / "roster.xlsx")
    with pytest.raises(CourseError, match="several sheets"):
        read_roster(tmp_path / "roster.xlsx")


def test_any_column_can_hold_the_ids(tmp_path):
    (tmp_path / "roster.csv").write_text("Matrikel,ID\n0042,1\n")
    assert [student.id for student in read_roster(tmp_path / "roster.csv", "matrikel")[0]] == ["0042"]


def test_a_course_with_only_a_roster_has_no_totals(tmp_path, capsys):
    (tmp_path / "roster.csv").write_bytes(SAVED["plain"])
    assert main(["course", "init", str(tmp_path / "ml"), str(tmp_path / "roster.csv")]) == 0
    assert main(["course", "totals", "--course", str(tmp_path / "ml"), str(tmp_path / "totals.csv")]) == 1
    assert "No assignment has been released" in capsys.readouterr().err
