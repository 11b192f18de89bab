"""A folder that the released `lecturekit init` wrote still builds."""

import shutil
import zipfile

import pytest

from lecturekit.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(released, tmp_path):
    return shutil.copytree(released, tmp_path / "book")


def test_an_upgrade_reaches_it(folder):
    toc = folder / "_toc.yml"
    toc.write_text(toc.read_text().replace("      - file: notebooks/07_evaluation/03_precision_recall\n", ""))
    assert main(["check", str(folder)]) == 0
    assert main(["build", str(folder)]) == 0
    page = (folder / "_build/html/notebooks/07_evaluation/04_calibration.html").read_text(encoding="utf-8")
    assert "<h1>7.3 Calibration" in page
    assert "lecturekit/book.css" in page
    assert "_static/book.css" not in page


def test_a_changed_copy_of_the_extension_is_still_used(folder, capsys):
    boxes = folder / "book/_ext/lecture_pages/boxes.py"
    boxes.write_text(boxes.read_text().replace("**Solution**", "**Lösung**"), encoding="utf-8")
    assert main(["build", str(folder)]) == 0
    assert "changed its copy" in capsys.readouterr().out
    site = folder / "_build/html"
    assert "Lösung" in (site / "notebooks/07_evaluation/04_calibration.html").read_text(encoding="utf-8")
    with zipfile.ZipFile(site / "notebooks.zip") as archive:
        assert any(name.endswith(".whl") for name in archive.namelist())
