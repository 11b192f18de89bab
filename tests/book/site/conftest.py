"""The whole book, built and served."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import LAPTOP
from filelock import FileLock
from sample_book import ROOT

from lecturekit.cli import main


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def build_a_copy(book):
    """A copy leaves the author's own _build alone. Masters lie about in it, and must not be published."""
    for name in ("book", "notebooks"):
        shutil.copytree(ROOT / name, book / name)
    for file in ROOT.iterdir():
        if file.is_file():
            shutil.copy(file, book)
    for folder in ("notebooks", "notebooks/01_probability", "book", "book/handouts"):
        shutil.copy(ROOT / "notebooks/assignments/01_probability.ipynb", book / folder / "my_exam.ipynb")
    assert main(["build", str(book)]) == 0


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """Built once, by the first worker that needs it."""
    own = tmp_path_factory.getbasetemp()
    book = (own if worker_id == "master" else own.parent) / "whole-book"
    with FileLock(book.with_suffix(".lock")):
        if not book.exists():
            build_a_copy(book)
            book.with_suffix(".built").touch()
    assert book.with_suffix(".built").exists(), "The build failed in another worker."
    return book / "_build" / "html"


@pytest.fixture(scope="module")
def address(site):
    """The site's address under a sub-path, as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
