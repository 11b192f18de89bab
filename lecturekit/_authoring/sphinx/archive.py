"""The site's downloads: a reader's copy of each notebook, and one archive of them all."""

import posixpath
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

from .. import disk, downloads, numbering, origin, pages, published, standalone, wheel
from ..edition import Edition, Entry
from .contents import edition_of, lectures_built

_ARCHIVE = "notebooks.zip"


class ArchiveLink(SphinxRole):
    """``{archive}`text``` links to the archive, which does not exist until the build ends."""

    def run(self) -> tuple[list[nodes.Node], list[Any]]:
        if self.env.app.builder.format != "html":
            return [nodes.Text(self.text)], []
        return [nodes.reference("", self.text, refuri=relative_uri(f"{self.env.docname}.html", _ARCHIVE))], []


def _keep_the_sources_back(app: Sphinx) -> None:
    """Sphinx would copy each notebook as its author wrote it, with whatever is withheld."""
    app.builder.copysource = False  # type: ignore[attr-defined]


def _refuse_raw_lectures(app: Sphinx, env: Any) -> None:
    """A ``{download}`` of a lecture gets the reader's copy, which is written when the build ends."""
    edition = edition_of(app)
    raw = [page for page in env.dlfiles if page in edition.entries]
    app.env.lk_downloads = {page: env.dlfiles.pop(page)[1] for page in raw}  # type: ignore[attr-defined]


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    edition, files = edition_of(app), downloads.Files()
    for entry in lectures_built(app):
        files |= _single(edition, entry)
    if not app.config.lecturekit_preview:
        files |= _for_the_whole_book(edition)
        for page, copy in app.env.lk_downloads.items():  # type: ignore[attr-defined]
            files[f"_downloads/{copy}"] = files[f"{standalone.SOURCES}/{page}"]
        for page, (_, copy) in app.env.dlfiles.items():
            if page in edition.handouts:
                notebook = standalone.notebook(edition, page, numbering.handout(edition, page))
                files[f"_downloads/{copy}"] = notebook.to_bytes()
    disk.write_all({Path(app.outdir, name): data for name, data in files.items()})


def _single(edition: Edition, entry: Entry) -> downloads.Files:
    notebook = standalone.notebook(edition, entry.page, downloads.reader_copy(edition, entry)).to_bytes()
    data = {name: (edition.root / name).read_bytes() for name in published.data_files(edition, entry)}
    files = {
        f"{standalone.SOURCES}/{name}": content for name, content in {entry.page: notebook, **data}.items()
    }
    if data:
        top = posixpath.commonpath([entry.folder, *map(posixpath.dirname, data)]) or "."
        packed = {posixpath.relpath(n, top): content for n, content in {entry.page: notebook, **data}.items()}
        files[standalone.address(edition, entry)] = wheel.zipped(packed)
    return files


def _for_the_whole_book(edition: Edition) -> downloads.Files:
    package = {wheel.file_name(): downloads.site_wheel(edition)}
    files = {_ARCHIVE: wheel.zipped(downloads.reader_files(edition) | package)}
    for page in (page for page in edition.pages if page not in edition.entries):
        files[f"{standalone.SOURCES}/{page}"] = pages.text(edition, page).encode()
    if origin.site(edition):  # for Colab, and for Binder
        files |= package | {
            "requirements.txt": f"./{wheel.file_name()}\n".encode(),
            "runtime.txt": b"python-3.11\n",
        }
    return files


def register(app: Sphinx) -> None:
    app.add_role("archive", ArchiveLink())
    app.connect("builder-inited", _keep_the_sources_back)
    app.connect("env-check-consistency", _refuse_raw_lectures)
    app.connect("build-finished", _write_downloads)
