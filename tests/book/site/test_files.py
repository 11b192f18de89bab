"""The files of the built book."""

from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from real_book import BOOK, PAGES
from sample_book import ROOT, everything_in

from lecturekit._authoring.lecture import Lecture

pytestmark = pytest.mark.slow


def test_the_reference_has_linked_tables_and_return_values(site):
    page = BeautifulSoup((site / "book/api/evaluation.html").read_bytes(), "html.parser")
    assert page.select_one("table.autosummary a[href$='#lecturekit.evaluation.roc']")
    functions = page.select("dl.py.function")
    assert len(functions) > 20
    (roc,) = (entry for entry in functions if entry.dt["id"] == "lecturekit.evaluation.roc")
    assert "Returns" in [dt.text.strip(":") for dt in roc.select("dt")]
    assert "A float." not in page.text


def test_every_lecture_can_be_downloaded_and_nothing_unlisted_can(site):
    published = everything_in(site)
    (wheel,) = [name for name in published if name.endswith(".whl")]
    for page in BOOK.entries:
        assert published[f"{wheel}/lecturekit/_book/{page}"] == (ROOT / page).read_bytes()
        for copy in (published[f"notebooks.zip/{page}"], published[f"_sources/{page}"]):
            assert not any(cell.is_claim or cell.is_solution for cell in Lecture.parse(copy).cells)
    assert [name for name in published if "my_exam" in name] == []
    assert [
        name for name, data in published.items() if name.endswith(".ipynb") and b"BEGIN SOLUTION" in data
    ] == []


def test_no_link_within_the_site_is_dead(site):
    @cache
    def read(path):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        links = {tag.get("href") or tag.get("src") for tag in page.select("[href], [src]")}
        return links - {None}, {"", *(tag["id"] for tag in page.select("[id]"))}

    dead = []
    for name in PAGES:
        path = (site / f"{name}.html").resolve()
        for link in read(path)[0]:
            url = urlsplit(link)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if not url.scheme and not (
                target.is_file() and (not url.fragment or unquote(url.fragment) in read(target)[1])
            ):
                dead.append(f"{name}: {link}")
    assert dead == []
