"""Where an edition's public questions come from."""

import shutil

import pytest
from sample_book import ROOT

from lecturekit._authoring import published
from lecturekit._authoring.edition import Edition
from lecturekit._authoring.errors import BookError
from lecturekit._authoring.questions import loading

KEPT = "01_probability/01_random_data"
MINE = f"""
from lecturekit.questions import Number, lecture

@lecture("{KEPT}")("Summary", level=1)
def mine(rng):
    return Number("One?", answer=1, solution="One.")
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notebooks" / KEPT).parent.mkdir(parents=True)
    shutil.copy(ROOT / f"notebooks/{KEPT}.ipynb", tmp_path / f"notebooks/{KEPT}.ipynb")
    (tmp_path / "_config.yml").write_text("title: Mine")
    (tmp_path / "index.md").write_text("# Mine")
    (tmp_path / "_toc.yml").write_text(f"root: index\nchapters:\n- file: notebooks/{KEPT}")
    return tmp_path


def test_an_edition_without_the_folder_has_the_package_s_questions(folder):
    assert {question.lecture for question in loading.public(Edition(folder))} == {KEPT}


def test_an_edition_s_own_folder_is_used_and_only_its_lectures_files_are_published(folder):
    shutil.copytree(ROOT / "book/questions", folder / "book/questions")
    (folder / "book/questions/random_data.py").write_text(MINE)
    edition = Edition(folder)
    assert [question.name for question in loading.public(edition)] == ["01_random_data.mine"]
    assert [question.name for question in loading.edited(edition)] == ["01_random_data.mine"]
    assert [name for name in published.source_files(edition) if name.endswith(".py")] == [
        "book/questions/random_data.py"
    ]


def test_a_mistyped_lecture_is_refused(folder):
    (folder / "book/questions").mkdir(parents=True)
    (folder / "book/questions/mine.py").write_text(MINE.replace("random_data", "randon_data"))
    with pytest.raises(BookError, match=r"01_randon_data\.ipynb, which does not exist"):
        loading.public(Edition(folder))
