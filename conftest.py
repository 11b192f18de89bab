"""Settings that make every test, docstring example and notebook run alike on every machine."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from lecturekit._threads import ONE_THREAD

# Notebook kernels inherit this environment, which is the one that `lecturekit refresh` gives them.
os.environ.update(ONE_THREAD)
os.environ.pop("MPLBACKEND", None)


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval_sanitize.cfg")
    # A notebook's cells share a kernel, so they must go to one worker.
    if getattr(config.option, "dist", "no") == "load":
        config.option.dist = "loadscope"
    config.option.loadscopereorder = False

    # Kernels must neither run the user's IPython start-up files nor queue for one history file.
    profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    os.environ["IPYTHONDIR"] = profile.name
    config.add_cleanup(profile.cleanup)

    # Importing pyplot here also builds the font cache, which a notebook would otherwise announce.
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")


def pytest_collection_modifyitems(items):
    """One worker builds the site at once, and the others come to its tests when it is ready."""

    def turn(item):
        if item.path.parent.name == "site":
            return 0 if "TestLectures" in item.nodeid else 2
        return 3 if item.path.suffix == ".ipynb" else 1

    items.sort(key=turn)
    gc.freeze()  # or every full collection would go through all the modules and tests again


def pytest_runtest_call(item):
    """Fail a notebook cell that was never executed, which nbval would pass without comparing."""
    if item.path.suffix == ".ipynb" and item.cell.execution_count is None and item.cell.source.strip():
        item.runtest()  # later cells may need what this one defines
        item.raise_cell_error("This cell was never executed. Run `lecturekit refresh` on the notebook.")


@pytest.fixture(autouse=True)
def _close_figures():
    import matplotlib.pyplot as plt

    yield
    plt.close("all")


@pytest.fixture
def short_package(monkeypatch, tmp_path_factory):
    """A package whose own book is one lecture, for tests of how `init` and `notebooks` write it out."""
    from real_book import write_excerpt

    folder = write_excerpt(tmp_path_factory.mktemp("package"), "01_probability/01")
    monkeypatch.setattr("lecturekit._authoring.downloads.book_root", lambda: folder)


@pytest.fixture(scope="session")
def lacking():
    """End a test that this machine cannot run. It fails in CI, and is skipped elsewhere."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def program(lacking):
    """Find a program that a test needs, under the first of its names that is on PATH."""

    def find(*names):
        return next(filter(None, map(shutil.which, names)), None) or lacking(f"this test needs {names[0]}")

    return find


@pytest.fixture(scope="module")
def browser(program):
    executable = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # An outside request is still seen by the tests, but it goes nowhere.
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        # A test machine has no graphics card, and emulating one is slow.
        yield playwright.chromium.launch(executable_path=executable, args=[*offline, "--disable-gpu"])
