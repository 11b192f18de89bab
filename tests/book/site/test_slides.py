"""Every deck, as a projector shows it."""

import pytest
from browsing import SLIDE_FAULTS, SMALLEST_LABEL, Visit
from real_book import BOOK

pytestmark = [pytest.mark.slow, pytest.mark.browser]


@pytest.fixture(scope="module")
def projector(context, site):
    visit = Visit(context, f"{site.as_uri()}/", "search")
    visit.page.set_viewport_size({"width": 1280, "height": 720})
    return visit


@pytest.mark.parametrize("entry", BOOK.lectures, ids=lambda entry: entry.number)
def test_a_clicker_goes_through_the_deck_and_every_slide_can_be_read(projector, site, entry):
    assert f'href="../../slides/{entry.key}.html"' in (site / f"{entry.name}.html").read_text(
        encoding="utf-8"
    )
    visit = projector.turn_to(f"slides/{entry.key}")
    page, faults = visit.page, []
    page.wait_for_selector("html[data-ready]", state="attached")
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        index, steps, open_answers, has_control = page.evaluate(
            """() => {
                const slide = Reveal.getCurrentSlide(), all = selector => [...slide.querySelectorAll(selector)];
                const control = slide.querySelector('input, .lk-handle, button');
                control?.focus();
                return [Reveal.getIndices().h, new Set(all('.fragment').map(e => e.dataset.fragmentIndex)).size,
                    all('.lk-answer').filter(e => e.checkVisibility({visibilityProperty: true})).length, !!control];
            }"""
        )
        assert (index, open_answers) == (number, 0)
        if has_control and page.evaluate("document.activeElement.matches('input, .lk-handle')"):
            page.keyboard.press("ArrowRight")
        for _ in range(steps):
            page.keyboard.press("PageDown")
        assert page.evaluate("Reveal.getIndices().h") == number
        faults += [f"slide {number + 1}: {fault}" for fault in page.evaluate(SLIDE_FAULTS, SMALLEST_LABEL)]
        page.keyboard.press("PageDown")
    assert faults + visit.faults == []
