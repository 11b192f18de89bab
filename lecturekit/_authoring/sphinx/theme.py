"""The book's styles and scripts, and repairs to what Jupyter Book and its theme put on every page."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util.fileutil import copy_asset

from .. import published
from ..sources import OWN_STYLES
from .contents import edition_of

STATIC = Path(__file__).parents[1] / "static"
_STYLES = ("fonts.css", "book.css", "front.css", "practice.css")
_SCRIPTS = ("book.js", "progress.js", "answers.js", "practice.js", "revision.js", "mock.js", "summaries.js")


def _use_our_styles(app: Sphinx, config: Config) -> None:
    elements = config.latex_elements
    own = {
        kind: path for kind in ("css", "js", "sty") if (path := app.srcdir / f"{OWN_STYLES}.{kind}").is_file()
    }
    if "css" in own:
        app.add_css_file(own["css"].name, priority=800)
    if "js" in own:
        app.add_js_file(own["js"].name, priority=800)
    packages = [STATIC / "lecturekit.sty", *([own["sty"]] if "sty" in own else [])]
    preamble = "".join(f"\\usepackage{{{path.stem}}}\n" for path in packages)
    elements["preamble"] = preamble + elements.get("preamble", "")
    config.latex_additional_files = [*config.latex_additional_files, *map(str, packages)]


def _choose_static_files(app: Sphinx, config: Config) -> None:
    """Sphinx copies the whole of a static folder, so give it one that holds only what is published."""
    edition, stage = edition_of(app), Path(app.doctreedir, "static")
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir(parents=True)
    paths = {entry: Path(app.srcdir, entry).resolve() for entry in config.html_static_path}
    own = {
        entry: path for entry, path in paths.items() if path.is_dir() and path.is_relative_to(edition.root)
    }
    for folder in own.values():
        for name in published.static_files(edition, folder.relative_to(edition.root).as_posix()):
            copy = stage / (edition.root / name).relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(edition.root / name, copy)
    config.html_static_path = [*(entry for entry in paths if entry not in own), str(stage)]


def _copy_assets(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        target = Path(app.outdir, "_static", "lecturekit")
        copy_asset(STATIC, target, excluded=lambda name: name.endswith((".sty", "search.js")))
        for family in ("Serif", "Sans"):
            fonts = package_folder(f"font_source_{family.lower()}_pro") / "files"
            (target / "fonts").mkdir(exist_ok=True)
            shutil.copyfile(fonts / "LICENSE.txt", target / "fonts" / f"Source{family}Pro-LICENSE.txt")
            for face in ("Regular", "It", "Semibold"):
                shutil.copy(fonts / f"Source{family}Pro-{face}.ttf", target / "fonts")


def package_folder(name: str) -> Path:
    """Where a package that holds only files is installed. Importing it could cost time, or fail."""
    spec = find_spec(name)
    if spec is None or not spec.submodule_search_locations:
        raise ExtensionError(f'{name} is missing. Install it with: pip install "lecturekit[book]"')
    return Path(spec.submodule_search_locations[0])


def _drop_thebe(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """The book does not use Thebe, whose scripts are added twice and then throw on every page."""
    for assets in (context["script_files"], context["css_files"]):
        assets[:] = [
            asset for asset in assets if "thebe" not in f"{asset.filename} {asset.attributes}".lower()
        ]


def register(app: Sphinx) -> None:
    for name in _STYLES:
        app.add_css_file(f"lecturekit/{name}", priority=700)  # after the theme's, and before the author's
    for name in _SCRIPTS:
        app.add_js_file(f"lecturekit/{name}", priority=700)
    app.connect("config-inited", _use_our_styles, priority=100)
    app.connect("config-inited", _choose_static_files, priority=100)
    app.connect("build-finished", _copy_assets)
    app.connect("html-page-context", _drop_thebe, priority=900)
