import copy

import nbformat
import pytest
from sample_book import new_lecture

from lecturekit.cli import main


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
