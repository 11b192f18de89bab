"""Debian's Firefox and WebKit behind one small interface, since Playwright drives only its own builds."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager

ENTER, HOME, RIGHT, PAGE_DOWN = "\ue007", "\ue011", "\ue014", "\ue00f"  # WebDriver's codes
WINDOW = {"width": 1280, "height": 900}


class Window:
    def __init__(self, go, run, perform):
        self.go, self._run, self._perform = go, run, perform

    def ask(self, expression):
        """The value of some JavaScript, in which `$` finds an element and `$$` all of them."""
        return self._run(
            "const $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)];"
            f"return ({expression});"
        )

    def wait_for(self, expression):
        limit = time.monotonic() + 60
        while not self.ask(f"!!({expression})"):
            assert time.monotonic() < limit, f"It never came true that {expression}"
            time.sleep(0.05)

    def text(self, selector):
        return self.ask(f"$({selector!r}).textContent")

    def click(self, selector, *, drag=0):
        """With the mouse, which is dragged so many pixels to the right."""
        self.ask(f"$({selector!r}).scrollIntoView({{block: 'center', behavior: 'instant'}})")
        self.wait_for(f"(e => e.contains(document.elementFromPoint(...({_CENTRE})(e))))($({selector!r}))")
        x, y = self.ask(f"({_CENTRE})($({selector!r}))")
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            *([{"type": "pointerMove", "x": x + drag, "y": y}] if drag else []),
            {"type": "pointerUp", "button": 0},
        ]
        self._perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform([{"type": "key", "id": "keyboard", "actions": steps}])


_CENTRE = "e => (b => [b.x + b.width / 2, b.y + b.height / 2].map(Math.round))(e.getBoundingClientRect())"


@contextmanager
def firefox(program, folder):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=program("firefox-esr", "firefox"),
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(**WINDOW)
        yield Window(
            driver.navigate,
            lambda script: driver.execute_script(script, sandbox=None),
            driver.actions.perform,
        )
    finally:
        driver.instance.close(clean=True)


@contextmanager
def webkit(program, folder):
    """It cannot run without a screen, so it gets a virtual one."""
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    executable = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
            with WebKitGTK(service=WebKitGTKService(executable, env=settings)) as driver:
                driver.set_window_rect(**WINDOW)
                yield Window(
                    driver.get,
                    driver.execute_script,
                    lambda actions: driver.execute("actions", {"actions": actions}),
                )
        finally:
            screen.terminate()
