"""Every lecture against every rule. `pytest tests/book -k 02_bayes_classifier` checks one chapter."""

from collections import Counter

import pytest
from real_book import BOOK

from lecturekit._authoring import bibliography, numbering, pages, rules


@pytest.mark.parametrize("rule", rules.FORMAT + rules.HOUSE, ids=lambda rule: rule.__name__)
@pytest.mark.parametrize("entry", BOOK.entries.values(), ids=lambda entry: entry.key)
def test_lecture(entry, rule):
    if complaints := list(rule(BOOK, entry)):
        pytest.fail("\n".join(complaints), pytrace=False)


def test_every_lecture_is_listed():
    assert list(rules.house.all_listed(BOOK)) == []


def test_each_citation_key_is_defined_once():
    assert [key for key, count in Counter(bibliography.defined(BOOK.root)).items() if count > 1] == []


def test_the_stored_lists_follow_the_contents():
    assert list(pages.stale_lists(BOOK)) == [], "Run `lecturekit refresh --lists`."


def test_every_number_in_a_link_is_the_one_that_the_contents_give():
    for page in BOOK.pages:
        assert numbering.text(BOOK, page, BOOK.text_of(page)) == BOOK.text_of(page), page
