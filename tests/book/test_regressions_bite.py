"""Break a small lecture in each way that matters, and see the project's own test set-up fail."""

import copy
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest
from sample_book import ROOT, cell_with, edit, write_book

pytestmark = pytest.mark.slow

HARNESS = [
    "pyproject.toml",
    "conftest.py",
    "tests/nbval_sanitize.cfg",
    "tests/book/real_book.py",
    "tests/book/sample_book.py",
    "tests/book/test_lectures.py",
]
EDITS = {
    "number": ("/ 7:.4f", "/ 7.001:.4f"),
    "figure": ("9, 16]", "9.1, 16]"),
    "blank": ("ax.plot(x, [1, 4, 9, 16])", "ax.plot([], [])"),
    "prose": ("is 1.07", "is 1.08"),
    "claim": ("> np.mean(x)", "< np.mean(x)"),
}
CASES = ["control", *EDITS, "unexecuted", "unlisted"]


@pytest.fixture(scope="module")
def failures(refreshed_sample, tmp_path_factory):
    """Run pytest once on a book with one lecture per case. Return each case's failure messages."""
    book = tmp_path_factory.mktemp("broken")
    pages = {case: f"notebooks/01_sample/01_{case}" for case in CASES}
    write_book(book, [page for case, page in pages.items() if case != "unlisted"])
    (book / "tests/book").mkdir(parents=True)
    for name in HARNESS:
        shutil.copy(ROOT / name, book / name)
    for case, page in pages.items():
        notebook = copy.deepcopy(refreshed_sample)
        edit(notebook, "# 1.1", f"# 1.{CASES.index(case) + 1}")
        if case in EDITS:
            edit(notebook, *EDITS[case])
        if case == "unexecuted":
            cell_with(notebook, "/ 7").update(execution_count=None, outputs=[])
        if case == "control":
            # Other fonts give other pixels, and that alone must not fail.
            data = cell_with(notebook, "plots.show").outputs[0].data
            data["text/html"] = data["text/html"].replace("base64,", "base64,AAAA")
        nbformat.write(notebook, book / f"{page}.ipynb")

    # These two have the control's code, so running them again would only cost time.
    same_code = [f"--ignore={pages[case]}.ipynb" for case in ("prose", "unlisted")]
    command = [sys.executable, "-m", "pytest", "--color=no", "--junitxml=report.xml", *same_code]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    run = subprocess.run(command, cwd=book, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == pytest.ExitCode.TESTS_FAILED, run.stdout + run.stderr

    tests = list(ElementTree.parse(book / "report.xml").iter("testcase"))
    found = {}
    for case in CASES:
        label = "every_lecture_is_listed" if case == "unlisted" else f"01_{case}"
        own = [test for test in tests if label in test.get("classname") + test.get("name")]
        assert own, f"nothing was collected for {case}"
        found[case] = [
            f"{test.get('name')}: {result.text}"
            for test in own
            for result in test
            if result.tag in ("failure", "error", "skipped")
        ]
    return found


def test_the_unbroken_lecture_passes(failures):
    assert failures["control"] == []


@pytest.mark.parametrize(
    ("case", "evidence"),
    [
        ("number", ["Cell outputs differ", "1.0714", "1.0713"]),
        ("figure", ["Cell outputs differ", "digest"]),
        ("blank", ["The figure is blank"]),
        ("prose", ["cell 8", "quotes 1.08"]),
        ("claim", ["AssertionError"]),
        ("unlisted", ["_toc.yml does not list notebooks/01_sample/01_unlisted"]),
    ],
)
def test_one_break_gives_one_failure_that_names_it(failures, case, evidence):
    (message,) = failures[case]
    for words in evidence:
        assert words in message


def test_an_unexecuted_cell_fails_under_nbval_and_under_the_rules(failures):
    failed = [message.partition(":")[0] for message in failures["unexecuted"] if "never executed" in message]
    assert sorted(failed) == ["Cell 2", "test_lecture[01_sample/01_unexecuted-executed]"]
