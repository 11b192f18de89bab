"""The rules that a lecture keeps. Each takes an edition and one of its lectures, and yields complaints."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from .. import bibliography
from ..edition import Edition, Entry
from ..questions import checking, loading
from . import decks, depths, format, house

Rule = Callable[[Edition, Entry], Iterator[str]]

FORMAT: list[Rule] = [
    format.executed,
    format.conflicts_settled,
    format.data_declared,
    format.portable_markdown,
    format.tagged_cells,
    format.answers_folded,
    format.links_resolve,
    decks.parts_exist,
]
HOUSE: list[Rule] = [
    house.quiet,
    house.quoted_numbers,
    house.numbered_in_order,
    house.displays_apart,
    house.solutions_folded,
    house.figures_described,
    house.outline,
    house.bearings,
    house.picture_first,
    depths.first_reading_stands_alone,
    depths.links_say_so,
    depths.short_class_is_the_first_reading,
    house.practice,
    house.mentions_are_links,
    decks.fills_a_class,
]


def complaints(
    edition: Edition, *, house_style: bool = False, questions: Path | None = None
) -> Iterator[str]:
    """Every fault in the edition's lectures, each behind the name of its file."""
    for key, count in Counter(bibliography.defined(edition.root)).items():
        if count > 1:
            yield f"book/references: {key} is defined {count} times."
    for entry in edition.entries.values():
        written = replace(entry, lecture=entry.source)
        for rule in FORMAT + HOUSE * house_style:
            yield from (f"{entry.page}: {complaint}" for complaint in rule(edition, written))
    yield from format.pages_link_to_headings(edition)
    public = loading.public(edition) if house_style else loading.edited(edition)
    for question in [*public, *loading.private(edition, questions)]:
        yield from checking.complaints(edition, question)
    if house_style:
        yield from house.all_listed(edition)
