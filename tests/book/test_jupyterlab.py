"""A reader's download in plain JupyterLab, unpacked and started as the guide says."""

import json
import os
import re
import subprocess
import sys
import time
import zipfile

import nbformat
import pytest
from browsing import work_slider
from playwright.sync_api import expect
from sample_book import LECTURE, ROOT, edit, write_book

from lecturekit._authoring import downloads, wheel
from lecturekit._authoring.edition import Edition
from lecturekit.cli import main

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SECRETS = ("The first.", "There are four.", "Cube, then add.", "the cubes sum to", "np.mean(x) ** 2")


@pytest.fixture
def unpacked(sample, tmp_path):
    book, notebook = tmp_path / "book", tmp_path / "book" / f"{LECTURE}.ipynb"
    book.mkdir()
    write_book(book, [LECTURE])
    sample.cells.insert(4, nbformat.v4.new_code_cell('lk.plots.live("settle", caption="It settles.")'))
    nbformat.write(sample, notebook)
    assert main(["refresh", str(notebook)]) == 0
    # The reader changes a number, so that the lecture's claim no longer holds.
    changed = nbformat.read(notebook, 4)
    edit(changed, "x = np.arange(1, 5)", "x = np.full(4, 3)")
    nbformat.write(changed, notebook)
    (tmp_path / "notebooks.zip").write_bytes(wheel.zipped(downloads.reader_files(Edition(book))))
    zipfile.ZipFile(tmp_path / "notebooks.zip").extractall(tmp_path / "unpacked")
    return tmp_path / "unpacked"


@pytest.fixture
def lab(browser, unpacked, tmp_path):
    """A JupyterLab that shares no settings with the user's."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    environment = {**os.environ, **{name: str(tmp_path / name) for name in folders}}
    guide = (ROOT / "book/guide/reader.md").read_text(encoding="utf-8")
    command = [
        sys.executable,
        *re.search(r"(?m)^python (-m jupyterlab.*)", guide)[1].split(),
        *(
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            "--LabApp.extension_manager=readonly",
        ),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=None",
    ]
    with subprocess.Popen(command, cwd=unpacked, env=environment) as server:
        try:
            info = _wait_for(server, tmp_path / "JUPYTER_RUNTIME_DIR")
            # Tall, because JupyterLab draws only the cells in view.
            page = browser.new_page(viewport={"width": 1280, "height": 4000})
            page.goto(f"{info['url']}lab/tree/{LECTURE}.ipynb?token={info['token']}")
            yield page
            page.close()
        finally:
            server.terminate()


def _wait_for(server, runtime):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        if any(runtime.glob("jpserver-*-open.html")):  # written after the JSON file
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())
    pytest.fail("JupyterLab did not start")


def test_run_all_shows_no_answer_and_the_figures_and_citations_work(lab):
    notebook = lab.locator(".jp-Notebook")
    expect(notebook.get_by_text("See page 123.").last).to_be_visible(timeout=90_000)
    expect(lab.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=90_000)
    lab.get_by_role("menuitem", name="Run", exact=True).click()
    lab.get_by_text("Run All Cells", exact=True).click()
    expect(notebook.locator(".jp-OutputArea", has_text="1.2857")).to_be_visible(timeout=90_000)
    expect(notebook.get_by_text("Not attempted yet.")).to_be_visible(timeout=90_000)
    expect(notebook.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=90_000)
    for secret in (*SECRETS, "AssertionError"):
        expect(notebook.get_by_text(secret).locator("visible=true")).to_have_count(0)
    notebook.locator("summary", has_text="Solution").click()
    expect(notebook.locator("details code", has_text="the cubes sum to 100")).to_be_visible()
    work_slider(notebook.locator(".lk-figure:has(.lk-slider)"))
    notebook.get_by_role("button", name="Draw 10", exact=True).click()
    expect(notebook.locator(".lk-readout")).to_contain_text("days 15")
    notebook.get_by_role("link", name="Doe (1999)").click()
    expect(lab.locator(".jp-MarkdownViewer").get_by_text("On Bayes")).to_be_visible(timeout=30_000)
