"""A term: its file, its schedule and calendar, withheld solutions, and problem sheets."""

import re
import shutil
import subprocess
from datetime import UTC, date, datetime

import icalendar
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_raw_cell
from real_book import BOOK
from sample_book import LECTURE, ROOT, cell_with, everything_in, write_book

from lecturekit._authoring import downloads, pages, schedule
from lecturekit._authoring.edition import Edition
from lecturekit._authoring.lecture import Lecture
from lecturekit.cli import main

PAGE = f"{LECTURE}.ipynb"
TERM = """timezone: America/Los_Angeles
meetings:
  - {when: 2027-03-11 9:30, lectures: [squares], where: "Room <1>"}
  - {when: 2027-03-15 9:30, note: "Test, part 1; bring a pen"}
sheets:
  - {name: 1, due: 2027-03-15 23:00, exercises: [squares 1]}
deadlines:
  - {due: 2027-04-02, note: Project}
solutions:
  squares 2: shown
  default: hidden
"""
SLIDES = "## Cubes\n@box Exercise 1\n@pause\n@code the cubes sum\n@output the cubes sum\n@figure Cubed up"
SECRETS = [b"Cube, then add", b"the cubes sum", b"Cubed up", b"a hidden claim", b"inline answer"]


@pytest.fixture
def book(sample, tmp_path):
    """The sample lecture with three exercises. The first has a figure and a claim, and is on a slide."""
    write_book(tmp_path, [LECTURE, "book/schedule"])
    (tmp_path / "book/schedule.md").write_text("# Schedule\n\n```{schedule}\n```\n")
    (tmp_path / "book/index.md").write_text(f"# A sample\n\n{{download}}`Get it <../{PAGE}>`\n")
    drawn = nbformat.from_dict(
        nbformat.reads(nbformat.writes(sample).replace("Squares *grow*", "Cubed up"), 4)
    )
    drawn = cell_with(drawn, "Cubed up")
    drawn.update(id="drawn", metadata={"tags": ["solution"]})
    claim = nbformat.v4.new_code_cell("assert 100, 'a hidden claim'", metadata={"tags": ["claim"]})
    more = [
        new_markdown_cell("**Exercise 2.** Use (1).", metadata={"tags": ["exercise"]}),
        new_markdown_cell(
            "<details><summary>Solution</summary>\n\nOpen to all.\n\n</details>",
            metadata={"tags": ["solution"]},
        ),
        new_markdown_cell(
            "**Exercise 3.** Why?\n\n<details open><summary><b>Answer</b></summary>"
            "\n\nAn inline answer.\n\n</details>",
            metadata={"tags": ["exercise"]},
        ),
    ]
    sample.cells[-1:-1] = [drawn, claim, *more]
    sample.cells.append(new_raw_cell(SLIDES, metadata={"tags": ["slides"]}))
    nbformat.write(sample, tmp_path / PAGE)
    (tmp_path / "term.yml").write_text(TERM)
    return tmp_path


def leaks(site):
    return {secret for data in everything_in(site).values() for secret in SECRETS if secret in data}


@pytest.mark.slow
def test_a_withheld_solution_is_nowhere_until_its_day(book):
    site = book / "_build/html"
    assert main(["build", str(book), "--on", "2027-03-16"]) == 0
    assert leaks(site) == set(SECRETS) - {b"inline answer"}

    assert main(["build", str(book), "--on", "2027-03-15"]) == 0
    assert leaks(site) == set()
    published = everything_in(site)
    assert not any(name.endswith(".xz") for name in published)
    text = BeautifulSoup(published[f"{LECTURE}.html"], "html.parser").article.text
    for words in ("appear on Tuesday 16 March 2027", "appear later", "Open to all", "There are four"):
        assert words in text
    assert (
        "lk.exercises.check(total" in Lecture.parse(published[f"_sources/{PAGE}"]).of_kind("code")[-1].source
    )

    weeks = BeautifulSoup(published["book/schedule.html"], "html.parser").select(".lk-week")
    assert [week.p.text for week in weeks] == [
        "Week 1 from 8 March",
        "Week 2 from 15 March",
        "Week 3 from 29 March",
    ]
    assert "Room <1>" in weeks[0].text
    for link in (link["href"].partition("#")[0] for week in weeks for link in week.select("a")):
        assert (site / "book" / link).is_file()
    assert published["term.ics"].startswith(b"BEGIN:VCALENDAR")


@pytest.mark.slow
def test_a_withheld_solution_is_not_in_the_printed_book(book, program):
    program("xelatex")
    assert main(["build", str(book), "--pdf", "--on", "2027-03-15"]) == 0
    text = subprocess.check_output([program("pdftotext"), book / "_build/latex/book.pdf", "-"])
    assert b"Open to all" in text
    assert b"Adapted" not in text
    assert [secret for secret in SECRETS if secret in text] == []


def test_the_sources_in_the_wheel_still_make_a_deck(book, tmp_path_factory):
    from lecturekit._authoring import disk
    from lecturekit._authoring.slides import page

    folder = tmp_path_factory.mktemp("from_the_wheel")
    disk.write_new(downloads.source_files(Edition(book, today=date(2027, 3, 1))), folder)
    edition = Edition(folder)
    (slide,) = page.slides_of(edition, edition.entries[PAGE])
    assert len(slide.parts) == 2


@pytest.mark.parametrize(
    ("lines", "withheld"),
    [
        ("default: shown", [1]),
        ("default: hidden", [1, 2, 3]),
        ("01_squares: shown\n  default: hidden", []),
        ("squares: hidden\n  squares:2-3: 2027-03-01", [1]),
        ("squares 3: 2027-03-02", [1, 3]),
    ],
)
def test_the_most_particular_line_decides(book, lines, withheld):
    (book / "term.yml").write_text(f"{TERM.partition('solutions:')[0]}solutions:\n  {lines}")
    edition = Edition(book, today=date(2027, 3, 1))
    assert [number for number in (1, 2, 3) if edition.withheld_until(PAGE, number)] == withheld


def test_the_day_is_the_term_s_and_not_the_computer_s(book, monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime(2027, 3, 16, 5, tzinfo=UTC).astimezone(zone)  # an hour before the sheet is due

    monkeypatch.setattr("lecturekit._authoring.edition.datetime", Clock)
    assert Edition(book).withheld_until(PAGE, 1) == date(2027, 3, 16)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("solutions:", "solution:", "“solution” is not known"),
        ("squares 2", "sqares 2", "no lecture called “sqares”"),
        ("squares 2", "1.1 2", "write squares for 1.1"),
        ("squares 2", "squares 9", "has no exercise 9"),
        ("squares 2", "default", "“default” is given again"),
        ("hidden", "03/04/2027", "“03/04/2027” is not a date"),
        ("hidden", "", "is not a date"),
        ("hidden", "2027-03-04 17:00", "leave out the time"),
        ("Los_Angeles", "Leeds", "need a timezone"),
        ("note: Project", "assignment: 01_typo", "no chapter in notebooks/01_typo"),
        (TERM, "", "it is empty"),
        ("  default", " default", "not valid YAML"),
    ],
)
def test_a_slip_in_the_file_stops_the_build(book, capsys, old, new, cause):
    (book / "term.yml").write_text(TERM.replace(old, new))
    assert main(["build", str(book)]) == 1
    assert cause in capsys.readouterr().err


def test_the_calendar_follows_the_clocks_and_keeps_an_event_s_id_when_it_moves(book):
    def read():
        return icalendar.Calendar.from_ical(schedule.calendar(Edition(book))).walk("VEVENT")

    lecture, test, sheet, project = read()
    # California's clocks go forward on 14 March.
    assert (lecture.start, lecture.end) == tuple(
        datetime(2027, 3, 11, *t, tzinfo=UTC) for t in [(17, 30), (18, 45)]
    )
    assert test.start == datetime(2027, 3, 15, 16, 30, tzinfo=UTC)
    assert project.start == date(2027, 4, 2)
    assert [e["summary"] for e in (lecture, test, sheet)] == [
        "1.1 Squares",
        "Test, part 1; bring a pen",
        "Sheet 1 is due",
    ]
    (book / "term.yml").write_text(TERM.replace("03-11", "03-12"))
    assert read()[0]["uid"] == lecture["uid"] != test["uid"]


@pytest.mark.parametrize("plan", ["fifteen", "broad", "twelve"])
def test_a_term_starts_from_the_guide_s_plan(tmp_path, plan):
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "book", tmp_path / "book")
    (tmp_path / "notebooks").symlink_to(ROOT / "notebooks")
    start = [
        "term",
        "--book",
        str(tmp_path),
        "--plan",
        plan,
        "--start",
        "2027-01-12",
        "--timezone",
        "Asia/Tokyo",
    ]
    assert main([*start, "--days", "tuesday", "Thu", "--time", "9:00", "--break", "2027-01-20"]) == 0
    edition = Edition(tmp_path, today=date(2027, 1, 29))
    days = [f"{meeting.when:%d %H:%M}" for meeting in edition.term.meetings[:4]]
    assert days == ["12 09:00", "14 09:00", "26 09:00", "28 09:00"]
    guide = (ROOT / "book/guide/instructor.md").read_text(encoding="utf-8")
    table = guide.split(f"begin plan_{plan}")[1].partition("<!-- end")[0]
    planned = re.findall(r"\(\.\./\.\./(notebooks/\d.*?)\)", table)
    assert [page for meeting in edition.term.meetings for page in meeting.lectures] == planned
    assert edition.pages[1] == schedule.PAGE
    shown = [page for page in edition.entries if not edition.withheld_until(page, 1)]
    assert shown == planned[:2]
    assert len(edition.term.deadlines) == (7 if plan == "broad" else 8)
    if plan != "twelve":
        assert len(edition.term.meetings) == 30
        assert [meeting.note for meeting in edition.term.meetings if not meeting.lectures] == ["Midterm"]
    assert pages.with_lists(edition, "book/guide/instructor.md", guide) == guide


def test_a_term_s_file_is_not_replaced(book, capsys):
    assert main(["term", "--book", str(book), "--start", "2027-01-12", "--timezone", "UTC"]) == 1
    assert "--force" in capsys.readouterr().err
    assert (book / "term.yml").read_text() == TERM


@pytest.mark.slow
def test_only_the_assistant_s_sheet_has_hints_and_solutions(book, program, monkeypatch, capsys):
    program("xelatex")
    monkeypatch.chdir(book)

    def read(name):
        return subprocess.check_output([program("pdftotext"), f"{name}.pdf", "-"], text=True)

    assert main(["sheet", "1"]) == 0
    students, staff = read("sheet-1"), read("sheet-1-solutions")
    for words in ("Sum the cubes", "your answer", "Due on Monday 15 March 2027 at 23:00"):
        assert words in students
        assert words in staff
    for words in ("There are four", "Cube, then add", "the cubes sum to 100", "Cubed up"):
        assert words not in students
        assert words in staff
    assert main(["sheet", "1"]) == 1
    assert "--force" in capsys.readouterr().err

    assert main(["sheet", "extra", "1.1:2-3"]) == 0
    assert "The site shows 1 of its solutions" in capsys.readouterr().out
    assert "Equation (1) is" in read("extra")
    assert not re.search("cubes|inline answer", read("extra"))


@pytest.mark.slow
def test_every_exercise_of_the_book_can_be_typeset(tmp_path, program, monkeypatch):
    program("xelatex")
    monkeypatch.chdir(tmp_path)
    asked = [entry.page for entry in BOOK.entries.values() if entry.lecture.boxes("exercise")]
    assert main(["sheet", "all", *asked, "--book", str(ROOT)]) == 0
    text = subprocess.check_output([program("pdftotext"), "all-solutions.pdf", "-"], text=True)
    assert text.count("Solution.") == sum(len(e.lecture.boxes("exercise")) for e in BOOK.entries.values())
