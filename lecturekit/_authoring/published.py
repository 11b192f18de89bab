"""The source files that leave an author's machine. They are chosen from the contents, never by folder."""

import os
import posixpath
import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from . import bibliography, markdown
from .edition import CHAPTER_NOTES, PLANS, Edition, Entry, read_text
from .sources import files_in

STATIC = "book/_static"
_STYLES = (".css", ".js", ".sty")


def source_files(edition: Edition) -> list[str]:
    """What it takes to build the edition again, relative to its folder."""
    root = edition.root
    fixed = ("_config.yml", "_toc.yml", "LICENSE", CHAPTER_NOTES, PLANS)
    names = [name.as_posix() for part in fixed for name in files_in(root, part) if name.suffix != ".ipynb"]
    names += [file.relative_to(root).as_posix() for file in bibliography.files(root)]
    names += [*starter(edition), *_question_files(edition), *static_files(edition, STATIC)]
    return list(
        dict.fromkeys([*names, *edition.pages, *edition.handouts, *linked_files(edition, edition.pages)])
    )


def starter(edition: Edition) -> list[str]:
    """The project's notebook, which is offered for download and is no page."""
    name = "book/project/starter.ipynb"
    return [name] if "book/project.md" in edition.pages and (edition.root / name).is_file() else []


def linked_files(edition: Edition, pages: list[str]) -> list[str]:
    """The pictures and data that these pages use. A notebook or a page counts only if it is listed."""
    targets = (link.target(page) for page in pages for link in markdown.links(edition.text_of(page)))
    read = (name for page in pages if page in edition.entries for name in declared(edition.entries[page]))
    return _files_of_the_book(edition, [*targets, *read])


def data_files(edition: Edition, entry: Entry) -> list[str]:
    """The files that a lecture declares or links to, other than its pictures."""
    linked = (link.target(entry.page) for link in markdown.links(entry.lecture.prose) if not link.is_image)
    return _files_of_the_book(edition, [*declared(entry), *linked])


def declared(entry: Entry) -> list[str]:
    """The files in a line such as ``DATA_FILES = ["clinic.csv"]``, as in an assignment's master."""
    code = "\n".join(cell.source for cell in entry.lecture.of_kind("code"))
    lists = "\n".join(re.findall(r"(?ms)^DATA_FILES\s*=\s*\[(.*?)\]", code))
    return [posixpath.normpath(posixpath.join(entry.folder, name)) for name in strings(lists)]


def strings(code: str) -> list[str]:
    """The texts in quotation marks, outside comments."""
    return [match[2] for match in re.finditer(r"""(["'])(.*?)\1|#.*""", code) if match[2]]


def _files_of_the_book(edition: Edition, names: list[str]) -> list[str]:
    return [
        name
        for name in dict.fromkeys(names)
        if not name.startswith(("../", "/"))
        and not name.endswith((".ipynb", ".md", ".rst"))
        and os.path.isfile(edition.root / name)
    ]


def _question_files(edition: Edition) -> list[str]:
    """Those that name a listed lecture. They are not run, since a wheel is built without NumPy."""
    keys = {entry.key for entry in edition.entries.values()}
    return [
        path.relative_to(edition.root).as_posix()
        for path in edition.question_files
        if path.is_relative_to(edition.root / "book") and keys.intersection(strings(read_text(path)))
    ]


def static_files(edition: Edition, folder: str) -> list[str]:
    """The styles and scripts of a folder, and whatever else there they, the settings or a page name."""
    names = [name.as_posix() for name in files_in(edition.root, folder)]
    styles = [name for name in names if name.endswith(_STYLES)]
    settings = " ".join([str(edition.config), *(read_text(edition.root / name) for name in styles)])
    pictures = (edition.picture_of(entry.chapter_key) or "" for entry in edition.entries.values())
    pages = unquote(" ".join([*pictures, *map(edition.text_of, edition.pages)]))

    def is_named(name: str) -> bool:
        path = PurePosixPath(name)
        inside = path.relative_to(PurePosixPath(folder).parent).as_posix()
        return inside in pages or bool(re.search(rf"(?<![\w.-]){re.escape(path.name)}(?![\w.])", settings))

    return [name for name in names if name in styles or is_named(name)]
