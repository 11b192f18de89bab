"""The Markdown pages of an edition: its title, the lists that follow its contents, and nothing dropped.

A list is generated between ``<!-- begin NAME -->`` and ``<!-- end -->``. The files keep a copy, so that they
also read well on GitHub and in JupyterLab.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

from . import bibliography, markdown, numbering, plans
from .edition import Edition, Entry
from .lecture import Lecture
from .markdown import Link

Writer = Callable[[Edition, str], str]

_LIST = re.compile(r"<!-- begin (\w+) -->\n.*?<!-- end -->", re.DOTALL)
# A table's row, or a glossary's entry: a bold term, its definition and a link.
_ITEM = re.compile(r"(?m)^(?:\|.*\|\n|\*\*.*\]\(\S*\)\n\n?)")


def text(edition: Edition, page: str, lists: Mapping[str, Writer] | None = None) -> str:
    """A page as the edition shows it. `lists` may give other ways to write some of its lists."""
    source = _LIST.sub(r"<!-- begin \1 -->\n<!-- end -->", edition.text_of(page))
    source = _ITEM.sub(lambda item: "" if _is_gone(edition, page, item[0]) else item[0], source)
    source = numbering.text(edition, page, source)
    if page == edition.front_page and "title" in edition.config:
        source = re.sub(r"(?m)^# .*", lambda _: f"# {edition.title}", source, count=1)
    return with_lists(edition, page, source, lists)


def with_lists(edition: Edition, page: str, source: str, lists: Mapping[str, Writer] | None = None) -> str:
    writers = {**_LISTS, **(lists or {})}

    def write(match: re.Match[str]) -> str:
        kind, _, name = match[1].partition("_")
        if not (writer := partial(_plan, name) if kind == "plan" else writers.get(match[1])):
            return match[0]
        return f"<!-- begin {match[1]} -->\n\n{writer(edition, page)}\n\n<!-- end -->"

    return _LIST.sub(write, source)


def stale_lists(edition: Edition) -> dict[str, str]:
    """The new text of each page whose stored lists no longer match the contents."""
    stored = {page: edition.text_of(page) for page in edition.pages if page.endswith(".md")}
    fresh = {page: with_lists(edition, page, source) for page, source in stored.items()}
    return {page: source for page, source in fresh.items() if source != stored[page]}


def store_lists(edition: Edition) -> list[str]:
    stale = stale_lists(edition)
    for page, source in stale.items():
        (edition.root / page).write_text(source, encoding="utf-8", newline="\n")
    return list(stale)


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def link_to(entry: Entry, page: str, words: str | None = None) -> str:
    return str(Link(words or entry.number, markdown.relative(entry.page, page)))


def _is_gone(edition: Edition, page: str, item: str) -> bool:
    """Whether the item points to lectures or assignments, and the edition has none of them."""
    targets = [link.target(page) for link in markdown.links(item)]
    targets += [Link("", file).target(page) for file in re.findall(r"\{download\}`.*?<(.*?)>`", item)]
    notebooks = [target for target in targets if target.endswith(".ipynb")]

    def is_out(target: str) -> bool:
        if chapter := re.fullmatch(r"book/handouts/(\d\d_\w+)\.ipynb", target):
            return edition.chapter_of(f"notebooks/{chapter[1]}") is None
        return edition.is_dropped(target)

    return bool(notebooks) and all(map(is_out, notebooks))


def _chapters(edition: Edition, page: str) -> str:
    rows = [
        [link_to(c.entries[0], page, str(c)), str(edition.questions.get(c.key, ""))] for c in edition.chapters
    ]
    return table(["Chapter", "The question that it answers"], rows)


def _map(edition: Edition, page: str) -> str:
    def name(needed: str) -> str:
        if needed in edition.entries:
            return link_to(edition.entries[needed], page)
        return "a lecture that this edition leaves out"

    rows = [
        [
            link_to(entry, page, str(entry)),
            ", ".join(dict.fromkeys(map(name, edition.needs(entry)))) or "Nothing",
        ]
        for entry in edition.lectures
    ]
    return table(["Lecture", "Read first"], rows)


def _routes(edition: Edition, page: str) -> str:
    rows = []
    for chapter in edition.chapters:
        needed = {entry.page for entry in chapter.entries}
        waiting = list(chapter.entries)
        while waiting:
            fresh = set(edition.needs(waiting.pop())).intersection(edition.entries) - needed
            needed |= fresh
            waiting += [edition.entries[name] for name in fresh]
        before = [e for e in edition.entries.values() if e.page in needed and e not in chapter.entries]
        route = ", ".join(link_to(entry, page) for entry in before)
        rows.append([link_to(chapter.entries[0], page, str(chapter)), route or "Nothing"])
    return table(["To read all of", "You need"], rows)


def _assignments(edition: Edition, page: str) -> str:
    rows = []
    for handout, chapter in edition.handouts.items():
        title = re.sub(r"\AAssignment \d+: ", "", Lecture.read(edition.root / handout).title or handout)
        rows.append([str(chapter), f"{{download}}`{title} <{markdown.relative(handout, page)}>`"])
    return table(["Chapter", "Notebook"], rows)


def _plan(name: str, edition: Edition, page: str) -> str:
    titles = {chapter.key: chapter.title for chapter in edition.chapters}
    rows = [
        [
            str(number),
            ", ".join(link_to(e, page) if e else plans.MIDTERM for e in week.meetings),
            ", ".join(link_to(lab, page) for lab in week.labs),
            "; ".join(titles.get(d, d) for d in week.due),
        ]
        for number, week in enumerate(plans.weeks(edition, name), start=1)
    ]
    return table(["Week", "Lectures", "Lab", "Assignment due"], rows)


_LISTS: dict[str, Writer] = {
    "chapters": _chapters,
    "map": _map,
    "routes": _routes,
    "assignments": _assignments,
    "references": lambda edition, page: bibliography.as_markdown(edition),
}
