"""Typeset the versions of an exam paper, and one key for them all."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from string import ascii_uppercase

from ...questions import Number, Question, Written
from .. import latex
from ..edition import Edition
from ..lecture import LEVELS
from ..templating import render
from .choosing import entry_of
from .draws import Draw, Item
from .paper_file import Paper

MARKING = (
    "A choice is right or wrong. A number within its tolerance earns full marks. One of the listed mistakes, "
    "or any other single slip in sound working, loses half of the marks, rounded up. A written answer earns "
    "each point of its scheme that it makes, in any words and by any sound route."
)


def export(
    edition: Edition, paper: Paper, draws: list[list[Draw]], origins: Mapping[Question, str]
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The PDFs, under a letter for each version and "key", and the files that they are typeset from."""
    versions = dict(zip(ascii_uppercase, zip(*draws, strict=True), strict=False))
    marks = Counter[tuple[str, int]]()
    for slot in paper.slots:
        marks[slot.question.lecture, slot.question.level] += sum(slot.marks)
    chapters = [c for c in edition.chapters if any(e.key == key for e in c.entries for key, _ in marks)]
    coverage = {str(e): [marks[e.key, level] for level in (1, 2, 3)] for c in chapters for e in c.entries}
    words = {"marking": MARKING, "scheme": scheme, "levels": LEVELS, "entry_of": partial(entry_of, edition)}
    write = partial(render, "exam.tex", paper=paper, coverage=coverage, origins=origins, **words)
    files: dict[str, bytes] = {}

    def sources(pictures: latex.Pictures) -> dict[str, str]:
        each = {
            end: write(versions={end: one}, is_key=False, pictures=pictures) for end, one in versions.items()
        }
        each["key"] = write(versions=versions, is_key=True, pictures=pictures)
        files.update(pictures.files | {f"{end}.tex": tex.encode() for end, tex in each.items()})
        return each

    return latex.to_pdfs(sources), files


def scheme(item: Item) -> str:
    """A marker's notes on one answer, as Markdown."""
    if isinstance(asked := item.asked, Written):
        points = "\n".join(f"- **[{marks}]** {point}" for point, marks in asked.scheme.items())
        scaled = f"\n\nThese add up to {asked.marks}. Scale them to {item.marks}."
        return (
            f"**Model answer**\n\n{asked.solution.strip()}\n\n{points}{scaled * (asked.marks != item.marks)}"
        )
    margin = f" ± {asked.tolerance:g}" if isinstance(asked, Number) and asked.tolerance else ""
    mistakes = "\n".join(f"- {value}: {why}" for value, why in item.mistakes)
    return f"**Answer:** {item.key}{margin}\n\n{asked.solution.strip()}\n\n{mistakes}"
