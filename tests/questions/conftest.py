import pytest
from real_book import write_excerpt


@pytest.fixture(scope="session")
def short_book(tmp_path_factory):
    """Lecture 1.1 and chapter 2."""
    return write_excerpt(tmp_path_factory.mktemp("short"), "01_probability/01", "02_")
