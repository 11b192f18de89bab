"""Print each deck of a built site to a PDF, with every step shown and no notes."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..edition import Edition
from ..errors import BookError

_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_OPTIONS = (
    *(
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--no-pdf-header-footer",
        "--virtual-time-budget=30000",
    ),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
)
_MOST_SECONDS = 180


def find_browser() -> str:
    if found := next(filter(None, map(shutil.which, _BROWSERS)), None):
        return found
    raise BookError(
        "PDFs of the decks need Chromium, Chrome or Edge on PATH. On Debian: apt-get install chromium. "
        "Or open a deck with ?print-pdf after its address, and print it from your browser."
    )


def write_pdfs(edition: Edition, site: Path, browser: str) -> Path:
    folder = site.parent / "slides-pdf"
    shutil.rmtree(folder, ignore_errors=True)
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for entry in edition.lectures:
        pdf = folder / f"{entry.key}.pdf"
        pdf.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            page = f"{(site / entry.deck).as_uri()}?print-pdf"
            command = [
                browser,
                *_OPTIONS,
                *as_root,
                f"--user-data-dir={profile}",
                f"--print-to-pdf={pdf}",
                page,
            ]
            try:
                said = subprocess.run(
                    command, capture_output=True, text=True, timeout=_MOST_SECONDS, check=False
                ).stderr
            except subprocess.TimeoutExpired:
                said = f"It took over {_MOST_SECONDS} s."
        if not pdf.is_file():
            raise BookError(f"{browser} did not print the deck of lecture {entry}. {said.strip()[-300:]}")
    return folder
