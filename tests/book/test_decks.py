"""Slide text, and the deck that a lecture gets without any. The real decks are in site/test_slides.py."""

import shutil
import subprocess

import nbformat
import pytest
from bs4 import BeautifulSoup
from sample_book import LECTURE, write_book

from lecturekit._authoring import rules
from lecturekit._authoring.edition import Edition
from lecturekit._authoring.slides import page
from lecturekit._authoring.slides.steps import in_steps
from lecturekit.cli import main

TEXT = """## Squares grow [40 min]
Will the curve bend?
@figure Powers bend
@notes
A private remark.

## The mean [9 min]
@equation 1
@pause
@output np.mean(x**2) / 7
@notes
It is 1.07.

## A question [25 min, skip]
@check Which is larger
@notes
Wait.
"""


@pytest.fixture
def book(sample, tmp_path):
    write_book(tmp_path, [LECTURE])

    def with_slides(text):
        slides = [nbformat.v4.new_raw_cell(text, metadata={"tags": ["slides"]})] if text else []
        nbformat.write(
            nbformat.v4.new_notebook(cells=sample.cells + slides, metadata=sample.metadata),
            tmp_path / f"{LECTURE}.ipynb",
        )
        return Edition(tmp_path)

    return with_slides


def deck(edition):
    (entry,) = edition.entries.values()
    page.write(edition, entry, edition.root / "site")
    return BeautifulSoup((edition.root / "site" / entry.deck).read_bytes(), "html.parser").select("section")


def test_a_deck_reuses_the_lecture(book):
    edition = book(TEXT)
    assert list(rules.complaints(edition, house_style=True)) == []
    _, figure, mean, question = deck(edition)
    assert len(figure.select("img")) == 3
    assert r"\sum_i x_i / N" in mean.text
    assert mean.select_one(".fragment pre").text == "1.0714"
    assert question.select_one(".lk-answer.fragment").text == "The first."
    assert question.aside.text.strip().startswith("25 min, from minute")
    assert "Skip this" in question.aside.text


def test_a_display_needs_no_blank_line_before_it(book):
    _, slide = deck(book("## Squares\nThe square is\n$$x^2$$\nand it grows."))
    assert slide.select_one(".math").text.strip() == r"\[x^2\]"
    assert "$" not in slide.text


def test_a_lecture_without_slide_text_gets_a_deck_from_its_structure(book):
    slides = deck(book(""))
    shown = [slide.select_one(".lk-body") for slide in slides[1:]]
    assert sum(bool(body.select("figure")) for body in shown) == 2
    for words in ("able to square", "Definition (Mean", "Which is larger?", "Squares grow."):
        assert any(words in body.text for body in shown)
    assert not any("Cube, then add" in slide.text for slide in slides)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Powers bend", "Powers break", "“Squares grow”: `@figure Powers break` must match one part"),
        ("@figure Powers bend", "@figure r", "and matches 2"),
        ("@pause", "@wait", "@wait is not known"),
        ("It is 1.07", "It is 1.09", "quotes 1.09"),
        ("## The mean", "## The mean is 1.09", "quotes 1.09"),
        ("Will the curve bend?", "It bends.", "needs a question"),
        ("[9 min]", "[3 min]", "take 68 minutes, and 43"),
        ("@notes\nWait.", "", "needs a time"),
        ("## Squares grow [40 min]\n", "", "must open with a slide's title"),
    ],
)
def test_a_fault_in_slide_text_is_named(book, old, new, complaint):
    assert complaint in "\n".join(rules.complaints(book(TEXT.replace(old, new)), house_style=True))


@pytest.mark.parametrize(
    ("tex", "steps"),
    [
        (r"a = b = \sum_{i=1} c = P(y = 1) \tag{1}", 2),
        (r"a = b, \qquad c = d", 1),
        (r"\begin{aligned} a &= \begin{pmatrix} 1 \\ 2 \end{pmatrix} \\ &= c \end{aligned} \tag{2}", 1),
    ],
)
def test_a_derivation_is_cut_only_at_its_own_level(tex, steps):
    marked = in_steps(tex)
    assert f"lk-step-{steps}}}" in marked
    assert f"lk-step-{steps + 1}" not in marked
    assert marked.count("{") == marked.count("}")


def test_printing_without_a_browser_says_what_to_install(book, capsys, monkeypatch):
    root = book("").root
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert main(["build", str(root), "--slides-pdf"]) == 1
    assert "apt-get install chromium" in capsys.readouterr().err


@pytest.mark.browser
@pytest.mark.slow
def test_the_pdf_has_a_page_a_slide_and_neither_it_nor_the_site_has_the_notes(book, browser, program):
    root = book(TEXT).root
    assert main(["build", str(root), "--slides-pdf"]) == 0
    pdf = root / "_build/slides-pdf/01_sample/01_squares.pdf"
    text = subprocess.run([program("pdftotext"), pdf, "-"], capture_output=True, text=True, check=True).stdout
    assert text.count("\f") == 4
    assert "The first." in text
    assert "private remark" not in text
    for name in (f"{LECTURE}.html", f"_sources/{LECTURE}.ipynb", "_static/passages.js"):
        assert b"private remark" not in (root / "_build/html" / name).read_bytes()
