"""What a reader's copy of the real book holds."""

import ast
import builtins
import re

import nbformat
import pytest
from real_book import BOOK
from sample_book import ROOT

from lecturekit._authoring import downloads, markdown
from lecturekit._authoring.lecture import Lecture
from lecturekit._authoring.wheel import file_name
from lecturekit.cli import main


@pytest.fixture(scope="module")
def files():
    return downloads.reader_files(BOOK)


def names(source):
    """The names that a cell binds anywhere, and those that it reads."""
    bound, read = set(), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.alias):
            bound.add((node.asname or node.name).partition(".")[0])
        elif name := getattr(node, "name", None) or (isinstance(node, ast.arg) and node.arg):
            bound.add(name)
    return bound, read


@pytest.mark.parametrize("page", BOOK.entries)
def test_it_is_valid_and_needs_nothing_from_the_claims_and_solutions(files, page):
    nbformat.validate(nbformat.reads(files[page].decode(), 4))
    copy = Lecture.parse(files[page])
    assert not any(cell.is_claim or cell.is_solution or cell.is_deck for cell in copy.cells)
    bound, read = (
        set().union(*sets)
        for sets in zip(*(names(cell.source) for cell in copy.of_kind("code")), strict=True)
    )
    assert read - bound - {*dir(builtins), "display"} == set()


def test_every_link_leads_somewhere_in_the_copy(files):
    texts = {
        name: Lecture.parse(data).prose if name.endswith(".ipynb") else data.decode()
        for name, data in files.items()
    }
    links = [
        (link.target(name), link.anchor) for name, text in texts.items() for link in markdown.links(text)
    ]
    assert {target for target, _ in links} <= set(files)
    cited = {anchor for target, anchor in links if target == "book/bibliography.md" and anchor}
    assert len(cited) > 50
    assert [key for key in cited if f'id="{key}"' not in texts["book/bibliography.md"]] == []
    assert [
        (target, anchor)
        for target, anchor in links
        if target in BOOK.entries and anchor and anchor not in BOOK.entries[target].lecture.anchors
    ] == []


def test_a_second_copy_keeps_the_reader_s_changes(short_package, tmp_path, capsys):
    assert main(["notebooks", str(tmp_path)]) == 0
    changed = tmp_path / next(iter(BOOK.entries))
    changed.write_text("mine")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert changed.read_text() == "mine"
    assert capsys.readouterr().out.count("Kept your own") == 1


def test_the_guides_name_the_wheel_that_the_archive_holds():
    guides = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("book/guide/*.md"))
    assert set(re.findall(r"lecturekit-\S*?\.whl", guides)) == {file_name()}
