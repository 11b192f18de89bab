"""A short visit in Firefox and in WebKit, which is Safari's engine."""

import pytest
import webdrivers
from browsing import BROKEN_FORMULAS, SLIDE_FAULTS, SMALLEST_LABEL, UNFOLD
from real_book import BOOK
from sample_course import ROSTER, Classroom
from scipy.stats import norm
from webdrivers import ENTER, HOME, PAGE_DOWN

from lecturekit._authoring.questions import draws, loading
from lecturekit.questions import Number

pytestmark = [pytest.mark.slow, pytest.mark.browser]

KEY = "02_bayes_classifier/02_bayes_risk_and_doubt"


@pytest.fixture(scope="module", params=[webdrivers.firefox, webdrivers.webkit], ids=lambda way: way.__name__)
def window(request, program, tmp_path_factory):
    with request.param(program, tmp_path_factory.mktemp("browser")) as window:
        yield window


@pytest.fixture
def lecture(address, window):
    window.go(f"{address}notebooks/{KEY}.html")
    window.wait_for(
        "$('.lk-question form') && $$('article .math').every(e => e.querySelector('mjx-container'))"
    )
    return window


def test_a_lecture_is_typeset_and_its_answers_and_sliders_work(lecture):
    assert lecture.ask(f"({BROKEN_FORMULAS})()") == []
    answer = "$('.lk-quick-check .lk-dropdown-body').checkVisibility()"
    assert not lecture.ask(answer)
    lecture.click(".lk-quick-check summary")
    lecture.wait_for(answer)

    lecture.ask(f"({UNFOLD})(true)")
    lecture.click(".lk-slider input")
    lecture.type(HOME)
    frames = "[...$('.lk-slider').closest('figure').querySelectorAll('img')]"
    lecture.wait_for(f"{frames}.every((e, i) => e.checkVisibility() == !i) && {frames}[0].naturalWidth")
    assert lecture.text(".lk-slider output") == lecture.ask(f"{frames}[0].dataset.value")


def drag_the_threshold(window):
    """And hold the false alarms that it shows against SciPy's."""
    state = "$('[data-live=threshold]').lkState"
    before = window.ask(f"{state}.threshold")
    window.click("[data-live=threshold] .lk-handle", drag=-100)
    window.wait_for(f"{state}.threshold < {before} - 0.3")
    threshold, prior = window.ask(f"[{state}.threshold, {state}.prior]")
    assert threshold > before - 1.5
    shown = window.text("[data-live=threshold] .lk-readout > :nth-child(2) b")
    assert float(shown) == pytest.approx((1 - prior) * norm.sf(threshold + 1), abs=6e-4)


def test_a_live_figure_follows_the_mouse(lecture):
    drag_the_threshold(lecture)


def test_practice_marks_an_answer_and_remembers_it(lecture, address):
    asked = [draws.on_the_site(question)[0] for question in loading.public(BOOK) if question.lecture == KEY]
    place = next(
        n for n, one in enumerate(asked) if not one.opening and isinstance(one.items[0].asked, Number)
    )
    lecture.click(f".lk-steps button:nth-child({place + 1})")
    lecture.wait_for("$('.lk-question input[name=answer]:not([type=radio])')")
    lecture.click(".lk-question input[name=answer]")
    lecture.type(asked[place].items[0].key + ENTER)
    lecture.wait_for("$('.lk-verdict').textContent")
    assert lecture.text(".lk-verdict") == "Right."
    lecture.go(f"{address}notebooks/{KEY}.html")
    lecture.wait_for("$('.lk-tally')?.textContent.startsWith('1 of')")


def test_a_clicker_goes_through_a_deck_from_disk(site, window):
    window.go((site / f"slides/{KEY}.html").as_uri())
    window.wait_for("$('html[data-ready]')")
    faults, live = [], window.ask("Reveal.getIndices($('[data-live=threshold]').closest('section')).h")
    for number in range(window.ask("Reveal.getTotalSlides()")):
        window.wait_for(f"Reveal.getIndices().h == {number}")
        if number == live:
            drag_the_threshold(window)
        steps = window.ask("new Set($$('.present .fragment').map(e => e.dataset.fragmentIndex)).size")
        window.type(PAGE_DOWN * steps)
        faults += [
            f"slide {number + 1}: {fault}" for fault in window.ask(f"({SLIDE_FAULTS})({SMALLEST_LABEL})")
        ]
        window.type(PAGE_DOWN)
    assert faults == []


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("marking"), ROSTER)
    room.grade({f"{name}.ipynb": room.solved(name, q4=r"So $\frac{a}{b}$.") for name in ("007", "b2")})
    room.sheet("page.html")
    return room


def test_the_marking_page_keeps_marks_and_saves_them(room, window, request):
    page, points = (room.root / "page.html").as_uri(), 1.5 if "firefox" in request.node.name else 0.5
    window.go(page)
    assert window.ask("$('#answer mfrac').getBoundingClientRect().height") > 10
    window.click("#points")
    window.type(f"{points}{ENTER}")
    window.go(page)
    assert window.text("#left") == "1 of 2 left"
    # A browser's own downloads are beyond the driver, so the file is read on its way there.
    window.ask(
        "HTMLAnchorElement.prototype.click = () => {},"
        "URL.createObjectURL = blob => { blob.text().then(text => window.saved = text) }, 0"
    )
    window.click("#save")
    window.wait_for("typeof window.saved == 'string'")
    room.run("marks", "hw1", room.write("saved.json", window.ask("window.saved")), "--overwrite")
    assert float(room.row("007")["q4"]) == points
