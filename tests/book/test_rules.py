"""Each lecture rule can fail, and the check on quoted numbers reads numbers as a person does."""

import nbformat
import pytest
from sample_book import LECTURE, cell_with, edit, write_book

from lecturekit._authoring import rules
from lecturekit._authoring.edition import Edition
from lecturekit._authoring.lecture import Cell
from lecturekit._authoring.rules.numbers import unsupported_numbers
from lecturekit.cli import main


@pytest.fixture
def complaints(tmp_path):
    write_book(tmp_path, [LECTURE])

    def check(notebook):
        nbformat.write(notebook, tmp_path / f"{LECTURE}.ipynb")
        return "\n".join(rules.complaints(Edition(tmp_path), house_style=True))

    return check


def test_check_names_the_file_and_the_cell(sample, complaints, tmp_path, capsys):
    edit(sample, "is 1.07", "is 1.08")
    complaints(sample)
    assert main(["check", str(tmp_path)]) == 0
    assert main(["check", str(tmp_path), "--house-style"]) == 1
    assert f"{LECTURE}.ipynb: cell 8 (A seventh" in capsys.readouterr().err


def test_a_short_lecture_fails_only_the_house_style(complaints, tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("# My notes\n\nAs chapter 3 showed."),
        nbformat.v4.new_markdown_cell("**Exercise 1.** Think.", metadata={"tags": ["exercise"]}),
    ]
    assert "last sections" in complaints(nbformat.v4.new_notebook(cells=cells))
    assert main(["check", str(tmp_path)]) == 0
    assert main(["check", str(tmp_path), "--house-style"]) == 1


@pytest.mark.parametrize("command", ["check", "build"])
@pytest.mark.parametrize(
    "content", ["<<<<<<< HEAD", "{}", '{"nbformat": 4, "cells": [{}]}', '{"nbformat": 4, "cells": []}']
)
def test_a_broken_notebook_is_named_in_one_line(tmp_path, capsys, command, content):
    write_book(tmp_path, [LECTURE])
    (tmp_path / f"{LECTURE}.ipynb").write_text(content)
    assert main([command, str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{LECTURE}.ipynb" in line


def test_a_page_s_link_to_a_lost_heading_is_named(sample, complaints, tmp_path):
    (tmp_path / "book/index.md").write_text(
        f"# A\n\n[Old](../{LECTURE}.ipynb#Gone) [New](../{LECTURE}.ipynb#Summary)"
    )
    assert complaints(sample) == f"book/index.md: “Old” links to #Gone, which {LECTURE}.ipynb does not have."


def test_the_sample_keeps_every_rule(sample, complaints):
    assert complaints(sample) == ""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("# 1.1 Squares", "# 1.2 Squares", "'# 1.1 Title'"),
        ("## In NumPy", "## Elsewhere", "In scikit-learn"),
        ("*Core, code.*", "", "level and kind"),
        ("It is there.", "See the next lecture.", "says 'next lecture'"),
        ("It is there.", "See chapter 3.", "says 'chapter 3'"),
        ("# 1.1 Squares", "# 1.1 Squares\n\n" + "Words. " * 90, "before the first picture"),
        ("Squares grow.", "Use (2).", "uses (2) from a second reading"),
        ("total = ...", "total = ... if roots.any() else 0", "uses roots from a second reading"),
        ("It is there.", "See [roots](#Second-reading:-Roots).", "its paragraph must say so"),
        ("## Summary", "## Recap", "last sections"),
        (r"\tag{1}", r"\tag{2}", "Equations must be numbered"),
        ("Exercise 1", "Exercise 3", "Exercises must be numbered"),
        ("Squares grow.", "{ref}`there`", "MyST"),
        ("It is\n\n", "It is\n", "blank line"),
        ("**Definition", "Definition", "bold title"),
        ("assert np", "np", "must assert"),
        ("x = np.arange", "# NBVAL_SKIP\nx = np.arange", "steers nbval"),
        ("<details><summary>Answer</summary>", "", "must end with <details>"),
        ("<details><summary>Solution</summary>", "", "must be wrapped"),
        ("#doe1999", "#roe1999", "cites roe1999"),
        ("#The-mean", "#the-mean", "links to #the-mean"),
        ("(#The-mean)", "(02_cubes.ipynb)", "does not exist"),
        ("A rising curve.", "A curve that rises to 16.5.", "quotes 16.5"),
    ],
)
def test_a_fault_in_the_text_is_named(sample, complaints, old, new, complaint):
    edit(sample, old, new)
    assert complaint in complaints(sample)


@pytest.mark.parametrize(
    ("text", "change", "complaint"),
    [
        ("/ 7", {"execution_count": 9}, "out of order"),
        ("/ 7", {"outputs": [nbformat.v4.new_output("stream", name="stderr", text="!")]}, "a warning"),
        ("/ 7", {"outputs": [nbformat.v4.new_output("display_data", {"image/png": ""})]}, "no caption"),
        ("/ 7", {"metadata": {"tags": ["nbval-skip"]}}, "cannot take: nbval-skip"),
        ("/ 7", {"metadata": {"tags": ["nbval-ignore-output"]}}, "a claim cell must follow"),
        ("the cubes sum", {"metadata": {"tags": ["solution"]}}, "not collapsed"),
        ("Cube, then", {"metadata": {}}, "no solution after it"),
        ("your answer", {"outputs": []}, "needs a starter"),
        ("the cubes sum", {"outputs": []}, "passes the starter's check"),
        ("**Goals", {"metadata": {}}, "tagged goals"),
        ("use_style", {"metadata": {}}, "tagged setup"),
        ("Sum the cubes", {"metadata": {}}, "no exercise before it"),
    ],
)
def test_a_fault_in_a_cell_is_named(sample, complaints, text, change, complaint):
    cell_with(sample, text).update(change)
    assert complaint in complaints(sample)


def test_a_second_reading_may_be_used_by_whatever_says_so(sample, complaints):
    edit(sample, "Squares grow.", "The [second reading](#Second-reading:-Roots) has (2).")
    assert complaints(sample) == ""


@pytest.mark.parametrize(("time", "faults"), [("[3 min]", 1), ("[3 min, skip]", 0)])
def test_the_short_class_leaves_out_second_readings(sample, complaints, time, faults):
    sample.cells.append(
        nbformat.v4.new_raw_cell(f"## Roots {time}\n@equation 2", metadata={"tags": ["slides"]})
    )
    assert complaints(sample).count("mark it `skip`") == faults


def unsupported(prose, printed="", code="", tags=()):
    outputs = [{"output_type": "stream", "text": printed}]
    cells = [Cell(1, "code", code, {"tags": tags}, outputs, 1), Cell(2, "markdown", prose, {}, [], None)]
    return [number for _, number in unsupported_numbers(cells)]


@pytest.mark.parametrize(
    ("prose", "right", "wrong"),
    [
        ("It is 0.21.", "0.2149", "0.2151"),
        ("It is 0.210.", "0.2101", "0.212"),
        ("It is 21.5%.", "0.2149", "0.2249"),
        (r"It is $5\%$.", "5.2%", "6%"),
        ("It is 1.3 percentage points.", "0.0129", "0.129"),
        ("It is 0.43.", "42.6%", "42.6"),
        ("All 1,461 days.", "n=1461", "1462"),
        ("All $1{,}461$ days.", "1,461", "1 461"),
        (r"So $x \approx0.5$.", "[0.5]", "[0.6]"),
        ("It is $-0.5$.", "-0.5", "0.5"),
        (r"It is $2.5 \times 10^{-5}$.", "2.51e-05", "2.51e-04"),
        ("From 3 to 20.", "20", "21"),
    ],
)
def test_a_quoted_number_must_match_to_the_digits_quoted(prose, right, wrong):
    assert unsupported(prose, right) == []
    assert len(unsupported(prose, wrong)) == 1


@pytest.mark.parametrize(
    "prose",
    [
        "In 1763, 19 people.",
        "See lectures 2.1 and 2.2, or [2.3](03_name.ipynb).",
        "Lecture 10.2 and lectures 9.1 to 10.3.",
        "## The 95% interval",
        "Call `f(0.25)`.",
        r"$L_{21} = \tfrac34 \tag{21}$",
        "Of 40,000, 0.3 or 5%. <!-- given: 0.3, 40,000, 5% -->",
        "## Further reading\n\nSection 2.4.",
    ],
)
def test_what_is_not_a_result_is_exempt(prose):
    assert unsupported(prose) == []


def test_only_code_that_the_reader_sees_vouches_for_a_number():
    assert unsupported("It is 0.25.", code="p = 0.25") == []
    assert unsupported("It is 0.25.", code="assert p == 0.25", tags=["claim"]) == ["0.25"]
    assert unsupported("It is 0.25.", code="ax.axvline(0.25)", tags=["hide-input"]) == ["0.25"]
    assert unsupported("It is 0.25.", code="# 0.25") == ["0.25"]
