"""What people take away: a reader's folder, a book's sources, and the wheel that carries them."""

from dataclasses import replace
from functools import partial

from . import markdown, numbering, origin, pages, published, wheel
from .edition import Edition, Entry
from .lecture import Lecture
from .reader_copy import for_reader
from .sources import book_root

Files = dict[str, bytes]


def packaged_edition() -> Edition:
    return Edition(book_root(), with_term=False)


def reader_copy(edition: Edition, entry: Entry) -> Lecture:
    return for_reader(numbering.lecture(edition, entry), origin.credit(edition))


def reader_files(edition: Edition) -> Files:
    """The lectures and assignments, with the reference pages that JupyterLab can show."""
    listed = {page: pages.text(edition, page) for page in edition.pages if page.endswith(".md")}
    plain = {
        page: text
        for page, text in listed.items()
        if not markdown.uses_myst(text) and not page.startswith(("book/api/", "book/guide/"))
    }
    names = [
        *published.linked_files(edition, [*edition.entries, *plain]),
        *published.starter(edition),
        "LICENSE",
    ]
    files = {name: (edition.root / name).read_bytes() for name in names if (edition.root / name).is_file()}
    present = {*files, *plain, *edition.entries}

    def within(page: str, text: str) -> str:
        return markdown.rewrite(text, lambda link: str(link) if link.target(page) in present else link.text)

    files |= {page: within(page, text).encode() for page, text in plain.items()}
    for page, entry in edition.entries.items():
        files[page] = reader_copy(edition, entry).reworded(partial(within, page)).to_bytes()
    return files | {page: numbering.handout(edition, page).to_bytes() for page in edition.handouts}


def source_files(edition: Edition) -> Files:
    """The sources of a book that can be built again, whatever its edition left out or withheld."""
    files = {name: (edition.root / name).read_bytes() for name in published.source_files(edition)}
    for page in edition.pages:
        mend = partial(numbering.without_dropped, edition, page)
        dangles = any(edition.is_dropped(link.target(page)) for link in markdown.links(edition.text_of(page)))
        if (entry := edition.entries.get(page)) and (dangles or entry.lecture != entry.source):
            files[page] = _buildable(entry).reworded(mend).to_bytes()
        elif dangles:
            files[page] = mend(edition.text_of(page)).encode()
    return files


def site_wheel(edition: Edition) -> bytes:
    """The running package, with this edition as its book."""
    sources = source_files(edition)
    return wheel.pack(sources, is_whole=sources == source_files(packaged_edition()))


def _buildable(entry: Entry) -> Lecture:
    """Its slide text asks for nothing that is gone, and its cells are counted without gaps."""
    from .slides.deck import without_hidden_parts

    counts = iter(range(1, len(entry.lecture.cells) + 1))
    cells = (
        replace(cell, execution_count=next(counts)) if cell.execution_count else cell
        for cell in without_hidden_parts(entry.lecture, entry.whole).cells
    )
    return replace(entry.lecture, cells=tuple(cells))
