"""The live figures in Chromium: handled as a reader would, with every number held against Python's.

`readouts/NAME.py` works out, from a figure's state, what it should show.
"""

from itertools import pairwise
from pathlib import Path
from runpy import run_path

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from lecturekit.plots._live import NAMES, output

pytestmark = pytest.mark.browser


def page_of(name):
    html = output(name, "A caption.")._repr_mimebundle_()[0]["text/html"]
    return '<meta name="viewport" content="width=device-width"><style>figure{margin:0}</style>' + html


def readout_of(name):
    return run_path(Path(__file__).parent / "readouts" / f"{name}.py")["expected"]


@pytest.fixture(scope="module", params=NAMES)
def figure(request):
    return readout_of(request.param), page_of(request.param)


def agree(page, expected):
    state = page.evaluate("document.querySelector('[data-live]').lkState")
    pairs = page.locator("[role=status] > span").evaluate_all(
        "all => all.map(e => [e.firstChild.data.trim(), e.lastChild.textContent])"
    )
    shown = dict(pairs)
    for name, value in expected(**state).items():
        assert (
            shown[name] == value
            if isinstance(value, str)
            else float(shown[name]) == pytest.approx(value, abs=6e-4)
        ), name
    return state


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_by_mouse_and_keyboard(browser, figure):
    expected, html = figure
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.set_content(html)
    # A fixed stream, so that a failure can be repeated.
    page.evaluate("let seed = 7; Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647")
    states = [agree(page, expected)]
    for handle in page.locator(".lk-handle").all()[-2:]:
        x, y = centre(handle)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 60, y + 25, steps=3)
        page.mouse.up()
        states.append(agree(page, expected))
        handle.press("ArrowUp")
        states.append(agree(page, expected))
    for slider in page.locator("input").all():
        slider.press("ArrowLeft")
        states.append(agree(page, expected))
    for button in page.locator("button").filter(has_not_text="Start again").all():
        button.press("Enter")
        states.append(agree(page, expected))
    assert len(states) > 3
    assert all(before != after for before, after in pairwise(states))
    page.get_by_text("Start again").click()
    assert agree(page, expected) == states[0]
    assert errors == []
    page.close()


def test_by_touch_on_a_dark_phone(browser, figure):
    expected, html = figure
    context = browser.new_context(viewport={"width": 358, "height": 800}, has_touch=True, is_mobile=True)
    page = context.new_page()
    page.set_content(html + "<style>body{margin:0;background:#14181e;color:#ced6dd}</style>")
    before, handles = agree(page, expected), page.locator(".lk-handle")
    if handles.count():
        (x, y), touch = centre(handles.last), context.new_cdp_session(page)
        for kind, step in [("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchEnd", None)]:
            points = [] if step is None else [{"x": x - step, "y": y + step}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.locator("button", has_not_text="Start again").first.tap()
    assert agree(page, expected) != before
    assert page.evaluate("document.documentElement.scrollWidth") <= 358
    found = Axe().run(page, context="figure").response["violations"]
    assert [rule["id"] for rule in found if rule["impact"] in ("serious", "critical")] == []
    context.close()


def test_the_still_stands_in_on_paper_and_without_scripts(browser, figure):
    page = browser.new_page()
    page.set_content(figure[1])
    expect(page.locator("img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("img")).to_be_visible()
    expect(page.locator(".lk-stage")).to_be_hidden()
    plain = browser.new_page(java_script_enabled=False)
    plain.set_content(figure[1])
    expect(plain.locator("img")).to_be_visible()
    for tab in (page, plain):
        tab.close()


def test_adaboost_separates_its_ten_points_in_three_rounds(browser):
    page = browser.new_page()
    page.set_content(page_of("adaboost"))
    for _ in range(3):
        page.get_by_text("Next round").click()
        agree(page, readout_of("adaboost"))
    expect(page.get_by_role("status")).to_contain_text("mistakes of the vote 0")
    page.close()


def test_the_mixture_s_rounds_are_scikit_learn_s(browser):
    page = browser.new_page()
    page.set_content(page_of("mixture"))
    start = agree(page, readout_of("mixture"))
    page.get_by_text("Ten rounds").click()
    end = agree(page, readout_of("mixture"))
    begin = {"weights_init": start["shares"], "means_init": np.c_[start["means"]], "precisions_init": [1, 1]}
    theirs = GaussianMixture(2, covariance_type="spherical", max_iter=10, tol=0, reg_covar=0, **begin)
    with pytest.warns(ConvergenceWarning):
        theirs.fit(np.c_[start["x"]])
    assert end["means"] == pytest.approx(theirs.means_[:, 0])
    assert end["sds"] == pytest.approx(np.sqrt(theirs.covariances_))
    page.close()
