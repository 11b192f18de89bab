"""Make a page's words agree with its edition: new numbers, plain text for what was dropped, and notices."""

import posixpath
import re
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from . import markdown
from .edition import Edition, Entry
from .lecture import Cell, Lecture
from .markdown import Link

_NUMBER = r"\d+\.\d+(?!\.?\d)"
_MENTION = re.compile(rf"\b([Ll]ectures?)\s+({_NUMBER}(?:(?:,\s+|,?\s+(?:and|or|to)\s+){_NUMBER})*)")
_CHAPTER = re.compile(r"\A([Cc]hapter )\d+|\A\d+(?=\. |\Z)")
_BARE_CHAPTER = re.compile(r"\b([Cc]hapter) (\d+)\b(?! of |\.\d)")
_ABSENT = "(not in this edition)"


def text(edition: Edition, page: str, source: str, *, chapters: bool = False) -> str:
    """Markdown from `page`, with its links and its mentions of lectures renumbered.

    With `chapters`, so is a bare "chapter 4". In a lecture's prose that would be another book's.
    """

    def renumbered(words: str) -> str:
        words = _MENTION.sub(lambda match: _mention(edition, match), words)
        return _BARE_CHAPTER.sub(lambda match: _chapter(edition, match), words) if chapters else words

    return markdown.rewrite(source, lambda link: _link(edition, page, link), renumbered)


def lecture(edition: Edition, entry: Entry) -> Lecture:
    """A lecture under its number and title in the edition, with a notice if it lacks what it needs."""
    cells = list(entry.lecture.reworded(partial(text, edition, entry.page)).cells)
    if notice := notice_for(edition, entry):
        place = next(index for index, cell in enumerate(cells) if cell.box == "goals") + 1
        cells.insert(place, Cell.prose(f"**Notice.** {notice}", "lk-notice", "notice"))
    return replace(entry.lecture, cells=tuple(cells)).titled(str(entry))


def handout(edition: Edition, page: str) -> Lecture:
    return Lecture.read(edition.root / page).reworded(
        partial(assignment_text, edition, PurePosixPath(page).stem)
    )


def assignment_text(edition: Edition, name: str, source: str) -> str:
    """Markdown from the assignment that is named after a chapter's folder. Any other keeps its numbers."""
    if f"notebooks/{name}" not in map(posixpath.dirname, [*edition.entries, *edition.dropped]):
        return source
    chapter = edition.chapter_of(f"notebooks/{name}")
    title = f"# Assignment {chapter.number}" if chapter else "# Assignment"
    renumbered = text(edition, f"book/handouts/{name}.ipynb", source, chapters=True)
    return re.sub(r"\A# Assignment \d+", title, renumbered)


def notice_for(edition: Edition, entry: Entry) -> str:
    """What a reader should know about the lectures that this one builds on and does not follow."""
    order, sentences, kind = list(edition.entries), [], "lab" if entry.is_lab else "lecture"
    for page in edition.needs(entry):
        if page in edition.dropped:
            title = edition.dropped[page].title
            sentences.append(f"This {kind} builds on “{title}”, which this edition leaves out.")
        elif page in edition.entries and order.index(page) > order.index(entry.page):
            later = Link(f"lecture {edition.entries[page].number}", markdown.relative(page, entry.page))
            sentences.append(f"This {kind} builds on {later}, which comes later in this edition.")
    return " ".join(sentences)


def without_dropped(edition: Edition, page: str, source: str) -> str:
    """Markdown in which only the links to dropped pages have changed."""
    return markdown.rewrite(
        source,
        lambda link: _link(edition, page, link) if edition.is_dropped(link.target(page)) else str(link),
    )


def _link(edition: Edition, page: str, link: Link) -> str:
    target = link.target(page)
    entry, gone = edition.entries.get(target), edition.is_dropped(target)
    if (
        target.endswith(".ipynb")
        and (entry or gone)
        and _CHAPTER.match(link.text)
        and not link.text.isdigit()
    ):
        return _chapter_link(edition, page, link)
    if entry:
        written = entry.lecture.written_number
        words = link.text.replace(entry.lecture.title or "", entry.title) if written else link.text
        words = re.sub(_NUMBER, lambda match: entry.number if match[0] == written else match[0], words)
        # The title's anchor holds the number.
        address = link.address.partition("#")[0] if link.anchor == entry.lecture.anchors[0] else link.address
        return str(Link(words, address or link.address, link.is_image))
    if not gone:
        return str(link)
    lost = edition.dropped.get(target)
    if lost is None or not lost.written_number or lost.written_number not in link.text:
        return link.text
    if lost.title in (link.text.removeprefix(f"{lost.written_number} "), None):
        return f"“{lost.title}” {_ABSENT}"
    return re.sub(
        rf"(?:([Ll])ecture )?{re.escape(lost.written_number)}",
        lambda match: f"{_article(match[1])}“{lost.title}” {_ABSENT}",
        link.text,
    )


def _chapter_link(edition: Edition, page: str, link: Link) -> str:
    target = link.target(page)
    folder = posixpath.dirname(target)
    chapter = edition.chapter_of(folder)
    if chapter is None:
        return _absent_chapter(folder, link.text)
    address = link.address if target in edition.entries else markdown.relative(chapter.entries[0].page, page)
    if link.text[0].isdigit():
        return str(Link(str(chapter), address))
    return str(Link(_CHAPTER.sub(rf"\g<1>{chapter.number}", link.text), address))


def _chapter(edition: Edition, match: re.Match[str]) -> str:
    lectures = {page: entry.lecture for page, entry in edition.entries.items()} | edition.dropped
    for page, written in lectures.items():
        if (written.written_number or "").partition(".")[0] == match[2]:
            chapter = edition.chapter_of(folder := posixpath.dirname(page))
            return f"{match[1]} {chapter.number}" if chapter else _absent_chapter(folder, match[1])
    return match[0]


def _absent_chapter(folder: str, words: str) -> str:
    subject = re.sub(r"\A\d+_", "", posixpath.basename(folder)).replace("_", " ")
    return f"{'The' if words[0] == 'C' else 'the'} chapter on {subject} {_ABSENT}"


def _mention(edition: Edition, match: re.Match[str]) -> str:
    """Renumber "lecture 5.1" or "lectures 2.1 to 2.3" where it is not a link."""
    names = {lost.written_number: f"“{lost.title}” {_ABSENT}" for lost in edition.dropped.values()}
    names |= {entry.lecture.written_number: entry.number for entry in edition.entries.values()}
    written: list[str] = []
    for word, number in re.findall(rf"(to\s+)?({_NUMBER})", match[2]):
        if word:
            between = (name for name in names if name and _order(written[-1]) < _order(name) < _order(number))
            written += sorted(between, key=_order)
        written.append(number)
    *others, last = now = [names.get(number, number) for number in written]
    if now == written:
        return match[0]
    if not others:
        return _article(match[1][0]) + last if last.startswith("“") else f"{match[1]} {last}"
    return f"{match[1]} {', '.join(others)} {'or' if ' or' in match[2] else 'and'} {last}"


def _article(initial: str | None) -> str:
    return {"L": "The lecture ", "l": "the lecture ", None: ""}[initial]


def _order(number: str) -> list[int]:
    return [int(part) for part in number.split(".")]
