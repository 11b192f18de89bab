"""A small lecture that keeps every rule, and a book around it, for tests to break."""

import io
import shutil
import zipfile
from pathlib import Path

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).resolve().parents[2]
LECTURE = "notebooks/01_sample/01_squares"

_CELLS = [
    (
        "markdown",
        "# 1.1 Squares\n\nAfter [Doe (1999)](../../book/bibliography.md#doe1999). [Skip](#The-mean).",
    ),
    ("markdown", "**Goals.** After this lecture you should be able to square.", "goals"),
    ("code", "import numpy as np\n\nimport lecturekit as lk\n\nlk.plots.use_style()", "setup"),
    ("code", "x = np.arange(1, 5)"),
    ("markdown", "## The mean"),
    (
        "markdown",
        "**Definition (Mean of $x$).** It is\n\n$$\nm = \\sum_i x_i / N. \\tag{1}\n$$",
        "definition",
    ),
    ("code", 'print(f"{np.mean(x**2) / 7:.4f}")'),
    ("markdown", "A seventh of the mean square is 1.07."),
    ("code", "assert np.mean(x**2) > np.mean(x) ** 2", "claim"),
    (
        "code",
        "ax = lk.plots.axes(xlim=(0, 5), ylim=(0, 20))\nax.plot(x, [1, 4, 9, 16])\n"
        'lk.plots.show(ax, caption="Squares *grow* & <grow>.", alt="A rising curve.")',
    ),
    (
        "code",
        "def draw(power):\n    ax = lk.plots.axes()\n    ax.plot(x, x**power)\n    return ax\n\n\n"
        'lk.plots.slider(draw, [1, 2, 3], label="power", caption="Powers bend.", alt="A curve.")',
        "hide-input",
    ),
    (
        "markdown",
        "**Quick check.** Which is larger?\n\n<details><summary>Answer</summary>\n\nThe first.\n\n</details>",
        "quick-check",
    ),
    ("markdown", "## In NumPy\n\nIt is there.\n\n## Second reading: Roots\n\nRoots undo squares."),
    ("markdown", "$$\nr = \\sqrt{x} \\tag{2}\n$$"),
    ("code", "roots = np.sqrt(x)"),
    ("markdown", "## Summary\n\nSquares grow.\n\n## Exercises"),
    (
        "markdown",
        "**Exercise 1 (Cubes).** *Core, code.* Sum the cubes.\n\n"
        "<details><summary>Hint</summary>\n\nThere are four.\n\n</details>",
        "exercise",
    ),
    ("code", "total = ...  # your answer\nlk.exercises.check(total, x.sum() ** 2)", "starter"),
    ("markdown", "<details><summary>Solution</summary>\n\nCube, then add.\n\n</details>", "solution"),
    (
        "code",
        'print("the cubes sum to", np.sum(x**3))\nlk.exercises.check(np.sum(x**3), x.sum() ** 2)',
        "solution",
    ),
    ("markdown", "## Further reading\n\nSee page 123."),
]


def new_lecture():
    make = {"markdown": new_markdown_cell, "code": new_code_cell}
    return new_notebook(cells=[make[kind](source, metadata={"tags": tags}) for kind, source, *tags in _CELLS])


def cell_with(notebook, text):
    (cell,) = [cell for cell in notebook.cells if text in cell.source]
    return cell


def edit(notebook, old, new):
    cell = cell_with(notebook, old)
    cell.source = cell.source.replace(old, new)


def write_book(folder, pages):
    """Lay out a book with the real configuration, whose table of contents lists `pages`."""
    shutil.copytree(ROOT / "book/_static", folder / "book/_static")
    for name in ("_config.yml", "book/bibliography.md"):
        shutil.copy(ROOT / name, folder / name)
    (folder / LECTURE).parent.mkdir(parents=True)
    (folder / "book/index.md").write_text("# A sample\n")
    (folder / "book/references").mkdir()
    (folder / "book/references/sample.bib").write_text(
        "@book{doe1999,\n author = {Doe, J.}, title = {On Bayes}, publisher = {Sample}, year = 1999}\n"
    )
    chapters = "".join(f"  - file: {page}\n" for page in [*pages, "book/bibliography"])
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: book/index\nchapters:\n{chapters}")


def everything_in(site):
    """Every file by its path, looking inside archives however deep they lie."""

    def contents(name, data):
        yield name, data
        if name.endswith((".zip", ".whl")):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for inner in archive.namelist():
                    yield from contents(f"{name}/{inner}", archive.read(inner))

    files = (path for path in site.rglob("*") if path.is_file())
    return dict(
        found for path in files for found in contents(path.relative_to(site).as_posix(), path.read_bytes())
    )
