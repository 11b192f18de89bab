"""The source files that leave an author's machine. They are chosen from the contents, never by folder."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from . import bibliography, markdown
from .edition import CHAPTER_NOTES, Edition, read_text
from .sources import files_in

STATIC = "book/_static"
_STYLES = (".css", ".js", ".sty")


def source_files(edition: Edition) -> list[str]:
    """What it takes to build the edition again, relative to its folder."""
    root = edition.root
    fixed = ("_config.yml", "_toc.yml", "LICENSE", CHAPTER_NOTES, "book/_ext")
    names = [name.as_posix() for part in fixed for name in files_in(root, part) if name.suffix != ".ipynb"]
    names += [file.relative_to(root).as_posix() for file in bibliography.files(root)]
    names += [*_question_files(edition), *static_files(edition, STATIC)]
    return list(
        dict.fromkeys([*names, *edition.pages, *edition.handouts, *linked_files(edition, edition.pages)])
    )


def linked_files(edition: Edition, pages: list[str]) -> list[str]:
    """The pictures and data that these pages link to. A notebook or a page counts only if it is listed."""
    targets = (link.target(page) for page in pages for link in markdown.links(edition.text_of(page)))
    return [
        target
        for target in dict.fromkeys(targets)
        if not target.startswith(("../", "/"))
        and not target.endswith((".ipynb", ".md", ".rst"))
        and (edition.root / target).is_file()
    ]


def _question_files(edition: Edition) -> list[str]:
    """Those that name a listed lecture. They are not run, since a wheel is built without NumPy."""
    keys = {entry.key for entry in edition.entries.values()}
    return [
        path.relative_to(edition.root).as_posix()
        for path in edition.question_files
        if path.is_relative_to(edition.root / "book")
        and keys.intersection(re.findall(r"""["']([^"'\n]+)["']""", read_text(path)))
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
