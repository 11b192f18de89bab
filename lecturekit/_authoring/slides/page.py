"""Write a deck as one HTML page, which works from disk."""

from functools import partial
from html import escape
from itertools import accumulate
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .. import latex, markdown, numbering, origin
from ..edition import Edition, Entry
from ..errors import BookError
from ..figure import Figure
from ..lecture import Cell
from ..pictures import self_contained
from ..rendering import with_picture_files
from ..templating import render
from .deck import Listing, Part, Pause, Slide, authored, without_hidden_parts
from .outline import from_structure
from .steps import in_steps

Placed = list[tuple[Part, int]]  # each part, and how many pauses come before it

_SQUARISH = 1.45  # a picture narrower than this leaves room for text beside it


def slides_of(edition: Edition, entry: Entry) -> list[Slide]:
    """Parts are found by the words that the notebook has, so numbers change only as a slide is written."""
    lecture = self_contained(edition, entry.page, without_hidden_parts(entry.lecture, entry.whole))
    try:
        return authored(lecture) or from_structure(lecture)
    except BookError as error:
        raise BookError(f"{entry.page}: {error}") from None


def write(edition: Edition, entry: Entry, site: Path) -> None:
    up, slides = "../" * entry.deck.count("/"), slides_of(edition, entry)
    html = render(
        "deck.html",
        edition=edition,
        entry=entry,
        up=up,
        credit=origin.credit(edition),
        macros=latex.split_macros(markdown.without_code(entry.lecture.prose))[0],
        slides=[(slide, *_columns(slide)) for slide in slides],
        local=partial(_localised, edition, entry),
        listing=_listing,
        in_steps=in_steps,
    )
    path = site / entry.deck
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(with_picture_files(html, site, up), encoding="utf-8")


def _columns(slide: Slide) -> tuple[Placed, Placed]:
    """The parts in the main column, and the figures that stand beside it."""
    pauses = accumulate(int(isinstance(part, Pause)) for part in slide.parts)
    placed = [pair for pair in zip(slide.parts, pauses, strict=True) if not isinstance(pair[0], Pause)]
    figures = [part for part in slide.parts if isinstance(part, Figure)]
    if len(slide.parts) == 1 or not any(not f.live and f.width / f.height < _SQUARISH for f in figures):
        return placed, []
    return [p for p in placed if p[0] not in figures], [p for p in placed if p[0] in figures]


def _localised(edition: Edition, entry: Entry, text: str) -> str:
    """Nobody follows a link on a projector, so links become their words."""
    # An edition's own lectures speak in its own numbers.
    renumbered = numbering.text(edition, entry.page, text, chapters=bool(entry.lecture.written_number))
    return markdown.rewrite(renumbered, lambda link: link.text)


def _listing(listing: Listing) -> str:
    if listing.part == "code":
        return str(
            highlight(listing.cell.code, PythonLexer(), HtmlFormatter(noclasses=True, nobackground=True))
        )
    cells = (Cell(0, "code", "", outputs=[output]) for output in listing.cell.outputs)
    return "".join(c.table or (f"<pre>{escape(c.printed)}</pre>" if c.printed else "") for c in cells)
