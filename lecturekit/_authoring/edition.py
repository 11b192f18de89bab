"""Which pages a book has, and what its lectures are numbered and called, from ``_toc.yml``."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from . import term
from .errors import BookError
from .lecture import Lecture
from .sources import book_root
from .withholding import in_portable_markdown, public_part

CHAPTER_NOTES = "book/chapters.yml"
LABS = "notebooks/labs"
PLANS = "book/plans.yml"
PUBLIC_QUESTIONS = "book/questions"
_SUFFIXES = (".ipynb", ".md", ".rst")


@dataclass(frozen=True)
class Entry:
    """A lecture or a lab in its place in the edition."""

    page: str  # the file, relative to the book's folder
    number: str
    title: str
    lecture: Lecture  # what is published of it
    source: Lecture  # as its author wrote it, with whatever is removed or withheld

    @cached_property
    def whole(self) -> Lecture:
        """Every cell, in the Markdown that the tools read."""
        return replace(self.source, cells=tuple(map(in_portable_markdown, self.source.cells)))

    @cached_property
    def for_staff(self) -> Lecture:
        """What would be published if no solution were withheld."""
        return public_part(self.source, lambda exercise: None)

    @property
    def is_lab(self) -> bool:
        return self.folder == LABS

    @property
    def deck(self) -> str:
        """The address of its deck in the site."""
        return f"slides/{self.key}.html"

    @property
    def name(self) -> str:
        return self.page.removesuffix(".ipynb")

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.page)

    @property
    def key(self) -> str:
        """What names it in any edition: its chapter's folder and its own file."""
        return self.name.removeprefix("notebooks/")

    @property
    def chapter_key(self) -> str:
        """The name of its folder, wherever an edition lists it."""
        return posixpath.basename(self.folder)

    def __str__(self) -> str:
        return f"{self.number}{':' * self.is_lab} {self.title}"


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    entries: list[Entry]  # its lectures
    part: int | None  # its place among the parts of _toc.yml
    labs: list[str] = field(default_factory=list)  # their pages

    @property
    def key(self) -> str:
        """The name of its folder, which no edition changes."""
        return self.entries[0].chapter_key

    def __str__(self) -> str:
        return f"{self.number}. {self.title}"


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def lecture_files(root: Path) -> list[Path]:
    """The notebooks that could be listed. The assignments' masters never are."""
    return [
        path for path in sorted(root.glob("notebooks/[!.]*/*.ipynb")) if path.parent.name != "assignments"
    ]


class Edition:
    """A book's folder as its table of contents presents it, on one day of its term."""

    def __init__(self, root: Path, *, today: date | None = None, with_term: bool = True) -> None:
        self.root = root.resolve()
        self.config, toc = self._settings("_config.yml"), self._settings("_toc.yml")
        self.title = str(self.config.get("title") or "Lectures")
        try:
            self.front_page = self._find(toc["root"])
            parts = toc.get("parts") or []
            listed = [list(self._walk(part)) for part in parts or [{**toc, "file": None}]]
            captions = [part.get("caption") for part in parts]
        except (KeyError, TypeError, AttributeError) as error:
            raise BookError(
                f"{self.root / '_toc.yml'} needs a root, and parts or chapters that list files ({error})."
            ) from None
        self.pages = list(dict.fromkeys([self.front_page, *(page for part in listed for page, _ in part)]))
        self.chapters: list[Chapter] = []
        found: list[Entry] = []
        for index, part in enumerate(listed):
            notebooks = [(page, title) for page, title in part if page.endswith(".ipynb")]
            if parts and notebooks:
                found += self._add_chapter(notebooks, captions[index], index)
            elif notebooks:  # with no parts, each folder is a chapter
                for _, run in groupby(notebooks, key=lambda item: posixpath.dirname(item[0])):
                    found += self._add_chapter(list(run), None, None)
        self.names = term.Names({e.page: (e.number, len(e.source.boxes("exercise"))) for e in found})
        self.term = self._term() if with_term else term.Term()
        self.today = today or datetime.now(self.term.zone).date()
        self.entries = {
            e.page: replace(e, lecture=public_part(e.source, partial(self.withheld_until, e.page)))
            for e in found
        }
        for chapter in self.chapters:
            chapter.entries[:] = [self.entries[entry.page] for entry in chapter.entries]
        self.lectures = [entry for entry in self.entries.values() if not entry.is_lab]

    def withheld_until(self, page: str, exercise: int | None) -> date | None:
        """The day on which a solution will appear, if that is still to come."""
        day = self.term.solution_day(page, exercise)
        return day if day > self.today else None

    @cached_property
    def withholds(self) -> bool:
        return any(entry.lecture != entry.for_staff for entry in self.entries.values())

    @cached_property
    def dropped(self) -> dict[str, Lecture]:
        """Lectures that are not listed: those still in the folder, and the package's own."""
        found: dict[str, Lecture] = {}
        for root in (self.root, book_root()):
            for path in lecture_files(root):
                page = path.relative_to(root).as_posix()
                if page not in self.entries and page not in found:
                    with suppress(BookError):  # a draft that is not listed may be in any state
                        found[page] = Lecture.read(path)
        return found

    def is_dropped(self, page: str) -> bool:
        """Whether a page was left out, as against never having existed."""
        if page in self.pages or not page.endswith(_SUFFIXES) or page.startswith("book/handouts/"):
            return False
        return (self.root / page).is_file() or (book_root() / page).is_file()

    def chapter_of(self, folder: str) -> Chapter | None:
        """The chapter that holds the first listed lecture of a folder."""
        return next((c for c in self.chapters if any(entry.folder == folder for entry in c.entries)), None)

    @cached_property
    def handouts(self) -> dict[str, Chapter]:
        """Each assignment that is named after the folder of a listed lecture, in the edition's order."""
        folders = dict.fromkeys(entry.folder for entry in self.entries.values())
        pages = {f"book/handouts/{posixpath.basename(name)}.ipynb": self.chapter_of(name) for name in folders}
        offered = "book/assignments.md" in self.pages
        return {page: c for page, c in pages.items() if offered and c and (self.root / page).is_file()}

    @cached_property
    def questions(self) -> dict[str, str]:
        """The question that each chapter answers, by the name of its folder."""
        return self._settings(CHAPTER_NOTES) if (self.root / CHAPTER_NOTES).is_file() else {}

    @cached_property
    def question_files(self) -> list[Path]:
        """The files of public questions. An edition with no folder of them has the package's."""
        root = self.root if (self.root / PUBLIC_QUESTIONS).is_dir() else book_root()
        return sorted((root / PUBLIC_QUESTIONS).glob("[!.]*.py"))

    def picture_of(self, chapter_key: str) -> str | None:
        """The address in the site of a chapter's drawing, if it has one."""
        address = f"_static/chapters/{chapter_key}.svg"
        return address if (self.root / "book" / address).is_file() else None

    def needs(self, entry: Entry) -> list[str]:
        return [link.target(entry.page) for link in entry.lecture.needs]

    def text_of(self, page: str) -> str:
        """A listed page's Markdown, as it was written."""
        if page in self.entries:
            return self.entries[page].lecture.prose
        return read_text(self.root / page)

    def _term(self) -> term.Term:
        # Under a name that is nearly right, the file would withhold nothing and nobody would know.
        for path in self.root.glob("[Tt]erm.[Yy]*"):
            if path.name.lower() in ("term.yaml", "term.yml", "term.yml.txt") and path.name != term.FILE:
                raise BookError(f"Rename {path} to {term.FILE}.")
        path = self.root / term.FILE
        return term.parse(path.read_bytes(), self.names) if path.is_file() else term.Term()

    def _settings(self, name: str) -> dict[str, Any]:
        path = self.root / name
        if not path.is_file():
            raise BookError(f"{self.root} has no {name}. Name the folder that holds the book.")
        try:
            settings = yaml.safe_load(path.read_bytes()) or {}
        except yaml.YAMLError as error:
            where = f", near line {error.problem_mark.line + 1}" if hasattr(error, "problem_mark") else ""
            raise BookError(f"{path} is not valid YAML{where}. Check the indentation.") from None
        if not isinstance(settings, dict):
            raise BookError(f"{path} must hold settings, as `name: value`.")
        return settings

    def _walk(self, item: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
        if item.get("file"):
            yield self._find(item["file"]), item.get("title")
        if "glob" in item:
            matches = (path for suffix in _SUFFIXES for path in self.root.glob(item["glob"] + suffix))
            yield from ((path.relative_to(self.root).as_posix(), None) for path in sorted(matches))
        for key in ("chapters", "sections"):
            for child in item.get(key) or []:
                yield from self._walk(child)

    def _find(self, name: str) -> str:
        for page in (name + suffix for suffix in ("", *_SUFFIXES)):
            if (self.root / page).is_file():
                return posixpath.normpath(page)
        raise BookError(f"_toc.yml lists {name}, but {self.root} has no such notebook or page.")

    def _add_chapter(
        self, pages: list[tuple[str, str | None]], caption: Any, part: int | None
    ) -> list[Entry]:
        """Labs make no chapter. Each takes the number of the one that it is listed in, or else just after."""
        labs = [page for page, _ in pages if posixpath.dirname(page) == LABS]
        lectures = [page for page, _ in pages if page not in labs]
        number = len(self.chapters) + bool(lectures)
        has_chapter = bool(lectures) or (part is None and number > 0)
        numbers = {page: f"{number}.{place}" for place, page in enumerate(lectures, start=1)}
        numbers |= dict.fromkeys(labs, f"Lab {number}" if has_chapter else "Lab")
        entries = [self._entry(page, numbers[page], title) for page, title in pages]
        if taught := [entry for entry in entries if not entry.is_lab]:
            folder = re.sub(r"\A\d+_", "", taught[0].chapter_key).replace("_", " ").capitalize()
            self.chapters.append(
                Chapter(number, re.sub(r"\A\d+\. +", "", str(caption or folder)), taught, part)
            )
        if has_chapter:
            self.chapters[-1].labs.extend(labs)
        return entries

    def _entry(self, page: str, number: str, title: str | None) -> Entry:
        lecture = Lecture.read(self.root / page)
        shown = replace(lecture, cells=tuple(cell for cell in lecture.cells if not cell.is_removed))
        if shown.title is None:
            raise BookError(f"{self.root / page} has no title. Open it with a Markdown cell: # Title")
        name = re.sub(r"\A(\d+\.\d+|Lab( \d+)?:) +", "", str(title or shown.title))
        return Entry(page, number, name, shown, lecture)


def edition_at(book: Path | None) -> Edition:
    """The named book, or the one in the current folder, or else the package's own."""
    return Edition(book or (Path() if Path("_toc.yml").is_file() else book_root()))
