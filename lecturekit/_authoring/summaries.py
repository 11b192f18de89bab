"""A page of revision for each chapter, from its lectures' boxes and their rows of the formula sheet."""

import re
from collections.abc import Iterator

from . import markdown, numbering, pages
from .edition import Edition, Entry

_FORMULAS = "book/formulas.md"
_TAG = r"\\tag\{(.*?)\}"
_ONE_SIDE = 9000  # characters of Markdown that fit on a side of A4 or Letter
_BOXES = ("definition", "theorem", "pitfall")


def as_myst(edition: Edition, page: str) -> str:
    sheet = pages.text(edition, _FORMULAS) if _FORMULAS in edition.pages else ""
    rows = re.findall(r"(?m)^\| (.*?) \| (.*) \| (.*?) \|$", sheet)
    parts = []
    for chapter in edition.chapters:
        full, short = (
            "\n\n".join(
                text for entry in chapter.entries for text in _lecture(edition, entry, page, rows, brief)
            )
            for brief in (False, True)
        )
        body = full if len(full) < _ONE_SIDE else short
        parts.append(f"## {chapter}\n\n`````{{container}} lk-summary\n\n{body}\n\n`````")
    return "\n\n".join(parts)


def _lecture(
    edition: Edition, entry: Entry, page: str, rows: list[tuple[str, str, str]], brief: bool
) -> Iterator[str]:
    """When `brief`, the lecture's own summary is kept only if it has no boxes."""
    lecture = numbering.lecture(edition, entry)
    boxes = [block.cell.unfolded(lambda fold: "") for block in lecture.blocks if block.cell.box in _BOXES]
    closing = [s.prose.partition("\n")[2] for s in lecture.sections if s.title == "Summary"]
    text = _unlinked("\n\n".join((boxes or closing) if brief else closing + boxes))
    cited = re.findall(r"(?<!\S)\((\d+)\)", markdown.plain_words(text))
    absent = [f"$${tex}$$" for number, tex in lecture.equations if number in cited and tex not in text]

    def in_a_column(display: re.Match[str]) -> str:
        """Formulas that stood side by side may wrap, and only a number that is cited is kept."""
        number = "".join(re.findall(_TAG, display[1]))
        tex = " ".join(re.sub(_TAG, "", display[1]).split())
        pieces = [tex] if r"\begin" in tex else filter(str.strip, tex.split(r"\qquad"))
        formulas = " &ensp; ".join(rf"$\displaystyle {piece.strip()}$" for piece in pieces)
        return formulas + f" &ensp; ({number})" * (number in cited)

    yield f"```{{rubric}} {pages.link_to(entry, page, str(entry))}\n```"
    yield re.sub(r"(?s)\$\$(.*?)\$\$", in_a_column, "\n\n".join([text, *absent]))
    yield "\n".join(
        _unlinked(f"- *{name}:* {formula}")
        for name, formula, source in rows
        if any(link.target(_FORMULAS) == entry.page for link in markdown.links(source))
    )


def _unlinked(text: str) -> str:
    return markdown.rewrite(text, lambda link: "" if link.is_image else link.text)
