"""What people take away: a reader's folder, a book's sources, and the site's archive."""

import zipfile
from functools import partial
from pathlib import Path

from . import markdown, numbering, pages, published
from .edition import Edition
from .reader_copy import for_reader
from .sources import book_root
from .wheel import pack

Files = dict[str, bytes]


def packaged_edition() -> Edition:
    return Edition(book_root())


def reader_files(edition: Edition) -> Files:
    """The lectures and assignments, with the reference pages that JupyterLab can show."""
    listed = {page: pages.text(edition, page) for page in edition.pages if page.endswith(".md")}
    plain = {
        page: text
        for page, text in listed.items()
        if not markdown.uses_myst(text) and not page.startswith(("book/api/", "book/guide/"))
    }
    names = [*published.linked_files(edition, [*edition.entries, *plain]), "LICENSE"]
    files = {name: (edition.root / name).read_bytes() for name in names if (edition.root / name).is_file()}
    present = {*files, *plain, *edition.entries}

    def within(page: str, text: str) -> str:
        return markdown.rewrite(text, lambda link: str(link) if link.target(page) in present else link.text)

    files |= {page: within(page, text).encode() for page, text in plain.items()}
    for page, entry in edition.entries.items():
        files[page] = for_reader(numbering.lecture(edition, entry)).reworded(partial(within, page)).to_bytes()
    return files | {page: numbering.handout(edition, page).to_bytes() for page in edition.handouts}


def source_files(edition: Edition) -> Files:
    """The sources of a book that can be built again, whatever its edition left out."""
    files = {name: (edition.root / name).read_bytes() for name in published.source_files(edition)}
    for page in edition.pages:
        if any(edition.is_dropped(link.target(page)) for link in markdown.links(edition.text_of(page))):
            mend = partial(numbering.without_dropped, edition, page)
            entry = edition.entries.get(page)
            files[page] = (
                entry.lecture.reworded(mend).to_bytes() if entry else mend(edition.text_of(page)).encode()
            )
    return files


def write_archive(edition: Edition, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in reader_files(edition).items():
            archive.writestr(name, data)
        archive.writestr(*pack(source_files(edition)), zipfile.ZIP_STORED)


def scaffolding() -> Files:
    """What makes an edition's folder a repository."""
    return {".gitignore": (Path(__file__).with_name("scaffolding") / "gitignore").read_bytes()}
