"""Write a deck as one HTML page, which works from disk."""

import base64
import mimetypes
import re
from html import escape
from itertools import accumulate
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .. import markdown, numbering
from ..edition import Edition, Entry
from ..errors import BookError
from ..lecture import Cell, Figure
from ..rendering import to_html, to_inline_html, with_picture_files
from .deck import Boxed, Formula, Listing, Part, Pause, Slide, Text, authored
from .outline import from_structure
from .steps import in_steps

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="{static}/reveal/reveal.css">
<link rel="stylesheet" href="{static}/lecturekit/fonts.css">
<link rel="stylesheet" href="{static}/lecturekit/deck.css"></head>
<body><div class="reveal"><div class="slides">
{slides}
</div></div>
<script src="{static}/reveal/reveal.js"></script><script src="{static}/reveal/notes.js"></script>
<script src="{static}/lecturekit/deck.js"></script><script src="{static}/mathjax/tex-svg-full.js"></script>
</body></html>
"""
_SQUARISH = 1.45  # a picture narrower than this leaves room for text beside it


def address(entry: Entry) -> str:
    return f"slides/{entry.key}.html"


def slides_of(edition: Edition, entry: Entry) -> list[Slide]:
    """Parts are found by the words that the notebook has, so numbers change only as a slide is written."""
    try:
        return authored(entry.lecture) or from_structure(entry.lecture)
    except BookError as error:
        raise BookError(f"{entry.page}: {error}") from None


def write(edition: Edition, entry: Entry, site: Path) -> None:
    up, slides = "../" * address(entry).count("/"), slides_of(edition, entry)
    writer = _Writer(edition, entry)
    starts = accumulate((slide.minutes or 0 for slide in slides), initial=0)
    sections = [
        writer.cover(up),
        *(writer.slide(slide, start) for slide, start in zip(slides, starts, strict=False)),
    ]
    html = _PAGE.format(title=escape(str(entry)), static=f"{up}_static", slides="\n".join(sections))
    path = site / address(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(with_picture_files(html, site, up), encoding="utf-8")


class _Writer:
    def __init__(self, edition: Edition, entry: Entry) -> None:
        self.edition, self.entry = edition, entry

    def cover(self, up: str) -> str:
        picture = self.edition.picture_of(self.entry.chapter_key)
        image = f'<img alt="" src="{up}{picture}">' if picture else ""
        return (
            f'<section class="lk-cover"><p>{escape(self.edition.title)} · Lecture {self.entry.number}</p>'
            f"<h1>{to_inline_html(self.entry.title)}</h1>{image}"
            '<p class="lk-keys">Space goes on, and S opens the notes. '
            '<a href="?short">The 50-minute version.</a> '
            f'<a href="{up}{escape(self.entry.name)}.html">The lecture.</a></p></section>'
        )

    def slide(self, slide: Slide, start: float) -> str:
        words: list[str] = []
        pictures: list[str] = []
        paused = 0
        beside = (
            any(isinstance(part, Figure) and _is_squarish(part) for part in slide.parts)
            and len(slide.parts) > 1
        )
        for part in slide.parts:
            if isinstance(part, Pause):
                paused += 1
                continue
            step = f' fragment" data-pause="{paused}' if paused else ""
            kind = "lk-figure-part" if isinstance(part, Figure) else "lk-part"
            (pictures if beside and isinstance(part, Figure) else words).append(
                f'<div class="{kind}{step}">{self._part(part)}</div>'
            )
        body = (
            f'<div class="lk-words">{"".join(words)}</div>{"".join(pictures)}' if beside else "".join(words)
        )
        timing = plan = ""
        if slide.minutes:
            timing = f' data-timing="{round(60 * slide.minutes)}"' + " data-skip" * slide.skip
            skip = " Skip this in a 50-minute class." * slide.skip
            plan = f"**{slide.minutes:g} min, from minute {start:g}.{skip}**\n\n"
        return (
            f"<section{timing}><h2>{to_inline_html(self._localised(slide.title))}</h2>"
            f'<div class="lk-body{" lk-beside" * beside}">{body}</div>'
            f'<aside class="notes">{self._html(plan + slide.notes)}</aside></section>'
        )

    def _part(self, part: Part) -> str:
        match part:
            case Text(text):
                return self._html(text)
            case Formula(tex, stepwise):
                return f'<div class="math block">\\[{escape(in_steps(tex) if stepwise else tex)}\\]</div>'
            case Boxed(cell):
                return self._box(cell)
            case Listing(cell, "code"):
                code: str = highlight(
                    cell.code, PythonLexer(), HtmlFormatter(noclasses=True, nobackground=True)
                )
                return code
            case Listing(cell, _):
                return "".join(map(_output, cell.outputs))
            case Figure(live=None):
                pictures, mark, control = part.html.partition("<label")
                frame = f'<div class="lk-pictures">{pictures}</div>'
                return f'<figure class="lk-figure">{frame}{mark}{control}</figure>'
            case Figure():
                return part.html
        return ""

    def _box(self, cell: Cell) -> str:
        statement = cell.statement.partition("Read first:")[0]
        answers = (self._html(fold.body) for fold in cell.folds if cell.box == "quick-check")
        title = "" if cell.box in ("goals", "quick-check") else f"<h3>{to_inline_html(cell.title or '')}</h3>"
        folded = "".join(f'<div class="lk-answer fragment">{answer}</div>' for answer in answers)
        return f'<div class="lk-box lk-{cell.box}">{title}{self._html(statement)}</div>{folded}'

    def _html(self, text: str) -> str:
        return to_html(self._localised(text))

    def _localised(self, text: str) -> str:
        """Nobody follows a link on a projector, so links become their words."""

        def flatten(link: markdown.Link) -> str:
            file = self.edition.root / link.target(self.entry.page)
            if not link.is_image or not file.is_file():
                return link.text
            data = (
                f"data:{mimetypes.guess_type(file)[0]};base64,{base64.b64encode(file.read_bytes()).decode()}"
            )
            return f'<img alt="{escape(link.text)}" src="{data}">'

        return markdown.rewrite(numbering.text(self.edition, self.entry.page, text), flatten)


def _is_squarish(figure: Figure) -> bool:
    size = re.search(r'width="(\d+)" height="(\d+)"', figure.html)
    return not figure.live and size is not None and int(size[1]) / int(size[2]) < _SQUARISH


def _output(output: dict[str, object]) -> str:
    cell = Cell(0, "code", "", outputs=[output])
    return cell.table or (f"<pre>{escape(cell.printed)}</pre>" if cell.printed else "")
