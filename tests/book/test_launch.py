"""What a book gains when its repository is known: buttons, a way to report errors, and a workflow."""

import json
import re
import sys
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager
from real_book import BOOK
from sample_book import LECTURE, ROOT, write_book

from lecturekit._authoring import origin, standalone, wheel
from lecturekit._authoring.edition import Edition
from lecturekit.cli import main


@pytest.fixture(autouse=True)
def _not_on_github(monkeypatch):
    for name in ("GITHUB_REPOSITORY", "GITHUB_EVENT_PATH", "LECTUREKIT_SITE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def book(refreshed_sample, tmp_path):
    write_book(tmp_path, [LECTURE])
    nbformat.write(refreshed_sample, tmp_path / f"{LECTURE}.ipynb")
    return tmp_path


def set_address(folder, address):
    config = folder / "_config.yml"
    config.write_text(re.sub(r"(?m)^  url: .*", f'  url: "{address}"', config.read_text()))


def build(folder):
    assert main(["build", str(folder)]) == 0
    site = folder / "_build" / "html"
    page = BeautifulSoup((site / f"{LECTURE}.html").read_bytes(), "html.parser")
    links = {link["href"] for link in page.select("a[href^='http']")}
    return links, nbformat.read(site / "_sources" / f"{LECTURE}.ipynb", 4)


@pytest.mark.slow
@pytest.mark.parametrize("private", [False, True])
def test_without_a_public_repository_nothing_points_to_one(book, monkeypatch, private):
    if private:
        (book / "event.json").write_text(json.dumps({"repository": {"private": True}}))
        monkeypatch.setenv("GITHUB_REPOSITORY", "ada/book")
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(book / "event.json"))
    links, notebook = build(book)
    assert not [link for link in links if re.search("colab|binder|github", link)]
    assert any("pip" in cell.source for cell in notebook.cells) == private
    assert private or "After Doe (1999). [Skip](#The-mean)." in notebook.cells[0].source
    assert "To cite this book: The lecturekit authors" in (book / "_build/html/book/index.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("name", "pages", "site"),
    [
        ("Ada/book", "", "https://ada.github.io/book/"),
        ("Ada/Ada.github.io", "", "https://ada.github.io/"),
        ("Ada/book", "https://ml.example.org", "https://ml.example.org/"),
    ],
)
def test_github_actions_supplies_the_address(book, monkeypatch, name, pages, site):
    monkeypatch.setenv("GITHUB_REPOSITORY", name)
    monkeypatch.setenv("LECTUREKIT_SITE", pages)
    (entry,) = (edition := Edition(book)).entries.values()
    assert (
        f"({site}book/bibliography.html#doe1999)"
        in standalone.notebook(edition, entry.page, entry.lecture).prose
    )


@pytest.mark.slow
def test_an_address_gives_buttons_and_an_install_cell(book, monkeypatch):
    set_address(book, "https://github.com/ada/book.git")
    links, notebook = build(book)
    assert links >= {
        f"https://colab.research.google.com/github/ada/book/blob/gh-pages/_sources/{LECTURE}.ipynb",
        f"https://mybinder.org/v2/gh/ada/book/gh-pages?urlpath=lab/tree/_sources/{LECTURE}.ipynb",
    }
    (report,) = [link for link in links if link.startswith("https://github.com/ada/book/issues/new")]
    assert f"https://ada.github.io/book/{LECTURE}.html" in parse_qs(urlsplit(report).query)["body"][0]
    code, calls = TransformerManager().transform_cell(notebook.cells[1].source), []
    shell = SimpleNamespace(run_line_magic=lambda *call: calls.append(call))
    exec(code, {"get_ipython": lambda: shell})
    assert calls == []
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.delitem(sys.modules, "sklearn", raising=False)
    exec(code, {"get_ipython": lambda: shell})
    assert calls == [("pip", f"install --quiet https://ada.github.io/book/{wheel.file_name()}")]
    monkeypatch.setitem(sys.modules, "sklearn", SimpleNamespace())  # an old version, already imported
    with pytest.raises(SystemExit, match="Restart"):
        exec(code, {"get_ipython": lambda: shell})
    assert (book / "_build/html" / (book / "_build/html/requirements.txt").read_text().strip()).is_file()


def test_a_clone_s_notebooks_install_from_its_repository(book):
    set_address(book, "https://github.com/ada/book")
    (book / "pyproject.toml").touch()
    (book / "lecturekit").mkdir()
    (entry,) = (edition := Edition(book)).entries.values()
    install = standalone.notebook(edition, entry.page, entry.lecture).cells[1]
    assert "%pip install --quiet git+https://github.com/ada/book@main" in map(
        str.strip, install.source.split("\n")
    )


def test_both_workflows_deploy_what_the_build_writes(tmp_path, short_package):
    assert main(["init", str(tmp_path)]) == 0
    assert [path.name for path in tmp_path.glob(".lecturekit/*.whl")] == [wheel.file_name()]
    for root in (ROOT, tmp_path):
        job = yaml.safe_load((root / ".github/workflows/publish.yml").read_bytes())["jobs"]["publish"]
        actions = {step["uses"].partition("@")[0]: step for step in job["steps"] if "uses" in step}
        assert actions["actions/upload-pages-artifact"]["with"]["path"] == "_build/html"
        assert list(actions)[-1] == "actions/deploy-pages"
        assert job["permissions"]["pages"] == job["permissions"]["id-token"] == "write"


def test_the_citation_and_the_credit_name_this_book():
    cited = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["preferred-citation"]
    assert (cited["title"], cited["authors"], cited["year"]) == (
        origin.TITLE,
        [{"name": origin.AUTHOR}],
        origin.YEAR,
    )
    assert origin.credit(BOOK) == ""
