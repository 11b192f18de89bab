"""The projector's window and the speaker's, together."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, pytest.mark.browser]

KEY = "05_selection/02_cross_validation"
GO_TO = """selector => {
    const slide = document.querySelector(selector).closest('section');
    Reveal.slide(Reveal.getIndices(slide).h, 0, 9);
}"""


def speaker_opened_by(projector, action):
    with projector.expect_popup() as opened:
        action()
    copy = opened.value.frame_locator("#current-slide iframe")
    copy.locator("html[data-ready]").wait_for(state="attached", timeout=60_000)
    return opened.value, copy


@pytest.fixture
def windows(browser, site):
    projector = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    projector.goto((site / f"slides/{KEY}.html").as_uri())
    projector.wait_for_selector("html[data-ready]", state="attached")
    yield projector, *speaker_opened_by(projector, lambda: projector.keyboard.press("s"))
    projector.context.close()


def test_what_the_speaker_works_the_room_sees(windows):
    projector, speaker, copy = windows
    expect(speaker.locator(".pacing-title")).to_be_visible()

    projector.evaluate(GO_TO, ".lk-slider")
    copy.locator(".present .lk-slider input").press("End")
    expect(projector.locator(".present .lk-slider output")).to_have_text("20")
    expect(projector.locator(".present img:visible")).to_have_attribute("data-value", "20")

    projector.evaluate(GO_TO, "[data-live]")
    readout = ".present .lk-readout:visible"
    before = projector.locator(readout).text_content()
    copy.locator(".present .lk-controls input").first.press("End")
    expect(copy.locator(readout)).not_to_have_text(before)
    expect(projector.locator(readout)).to_have_text(copy.locator(readout).text_content())

    projector.evaluate(GO_TO, "aside.notes .math")
    expect(speaker.locator(".speaker-controls-notes mjx-container").first).to_be_visible()
    assert speaker.locator(".speaker-controls-notes mjx-assistive-mml").count() == 0


def test_the_short_version_has_its_own_times_in_both_windows_and_a_way_back(windows):
    projector, *_ = windows
    full = projector.evaluate("Reveal.getTotalSlides()")
    speaker, copy = speaker_opened_by(projector, projector.get_by_role("link", name="The 50-minute").click)
    expect(projector.get_by_text("· 50-minute version", exact=True)).to_be_visible()
    projector.keyboard.press("End")
    expect(copy.locator(".present h2")).to_have_text(projector.locator(".present h2").inner_text())
    minutes = int(projector.locator("section.present").get_attribute("data-timing")) // 60
    assert 47 <= int(speaker.locator(".lk-minute").inner_text()) + minutes <= 50
    projector.keyboard.press("Home")
    speaker_opened_by(projector, projector.get_by_role("link", name="The full version").click)
    assert projector.evaluate("Reveal.getTotalSlides()") == full


def test_arrows_advance_after_a_slider_is_touched(windows):
    projector, *_ = windows
    projector.evaluate(GO_TO, ".lk-slider")
    place = projector.evaluate("Reveal.getIndices().h")
    projector.locator(".present .lk-slider input").click()
    expect(projector.locator(".lk-slider input:focus")).to_have_count(0)
    projector.keyboard.press("ArrowRight")
    assert projector.evaluate("Reveal.getIndices().h") == place + 1
