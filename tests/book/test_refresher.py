import doctest

from sample_book import ROOT


def test_the_refresher_s_code_prints_what_it_shows():
    text = (ROOT / "book/refresher.md").read_text(encoding="utf-8").replace("```", "\n")
    failed, attempted = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "", None, 0)
    )
    assert attempted > 0
    assert failed == 0
