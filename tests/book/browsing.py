"""What a reader does in a browser, whether the page is the book's or JupyterLab's."""

from playwright.sync_api import expect

LAPTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 800}
SMALLEST_LABEL = 12.5  # pixels, in a figure at full size. test_settings.py holds every lecture to it
TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
UNFOLD = "open => document.querySelectorAll('article details').forEach(e => e.open = open)"


class Visit:
    """An open page, with everything that went wrong on it."""

    def __init__(self, context, base, name):
        self.base, self.page = base, context.new_page()
        self.page.on("pageerror", lambda error: self.note(f"script error: {error}"))
        self.page.on("console", lambda line: line.type == "error" and self.note(f"console: {line.text}"))
        self.page.on(
            "request", lambda sent: sent.url.startswith((base, "data:")) or self.note(f"left: {sent.url}")
        )
        self.page.on("response", lambda reply: reply.status >= 400 and self.note(f"missing: {reply.url}"))
        self.turn_to(name)

    def note(self, fault):
        self.faults.append(fault)

    def turn_to(self, name):
        """The same tab opens a second page in half the time that a new one would."""
        self.name, self.faults = name, []
        self.page.goto(f"{self.base}{name}.html")
        # Or a test could measure the page while the sidebar is still sliding.
        self.page.add_style_tag(content="* { transition: none !important }")
        self.page.evaluate(TYPESET)
        return self


# Formulas that were not typeset, have an error or use an unknown command, and TeX left in the prose.
BROKEN_FORMULAS = """() => [
    ...[...document.querySelectorAll('article .math')].filter(e =>
        !e.querySelector('mjx-container') || e.querySelector('mjx-merror, mjx-mtext[style*=red]')),
    ...[...document.querySelectorAll('article p')].filter(e =>
        [...e.childNodes].some(n => n instanceof Text && /\\$\\$|\\\\[a-z]{2}/.test(n.data))),
].map(e => e.textContent)"""


def work_slider(figure):
    """Take a slider to both ends by keyboard and by mouse, and check the frame and label at each."""
    control, frames = figure.locator("input[type=range]"), figure.locator("img")
    last = frames.count() - 1

    def assert_shows(index):
        expect(frames.nth(index)).to_be_visible()
        expect(frames.nth(index)).not_to_have_js_property("naturalWidth", 0)
        expect(figure.locator("img:visible")).to_have_count(1)
        expect(figure.locator("output")).to_have_text(frames.nth(index).get_attribute("data-value"))

    for key, index in [("End", last), ("Home", 0), ("ArrowRight", 1)]:
        control.press(key)
        assert_shows(index)
    box = control.bounding_box()
    for x, index in [(box["width"] - 2, last), (2, 0)]:
        control.click(position={"x": x, "y": box["height"] / 2})
        assert_shows(index)


# What is wrong with the slide on show: anything that spills, is not typeset, or cannot be read from the back row.
SLIDE_FAULTS = """smallestLabel => {
    const slide = Reveal.getCurrentSlide(), faults = [], brief = e => e.textContent.trim().slice(0, 40);
    const shown = [...slide.querySelectorAll('*')].filter(e => e.checkVisibility() && !e.closest('svg *, aside, mjx-assistive-mml'));
    const frame = slide.getBoundingClientRect(), unit = frame.width / 1280;
    const place = e => {
        const b = e.getBoundingClientRect();
        return new DOMRect(...[b.x - frame.x, b.y - frame.y, b.width, b.height].map(length => length / unit));
    };
    const scale = live => live ? place(live).width / live.offsetWidth : 1;
    const heading = slide.querySelector('h2'), top = heading ? place(heading).bottom : 0;
    for (const e of shown) {
        const box = place(e), ceiling = e.closest('.lk-body') ? top : 0;
        if (box.width && (box.right > 1262 || box.left < 0 || box.bottom > 712 || box.top < ceiling - 1) && !e.matches('.lk-handle, .lk-handle *'))
            faults.push(`overflow: ${brief(e) || e.localName}`);
        if (e.matches('.lk-words') && e.scrollWidth > e.clientWidth + 2) faults.push(`too wide: ${brief(e)}`);
        const own = [...e.childNodes].filter(n => n instanceof Text).map(n => n.data).join('').trim();
        const size = parseFloat(getComputedStyle(e).fontSize) * scale(e.closest('[data-live]'));
        if ((own || e.matches('.math')) && size < 20 && !e.closest('sub, sup')) faults.push(`${size.toFixed(0)}px: ${brief(e) || 'a formula'}`);
        if (/\\\\[a-z(\\[]|\\$/.test(own) && !e.closest('pre, code')) faults.push(`raw TeX: ${brief(e)}`);
        if (e.matches('.lk-pictures img')) {
            const label = smallestLabel * Math.min(box.width / e.getAttribute('width'), box.height / e.getAttribute('height'));
            if (!e.naturalWidth || label < 16) faults.push(`a figure's labels are ${label.toFixed(1)}px`);
        }
    }
    for (const e of slide.querySelectorAll('[data-mjx-error], [data-mml-node=mtext][fill=red]'))
        faults.push(`broken formula: ${e.dataset.mjxError ?? 'unknown command'}`);
    return [...new Set(faults)].slice(0, 3);
}"""
