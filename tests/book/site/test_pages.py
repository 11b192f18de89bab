"""Every page in Chromium. Each is loaded once for all of its tests."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from browsing import BROKEN_FORMULAS, LAPTOP, PHONE, SMALLEST_LABEL, UNFOLD, Visit, work_slider
from playwright.sync_api import expect
from real_book import BOOK, PAGES

pytestmark = [pytest.mark.slow, pytest.mark.browser]


ENTRIES = {entry.name: entry for entry in BOOK.entries.values()}
NEXT_FRAME = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"

# Text in the same kinds of element has the same colours. This marks the longest of each kind that is not yet
# seen, since axe gives no verdict on a single character.
MARK_NEW_STYLES = """seen => {
    const kind = e => e ? `${kind(e.parentElement)} ${e.localName}.${e.getAttribute('class')}.${e.style.color}.${e.style.backgroundColor}` : '';
    const own = e => [...e.childNodes].filter(n => n instanceof Text).map(n => n.data.trim()).join('').length;
    const known = new Set(seen), fresh = [];
    for (const e of [...document.body.querySelectorAll('*')].filter(e => own(e) > 1 && e.checkVisibility()).sort((a, b) => own(b) - own(a))) {
        if (known.has(kind(e))) continue;
        known.add(kind(e));
        fresh.push(kind(e));
        e.dataset.newStyle = '';
    }
    return fresh;
}"""
# Three quarters of a lecture's elements are tokens of code and MathML, which only the colour rules can fault.
DROP_BARE_MARKUP = """() => document.querySelectorAll('.highlight pre > span, mjx-assistive-mml > math').forEach(
    e => e.matches('[data-new-style], :has(a, [data-new-style])') || e.replaceWith(e.textContent))"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="module")
def tab(context, address):
    return Visit(context, address, "search")


@pytest.fixture(scope="class")
def visit(request, tab):
    tab.page.emulate_media(color_scheme="light")
    return tab.turn_to(request.param)


@pytest.fixture
def unfolded(visit):
    visit.page.evaluate(UNFOLD, True)
    yield visit.page
    visit.page.evaluate(UNFOLD, False)
    visit.page.set_viewport_size(LAPTOP)


@pytest.fixture
def lecture(visit):
    return ENTRIES[visit.name].lecture


@pytest.fixture(scope="session")
def styles_seen():
    return []


def assert_accessible(page, context, **options):
    found = page.evaluate(
        "async ([context, options]) => (await axe.run(context, options)).violations",
        [context, {"resultTypes": ["violations"], **options}],
    )
    serious = [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]
    assert not serious, "\n".join(serious)


class EveryPage:
    def test_no_outside_request_or_script_error(self, visit):
        assert visit.faults == []

    def test_formulas_are_typeset(self, visit):
        assert visit.page.evaluate(BROKEN_FORMULAS) == []

    def test_nothing_overflows_on_a_phone(self, unfolded):
        unfolded.set_viewport_size(PHONE)
        unfolded.evaluate(NEXT_FRAME)
        # The theme clips what is too wide, so the page's own width would not tell.
        too_wide = unfolded.evaluate(
            """() => [...document.querySelectorAll('html, .bd-article-container, article, .lk-box, figure')]
                .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.trim().slice(0, 60))"""
        )
        assert too_wide == []
        unreadable = unfolded.evaluate(
            """label => {
                const all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
                return [
                    ...all('.lk-wide img').filter(e => label * e.width / parseFloat(getComputedStyle(e).getPropertyValue('--width')) < 8.9),
                    ...all('.lk-number').filter(e => e.getBoundingClientRect().right > innerWidth),
                    ...all(':is(.output, .pst-scrollable-table-container):has(> table, > div > table), .lk-pictures')
                        .filter(e => e.scrollWidth > e.clientWidth + 1 && !e.nextElementSibling?.matches('.lk-more:not([hidden])')),
                ].map(e => e.outerHTML.slice(0, 120));
            }""",
            SMALLEST_LABEL,
        )
        assert unreadable == []

    def test_no_serious_accessibility_violation_in_light_or_dark(self, unfolded, styles_seen):
        # Axe would spend most of its time on the glyphs of formulas, which screen readers skip.
        unfolded.evaluate("document.querySelectorAll('mjx-math').forEach(e => e.replaceChildren('x'))")
        unfolded.evaluate(NEXT_FRAME)
        fresh = unfolded.evaluate(MARK_NEW_STYLES, styles_seen)
        styles_seen += fresh
        unfolded.evaluate(DROP_BARE_MARKUP)
        unfolded.evaluate(AXE_SCRIPT)
        assert_accessible(unfolded, "html", rules={rule: {"enabled": False} for rule in COLOUR_RULES})
        for scheme in ("light", "dark") if fresh else ():
            unfolded.emulate_media(color_scheme=scheme)
            expect(unfolded.locator("html")).to_have_attribute("data-theme", scheme)
            assert_accessible(unfolded, "[data-new-style]", runOnly=COLOUR_RULES)


# The ids avoid the chapters' folder names, so that `-k 02_bayes_classifier` does not build the site.
@pytest.mark.parametrize(
    "visit", ENTRIES, ids=lambda name: ENTRIES[name].number, indirect=True, scope="class"
)
class TestLectures(EveryPage):
    def test_answers_are_folded_until_asked_for(self, visit, lecture):
        questions = lecture.boxes("quick-check") + lecture.boxes("exercise")
        folds = sum(len(block.cell.folds) + bool(block.solution) for block in questions)
        assert folds >= len(questions) > 0
        visit.page.locator(".lk-second-reading").evaluate_all("all => all.forEach(e => e.open = true)")
        answers = visit.page.locator(":is(.lk-quick-check, .lk-exercise) > details > .lk-dropdown-body")
        assert answers.evaluate_all("all => all.map(e => e.checkVisibility())") == [False] * folds
        visit.page.locator(":is(.lk-quick-check, .lk-exercise) > details > summary").first.press("Enter")
        expect(answers.first).to_be_visible()

    def test_every_figure_is_there_and_every_slider_works(self, lecture, unfolded):
        assert unfolded.locator(".lk-figure figcaption").count() == len(lecture.figures) > 0
        sliders = unfolded.locator(".lk-figure:has(.lk-slider)").all()
        assert len(sliders) == sum(figure.is_slider for figure in lecture.figures)
        for slider in sliders:
            work_slider(slider)

    def test_code_shows_whole_on_a_laptop(self, lecture, unfolded):
        cells = unfolded.locator(".cell:not(.tag_hide-input) .cell_input pre")
        clipped = (
            "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 60))"
        )
        assert cells.count() > len(lecture.boxes("exercise"))
        assert cells.evaluate_all(clipped) == []


@pytest.mark.parametrize(
    "visit", [name for name in PAGES if name not in ENTRIES], indirect=True, scope="class"
)
class TestOtherPages(EveryPage):
    """A class of its own, so that another worker can take it."""
