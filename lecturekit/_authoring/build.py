"""Make the site, the PDF or one lecture's preview from the notebooks' stored outputs."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from . import latex
from .edition import Edition, Entry
from .errors import BookError, without_colour

_SPHINX = """
import json, sys
sys.modules["rfc3987_syntax"] = None  # jsonschema would spend seconds on a grammar that nothing here uses
from jupyter_book.sphinx import build_sphinx
options = dict(noconfig=True, warningiserror=True, keep_going=True, quiet=True, use_external_toc=True)
sys.exit(bool(build_sphinx(**json.loads(sys.argv[1]), **options)))
"""
_LINES_A_CELL = 10_000  # how myst-nb numbers the lines of a notebook


def site(edition: Edition) -> Path:
    return _sphinx(edition, "html", "html") / "index.html"


def pdf(edition: Edition) -> Path:
    latex.require()
    return latex.typeset(_sphinx(edition, "latex", "latex") / "book.tex")


def slides_pdf(edition: Edition) -> Path:
    from .slides import printing

    browser = printing.find_browser()
    return printing.write_pdfs(edition, site(edition).parent, browser)


def preview(edition: Edition, entry: Entry) -> Path:
    """Build one lecture and its deck, as a site of their own. Return its folder."""
    toc = edition.root / "_build" / ".preview.yml"
    toc.parent.mkdir(exist_ok=True)
    toc.write_text(json.dumps({"root": entry.name}), encoding="utf-8")
    return _sphinx(edition, "html", "preview", external_toc_path=toc.as_posix(), lecturekit_preview=True)


def _sphinx(edition: Edition, builder: str, folder: str, **settings: Any) -> Path:
    if "lecture_pages" in ((edition.config.get("sphinx") or {}).get("local_extensions") or {}):
        raise BookError(
            "_config.yml names the extension of version 0.1. Run `lecturekit update`, or remove "
            "`lecture_pages` from local_extensions and add `lecturekit.sphinxext` to extra_extensions."
        )
    output, scratch = edition.root / "_build" / folder, edition.root / "_build" / f".{folder}"
    # Sphinx never deletes what has left the book, and a solution that is withheld again must not stay.
    for stale in (output, scratch, output.with_name("jupyter_execute")):
        shutil.rmtree(stale, ignore_errors=True)
    settings = {
        "external_toc_path": (edition.root / "_toc.yml").as_posix(),
        "latex_individualpages": False,
        "lecturekit_today": str(edition.today),
        "nitpicky": True,
        **settings,
    }
    places = {"sourcedir": edition.root, "outputdir": output, "doctreedir": scratch}
    options = {
        **places,
        "path_config": edition.root / "_config.yml",
        "builder": builder,
        "confoverrides": settings,
    }
    command = [sys.executable, "-P", "-c", _SPHINX, json.dumps(options, default=str)]
    result = subprocess.run(command, cwd=edition.root, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        said = _with_cells(edition, without_colour(result.stderr or result.stdout).strip())
        raise BookError(f"the book did not build cleanly.\n{said}")
    return output


def _with_cells(edition: Edition, warnings: str) -> str:
    """Name the author's own cell, where Sphinx gives a line of the notebook that it was handed."""
    from .sphinx.reading import as_marked

    def place(match: re.Match[str]) -> str:
        page = match[1].replace("\\", "/")
        if page not in edition.entries:
            return page
        cells = as_marked(edition, edition.entries[page])[: int(match[2] or 0) // _LINES_A_CELL]
        written = [
            cell for cell in edition.entries[page].source.cells if cells and cell.number == cells[-1].number
        ]
        return f"{page}, {written[0]}" if written else page

    return re.sub(rf"(?m)^{re.escape(str(edition.root))}.(.*?\.ipynb)(?:\.rst)?(?::(\d+))?", place, warnings)
