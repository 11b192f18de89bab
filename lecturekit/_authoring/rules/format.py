"""The rules for anyone's lecture: what it takes to build, to read well everywhere and to stay true."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from .. import bibliography, markdown, published
from ..edition import Edition, Entry
from ..lecture import CONFLICT

_REFRESH = "Run `lecturekit refresh` on the notebook."


def executed(edition: Edition, entry: Entry) -> Iterator[str]:
    code = [cell for cell in entry.lecture.of_kind("code") if cell.source.strip()]
    for count, cell in enumerate(code, start=1):
        if cell.execution_count != count:
            fault = "never executed" if cell.execution_count is None else "executed out of order"
            yield f"{cell} was {fault}. {_REFRESH}"
            return
        if not cell.may_raise and any(output["output_type"] == "error" for output in cell.outputs):
            yield f"{cell} stores an error. If it is meant to, tag it raises-exception."


def conflicts_settled(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell in entry.lecture.cells:
        if cell.is_conflict:
            yield f"{cell} is an update's version of the next. Keep one of them, without the tag {CONFLICT}."


def data_declared(edition: Edition, entry: Entry) -> Iterator[str]:
    """A file that the code reads must reach the reader."""
    shown = replace(entry, lecture=entry.for_staff)
    offered = published.data_files(edition, shown)
    for name in published.declared(shown):
        if name not in offered:
            yield f"DATA_FILES names {name}, which is no data file inside the book's folder."
    for cell in shown.lecture.of_kind("code"):
        modules = [f"{name}.py" for name in re.findall(r"(?m)^\s*(?:from|import) +(\w+)", cell.source)]
        for text in dict.fromkeys([*published.strings(cell.source), *modules]):
            name = posixpath.normpath(posixpath.join(entry.folder, text))
            if name not in offered and os.path.isfile(edition.root / name):
                yield f'{cell} uses {text}, which readers will not get. Declare it: DATA_FILES = ["{text}"]'


def portable_markdown(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell in entry.lecture.of_kind("markdown"):
        if markdown.uses_myst(cell.source):
            yield f"{cell} uses MyST, which JupyterLab shows as raw text."


def tagged_cells(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell, following in pairwise([*entry.lecture.cells, None]):
        assert cell is not None
        if cell.stray_tags:
            yield f"{cell} has tags that a {cell.kind} cell cannot take: {', '.join(cell.stray_tags)}."
        if cell.box and not (cell.title or "").startswith(title := cell.box.replace("-", " ").capitalize()):
            yield f"{cell} must open with a bold title, '**{title}...**'."
        if cell.is_claim and (cell.outputs or not re.search(r"\bassert", cell.source)):
            yield f"{cell} is a claim, so it must assert something and show nothing."
        if cell.kind == "code" and re.search(r"#\s*(NBVAL_|PYTEST_VALIDATE)", cell.source):
            yield f"{cell} steers nbval with a comment. Only the nbval-ignore-output tag is allowed."
        if cell.is_unstable and not (following and following.is_claim):
            yield f"{cell} is not compared by nbval, so a claim cell must follow it."


def answers_folded(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell in entry.lecture.cells:
        label = cell.last_fold and cell.last_fold.label
        if cell.box == "quick-check" and label != "Answer":
            yield f"{cell} must end with <details><summary>Answer</summary>, the answer and </details>."
        if cell.kind == "code" and not cell.folding.items() <= cell.metadata.get("jupyter", {}).items():
            yield f"{cell} is not collapsed. {_REFRESH}"
    for block in entry.lecture.blocks:
        if block.cell.box != "exercise":
            for cell in (block.cell, *block.starter[:1], *block.solution[:1]):
                if cell.is_solution or cell.is_starter:
                    kind = "solution" if cell.is_solution else "starter"
                    yield f"{cell} is a {kind} with no exercise before it."


def links_resolve(edition: Edition, entry: Entry) -> Iterator[str]:
    for cell in entry.lecture.of_kind("markdown"):
        for link in markdown.links(cell.source):
            target = link.target(entry.page)
            if edition.is_dropped(target):
                continue
            if not (edition.root / target).is_file():
                yield f"{cell} links to {link.address.partition('#')[0]}, which does not exist."
            elif link.anchor and target == bibliography.PAGE:
                if link.anchor not in bibliography.defined(edition.root):
                    yield f"{cell} cites {link.anchor}, which is in no file of book/references."
            elif link.anchor and target in edition.entries:
                anchors = edition.entries[target].lecture.anchors
                if link.anchor not in anchors:
                    yield f"{cell} links to #{link.anchor}, but {target} has only: {', '.join(anchors)}."


def pages_link_to_headings(edition: Edition) -> Iterator[str]:
    """A lecture's new heading leaves the glossary's and the formula sheet's links behind."""
    for page in (page for page in edition.pages if page not in edition.entries):
        for link in markdown.links(edition.text_of(page)):
            entry = edition.entries.get(link.target(page))
            if entry and link.anchor and link.anchor.lower() not in map(str.lower, entry.lecture.anchors):
                yield f"{page}: “{link.text}” links to #{link.anchor}, which {entry.page} does not have."
