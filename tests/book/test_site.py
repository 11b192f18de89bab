"""The built book in Chromium. It is built once, and each page is loaded once for all of its tests."""

import re
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import SLIDE_FAULTS, work_slider
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from sample_book import ROOT, everything_in

from lecturekit._authoring.edition import Edition
from lecturekit._authoring.lecture import Lecture
from lecturekit._authoring.questions import loading
from lecturekit.cli import main

pytestmark = pytest.mark.slow

LAPTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 800}
BOOK = Edition(ROOT)
PAGES = [page.rpartition(".")[0] for page in BOOK.pages]
ENTRIES = {entry.name: entry for entry in BOOK.entries.values()}
FIRST_LECTURE = next(iter(ENTRIES))
TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
UNFOLD = "open => document.querySelectorAll('article details').forEach(e => e.open = open)"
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
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built from a copy, to leave the author's own _build alone."""
    book = tmp_path_factory.mktemp("site")
    for name in ("book", "notebooks"):
        shutil.copytree(ROOT / name, book / name)
    for file in ROOT.iterdir():
        if file.is_file():
            shutil.copy(file, book)
    for folder in ("notebooks", "notebooks/01_probability", "book", "book/handouts"):
        shutil.copy(ROOT / "notebooks/assignments/01_probability.ipynb", book / folder / "my_exam.ipynb")
    assert main(["build", str(book)]) == 0
    return book / "_build" / "html"


@pytest.fixture(scope="module")
def address(site):
    """The site's address under a sub-path, as on GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport=LAPTOP, reduced_motion="reduce")


class Visit:
    """An open page, with everything that went wrong on it."""

    def __init__(self, context, base, name):
        self.name, self.faults, self.page = name, [], context.new_page()
        note = self.faults.append
        self.page.on("pageerror", lambda error: note(f"script error: {error}"))
        self.page.on("console", lambda line: line.type == "error" and note(f"console: {line.text}"))
        self.page.on(
            "request", lambda sent: sent.url.startswith((base, "data:")) or note(f"left: {sent.url}")
        )
        self.page.on("response", lambda reply: reply.status >= 400 and note(f"missing: {reply.url}"))
        self.page.goto(f"{base}{name}.html")
        # Or a test could measure the page while the sidebar is still sliding.
        self.page.add_style_tag(content="* { transition: none !important }")
        self.page.evaluate(TYPESET)


def pytest_generate_tests(metafunc):
    if "visit" in metafunc.fixturenames:
        # Lectures come first in both lists, so that a page is loaded once for all of its tests.
        names = list(dict.fromkeys([*ENTRIES, *([] if "lecture" in metafunc.fixturenames else PAGES)]))
        # The ids avoid the chapters' folder names, so that `-k 02_bayes_classifier` does not build the site.
        ids = [ENTRIES[name].number if name in ENTRIES else name for name in names]
        metafunc.parametrize("visit", names, ids=ids, indirect=True, scope="module")


@pytest.fixture(scope="module")
def visit(request, context, address):
    visit = Visit(context, address, request.param)
    yield visit
    visit.page.close()


@pytest.fixture
def unfolded(visit):
    visit.page.evaluate(UNFOLD, True)
    yield visit.page
    visit.page.evaluate(UNFOLD, False)
    visit.page.set_viewport_size(LAPTOP)


@pytest.fixture
def lecture(visit):
    """The lecture that the page was made from. The other pages have no answers or figures to count."""
    return ENTRIES[visit.name].lecture


def broken_formulas(page):
    """Formulas that were not typeset, have an error or use an unknown command, and TeX left in the prose."""
    return page.evaluate(
        """() => [
            ...[...document.querySelectorAll('article .math')].filter(e =>
                !e.querySelector('mjx-container') || e.querySelector('mjx-merror, mjx-mtext[style*=red]')),
            ...[...document.querySelectorAll('article p')].filter(e =>
                [...e.childNodes].some(n => n instanceof Text && /\\$\\$|\\\\[a-z]{2}/.test(n.data))),
        ].map(e => e.textContent)"""
    )


def assert_accessible(page, context=None, **options):
    found = (
        Axe().run(page, context, options={"resultTypes": ["violations"], **options}).response["violations"]
    )
    serious = [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"][:3]
    ]
    assert not serious, "\n".join(serious)


@pytest.mark.browser
def test_no_outside_request_or_script_error(visit):
    assert visit.faults == []


@pytest.mark.browser
def test_formulas_are_typeset(visit):
    assert broken_formulas(visit.page) == []


@pytest.mark.browser
def test_answers_are_folded_until_asked_for(visit, lecture):
    questions = lecture.boxes("quick-check") + lecture.boxes("exercise")
    folds = sum(len(block.cell.folds) + bool(block.solution) for block in questions)
    assert folds >= len(questions) > 0
    visit.page.locator(".lk-second-reading").evaluate_all("all => all.forEach(e => e.open = true)")
    answers = visit.page.locator(":is(.lk-quick-check, .lk-exercise) > details > .lk-dropdown-body")
    assert answers.evaluate_all("all => all.map(e => e.checkVisibility())") == [False] * folds
    visit.page.locator(":is(.lk-quick-check, .lk-exercise) > details > summary").first.press("Enter")
    expect(answers.first).to_be_visible()


@pytest.mark.browser
def test_every_figure_is_there_and_every_slider_works(lecture, unfolded):
    assert unfolded.locator(".lk-figure figcaption").count() == len(lecture.figures) > 0
    sliders = unfolded.locator(".lk-figure:has(.lk-slider)").all()
    assert len(sliders) == sum(figure.is_slider for figure in lecture.figures)
    for slider in sliders:
        work_slider(slider)


@pytest.mark.browser
def test_code_shows_whole_on_a_laptop(lecture, unfolded):
    cells = unfolded.locator(".cell:not(.tag_hide-input) .cell_input pre")
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 60))"
    assert cells.count() > len(lecture.boxes("exercise"))
    assert cells.evaluate_all(clipped) == []


@pytest.mark.browser
def test_nothing_overflows_on_a_phone(unfolded):
    unfolded.set_viewport_size(PHONE)
    unfolded.evaluate(NEXT_FRAME)
    # The theme clips what is too wide, so the page's own width would not tell.
    too_wide = unfolded.evaluate(
        """() => [...document.querySelectorAll('html, .bd-article-container, article, .lk-box, figure')]
            .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.trim().slice(0, 60))"""
    )
    assert too_wide == []
    unreadable = unfolded.evaluate(
        """() => {
            const all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
            return [
                // The smallest text in a figure is 12.5px at full size.
                ...all('.lk-wide img').filter(e => 12.5 * e.width / parseFloat(getComputedStyle(e).getPropertyValue('--width')) < 8.9),
                ...all('.lk-number').filter(e => e.getBoundingClientRect().right > innerWidth),
                ...all(':is(.output, .pst-scrollable-table-container):has(> table, > div > table), .lk-pictures')
                    .filter(e => e.scrollWidth > e.clientWidth + 1 && !e.nextElementSibling?.matches('.lk-more:not([hidden])')),
            ].map(e => e.outerHTML.slice(0, 120));
        }"""
    )
    assert unreadable == []


@pytest.fixture(scope="module")
def styles_seen():
    return []


@pytest.mark.browser
def test_no_serious_accessibility_violation_in_light_or_dark(unfolded, styles_seen):
    # Axe would spend most of its time on the glyphs of formulas, which screen readers skip.
    unfolded.evaluate("document.querySelectorAll('mjx-math').forEach(e => e.replaceChildren('x'))")
    unfolded.evaluate(NEXT_FRAME)
    assert_accessible(unfolded, rules={rule: {"enabled": False} for rule in COLOUR_RULES})
    fresh = unfolded.evaluate(MARK_NEW_STYLES, styles_seen)
    styles_seen += fresh
    for scheme in ("light", "dark") if fresh else ():
        unfolded.emulate_media(color_scheme=scheme)
        expect(unfolded.locator("html")).to_have_attribute("data-theme", scheme)
        assert_accessible(unfolded, "[data-new-style]", runOnly=COLOUR_RULES)


@pytest.mark.browser
def test_a_slider_can_be_enlarged_on_a_phone_and_an_equation_s_number_is_a_link(context, address):
    page = Visit(context, address, "notebooks/02_bayes_classifier/02_bayes_risk_and_doubt").page
    page.set_viewport_size(PHONE)
    figure = page.locator(".lk-figure:has(.lk-slider)").first
    figure.get_by_text("Enlarge").click()
    work_slider(figure)
    assert figure.locator("img:visible").bounding_box()["width"] > 640
    page.get_by_role("link", name="(3)").first.click()
    expect(page.locator(":target .lk-number")).to_have_text("(3)")


@pytest.mark.browser
def test_the_menu_works_on_a_phone(context, address):
    page = Visit(context, address, PAGES[0]).page
    page.set_viewport_size(PHONE)
    link = page.locator(f".bd-docs-nav a[href$='{FIRST_LECTURE}.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    link.click()
    expect(page).to_have_url(f"{address}{FIRST_LECTURE}.html")


@pytest.mark.browser
def test_the_book_works_from_disk(context, site):
    visit = Visit(context, f"{site.as_uri()}/", FIRST_LECTURE)
    assert broken_formulas(visit.page) == []
    visit.page.evaluate(UNFOLD, True)
    work_slider(visit.page.locator(".lk-figure:has(.lk-slider)").first)
    visit.page.goto((site / "index.html").as_uri())
    expect(visit.page).to_have_url((site / f"{PAGES[0]}.html").as_uri())
    assert visit.faults == []


@pytest.mark.browser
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


@pytest.mark.browser
@pytest.mark.parametrize(
    ("query", "page"),
    [("mock exam", "mock_exam"), ("R2", "03_regression"), ("cross-validation", "02_cross_v")],
)
def test_search_finds_titles_and_symbols(context, address, query, page):
    found = Visit(context, address, "search").page
    found.goto(f"{address}search.html?q={query}")
    assert all(page in found.locator("#search-results a").nth(n).get_attribute("href") for n in (0, 1))


@pytest.mark.browser
def test_each_chapter_s_summary_prints_on_one_side(context, address):
    page = Visit(context, address, "book/practice/summaries").page

    def sides():
        margin = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter", margin=margin)))

    assert sides() == len(BOOK.chapters)
    page.evaluate("window.print = () => {}")
    page.get_by_text("Print this summary").nth(1).click()
    assert sides() == 1


@pytest.mark.browser
def test_the_index_fits_a_phone(context, address):
    page = Visit(context, address, "genindex").page
    page.set_viewport_size(PHONE)
    assert (
        page.locator(".genindextable a").evaluate_all(
            "all => Math.max(...all.map(e => e.getBoundingClientRect().right))"
        )
        <= 390
    )


@pytest.mark.browser
def test_the_front_page_opens_with_a_live_figure_in_the_book_s_type(context, address):
    page = Visit(context, address, PAGES[0]).page
    expect(page.locator(".lk-handle").first).to_be_in_viewport()
    assert page.locator(".lk-chapter img").count() == len(BOOK.chapters)
    assert page.evaluate(
        "[...document.fonts].some(f => f.family.includes('Source Serif') && f.status == 'loaded')"
    )


@pytest.mark.browser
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


@pytest.mark.browser
@pytest.mark.parametrize("entry", BOOK.lectures, ids=lambda entry: entry.number)
def test_a_clicker_goes_through_the_deck_and_every_slide_can_be_read(context, site, entry):
    assert f'href="../../slides/{entry.key}.html"' in (site / f"{entry.name}.html").read_text(
        encoding="utf-8"
    )
    visit = Visit(context, f"{site.as_uri()}/", f"slides/{entry.key}")
    page, faults = visit.page, []
    page.set_viewport_size({"width": 1280, "height": 720})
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
        faults += [f"slide {number + 1}: {fault}" for fault in page.evaluate(SLIDE_FAULTS)]
        page.keyboard.press("PageDown")
    assert faults + visit.faults == []
    page.close()


def test_the_reference_has_linked_tables_and_return_values(site):
    page = BeautifulSoup((site / "book/api/evaluation.html").read_bytes(), "html.parser")
    assert page.select_one("table.autosummary a[href$='#lecturekit.evaluation.roc']")
    functions = page.select("dl.py.function")
    assert len(functions) > 20
    (roc,) = (entry for entry in functions if entry.dt["id"] == "lecturekit.evaluation.roc")
    assert "Returns" in [dt.text.strip(":") for dt in roc.select("dt")]
    assert "A float." not in page.text


def test_every_lecture_can_be_downloaded_and_nothing_unlisted_can(site):
    published = everything_in(site)
    (wheel,) = [name for name in published if name.endswith(".whl")]
    for page in BOOK.entries:
        assert published[f"{wheel}/lecturekit/_book/{page}"] == (ROOT / page).read_bytes()
        for copy in (published[f"notebooks.zip/{page}"], published[f"_sources/{page}"]):
            assert not any(cell.is_claim or cell.is_solution for cell in Lecture.parse(copy).cells)
    assert [name for name in published if "my_exam" in name] == []
    assert [
        name for name, data in published.items() if name.endswith(".ipynb") and b"BEGIN SOLUTION" in data
    ] == []


def test_no_link_within_the_site_is_dead(site):
    @cache
    def read(path):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        links = {tag.get("href") or tag.get("src") for tag in page.select("[href], [src]")}
        return links - {None}, {"", *(tag["id"] for tag in page.select("[id]"))}

    dead = []
    for name in PAGES:
        path = (site / f"{name}.html").resolve()
        for link in read(path)[0]:
            url = urlsplit(link)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if not url.scheme and not (
                target.is_file() and (not url.fragment or unquote(url.fragment) in read(target)[1])
            ):
                dead.append(f"{name}: {link}")
    assert dead == []
