import copy
import io
import subprocess
import zipfile

import nbformat
import pytest
from sample_book import ROOT, new_lecture

from lecturekit.cli import main

RELEASE = "e4e0eff"


@pytest.fixture(scope="session")
def released(tmp_path_factory, lacking):
    """The book's folder as the released `lecturekit init` wrote it."""
    parts = ["_config.yml", "_toc.yml", "LICENSE", "book", "notebooks", ":!notebooks/assignments"]
    packed = subprocess.run(
        ["git", "archive", "--format=zip", RELEASE, *parts], cwd=ROOT, capture_output=True, check=False
    )
    if packed.returncode:
        lacking("this test needs the repository's history")
    folder = tmp_path_factory.mktemp("released")
    zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
    return folder


@pytest.fixture(scope="session")
def refreshed_sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.ipynb"
    nbformat.write(new_lecture(), path)
    assert main(["refresh", str(path)]) == 0
    return nbformat.read(path, as_version=4)


@pytest.fixture
def sample(refreshed_sample):
    """The sample lecture with its outputs, free to be changed."""
    return copy.deepcopy(refreshed_sample)
