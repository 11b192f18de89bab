"""An instructor's own edition, made by editing only _toc.yml and _config.yml."""

import re
import subprocess
import sys
import zipfile

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from real_book import BOOK
from sample_book import ROOT

from lecturekit._authoring import disk, downloads, numbering, pages
from lecturekit._authoring.edition import Edition
from lecturekit.cli import main

ROC = "notebooks/07_evaluation/02_roc_and_auc"
CASE = "notebooks/09_case_study/01_defensible_decision"
MINE = "notebooks/mine/week one"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Chapters 6 and 8 are dropped, 7 comes third, one lecture is renamed, one moved and one added.

    Whatever else no test speaks of is dropped too, so that it builds quickly.
    """
    folder = tmp_path_factory.mktemp("edition")
    disk.write_new(downloads.source_files(BOOK), folder)
    toc = yaml.safe_load((folder / "_toc.yml").read_text())
    one, two, three, four, five, _, seven, _, nine, _, course, reference, _ = toc["parts"]
    for part, kept in [(one, 3), (two, 2), (three, 2), (four, 2), (five, 1), (seven, 3), (reference, -1)]:
        del part["chapters"][kept:]
    course["chapters"] = [{"file": "book/assignments"}, {"file": "book/project"}]
    seven["caption"] = "Judging"
    seven["chapters"][1]["title"] = "Curves"
    four["chapters"][:2] = four["chapters"][1::-1]
    del three["chapters"][0]
    nine["chapters"].append({"file": MINE})
    toc["parts"] = [one, two, seven, three, four, five, nine, course, reference]
    (folder / "_toc.yml").write_text(yaml.safe_dump(toc))
    config = folder / "_config.yml"
    config.write_text(re.sub(r"(?m)^title: .*", "title: Learning at Leeds", config.read_text()))
    (folder / MINE).parent.mkdir()
    text = "# My week\n\nSee [lecture 7.2](../07_evaluation/02_roc_and_auc.ipynb) and [data](cases.csv)."
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), folder / f"{MINE}.ipynb"
    )
    (folder / "notebooks/mine/cases.csv").write_text("x\n1\n")
    return folder


@pytest.fixture(scope="module")
def edition(folder):
    return Edition(folder)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (
            "[lecture 7.2](07_evaluation/02_roc_and_auc.ipynb#Summary)",
            "[lecture 3.2](07_evaluation/02_roc_and_auc.ipynb#Summary)",
        ),
        (
            "[7.2 ROC and AUC](07_evaluation/02_roc_and_auc.ipynb)",
            "[3.2 Curves](07_evaluation/02_roc_and_auc.ipynb)",
        ),
        (
            "[Chapter 7](07_evaluation/01_confusion_matrix.ipynb)",
            "[Chapter 3](07_evaluation/01_confusion_matrix.ipynb)",
        ),
        (
            "[chapter 3](03_regression/01_regression_function.ipynb)",
            "[chapter 4](03_regression/02_least_squares.ipynb)",
        ),
        (
            "[chapter 6](06_combining/01_why_averaging_works.ipynb)",
            "the chapter on combining (not in this edition)",
        ),
        (
            "[Lecture 8.2](08_multiclass/02_output_codes.ipynb)",
            "The lecture “Output codes” (not in this edition)",
        ),
        ("[bagging](06_combining/02_bagging_and_stacking.ipynb#Bagging)", "bagging"),
        ("lectures 7.1 to 7.3, by 7.1%", "lectures 3.1, 3.2 and 3.3, by 7.1%"),
        ("as in lecture 8.2.", "as in the lecture “Output codes” (not in this edition)."),
        ("lectures 1.1 to 2.2", "lectures 1.1 to 2.2"),
        ("`lecture 7.2` and chapter 7 of Bishop", "`lecture 7.2` and chapter 7 of Bishop"),
        ("[typo](06_combining/09_typo.ipynb)", "[typo](06_combining/09_typo.ipynb)"),
    ],
)
def test_words_follow_the_contents(edition, written, shown):
    assert numbering.text(edition, "notebooks/page.md", written) == shown


def test_speaker_s_notes_and_assignments_follow_the_contents(edition):
    notes = "Chapter 4 and chapter 6 do, as does chapter 7 of Bishop."
    assert numbering.text(edition, f"{ROC}.ipynb", notes, chapters=True) == (
        "Chapter 5 and the chapter on combining (not in this edition) do, as does chapter 7 of Bishop."
    )
    opening = "# Assignment 7: Cracks\n\nIt follows lecture 7.2."
    assert numbering.assignment_text(edition, "07_evaluation", opening) == opening.replace("7", "3")
    assert numbering.assignment_text(edition, "my_own", opening) == opening


@pytest.mark.parametrize(
    ("page", "kept", "gone"),
    [
        ("glossary", "**Accuracy.**", "**Bagging.**"),
        ("formulas", "| AUC |", "Optimal weights"),
        ("map", "[3.2 Curves]", "Output codes"),
        ("bibliography", 'id="chow1970"', 'id="dietterich1995"'),
        ("assignments", "| 3. Judging |", "06_combining"),
    ],
)
def test_reference_pages_show_only_what_is_in_the_edition(edition, page, kept, gone):
    text = pages.text(edition, f"book/{page}.md")
    assert gone in (ROOT / f"book/{page}.md").read_text(encoding="utf-8")
    assert kept in text
    assert gone not in text


def test_lost_and_later_prerequisites_get_a_notice_and_no_failure(folder, capsys):
    assert main(["check", str(folder)]) == 0
    said = capsys.readouterr().out
    assert "Notice in 5.1 The trade-off: This lecture builds on lecture 5.2, which comes later" in said
    assert "builds on “The regression function”, which this edition leaves out" in said


def test_the_sources_that_it_publishes_pass_the_check_without_the_package_s_own_book(
    edition, tmp_path, monkeypatch
):
    disk.write_new(downloads.source_files(edition), tmp_path)
    monkeypatch.setattr("lecturekit._authoring.edition.book_root", lambda: tmp_path)
    assert not (tmp_path / "notebooks/06_combining").exists()
    assert main(["check", str(tmp_path)]) == 0


@pytest.mark.slow
def test_the_site_follows_the_contents(folder):
    assert main(["build", str(folder)]) == 0
    site = folder / "_build/html"

    def read(name):
        return BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")

    page, front = read(ROC), read("book/index")
    assert page.article.h1.text.startswith("3.2 Curves")
    assert [caption.text for caption in page.select(".caption-text[class]:not(figure *)")][:3] == [
        "1. Probability",
        "2. The Bayes classifier",
        "3. Judging",
    ]
    assert {"3.2 Curves", "7.2 My week"} <= {link.text.strip() for link in page.select(".bd-docs-nav a")}
    assert front.article.h1.text.startswith("Learning at Leeds")
    assert "Judging" in front.article.text
    assert "Combining" not in front.article.text
    assert "leaves out" in read(CASE).select_one(".lk-notice").text
    assert "lecture 3.2" in read(MINE).article.text
    assert "Dietterich, T. G. and Bakiri" not in read("book/bibliography").text

    with zipfile.ZipFile(site / "notebooks.zip") as archive:
        names = archive.namelist()
        assert b"# 3.2 Curves" in archive.read(f"{ROC}.ipynb")
        assert b"# Assignment 3: " in archive.read("book/handouts/07_evaluation.ipynb")
    assert "notebooks/mine/cases.csv" in names
    assert b"# 3.2 Curves" in (site / f"_sources/{ROC}.ipynb").read_bytes()
    names += [path.as_posix() for path in site.rglob("*")]
    assert [name for name in names if "06_combining" in name] == []


@pytest.mark.slow
def test_the_printed_book_follows_the_contents(folder):
    build = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    subprocess.run([*build, folder, "--builder=latex", "-W", "-q"], check=True)
    tex = (folder / "_build/latex/book.tex").read_text(encoding="utf-8")
    for words in (r"\title{Learning at Leeds}", r"\bookpart{3. Judging}", r"\chapter{3.2 Curves}"):
        assert words in tex
    assert r"\bookpart{The course}" in tex  # although its first page is not printed


@pytest.mark.slow
def test_a_released_assignment_follows_the_contents(folder, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\nab1,Ada\n")
    course, master = tmp_path / "course", ROOT / "notebooks/assignments/07_evaluation.ipynb"
    assert main(["course", "init", str(course), str(tmp_path / "roster.csv")]) == 0
    assert main(["course", "release", str(master), "--course", str(course), "--book", str(folder)]) == 0
    released = nbformat.read(course / "release/07_evaluation.ipynb", 4).cells[0].source
    assert released.startswith("# Assignment 3: ")
    assert re.search(r"lectures? 3\.\d", released)
    assert not re.search(r"lectures? 7\.\d", released)
