"""A lab belongs to a chapter, and is not one of its lectures."""

import nbformat
import pytest
import yaml

from lecturekit import exercises
from lecturekit._authoring.edition import Edition

ONE, TWO, THREE = "notebooks/a/one", "notebooks/b/two", "notebooks/b/three"
LAB = "notebooks/labs/houses"


def files(*names):
    return [{"file": name} for name in names]


@pytest.mark.parametrize(
    ("contents", "title", "labs"),
    [
        (
            {"parts": [{"chapters": files(ONE)}, {"chapters": files(TWO, LAB, THREE)}]},
            "Lab 2: Houses",
            [0, 1],
        ),
        (
            {"parts": [{"chapters": files(LAB, ONE)}, {"chapters": files(TWO, THREE)}]},
            "Lab 1: Houses",
            [1, 0],
        ),
        ({"chapters": files(ONE, LAB, TWO, THREE)}, "Lab 1: Houses", [1, 0]),
        (
            {"parts": [{"chapters": files(*part)} for part in ([ONE], [LAB], [TWO, THREE])]},
            "Lab: Houses",
            [0, 0],
        ),
    ],
)
def test_a_lab_takes_its_chapter_s_number_and_moves_no_lecture_s(tmp_path, contents, title, labs):
    for name in (ONE, TWO, THREE, LAB):
        cell = nbformat.v4.new_markdown_cell("# Lab: Houses" if name == LAB else "# A lecture")
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / f"{name}.ipynb")
    (tmp_path / "index.md").write_text("# Book")
    (tmp_path / "_config.yml").write_text("title: Book")
    (tmp_path / "_toc.yml").write_text(yaml.safe_dump({"root": "index", **contents}))
    edition = Edition(tmp_path)
    assert [entry.number for entry in edition.lectures] == ["1.1", "2.1", "2.2"]
    assert str(edition.entries[f"{LAB}.ipynb"]) == title
    assert [len(chapter.labs) for chapter in edition.chapters] == labs


@pytest.mark.parametrize(
    ("answer", "said"),
    [(0.26, "Right."), (0.231, "Not yet. Gaps count."), (0.5, "Not yet. That is not the value. Look again.")],
)
def test_a_known_slip_is_explained_and_any_other_gets_the_hint(capsys, answer, said):
    exercises.check(answer, 0.26, tolerance=0.002, hint="Look again.", mistakes={"Gaps count.": 0.23})
    assert capsys.readouterr().out == f"{said}\n"
