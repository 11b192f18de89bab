import errno
import shutil
import subprocess
from pathlib import Path

import pytest
from sample_book import ROOT, write_book

from lecturekit._authoring import published
from lecturekit._authoring.edition import Edition
from lecturekit.cli import main


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    assert main(["init", str(folder)]) == 0
    return folder


def test_init_writes_every_lecture_and_no_master(whole):
    written = {path.relative_to(whole) for path in (whole / "notebooks").rglob("*.ipynb")}
    assert written == {
        path.relative_to(ROOT)
        for path in ROOT.glob("notebooks/*/*.ipynb")
        if path.parent.name != "assignments"
    }
    assert (whole / "_toc.yml").read_bytes() == (ROOT / "_toc.yml").read_bytes()


def test_init_keeps_the_users_work_and_says_so(short_package, tmp_path, capsys):
    (tmp_path / "_config.yml").write_text("title: Mine")
    assert main(["init", str(tmp_path)]) == 0
    assert (tmp_path / "_config.yml").read_text() == "title: Mine"
    assert capsys.readouterr().out.count("Kept your own") == 1


def test_init_into_a_file_is_explained(short_package, tmp_path, capsys):
    (tmp_path / "taken").write_text("x")
    assert main(["init", str(tmp_path / "taken")]) == 1
    assert "cannot write" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["init", "notebooks"])
def test_a_full_disk_leaves_no_half_of_a_file(short_package, tmp_path, capsys, monkeypatch, command):
    write, room = Path.write_bytes, [200_000]

    def until_full(path, data):
        write(path, data[: room[0]])
        room[0] -= len(data)
        if room[0] < 0:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_full)
        assert main([command, str(tmp_path)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert main([command, str(tmp_path)]) == 0
    assert "Kept your own" not in capsys.readouterr().out
    assert list(tmp_path.rglob("*.part")) == []


@pytest.mark.parametrize("place", ["edition", "clone"])
def test_git_ignores_what_is_private_and_nothing_of_the_book(whole, tmp_path, program, place):
    shutil.copy((ROOT if place == "clone" else whole) / ".gitignore", tmp_path)
    book = [path.relative_to(whole).as_posix() for path in whole.rglob("*") if path.is_file()]
    private = [
        *("questions/mine.py", "midterm-A.pdf", "book/_static/midterm-key.pdf", "notebooks/week3.xml"),
        *("autograder.zip", "roster.csv", "marking.html", "ml-2027/course.db", "masters/hw.ipynb"),
        *("book/week1-solutions.pdf", "_build/html/index.html"),
    ]
    git = [program("git"), "-C", tmp_path]
    subprocess.run([*git, "init", "-q"], check=True)
    ignored = subprocess.check_output([*git, "check-ignore", "--", *book, *private], text=True)
    assert ignored.splitlines() == private


def test_only_what_is_named_leaves_the_static_folder(tmp_path):
    write_book(tmp_path, [])
    for name in ("exam-key.pdf", "syllabus.pdf", "paper.png"):
        (tmp_path / "book/_static" / name).write_bytes(b"x")
    (tmp_path / "book/_static/mine.css").write_text("body { background: url(paper.png) }")
    (tmp_path / "book/index.md").write_text('# Mine\n\n<a href="../_static/syllabus.pdf">Syllabus</a>')
    assert {Path(name).name for name in published.source_files(Edition(tmp_path)) if "_static" in name} == {
        *("syllabus.pdf", "mine.css", "paper.png", "cover.png", "favicon.svg")
    }
