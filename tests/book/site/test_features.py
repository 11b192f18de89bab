"""The parts of the site that belong to no one lecture: its menu, search, summaries and practice."""

import re

import pytest
from browsing import BROKEN_FORMULAS, PHONE, UNFOLD, Visit, work_slider
from playwright.sync_api import expect
from real_book import BOOK, PAGES

from lecturekit._authoring.questions import loading

pytestmark = [pytest.mark.slow, pytest.mark.browser]


FIRST_LECTURE = BOOK.lectures[0].name


def test_a_slider_can_be_enlarged_on_a_phone_and_an_equation_s_number_is_a_link(context, address):
    page = Visit(context, address, "notebooks/02_bayes_classifier/02_bayes_risk_and_doubt").page
    page.set_viewport_size(PHONE)
    figure = page.locator(".lk-figure:has(.lk-slider)").first
    figure.get_by_text("Enlarge").click()
    work_slider(figure)
    assert figure.locator("img:visible").bounding_box()["width"] > 640
    page.get_by_role("link", name="(3)").first.click()
    expect(page.locator(":target .lk-number")).to_have_text("(3)")


def test_the_menu_works_on_a_phone(context, address):
    page = Visit(context, address, PAGES[0]).page
    page.set_viewport_size(PHONE)
    link = page.locator(f".bd-docs-nav a[href$='{FIRST_LECTURE}.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    link.click()
    expect(page).to_have_url(f"{address}{FIRST_LECTURE}.html")


def test_the_book_works_from_disk(context, site):
    visit = Visit(context, f"{site.as_uri()}/", FIRST_LECTURE)
    assert visit.page.evaluate(BROKEN_FORMULAS) == []
    visit.page.evaluate(UNFOLD, True)
    work_slider(visit.page.locator(".lk-figure:has(.lk-slider)").first)
    visit.page.goto((site / "index.html").as_uri())
    expect(visit.page).to_have_url((site / f"{PAGES[0]}.html").as_uri())
    assert visit.faults == []


@pytest.mark.parametrize(
    ("query", "lecture", "marked"),
    [
        ("AUC", "02_roc_and_auc", "AUC"),
        ("Mallows", "01_training_error", "Mallows"),
        ("regularization", "notebooks/", "(?i)regularis"),
        ("kNN", "notebooks/", "NN"),
        ("nearest neighbors", "notebooks/", "(?i)nearest|neighbour"),
    ],
)
def test_search_lands_on_a_lecture_s_passage(context, address, query, lecture, marked):
    visit = Visit(context, address, "search")
    visit.page.goto(f"{address}search.html?q={query}")
    first = visit.page.locator("#search-results a").first
    assert lecture in first.get_attribute("href")
    assert not re.search(r"\\[a-z(]|\$", visit.page.locator("#search-results").inner_text())
    first.click()
    visit.page.wait_for_url("**/notebooks/**")  # until it has loaded, which includes typesetting it
    expect(visit.page.locator(":target")).to_be_in_viewport()
    expect(visit.page.locator(":target mark").first).to_have_text(
        re.compile(marked.removeprefix("(?i)"), re.IGNORECASE)
    )
    assert visit.faults == []


@pytest.mark.parametrize(
    ("query", "page"),
    [("mock exam", "mock_exam"), ("R2", "03_regression"), ("cross-validation", "02_cross_v")],
)
def test_search_finds_titles_and_symbols(context, address, query, page):
    found = Visit(context, address, "search").page
    found.goto(f"{address}search.html?q={query}")
    assert all(page in found.locator("#search-results a").nth(n).get_attribute("href") for n in (0, 1))


def test_each_chapter_s_summary_prints_on_one_side(context, address):
    page = Visit(context, address, "book/practice/summaries").page

    def sides():
        margin = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter", margin=margin)))

    assert sides() == len(BOOK.chapters)
    page.evaluate("window.print = () => {}")
    page.get_by_text("Print this summary").nth(1).click()
    assert sides() == 1


def test_a_formula_s_size_does_not_depend_on_the_fonts_arriving_first(context, address):
    visit = Visit(context, address, FIRST_LECTURE)
    sizes = "all => all.map(e => getComputedStyle(e).fontSize)"
    with_fonts = visit.turn_to(FIRST_LECTURE).page.locator("mjx-container").evaluate_all(sizes)
    visit.page.route("**/Source*.ttf", lambda route: route.abort())
    without = visit.turn_to(FIRST_LECTURE).page.locator("mjx-container").evaluate_all(sizes)
    assert visit.faults, "No font was held back."
    assert without == with_fonts != []


def test_the_index_fits_a_phone(context, address):
    page = Visit(context, address, "genindex").page
    page.set_viewport_size(PHONE)
    assert (
        page.locator(".genindextable a").evaluate_all(
            "all => Math.max(...all.map(e => e.getBoundingClientRect().right))"
        )
        <= 390
    )


def test_the_front_page_opens_with_a_live_figure_in_the_book_s_type(context, address):
    page = Visit(context, address, PAGES[0]).page
    expect(page.locator(".lk-handle").first).to_be_in_viewport()
    assert page.locator(".lk-chapter img").count() == len(BOOK.chapters)
    assert page.evaluate(
        "[...document.fonts].some(f => f.family.includes('Source Serif') && f.status == 'loaded')"
    )


def test_every_practice_question_is_typeset_and_fits_a_phone(browser, address):
    visit = Visit(browser.new_context(viewport=PHONE), address, "book/practice")
    visit.page.get_by_text("Choose what to revise").click()
    visit.page.get_by_label("The whole book").check()
    expect(visit.page.locator(".lk-steps button")).to_have_count(len(loading.public(BOOK)))
    faults = visit.page.evaluate(
        """async () => {
            const faults = [], card = document.querySelector('.lk-question');
            for (const _ of [...document.querySelectorAll('.lk-steps button')]) {
                card.querySelector('.lk-next :last-child').click();
                await MathJax.typesetPromise([card]);
                const broken = card.querySelector('mjx-merror, mjx-mtext[style*=red], .math:not(:has(mjx-container))');
                if (broken || card.scrollWidth > card.clientWidth + 1) faults.push(card.textContent.slice(0, 90));
            }
            return faults;
        }"""
    )
    assert faults == []
    assert visit.faults == []
