"""`lecturekit refresh --lists`, on references that an author has added."""

import pytest

from lecturekit.cli import main

ENTRY = "@book{lee2020,\n  author = {Lée, Ann}, title = {Risk}, publisher = {Press}, year = {2020}\n}\n"


@pytest.fixture
def references(tmp_path, monkeypatch):
    (tmp_path / "book/references").mkdir(parents=True)
    (tmp_path / "_config.yml").write_text("title: Mine")
    (tmp_path / "_toc.yml").write_text("root: book/bibliography")
    page = "# Works\n\nSee [Lee](#lee2020).\n\n<!-- begin references -->\n<!-- end -->\n"
    (tmp_path / "book/bibliography.md").write_text(page)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "book/references/mine.bib"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_cited_work_is_listed(references, encoding):
    references.write_text(ENTRY, encoding)
    assert main(["refresh", "--lists"]) == 0
    assert "Lée, Ann" in (references.parents[1] / "bibliography.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ENTRY.encode("cp1252"), "mine.bib is not UTF-8"),
        (ENTRY.replace("@book", "@article").encode(), "missing journal in lee2020"),
        (2 * ENTRY.encode(), "entry: lee2020"),
        (ENTRY.replace("{Risk},", "{Risk}").encode(), "syntax error"),
    ],
)
def test_a_faulty_entry_is_explained(references, capsys, content, cause):
    references.write_bytes(content)
    assert main(["refresh", "--lists"]) == 1
    assert cause in capsys.readouterr().err
