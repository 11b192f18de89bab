"""What the Sphinx extension makes of the sample lecture, and what `lecturekit build` refuses."""

import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from sample_book import LECTURE, edit, write_book

from lecturekit.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book(refreshed_sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    write_book(folder, [LECTURE])
    nbformat.write(refreshed_sample, folder / f"{LECTURE}.ipynb")
    assert main(["build", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def article(book):
    return BeautifulSoup((book / f"_build/html/{LECTURE}.html").read_bytes(), "html.parser").article


def test_a_box_takes_its_bold_run_as_title(article):
    title, text = article.select(".lk-definition > p")
    assert title.text == r"Definition (Mean of \(x\))"
    assert text.text.strip() == "It is"


def test_the_cells_of_a_solution_share_one_dropdown_in_the_exercise(article):
    hint, dropdown = article.select(".lk-exercise > details")
    assert hint.text.split() == ["Hint", "There", "are", "four."]
    assert "your answer" in article.select_one(".lk-exercise > .cell").text
    assert dropdown.summary.text == "Solution"
    assert "Cube, then add." in dropdown.text
    assert "the cubes sum to 100" in dropdown.text
    assert "page 123" not in article.select_one(".lk-exercise").text


def test_a_second_reading_is_folded_after_its_first_paragraph(article):
    section = article.select_one("#second-reading-roots")
    assert [child.name for child in section.find_all(recursive=False)] == ["h2", "p", "details"]
    assert "np.sqrt(x)" in section.details.text
    assert not section.details.has_attr("open")


@pytest.mark.browser
def test_a_link_into_a_second_reading_unfolds_it(book, browser):
    page = browser.new_page()
    page.goto((book / f"_build/html/{LECTURE}.html").as_uri())
    expect(page.locator("#equation-2")).to_be_hidden()
    page.evaluate("location.hash = 'second-reading-roots'")
    expect(page.locator("#equation-2")).to_be_visible()


def test_the_imports_are_folded(article):
    assert "Show the imports" in article.select_one(".tag_setup details summary").text


def test_claims_are_left_out(article):
    assert "assert" not in article.text


def test_figures_are_files_and_captions_stay_text(article):
    still, slider = article.select("figure")
    assert still.select_one("figcaption .caption-text").text == "Squares *grow* & <grow>."
    assert still.img["alt"] == "A rising curve."
    assert len({image["src"] for image in slider.select("img")}) == 3
    assert "base64" not in str(article)


def test_citations_and_jupyterlab_anchors_become_links(article):
    assert article.find("a", string="Doe (1999)")["href"] == "../../book/bibliography.html#doe1999"
    assert article.find("a", string="Skip")["href"] == "#the-mean"


def test_latex_gets_the_stills_and_the_solutions(book):
    build = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    subprocess.run([*build, book, "--builder=latex", "-W", "-q"], check=True)
    (tex,) = [path.read_text(encoding="utf-8") for path in book.glob("_build/latex/*.tex")]
    cover, body = tex.split(r"\begin{document}")
    assert r"\sphinxincludegraphics{cover.png}" in cover
    assert body.count(r"\sphinxincludegraphics") == 2
    assert "Powers bend. (The site’s slider for “power” is shown at 2.)" in tex  # the middle value
    assert "Cube, then add." in tex


def test_the_build_fails_and_names_every_fault(sample, tmp_path, capsys):
    write_book(tmp_path, [LECTURE])
    edit(sample, "#doe1999", "#roe1999")
    edit(sample, "#The-mean", "#The-median")
    edit(sample, "**Quick check.**", "Quick check.")
    nbformat.write(sample, tmp_path / f"{LECTURE}.ipynb")
    assert main(["build", str(tmp_path)]) == 1
    message = capsys.readouterr().err
    for fault in ("roe1999", "the-median", "title in bold"):
        assert fault in message
    assert "Traceback" not in message
