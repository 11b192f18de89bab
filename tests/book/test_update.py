"""`lecturekit update`: on a small book with an invented next version, and on folders of earlier versions."""

import random
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sample_book import ROOT, cell_with, edit

from lecturekit._authoring.edition import Edition
from lecturekit._authoring.lecture import Cell, Lecture
from lecturekit._authoring.update import contents, folder, merging, record
from lecturekit.cli import main

ONE = "notebooks/01_a/01_one.ipynb"
TOC = """format: jb-book
root: book/index
parts:
  - caption: A
    chapters:
      - file: notebooks/01_a/01_one
  - caption: B
    chapters:
      - file: notebooks/02_b/01_two
  - caption: Guides
    chapters:
      - file: book/guide
"""
TEXTS = [
    "# One",
    "The mean of a sample is close to the mean of its population.",
    "A first paragraph about the spread.\n\nA line between.\n\nA second paragraph about the tails.",
    "The median resists a wild value, and the mean does not.",
    "## Summary",
]


def notebook(texts=TEXTS):
    return new_notebook(cells=[*map(new_markdown_cell, texts), new_code_cell("x = 1", execution_count=1)])


def stored(made):
    return nbformat.writes(made).encode()


class Package(dict):
    """The files that the installed version would write."""

    def edit(self, old, new):
        edit(made := nbformat.reads(self[ONE].decode(), 4), old, new)
        self[ONE] = stored(made)


@pytest.fixture
def package(tmp_path, monkeypatch):
    texts = {
        "_toc.yml": TOC,
        "_config.yml": "title: Ours\nauthor: Us\n\nhtml:\n  a: 1\n",
        "book/guide.md": "# Guide\n",
    }
    files = Package({name: text.encode() for name, text in texts.items()})
    files |= {
        "book/index.md": b"# Ours\n\nWelcome.\n",
        "book/old.md": b"# Old\n",
        "book/cover.png": b"\x89\xff1",
    }
    files |= {ONE: stored(notebook()), "notebooks/02_b/01_two.ipynb": stored(notebook(["# Two"]))}
    monkeypatch.setattr(folder, "new_files", lambda: dict(files))
    assert main(["init", str(tmp_path)]) == 0
    return files


def change(path, action):
    action(made := nbformat.read(path, 4))
    nbformat.write(made, path)


def rewrite(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def everything(root):
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def sources(path):
    nbformat.validate(made := nbformat.read(path, 4))
    return [cell.source for cell in made.cells]


def test_untouched_files_follow_the_package_and_deleted_ones_stay_deleted(package, tmp_path, capsys):
    (tmp_path / "book/guide.md").unlink()
    rewrite(tmp_path / "_toc.yml", "  - caption: Guides\n    chapters:\n      - file: book/guide\n", "")
    (tmp_path / "book/index.md").write_bytes(b"\xef\xbb\xbf# Ours\r\n\r\nWelcome.\r\n")
    change(tmp_path / ONE, lambda made: made.cells[-1].update(execution_count=7))
    package.edit("close to", "near")
    package |= {"book/guide.md": b"# Better\n", "book/index.md": b"# Hello\n", "book/cover.png": b"\x89\xff2"}
    package["book/new.md"] = package.pop("book/old.md")
    before = everything(tmp_path)
    assert main(["update", str(tmp_path), "--dry-run"]) == 0
    assert {f"Replace {ONE}", "Add book/new.md", "Remove book/old.md"} <= set(
        capsys.readouterr().out.split("\n")
    )
    assert everything(tmp_path) == before

    assert main(["update", str(tmp_path)]) == 0
    after = everything(tmp_path)
    assert {name for name in package if after.get(name) != package[name]} == {"book/guide.md", "_toc.yml"}
    assert after.keys().isdisjoint(["book/old.md", "book/guide.md"])
    with zipfile.ZipFile(next(tmp_path.glob("_backups/*"))) as backup:
        assert {n: backup.read(n) for n in backup.namelist()} == {
            n: d for n, d in before.items() if after.get(n) != d
        }
    assert main(["update", str(tmp_path)]) == 0
    assert everything(tmp_path) == after


def test_a_notebook_is_merged_by_cell_and_within_a_cell_by_line(package, tmp_path, capsys):
    def mine(made):
        edit(made, "the spread", "the variance")
        made.cells.remove(cell_with(made, "The median"))
        made.cells.insert(2, new_markdown_cell("In Leeds it rains."))
        edit(made, "x = 1", "x = 2")

    change(tmp_path / ONE, mine)
    for old, new in [("close to", "near"), ("the tails", "heavy tails"), ("a wild", "an outlying")]:
        package.edit(old, new)
    assert main(["update", str(tmp_path)]) == 0
    assert sources(tmp_path / ONE) == [
        "# One",
        "The mean of a sample is near the mean of its population.",
        "In Leeds it rains.",
        "A first paragraph about the variance.\n\nA line between.\n\nA second paragraph about heavy tails.",
        "## Summary",
        "x = 2",
    ]
    said = capsys.readouterr().out
    assert "Conflict" not in said
    assert f"lecturekit refresh {tmp_path / ONE}" in said


def test_a_conflict_is_listed_keeps_both_and_publishes_the_owner_s(package, tmp_path, capsys):
    change(tmp_path / ONE, lambda made: edit(made, "close to", "not far from"))
    rewrite(tmp_path / "book/index.md", "Welcome.", "Welcome to Leeds.")
    rewrite(tmp_path / "_config.yml", "Ours", "Mine")
    package.edit("close to", "near")
    package |= {
        "book/index.md": b"# Ours\n\nHello.\n",
        "_config.yml": b"title: Ours\nauthor: We\n\nhtml:\n  a: 2\n",
    }
    assert main(["update", str(tmp_path)]) == 0
    assert capsys.readouterr().out.count("Conflict in") == 2
    assert (tmp_path / "_config.yml").read_text() == "title: Mine\nauthor: We\n\nhtml:\n  a: 2\n"
    assert "Leeds" in (tmp_path / "book/index.md").read_text()
    assert (tmp_path / "book/index.md.new").read_bytes() == package["book/index.md"]
    assert "is near" in sources(tmp_path / ONE)[1]
    published = Edition(tmp_path).entries[ONE].lecture.prose
    assert "not far from" in published
    assert "is near" not in published
    assert main(["check", str(tmp_path)]) == 1
    assert "update-conflict" in capsys.readouterr().err


def test_a_term_is_told_when_exercises_move(package, tmp_path, capsys):
    (tmp_path / "term.yml").write_text("solutions: {default: hidden}")
    made = notebook()
    made.cells.append(new_markdown_cell("**Exercise 1 (New).**", metadata={"tags": ["exercise"]}))
    package[ONE] = stored(made)
    assert main(["update", str(tmp_path)]) == 0
    assert f"{ONE}: its exercises have changed" in capsys.readouterr().out


def test_new_pages_join_contents_that_were_cut_and_commented():
    new = TOC.replace("01_one\n", "01_one\n      - file: a2\n").replace(
        "01_two\n", "01_two\n      - file: b2\n"
    )
    new = new.replace(
        "  - caption: Guides", "  - caption: C\n    chapters:\n      - file: c1\n  - caption: Guides"
    )
    mine = TOC.replace("01_one\n", "01_one\n        title: Mine\n      - file: own\n")
    mine = mine.replace("  - caption: B\n    chapters:\n      - file", "  # Next year: ")
    for layout in (mine, yaml.safe_dump(yaml.safe_load(mine))):
        merged = contents.with_new_pages(TOC, layout, new, lambda page: True)
        assert [[item["file"] for item in part["chapters"]] for part in yaml.safe_load(merged)["parts"]] == [
            ["notebooks/01_a/01_one", "a2", "own"],
            ["c1"],
            ["book/guide"],
        ]
        assert set(layout.splitlines()) <= set(merged.splitlines())


@pytest.mark.parametrize("seed", range(60))
def test_whatever_both_do_no_word_of_the_owner_s_is_lost(seed):
    rng = random.Random(seed)
    base = [" ".join(f"w{rng.randrange(10**6)}" for _ in range(8)) for _ in range(8)]

    def edited(mark):
        texts = [
            t if rng.random() < 0.7 else f"{t} {mark}{n}" for n, t in enumerate(base) if rng.random() < 0.85
        ]
        for n in range(rng.randrange(3)):
            texts.insert(rng.randint(0, len(texts)), f"{mark} added {n} {rng.random()}")
        if rng.random() < 0.3:
            texts.insert(0, texts.pop())
        return Lecture(tuple(Cell(n, "markdown", text) for n, text in enumerate(texts, 1)))

    mine, new = edited("mine"), edited("new")
    merged, _ = merging.merge_notebook([["markdown", text, []] for text in base], mine, new)
    shown = [cell.source for cell in merged.cells if not cell.is_removed]
    assert len(shown) == len(set(shown))
    assert {cell.source for cell in mine.cells} - set(base) <= set(shown)
    assert set(shown) & set(base) <= {cell.source for cell in mine.cells} & {
        cell.source for cell in new.cells
    }


@pytest.mark.parametrize("step", range(7))
def test_an_update_that_is_killed_is_finished_by_the_next(
    package, tmp_path, tmp_path_factory, monkeypatch, step
):
    change(tmp_path / ONE, lambda made: edit(made, "close to", "not far from"))
    package.edit("close to", "near")
    package |= {"book/guide.md": b"# Better\n", "book/new.md": package.pop("book/old.md")}
    twin = tmp_path_factory.mktemp("twin")
    for name, data in everything(tmp_path).items():
        (twin / name).parent.mkdir(parents=True, exist_ok=True)
        (twin / name).write_bytes(data)
    rename, left = Path.replace, [step]

    def until_killed(path, target):
        left[0] -= 1
        if left[0] < 0:
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", until_killed)
        assert main(["update", str(tmp_path)]) == (130 if step < 6 else 0)
    if 2 <= step < 6:
        assert main(["build", str(tmp_path)]) == 1
    assert main(["update", str(tmp_path)]) == main(["update", str(twin)]) == 0
    killed, whole = (
        {n: d for n, d in everything(r).items() if "_backups" not in n} for r in (tmp_path, twin)
    )
    assert killed == whole


def test_a_clone_and_a_newer_folder_are_refused(package, tmp_path, capsys):
    assert main(["update", str(ROOT), "--dry-run"]) == 1
    assert "is a clone" in capsys.readouterr().err
    rewrite(tmp_path / record.FILE, '"version": "', '"version": "99')
    assert main(["update", str(tmp_path)]) == 1
    assert "Upgrade lecturekit first" in capsys.readouterr().err


KEPT = "notebooks/02_bayes_classifier/01_loss_and_decisions"


def earlier(version, root):
    """Part of what that version's `init` wrote, cut down to one lecture as its owner might have."""
    with zipfile.ZipFile(Path(__file__).with_name("earlier") / f"{version}.zip") as sample:
        sample.extractall(root)
    parts = [
        {"caption": "Deciding", "chapters": [{"file": KEPT}]},
        {"chapters": [{"file": "book/bibliography"}]},
    ]
    (root / "_toc.yml").write_text(
        yaml.safe_dump({"format": "jb-book", "root": "book/index", "parts": parts})
    )
    config = root / "_config.yml"
    rewrite(config, "Statistical Learning and Decision Theory", "Learning at Leeds")
    return root


def page_of(root):
    return BeautifulSoup((root / f"_build/html/{KEPT}.html").read_bytes(), "html.parser")


@pytest.mark.slow
def test_a_folder_of_the_second_version_builds_as_it_is_with_its_sliders(tmp_path):
    assert main(["build", str(earlier("0.2.0", tmp_path))]) == 0
    (entry,) = Edition(tmp_path).entries.values()
    sliders = [figure for figure in entry.lecture.figures if figure.control]
    assert len(page_of(tmp_path).select(".lk-slider")) == len(sliders) > 0
    for figure in sliders:
        assert f"{figure.control}<figcaption" in figure.stored
        first = BeautifulSoup(figure.stored, "html.parser").img
        assert abs(int(first["height"]) - figure.height) <= 1
        assert figure.pictures.count("<img") == figure.stored.count("<img")


@pytest.mark.slow
@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_a_folder_that_recorded_nothing_is_updated_over_its_owner_s_edits(tmp_path, capsys, version):
    root = earlier(version, tmp_path)
    change(root / f"{KEPT}.ipynb", lambda made: made.cells.insert(3, new_markdown_cell("In Leeds it rains.")))
    if version == "0.1.0":
        with (root / "book/_static/book.css").open("a") as styles:
            styles.write("h1,\nh2 {\n  color: teal;\n}\n")
        assert main(["build", str(root)]) == 1
        assert "lecturekit update" in capsys.readouterr().err
    assert record.given(root).version == version
    assert main(["update", str(root)]) == 0
    theirs = sources(root / f"{KEPT}.ipynb")
    theirs.remove("In Leeds it rains.")
    assert theirs == sources(ROOT / f"{KEPT}.ipynb")
    assert not (root / "notebooks/01_probability").exists()
    assert not (root / "book/_ext").exists()
    assert (root / ".github/workflows/publish.yml").is_file()
    assert main(["build", str(root)]) == 0, capsys.readouterr().err
    page = page_of(root)
    assert "In Leeds it rains." in page.article.text
    assert "Learning at Leeds" in page.title.text
    if version == "0.1.0":
        assert page.select("link[href*='_static/custom.css']")
        assert (root / "_build/html/_static/custom.css").read_text() == "h1,\nh2 {\n  color: teal;\n}\n"
