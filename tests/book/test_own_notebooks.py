"""A notebook as a lecturer has it, on the page, in its deck, in print and in the download."""

import base64
import io
import re
import subprocess
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from sample_book import everything_in, write_book

from lecturekit._authoring.dialect import portable
from lecturekit._authoring.rendering import to_html
from lecturekit.cli import main

MINE = "notebooks/mine/week one"


def png(colour):
    Image.new("RGB", (400, 120), colour).save(data := io.BytesIO(), format="png")
    return data.getvalue()


def encoded(colour):
    return base64.b64encode(png(colour)).decode()


def write_mine(folder):
    write_book(folder, [MINE])
    here = folder / "notebooks/mine"
    (here / "pics").mkdir(parents=True)
    for name, data in {"my figure.png": png("red"), "pics/a.png": png("blue"), "mine.csv": b"x\n1\n"}.items():
        (here / name).write_bytes(data)
    (here / "marks.csv").write_text("private")
    warning = new_output("stream", name="stderr", text="\x1b[33mConvergenceWarning\x1b[0m: stopped early\n")
    widget = new_output("display_data", {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}})
    cells = [
        new_markdown_cell('<a id="top"></a>'),
        new_markdown_cell(
            "# My week\n\n---\n\nA miss costs $5,000 and an alarm $200, so $x_1 = 25$. See page 123."
        ),
        new_markdown_cell("$\\newcommand{\\R}{\\mathbb{R}}$\n\n### Pictures\n\n![](my%20figure.png)\n\n---"),
        new_markdown_cell(
            "![image.png](attachment:image.png)", attachments={"image.png": {"image/png": encoded("green")}}
        ),
        new_markdown_cell('<center>\n<img src="pics/a.png" width="300">\n</center>'),
        new_markdown_cell(
            "## Sums\nOn $\\R$, as [the list](../../book/bibliography.md) says,\n"
            "\\begin{align}a&=b\\\\c&=d\\end{align}\nand so on. [Up](#top)"
        ),
        new_code_cell(
            'DATA_FILES = ["mine.csv"]\nopen("mine.csv")', execution_count=1, outputs=[warning, widget]
        ),
        new_code_cell(
            "draw()", execution_count=2, outputs=[new_output("display_data", {"image/png": encoded("gold")})]
        ),
        new_markdown_cell(
            "The key is 42. $$k = 42 \\tag{1}$$ [Marks](marks.csv)", metadata={"tags": ["remove-cell"]}
        ),
    ]
    nbformat.write(new_notebook(cells=cells), folder / f"{MINE}.ipynb")
    config = folder / "_config.yml"
    config.write_text(re.sub(r"(?m)^title: .*", "title: Learning at Leeds", config.read_text()))
    (folder / "book/_static/exam-key.pdf").write_text("private")
    return folder


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = write_mine(tmp_path_factory.mktemp("mine"))
    assert main(["build", str(folder)]) == 0
    return folder


def colours(page, path):
    """The colour of each picture that a page really shows."""
    found = []
    for source in (image["src"] for image in page.select("img")):
        embedded = source.partition("base64,")[2]
        data = (
            base64.b64decode(embedded)
            if embedded
            else (path.parent / source.replace("%20", " ")).read_bytes()
        )
        found.append(Image.open(io.BytesIO(data)).getpixel((0, 0)))
    return found


RED, GREEN, BLUE, GOLD = (255, 0, 0), (0, 128, 0), (0, 0, 255), (255, 215, 0)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "part"), [(MINE, "article"), ("slides/mine/week one", ".slides")])
def test_the_page_and_the_deck_show_its_pictures_prices_and_formulas(book, name, part):
    path = book / f"_build/html/{name}.html"
    page = BeautifulSoup(path.read_bytes(), "html.parser").select_one(part)
    assert colours(page, path) == [RED, GREEN, BLUE, GOLD]
    assert "costs $5,000 and an alarm $200, so" in page.text
    assert any(r"a&=b\\c&=d" in formula.text for formula in page.select("div.math"))
    assert "Adapted, with changes, from" in path.read_text(encoding="utf-8")
    if part == "article":
        assert "ConvergenceWarning: stopped early" in page.text
        assert "300px" in page.select("img")[2]["style"]


@pytest.mark.slow
def test_nothing_removed_or_unnamed_is_published(book):
    published = everything_in(book / "_build/html")
    assert [name for name, data in published.items() if b"k = 42" in data or b"key is 42" in data] == []
    assert [name for name in published if re.search(r"marks\.csv|exam-key", name)] == []
    assert "notebooks.zip/notebooks/mine/mine.csv" in published
    assert "notebooks.zip/notebooks/mine/pics/a.png" in published


@pytest.mark.slow
def test_the_single_download_has_its_data_and_pictures_and_no_dead_link(book):
    page = BeautifulSoup((book / f"_build/html/{MINE}.html").read_bytes(), "html.parser")
    assert page.select_one(".lk-formats [download]")["href"] == "../../_sources/notebooks/mine/week%20one.zip"
    with zipfile.ZipFile(book / f"_build/html/_sources/{MINE}.zip") as archive:
        assert archive.namelist() == ["week one.ipynb", "mine.csv"]
        notebook = nbformat.reads(archive.read("week one.ipynb").decode(), 4)
    nbformat.validate(notebook)
    shown = BeautifulSoup(to_html("\n\n".join(cell.source for cell in notebook.cells)), "html.parser")
    assert colours(shown, None) == [RED, GREEN, BLUE]
    assert [link["href"] for link in shown.select("a[href]")] == [
        "#top",
        "https://creativecommons.org/licenses/by/4.0/",
    ]


@pytest.mark.slow
def test_it_prints(book, program):
    program("xelatex")
    assert main(["build", str(book), "--pdf"]) == 0
    pdf = book / "_build/latex/book.pdf"
    text = " ".join(subprocess.check_output([program("pdftotext"), pdf, "-"], text=True).split())
    assert "costs $5,000 and an alarm $200" in text
    assert "Adapted, with changes" in text
    assert "key is 42" not in text
    assert not re.search(r"\(\d(\.\d)?\)", text), "the lines of align have no numbers"
    assert (
        len(
            re.findall(
                r"image +400 +120", subprocess.check_output([program("pdfimages"), "-list", pdf], text=True)
            )
        )
        == 4
    )


@pytest.mark.slow
def test_a_preview_has_the_page_and_deck_of_one_lecture(book, capsys):
    assert main(["preview", str(book / f"{MINE}.ipynb")]) == 0
    preview = book / "_build/preview"
    assert (preview / "slides/mine/week one.html").as_uri() in capsys.readouterr().out
    page, built = (
        BeautifulSoup((book / f"_build/{n}/{MINE}.html").read_bytes(), "html.parser")
        for n in ("preview", "html")
    )
    assert page.article.text == built.article.text
    link = page.article.find("a", string="the list")["href"].rstrip("#")
    assert (preview / "notebooks/mine" / link).resolve() == book / "_build/html/book/bibliography.html"
    assert not (preview / "book").exists()


def test_check_asks_only_that_the_data_be_declared(tmp_path, capsys):
    path = write_mine(tmp_path) / f"{MINE}.ipynb"
    assert main(["check", str(tmp_path)]) == 0
    path.write_text(path.read_text().replace(r"DATA_FILES = [\"mine.csv\"]", r"DATA_FILES = [\"typo.csv\"]"))
    assert main(["check", str(tmp_path)]) == 1
    said = capsys.readouterr().err
    assert 'Declare it: DATA_FILES = ["mine.csv"]' in said
    assert "typo.csv, which is no data file" in said


@pytest.mark.slow
def test_a_fault_is_placed_by_its_cell(tmp_path, capsys):
    (write_mine(tmp_path) / "notebooks/mine/pics/a.png").unlink()
    assert main(["preview", str(tmp_path / f"{MINE}.ipynb")]) == 1
    said = capsys.readouterr().err
    assert f"{MINE}.ipynb, cell 5 (<center>" in said
    assert "\x1b" not in said


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("costs $5,000 and an alarm $200.", []),
        ("from $5-$10, or US$3 ($4 abroad)", []),
        ("5$ here and 10$ there", []),
        ("It costs $5 when $x$ is $2x$.", ["x", "2x"]),
        ("| $5 | $6 |\n|---|---|\n| $1$ | $2 + x$ |", ["1", "2 + x"]),
        (r"$2 \text{ or so} $, $ y $ and $0.5$", [r"2 \text{ or so}", "y", "0.5"]),
        ("| $5 | $$x$$ |\n|---|---|", [r"\displaystyle x"]),
        ("$$\na\n\nb\n$$", ["a\nb"]),
        ("`$5` and \\$6 and $$7$$", ["7"]),
        (
            "so\n\\begin{equation}\na\n\n+ b\n\\end{equation}\nand",
            ["\\begin{equation}\na\n+ b\n\\end{equation}"],
        ),
        ("$\\begin{pmatrix}1\\end{pmatrix}$", [r"\begin{pmatrix}1\end{pmatrix}"]),
        (r"\\(a\\) and \\[b\\]", ["a", "b"]),
    ],
)
def test_only_mathematics_is_typeset(text, formulas):
    shown = BeautifulSoup(to_html(portable(text)), "html.parser")
    assert [formula.text.strip()[2:-2].strip() for formula in shown.select(".math")] == formulas
    assert portable(portable(text)) == portable(text)


def test_a_display_stays_in_its_item_of_a_list():
    shown = BeautifulSoup(to_html(portable("1. First $$a$$ and on.\n2. Second\n$$b$$")), "html.parser")
    first, _ = shown.select("ol > li")
    assert first.text.split() == ["First", r"\[a\]", "and", "on."]
